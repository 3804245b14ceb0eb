//! Measures `arrange` and `tidy` on products: how near they come to what the designer drew.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use fastrand::Rng;
use reglet_arrange::{Conflict, Options, arrange, tidy};
use reglet_layout::{Catalogue, Change, Component, Length, Rect, Screen};
use reglet_neural::Models;
use reglet_suggest::{Engine, IndexedFile, Library, Suggester};

#[derive(Parser)]
struct Arguments {
    /// Directories that each hold `library/` and `test/`
    products: Vec<PathBuf>,
    /// The directory to measure on. With `library`, each screen is left out in turn
    #[arg(long, default_value = "test")]
    on: String,
    #[arg(long, default_value_t)]
    engine: Engine,
    /// Learn from nothing
    #[arg(long)]
    no_library: bool,
    /// A directory that `reglet train` wrote, in place of the built-in models
    #[arg(long)]
    model: Option<PathBuf>,
    /// Arrange without the Transformer
    #[arg(long)]
    no_model: bool,
}

type Corruption = fn(&mut Component, &mut Rng);
type Operation = fn(&Screen, &Options) -> Result<Vec<Change>, Conflict>;

const TASKS: [(&str, Corruption, Operation); 5] = [
    ("types", |child, _| (child.size, child.position) = (None, None), arrange),
    ("sizes", |child, _| child.position = None, arrange),
    ("shaken", add_noise, |_, _| Ok(Vec::new())),
    ("tidied", add_noise, tidy),
    ("left alone", |_, _| {}, tidy),
];

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let models = arguments.model.as_deref().map_or(Ok(Models::built_in()), Models::open)?;
    let catalogue = Catalogue::new();
    let find_hints = |screen: &Screen| reglet_lint::find_hint_rects(screen, &catalogue, None);
    println!("mean IoU / fraction exact / screens with a conflict");
    println!("{:20}{}", "", TASKS.map(|(name, ..)| format!("{name:>18}")).concat());
    for product in &arguments.products {
        let library_files =
            if arguments.no_library { Vec::new() } else { read_screens(&product.join("library"))? };
        let library: Library = library_files
            .iter()
            .map(|(path, screens)| IndexedFile::new(path.as_path().into(), screens, |_| 0))
            .collect();
        let files = read_screens(&product.join(&arguments.on))?;
        let cells = TASKS.map(|(_, corrupt, operation)| {
            let (mut scores, mut conflicts) = (Vec::new(), 0);
            for (path, screen) in
                files.iter().flat_map(|(path, all)| all.iter().map(move |s| (path, s)))
            {
                let suggester = Suggester {
                    file: Some(path),
                    engine: arguments.engine,
                    fallback: (!arguments.no_model).then_some(&models),
                    ..Suggester::new(&library, &catalogue)
                };
                let options = Options { find_hints: &find_hints, ..Options::new(suggester) };
                let mut corrupted = screen.clone();
                corrupt_recursively(
                    &mut corrupted,
                    corrupt,
                    &mut Rng::with_seed(screen.walk().count() as u64),
                );
                let changes = operation(&corrupted, &options)
                    .inspect_err(|_| conflicts += 1)
                    .unwrap_or_default();
                for change in changes {
                    let Change::SetRect(node, rect) = change else { continue };
                    corrupted.find_mut(node).expect("a change names a component").set_rect(rect);
                }
                scores.extend(compare(screen, &corrupted));
            }
            let mean = |part: fn(&(f64, f64)) -> f64| {
                scores.iter().map(part).sum::<f64>() / scores.len() as f64
            };
            format!("{:>18}", format!("{:.3} {:.3} {conflicts:2}", mean(|o| o.0), mean(|o| o.1)))
        });
        println!("{:20}{}", product.file_name().unwrap_or_default().display(), cells.concat());
    }
    Ok(())
}

/// The mean IoU of each component with its own original, and the fraction that are identical.
fn compare(original: &Screen, result: &Screen) -> Option<(f64, f64)> {
    let pairs =
        original.walk().zip(result.walk()).filter_map(|(old, new)| Some((old.rect()?, new.rect())));
    let scores: Vec<f64> = pairs.map(|(old, new)| new.map_or(0.0, |new| new.iou(old))).collect();
    let (count, exact) = (scores.len() as f64, scores.iter().filter(|&&iou| iou == 1.0).count());
    (count > 0.0).then(|| (scores.iter().sum::<f64>() / count, exact as f64 / count))
}

fn corrupt_recursively(parent: &mut Component, corrupt: Corruption, rng: &mut Rng) {
    for child in &mut parent.children {
        corrupt(child, rng);
        corrupt_recursively(child, corrupt, rng);
    }
}

/// Moves each number by up to an eighth of the box's shorter side, and by 4 units at most.
fn add_noise(child: &mut Component, rng: &mut Rng) {
    let Some(Rect { x, y, w, h }) = child.rect() else { return };
    let max_offset = (w.min(h).hundredths() / 8).min(400);
    let step = Length::from_hundredths(if max_offset < 100 { 10 } else { 100 });
    let [x, y, w, h] = [x, y, w, h]
        .map(|n| n + Length::from_hundredths(rng.i64(-max_offset..=max_offset)).round_to(step));
    child.set_rect(Rect { x, y, w, h });
}

fn read_screens(directory: &Path) -> Result<Vec<(PathBuf, Vec<Screen>)>> {
    let mut files = Vec::new();
    for entry in
        fs::read_dir(directory).with_context(|| format!("cannot read {}", directory.display()))?
    {
        let path = entry?.path();
        let document = reglet_syntax::parse(fs::read_to_string(&path)?);
        files.push((path, document.into_screens()));
    }
    files.sort_by(|one, other| one.0.cmp(&other.0));
    Ok(files)
}
