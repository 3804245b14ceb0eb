//! Measures each adapter on the real files in a directory: how many errors it reports, how many
//! injected faults it catches, and whether its edits round-trip.
//!
//! `cargo run -p reglet-adapters --example measure-detection -- DIRECTORY [--verbose]`

#[path = "../tests/adapters/round_trip/changes.rs"]
mod changes;
#[path = "../tests/adapters/round_trip/files.rs"]
mod files;
#[path = "../tests/adapters/round_trip/model.rs"]
mod model;
#[path = "../tests/adapters/round_trip/verify.rs"]
mod verify;

use std::path::{Path, absolute};
use std::{env, fmt, fs, io};

use fastrand::Rng;
use reglet_adapters::NATIVE_FORMATS;
use reglet_layout::{
    Block, Change, Component, Insertion, Length, Rect, Screen, Violation, find_violations,
};
use reglet_source::{Document, GeometryIssueKind, SourceFormat};

/// Of each kind of fault, and of random changes, in each file.
const TRIAL_COUNT: usize = 3;

#[derive(Default)]
struct Ratio {
    success_count: usize,
    total_count: usize,
}

impl Ratio {
    fn record(&mut self, is_success: bool) {
        self.success_count += usize::from(is_success);
        self.total_count += 1;
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = 100.0 * self.success_count as f64 / self.total_count.max(1) as f64;
        write!(f, "{} of {} ({percent:.2}%)", self.success_count, self.total_count)
    }
}

#[derive(Default)]
struct Measurements {
    parsed_files: Ratio,
    errors_per_component: Ratio,
    /// In the order of `FAULTS`.
    caught_faults: [Ratio; 2],
    round_trips: Ratio,
    /// One line for each error, missed fault and failure.
    details: Vec<String>,
}

type CreateFault = fn(Block, &Component) -> Option<Change>;
const FAULTS: [(&str, CreateFault); 2] = [("copy", create_copy), ("move", create_move)];

fn main() -> io::Result<()> {
    let directory = env::args().nth(1).ok_or_else(|| io::Error::other("expected a directory"))?;
    let paths = files::list_files(&absolute(directory)?)?;
    for format in NATIVE_FORMATS {
        let mut totals = Measurements::default();
        for path in paths.iter().filter(|path| format.matches_path(path)) {
            measure_file(format, path, &fs::read(path)?, &mut totals);
        }
        if env::args().any(|argument| argument == "--verbose") {
            totals.details.iter().for_each(|line| println!("{line}"));
        }
        if totals.parsed_files.total_count > 0 {
            println!("{}\n  files that parse: {}", format.name(), totals.parsed_files);
            println!("  errors per component: {}", totals.errors_per_component);
            println!("  caught, copied onto a control: {}", totals.caught_faults[0]);
            println!("  caught, moved off the form: {}", totals.caught_faults[1]);
            println!("  files whose edits round-trip: {}", totals.round_trips);
        }
    }
    Ok(())
}

