use std::path::Path;

use reglet_arrange::{Conflict, Options};
use reglet_layout::{Catalogue, Change, Length, Screen};
use reglet_suggest::{IndexedFile, Library, Suggester};
use reglet_syntax::print_screens;

pub type Outcome = Result<Vec<Change>, Conflict>;

pub fn parse_screens(text: &str) -> Vec<Screen> {
    let document = reglet_syntax::parse(text);
    assert_eq!(document.errors(), [], "{text}");
    document.into_screens()
}

pub fn create_library(screens: &[Screen]) -> Library {
    Library::from_iter([IndexedFile::new(Path::new("library").into(), screens, |_| 0)])
}

pub fn apply_changes(screen: &Screen, changes: Vec<Change>) -> Screen {
    let (mut changed, mut additions) = (screen.clone(), Vec::new());
    for change in changes {
        match change {
            Change::SetRect(node, rect) => changed.find_mut(node).unwrap().set_rect(rect),
            Change::Insert(insertion) => additions.push(insertion.component),
            other => panic!("unexpected change: {other:?}"),
        }
    }
    changed.children.extend(additions);
    changed.assign_ids(screen.id);
    changed
}

/// Runs `command` on the first of `screens`, with the others as its library, and prints the result.
pub fn run_on_screens(
    screens: &[Screen],
    grid: Option<i64>,
    command: impl Fn(&Screen, &Options) -> Outcome,
) -> String {
    let (library, catalogue) = (create_library(&screens[1..]), Catalogue::new());
    let suggester =
        Suggester { grid: grid.map(Length::from_units), ..Suggester::new(&library, &catalogue) };
    match command(&screens[0], &Options::new(suggester)) {
        Ok(changes) => print_screens(&[apply_changes(&screens[0], changes)]),
        Err(conflict) => format!("node {}: {conflict}", conflict.node.0),
    }
}

pub fn run_command(
    text: &str,
    grid: Option<i64>,
    command: impl Fn(&Screen, &Options) -> Outcome,
) -> String {
    run_on_screens(&parse_screens(text), grid, command)
}
