//! Displayed positions, and the issues where they differ from the stated ones.

use insta::assert_snapshot;
use reglet_source::GeometryIssueKind;

use super::{create_dashboard, create_fixture, parse_file};
use crate::support::check;

/// The names of the panels with a `Displaced` issue.
fn list_displaced(boxes: &[[i64; 4]]) -> Vec<String> {
    let document = parse_file("d.json", &create_dashboard(boxes));
    let issues = document.geometry_issues().iter();
    let displaced =
        issues.filter(|issue| matches!(issue.kind, GeometryIssueKind::Displaced { .. }));
    displaced.map(|issue| document.find_node(issue.node).unwrap().title().into()).collect()
}

#[test]
fn panels_move_up_into_gaps() {
    assert_snapshot!(check(&create_fixture(&[[0, 0, 12, 8], [12, 5, 12, 8], [0, 40, 24, 8]])), @r#"
    screen d 24x32 computed(wh) scroll
      stat p0 "p0" 12x8 at 0,0
      stat p1 "p1" 12x8 at 12,0
      stat p2 "p2" 24x8 at 0,8
    issue: p1: StalePosition { stated: Rect { x: 12, y: 5, w: 12, h: 8 } }
    issue: p2: StalePosition { stated: Rect { x: 0, y: 40, w: 24, h: 8 } }
    "#);
}

#[test]
fn stacked_full_width_panels_are_stale() {
    assert_snapshot!(check(&create_fixture(&[[0, 0, 24, 8]; 3])), @r#"
    screen d 24x32 computed(wh) scroll
      stat p0 "p0" 24x8 at 0,0
      stat p1 "p1" 24x8 at 0,8
      stat p2 "p2" 24x8 at 0,16
    issue: p1: StalePosition { stated: Rect { x: 0, y: 0, w: 24, h: 8 } }
    issue: p2: StalePosition { stated: Rect { x: 0, y: 0, w: 24, h: 8 } }
    "#);
}

#[test]
fn copied_panel_leaves_a_hole() {
    let boxes = [[0, 0, 12, 8], [12, 0, 12, 8], [0, 8, 12, 8], [0, 8, 12, 8]];
    assert_snapshot!(check(&create_fixture(&boxes)), @r#"
    screen d 24x32 computed(wh) scroll
      stat p0 "p0" 12x8 at 0,0
      stat p1 "p1" 12x8 at 12,0
      stat p2 "p2" 12x8 at 0,8
      stat p3 "p3" 12x8 at 0,16
    issue: p3: Displaced { stated: Rect { x: 0, y: 8, w: 12, h: 8 }, overlapped: [NodeId(3)] }
    "#);
}

#[test]
fn displacement_is_visible_if_it_splits_a_line_or_opens_a_hole() {
    let uneven = [[0, 0, 12, 9], [12, 0, 12, 8]];
    assert_eq!(list_displaced(&[&uneven[..], &[[0, 8, 12, 4], [12, 8, 12, 4]]].concat()), ["p2"]);
    assert_eq!(list_displaced(&[&uneven[..], &[[0, 8, 24, 4]]].concat()), ["p2"]);
}

#[test]
fn displacement_of_whole_lines_is_not_visible() {
    let generated = [[0, 0, 12, 8], [12, 0, 12, 8], [0, 0, 12, 8], [12, 0, 12, 8]];
    let outdated_height = [[0, 0, 8, 9], [8, 0, 8, 9], [0, 8, 8, 8], [8, 8, 8, 8]];
    assert_eq!([generated, outdated_height].map(|boxes| list_displaced(&boxes).len()), [0, 0]);
}

#[test]
fn stacking_beside_a_tall_panel_is_visible_only_with_a_hole() {
    let count =
        |height| list_displaced(&[[0, 0, 12, height], [12, 0, 12, 4], [12, 0, 12, 4]]).len();
    assert_eq!([count(8), count(6)], [0, 1]);
}

#[test]
fn copy_that_shifts_a_column_is_visible() {
    let boxes = [[0, 0, 12, 8], [12, 0, 12, 8], [0, 0, 12, 8], [0, 8, 12, 8], [12, 8, 12, 8]];
    assert_eq!(list_displaced(&boxes), ["p2"]);
}

#[test]
fn horizontal_repeat_spans_the_grid() {
    assert_snapshot!(check(r#"
        //- d.json
        {"title": "D", "panels": [
          {"type": "stat", "title": "CPU", "gridPos": {"x": 0, "y": 0, "w": 6, "h": 8}, "repeat": "host"},
          {"type": "stat", "title": "Memory", "gridPos": {"x": 6, "y": 0, "w": 18, "h": 8}}]}
    "#), @r#"
    screen d "D" 24x32 computed(wh) scroll
      stat cpu "CPU" 24x8 at 0,0 computed(xw)
      stat memory "Memory" 18x8 at 6,8
    issue: memory: Displaced { stated: Rect { x: 6, y: 0, w: 18, h: 8 }, overlapped: [NodeId(1)] }
    "#);
}

#[test]
fn invalid_values_are_clamped_or_rounded() {
    assert_snapshot!(check(r#"
        //- d.json
        {"title": "D", "panels": [
          {"title": "a", "gridPos": {"x": 0, "y": -1, "w": 30, "h": 8}},
          {"title": "b", "gridPos": {"x": 12.5, "y": 8, "w": 11, "h": 8}},
          {"title": "c", "gridPos": {"x": 20, "y": 50, "w": 8, "h": 0}},
          {"title": "d", "gridPos": {"x": -2, "y": 60, "w": 8, "h": "tall"}}]}
    "#), @r#"
    screen d "D" 24x32 computed(wh) scroll
      panel a "a" 24x8 at 0,0
      panel b "b" 11x8 at 13,8
      panel c "c" 8x1 at 16,16
      panel d "d" 24x3 at 0,17
    issue: a: InvalidValue { field: "y", message: "`y` is -1, but must not be negative" }
    issue: a: InvalidValue { field: "w", message: "`w` is 30, but the grid has 24 columns" }
    issue: b: InvalidValue { field: "x", message: "`x` is 12.5, but must be an integer" }
    issue: c: InvalidValue { field: "x", message: "`x` is 20, so the panel ends at column 28 of 24, and Grafana moves it left" }
    issue: c: InvalidValue { field: "h", message: "`h` is 0, but must be at least 1" }
    issue: d: InvalidValue { field: "x", message: "`x` is -2, but must not be negative" }
    issue: d: InvalidValue { field: "h", message: "`h` is \"tall\", but must be a number" }
    "#);
}

#[test]
fn missing_coordinates_are_unplaced_and_missing_sizes_have_defaults() {
    assert_snapshot!(check(r#"
        //- d.json
        {"title": "D", "panels": [
          {"type": "stat", "title": "a", "gridPos": {"w": 24, "h": 8}},
          {"type": "stat", "title": "b", "gridPos": {"y": 8, "w": 12, "h": 8}},
          {"type": "stat", "title": "c", "gridPos": {"x": 12, "y": 8}},
          {"type": "stat", "title": "d"},
          {"type": "row", "title": "e"}]}
    "#), @r#"
    screen d "D" 24x32 computed(wh) scroll
      stat a "a" 24x8
      stat b "b" 12x8
      stat c "c" 6x3 at 12,8
      stat d "d"
      row e "e" 24x1 computed(wh)
    "#);
}

#[test]
fn many_identical_panels_do_not_overflow_the_stack() {
    let document = parse_file("d.json", &create_dashboard(&[[0, 0, 24, 2]; 5000]));
    let last = document.screens()[0].children.last().unwrap();
    assert_eq!(last.position.unwrap().to_string(), "0,9998");
}
