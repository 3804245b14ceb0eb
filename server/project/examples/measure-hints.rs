//! Measures the hint rules: how many untouched components they flag, and how many shifts they catch.
//!
//! `measure-hints library|test CORPUS...`, where each corpus has a `library` and a `test` directory.
//! The screens of the directory named first are measured; `pattern-drift` learns from `library`.

use std::path::PathBuf;

use anyhow::Context as _;
use rayon::prelude::*;
use reglet_layout::{Axis, Block, Length, NodeId, Point, Screen};
use reglet_lint::{Level, Rule, check};
use reglet_project::{Libraries, LibrarySet, Projects, SourceFile, SuggesterFactory};
use reglet_source::Document;

const RULES: [Rule; 3] = [Rule::NearMiss, Rule::UnevenSpacing, Rule::PatternDrift];
/// Each screen is shifted afresh until a corpus has had this many trials.
const MIN_TRIALS: usize = 500;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let directory = arguments.next().context("usage: measure-hints library|test CORPUS...")?;
    println!("Percentages: all hints ({})\n", RULES.map(Rule::name).join(", "));
    println!(
        "| corpus | components | flagged | shifts | caught |\n| --- | --- | --- | --- | --- |"
    );
    for corpus in arguments.map(PathBuf::from) {
        let projects = Projects::default();
        let files = projects.scan(&corpus.join(&directory)).files;
        let libraries = Libraries::load(&projects, &files, &[corpus.join("library")]);
        let files: Vec<_> = files
            .iter()
            .filter_map(|file| SourceFile::read(file).transpose())
            .collect::<Result<_, _>>()?;
        let first = files.first().with_context(|| format!("{}: no layouts", corpus.display()))?;
        let [flagged, caught] = measure(libraries.get(&first.settings), &files);
        let name = corpus.file_name().unwrap_or_default().display();
        println!("| {name} | {} | {} |", format_columns(&flagged), format_columns(&caught));
    }
    Ok(())
}

/// The rules that flag each untouched component, and those that flag each shifted one.
fn measure(library: &LibrarySet, files: &[SourceFile]) -> [Vec<Vec<Rule>>; 2] {
    let screens = files
        .iter()
        .flat_map(|file| file.document.screens().iter().map(move |screen| (file, screen)));
    let screens: Vec<_> = screens.filter(|(_, screen)| !screen.children.is_empty()).collect();
    let untouched = screens.par_iter().flat_map_iter(|&(file, screen)| {
        let hints = find_hints(library, file, screen);
        screen.walk().skip(1).map(move |component| list_rules_on(&hints, component.id))
    });
    let trials = 0..MIN_TRIALS.next_multiple_of(screens.len().max(1)) * screens.len().min(1);
    let shifted = trials.into_par_iter().map(|trial| {
        let (file, screen) = screens[trial % screens.len()];
        let (screen, node) = shift_one(screen, &mut fastrand::Rng::with_seed(trial as u64));
        list_rules_on(&find_hints(library, file, &screen), node)
    });
    [untouched.collect(), shifted.collect()]
}

/// A copy with any one component moved by 1 to 4 units, in any of the four directions.
fn shift_one(screen: &Screen, rng: &mut fastrand::Rng) -> (Screen, NodeId) {
    let nodes: Vec<NodeId> =
        Block::iter_all(screen).flat_map(|b| b.children()).map(|c| c.id).collect();
    let (mut screen, node) = (screen.clone(), nodes[rng.usize(..nodes.len())]);
    let amount = Length::from_units(rng.i64(1..=4) * if rng.bool() { 1 } else { -1 });
    let shift = Point::ORIGIN.with(Axis::BOTH[rng.usize(..2)], amount);
    let component = screen.find_mut(node).expect("the node is one of this screen's");
    component.position = component.position.map(|position| position + shift);
    (screen, node)
}

fn find_hints(library: &LibrarySet, file: &SourceFile, screen: &Screen) -> Vec<(NodeId, Rule)> {
    let scorer = SuggesterFactory::new(library, &file.settings, &file.document);
    let context = file.settings.create_lint_context(true, Some(&scorer));
    let diagnostics = check(&Document::from_screens(vec![screen.clone()]), &context);
    let hints = diagnostics.iter().filter(|diagnostic| diagnostic.level == Level::Hint);
    hints.filter_map(|hint| Some((hint.node?, hint.rule))).collect()
}

fn list_rules_on(hints: &[(NodeId, Rule)], node: NodeId) -> Vec<Rule> {
    hints.iter().filter(|hint| hint.0 == node).map(|hint| hint.1).collect()
}

fn format_columns(cases: &[Vec<Rule>]) -> String {
    let percent = |rules: &[Rule]| {
        let hits =
            cases.iter().filter(|found| found.iter().any(|rule| rules.contains(rule))).count();
        format!("{:.1}", 100.0 * hits as f64 / cases.len().max(1) as f64)
    };
    format!(
        "{} | {} ({})",
        cases.len(),
        percent(&RULES),
        RULES.map(|rule| percent(&[rule])).join(", ")
    )
}
