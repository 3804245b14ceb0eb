use reglet_layout::{Change, Component, Kind, NodeId, Rect};

use crate::{parse, wrap_in_screen};

#[track_caller]
fn check(before: &str, changes: &[Change], expected: &str) {
    for newline in ["\n", "\r\n"] {
        let document = parse(wrap_in_screen(before).replace('\n', newline));
        let edited = document.apply(&document.compute_edits(changes).unwrap());
        assert_eq!(edited.text(), wrap_in_screen(expected).replace('\n', newline));
    }
}

const RECT: Rect = Rect::from_units(1, 2, 3, 4);
const FIRST: NodeId = NodeId(1);

fn insert(parent: NodeId, index: usize) -> Change {
    Change::insert(parent, index, Component::from_rect(Kind::new("b"), RECT))
}

#[test]
fn set_rect_edits_only_what_is_missing_or_differs() {
    let changes = &[Change::SetRect(FIRST, RECT)];
    check("b \"B\" where in top // c", changes, "b \"B\" 3x4 at 1,2 where in top // c");
    check("b at 1,2", changes, "b 3x4 at 1,2");
    check("b 3.0px × 9px at (7, 2)", changes, "b 3.0px × 4px at (1, 2)");
}

#[test]
fn insert_opens_a_block_if_there_is_none() {
    check("  a // c", &[insert(FIRST, 0)], "  a { // c\n    b 3x4 at 1,2\n  }");
    check("  a {}", &[insert(FIRST, 0)], "  a {\n    b 3x4 at 1,2\n  }");
}

#[test]
fn insert_takes_the_indentation_of_its_siblings() {
    check("a {\n\tz {\n\t}\n}", &[insert(FIRST, 1)], "a {\n\tz {\n\t}\n\tb 3x4 at 1,2\n}");
    check("a {\n\tz\n}", &[insert(FIRST, 0)], "a {\n\tb 3x4 at 1,2\n\tz\n}");
}

#[test]
fn insert_can_follow_a_removed_sibling() {
    check("a\nz", &[Change::Remove(NodeId(2)), insert(NodeId(0), 2)], "a\nb 3x4 at 1,2");
}

#[test]
fn suppress_extends_a_suppression_and_keeps_other_comments() {
    let changes = &[Change::Suppress(FIRST, "overlap")];
    check("a {}", changes, "a {} // reglet: ignore overlap");
    check("a // reglet: ignore off-grid", changes, "a // reglet: ignore off-grid, overlap");
    check(" a // why", changes, " // reglet: ignore overlap\n a // why");
}

#[test]
fn remove_deletes_the_block_and_its_suppression() {
    check("// kept\n// reglet: ignore x\na {\nb\n}\nc", &[Change::Remove(FIRST)], "// kept\nc");
}