fn measure_file(
    format: &'static dyn SourceFormat,
    path: &Path,
    bytes: &[u8],
    totals: &mut Measurements,
) {
    if !format.may_contain_screens(bytes) {
        return;
    }
    let (name, decoded) = (path.display(), format.decode(bytes));
    let document = files::parse_text(format, path, decoded.text);
    if let Some(error) = decoded.error.as_ref().or(document.errors().first()) {
        totals.parsed_files.record(false);
        return totals.details.push(format!("unparsed {name}: {}", error.message));
    }
    if document.screens().is_empty() {
        return;
    }
    totals.parsed_files.record(true);
    let errors = list_errors(&document);
    let nodes = document.screens().iter().flat_map(|screen| screen.walk().skip(1));
    totals.errors_per_component.total_count += nodes.count();
    totals.errors_per_component.success_count += errors.len();
    totals.details.extend(errors.iter().map(|(line, text)| format!("error {name}:{line}: {text}")));

    let (mut rng, mut controls) = (Rng::with_seed(0), list_controls(document.screens()));
    for ((fault_name, create_fault), caught) in FAULTS.iter().zip(&mut totals.caught_faults) {
        rng.shuffle(&mut controls);
        let edited = controls.iter().filter_map(|&(block, control)| {
            let change = document.compute_edits(&[create_fault(block, control)?]).ok()?;
            Some((control, document.apply(&change)))
        });
        for (control, edited) in edited.take(TRIAL_COUNT) {
            // The edit may shift lines, and may resolve an error that the control already had.
            let is_new = |new: &(u32, String)| errors.iter().all(|old| old.1 != new.1);
            let new_errors = list_errors(&edited);
            let is_caught = new_errors.len() > errors.len() || new_errors.iter().any(is_new);
            caught.record(is_caught);
            let line = document.get_node_line(control.id) + 1;
            let detail = format!("missed {fault_name} {name}:{line}: {} {control}", control.kind);
            totals.details.extend((!is_caught).then_some(detail));
        }
    }

    let mut failure = (0..TRIAL_COUNT).find_map(|_| {
        verify::verify_changes(&document, &changes::generate_changes(&document, &mut rng, 4)).err()
    });
    if !format.encode(document.text(), decoded.encoding).is_ok_and(|encoded| encoded == bytes) {
        failure = Some("the bytes do not survive decoding and encoding".into());
    }
    totals.round_trips.record(failure.is_none());
    totals.details.extend(failure.map(|message| format!("round-trip {name}: {message}")));
}

/// Each with its line number.
fn list_errors(document: &Document) -> Vec<(u32, String)> {
    let describe = |id| {
        let node = document.find_node(id).expect("a violation names a node of the document");
        format!("{} {node} {}", node.kind, node.rect().unwrap_or_default())
    };
    let violations = document.screens().iter().flat_map(find_violations);
    let violations = violations.map(|violation| match violation {
        Violation::Overlap { earlier, later } => (later, format!("overlaps {}", describe(earlier))),
        Violation::Overhang(id) | Violation::Relation(id, _) => (id, "is out of canvas".into()),
    });
    let issues = document.geometry_issues().iter();
    let issues =
        issues.filter(|issue| !matches!(issue.kind, GeometryIssueKind::StalePosition { .. }));
    let mut errors =
        Vec::from_iter(violations.chain(issues.map(|i| (i.node, format!("{:?}", i.kind)))));
    errors.sort();
    let format_error =
        |(id, text)| (document.get_node_line(id) + 1, format!("{} {text}", describe(id)));
    errors.into_iter().map(format_error).collect()
}

/// The components without children that a user sees, and that may not share their space.
fn list_controls(screens: &[Screen]) -> Vec<(Block<'_>, &Component)> {
    let blocks = screens.iter().flat_map(Block::iter_all);
    let components = blocks.flat_map(|block| block.children().iter().map(move |c| (block, c)));
    let is_control =
        |c: &Component| c.children.is_empty() && c.solid_rect().and(c.painted_rect()).is_some();
    components.filter(|(_, component)| is_control(component)).collect()
}

/// A duplicate of `control` with the same box, unless its tool would place the duplicate elsewhere.
fn create_copy(block: Block, control: &Component) -> Option<Change> {
    let is_docked = control.computed_fields.x && control.computed_fields.y;
    let rect = control.rect().filter(|_| !is_docked)?;
    let component = Component::from_rect(control.kind.clone(), rect);
    Some(Change::Insert(Box::new(Insertion {
        parent: block.parent.id,
        index: block.children().len(),
        component: Component { label: control.label.clone(), ..component },
        template: Some(control.id),
    })))
}

/// Moves `control` past the right edge of its screen, unless something around it scrolls.
fn create_move(block: Block, control: &Component) -> Option<Change> {
    let rect = Rect { x: block.screen.size?.w + Length::from_units(8), ..control.rect()? };
    let can_scroll = block.screen.find_ancestry(block.parent.id)?.iter().any(|c| c.flags.scroll_x);
    (!can_scroll).then_some(Change::SetRect(control.id, rect))
}
