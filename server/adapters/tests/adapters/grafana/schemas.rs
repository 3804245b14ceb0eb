//! The screens of each schema and container.

use insta::assert_snapshot;
use reglet_source::NodePart;

use super::{parse_file, read_sample_fixture};
use crate::support::{check, find_component, format_model, parse_files, parse_fixture};

const CLASSIC: &str = r#"
    //- api.json
    {"meta": {"slug": "api"}, "dashboard": {"title": "API", "panels": [
      {"type": "stat", "title": "Errors in $region", "gridPos": {"x": 0, "y": 0, "w": 12, "h": 4}, "repeat": "region", "repeatDirection": "v"},
      {"type": "stat", "title": "Errors in $region", "gridPos": {"x": 0, "y": 0, "w": 12, "h": 4}, "repeatPanelId": 1},
      {"libraryPanel": {"uid": "a1", "name": "Uptime"}, "gridPos": {"x": 12, "y": 0, "w": "12", "h": 4}},
      {"type": "row", "title": "Hosts", "collapsed": true, "gridPos": {"x": 0, "y": 4, "w": 0, "h": 7}, "panels": [
        {"type": "timeseries", "title": "CPU", "gridPos": {"x": 0, "y": 2, "w": 24, "h": 8}},
        {"type": "timeseries", "title": "CPU", "gridPos": {"x": 0, "y": 10, "w": 24, "h": 8}}]},
      {"type": "text", "title": null, "gridPos": {"w": 6, "h": 3}}]}}
"#;

#[test]
fn collapsed_row_is_a_screen() {
    assert_snapshot!(check(CLASSIC), @r#"
    screen api "API" 24x32 computed(wh) scroll
      stat errors-in "Errors in $region" 12x4 at 0,0
      library-panel uptime "Uptime" 12x4 at 12,0
      row hosts "Hosts" 24x1 at 0,4 computed(xwh)
      text 6x3
    screen hosts "API: Hosts" 24x32 computed(wh) scroll
      row hosts "Hosts" 24x1 at 0,0 computed(xywh)
      timeseries cpu "CPU" 24x8 at 0,1
      timeseries cpu-2 "CPU" 24x8 at 0,9
    "#);
    let omission = ("copies of repeated panels", "Errors in $region".into());
    assert_eq!(parse_fixture(CLASSIC).omissions(), [omission]);
}

#[test]
fn head_is_the_grid_position() {
    let document = parse_fixture(CLASSIC);
    let heads = document.screens()[1].walk().map(|node| document.get_node_source(node.id).head);
    assert_snapshot!(Vec::from_iter(heads.map(|head| head.of(document.text()))).join("\n"), @r#"
    "title": "Hosts"
    "gridPos": {"x": 0, "y": 4, "w": 0, "h": 7}
    "gridPos": {"x": 0, "y": 2, "w": 24, "h": 8}
    "gridPos": {"x": 0, "y": 10, "w": 24, "h": 8}
    "#);
}

#[test]
fn utf16_and_crlf_give_the_same_model() {
    let document = parse_fixture(CLASSIC);
    let text = format!("\u{feff}{}", document.text().replace('\n', "\r\n"));
    let little_endian = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big_endian = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.into_bytes(), little_endian, big_endian] {
        assert!(document.format().may_contain_screens(&bytes));
        assert_eq!(parse_files(vec![("API.JSON", bytes)]).screens(), document.screens());
    }
}

#[test]
fn expanded_row_ignores_nested_panels() {
    assert_snapshot!(check(r#"
        //- d.json
        {"title": "D", "panels": [{"type": "row", "title": "R", "collapsed": false, "gridPos": {"y": 0}, "panels": [
          {"type": "stat", "gridPos": {"x": 0, "y": 1, "w": 12, "h": 8}},
          {"type": "stat", "gridPos": {"x": 6, "y": 1, "w": 12, "h": 8}}]}]}
    "#), @r#"
    screen d "D" 24x32 computed(wh) scroll
      row r "R" 24x1 at 0,0 computed(xwh)
    "#);
}

#[test]
fn legacy_rows_are_migrated() {
    assert_snapshot!(check(r#"
        //- d.json
        {"title": "Old", "schemaVersion": 14, "rows": [
          {"title": "Top", "showTitle": true, "height": "300px", "panels": [
            {"type": "graph", "span": 8}, {"type": "singlestat", "span": 4, "height": 150},
            {"type": "singlestat", "height": "150px"}, {"type": "table", "span": 12}]},
          {"title": "More", "collapse": true, "panels": [{"type": "graph", "span": 6.5}]},
          {"title": "More", "repeatIteration": 1500000000000, "panels": []}]}
    "#), @r#"
    screen old "Old" 24x32 computed(wh) scroll
      row top "Top" 24x1 at 0,0 computed(xywh)
      graph 16x8 at 0,1 computed(xywh)
      singlestat 8x4 at 16,1 computed(xywh)
      singlestat 8x4 at 16,5 computed(xywh)
      table 24x8 at 0,9 computed(xywh)
      row more "More" 24x1 at 0,17 computed(xywh)
    screen more "Old: More" 24x32 computed(wh) scroll
      row more "More" 24x1 at 0,0 computed(xywh)
      graph 12x7 at 0,1 computed(xywh)
    "#);
}

#[test]
fn legacy_rows_are_merged_with_panels() {
    assert_snapshot!(check(r#"
        //- d.json
        {"title": "D", "schemaVersion": 14,
         "panels": [{"type": "text", "title": "Note", "gridPos": {"x": 0, "y": 40, "w": 24, "h": 2}}],
         "rows": [{"panels": [{"type": "graph", "span": 6}, {"type": "graph", "span": 6}]}]}
    "#), @r#"
    screen d "D" 24x32 computed(wh) scroll
      text note "Note" 24x2 at 0,7
      graph 12x7 at 0,0 computed(xywh)
      graph 12x7 at 12,0 computed(xywh)
    issue: note: StalePosition { stated: Rect { x: 0, y: 40, w: 24, h: 2 } }
    "#);
}

pub const V2: &str = r#"
    //- d.json
    {"apiVersion": "dashboard.grafana.app/v2beta1", "kind": "Dashboard", "spec": {"title": "Fleet",
     "elements": {
      "up": {"kind": "Panel", "spec": {"title": "Up", "vizConfig": {"kind": "VizConfig", "group": "stat"}}},
      "load": {"kind": "Panel", "spec": {"title": "Load", "vizConfig": {"kind": "timeseries"}}},
      "logs": {"kind": "LibraryPanel", "spec": {"title": "Logs", "libraryPanel": {"uid": "a1", "name": "Logs"}}}},
     "layout": {"kind": "TabsLayout", "spec": {"tabs": [{"kind": "TabsLayoutTab", "spec": {"title": "Health", "layout":
      {"kind": "RowsLayout", "spec": {"rows": [
       {"kind": "RowsLayoutRow", "spec": {"title": "Now", "layout": {"kind": "GridLayout", "spec": {"items": [
        {"kind": "GridLayoutItem", "spec": {"x": 6, "y": 0, "width": 6, "height": 4, "element": {"name": "up"}}}]}}}},
       {"kind": "RowsLayoutRow", "spec": {"title": "Later", "collapse": true, "layout": {"kind": "AutoGridLayout", "spec": {"rowHeightMode": "short", "items": [
        {"kind": "AutoGridLayoutItem", "spec": {"element": {"name": "load"}}},
        {"kind": "AutoGridLayoutItem", "spec": {"element": {"name": "logs"}}}]}}}}]}}}}]}}}}
"#;

#[test]
fn v2_tabs_rows_and_auto_grids() {
    assert_snapshot!(check(V2), @r#"
    screen health "Fleet: Health" 24x32 computed(wh) scroll
      row now "Now" 24x1 at 0,0 computed(xywh)
      stat up "Up" 6x4 at 6,1
      row later "Later" 24x1 at 0,5 computed(xywh)
    screen later "Fleet: Health: Later" 24x32 computed(wh) scroll
      row later "Later" 24x1 at 0,0 computed(xywh)
      timeseries load "Load" 12x5 at 0,1 computed(xywh)
      library-panel logs "Logs" 12x5 at 12,1 computed(xywh)
    "#);
}

#[test]
fn v2alpha1_row_items_are_relative_to_the_row() {
    assert_snapshot!(check(r#"
        //- d.json
        {"elements": {}, "layout": {"kind": "GridLayout", "spec": {"items": [
          {"kind": "GridLayoutItem", "spec": {"x": 0, "y": 0, "width": 6, "height": 4, "element": {"name": "a"}}},
          {"kind": "GridLayoutRow", "spec": {"y": 4, "title": "R", "elements": [
            {"kind": "GridLayoutItem", "spec": {"x": 6, "y": 0, "width": 6, "height": 4, "element": {"name": "b"}}}]}}]}}}
    "#), @r#"
    screen d 24x32 computed(wh) scroll
      panel a "a" 6x4 at 0,0
      row r "R" 24x1 at 0,4 computed(xywh)
      panel b "b" 6x4 at 6,5 computed(xywh)
    "#);
}

#[test]
fn embedded_dashboards_have_one_model_in_every_quoting() {
    let expected = parse_fixture(&read_sample_fixture("configmap.yaml"));
    assert_snapshot!(format_model(&expected), @r#"
    screen ferrys-café "Ferry's café" 24x32 computed(wh) scroll
      stat cars-on-deck "Cars on deck" 12x4 at 0,0
      stat foot-passengers "Foot passengers" 12x4 at 12,0
      table next-sailings "Next sailings" 24x8 at 0,4
    issue: next-sailings: StalePosition { stated: Rect { x: 0, y: 6, w: 24, h: 8 } }
    "#);
    for (name, screen_count) in [("operator.yaml", 3), ("configmap.json", 1)] {
        let document = parse_fixture(&read_sample_fixture(name));
        assert_eq!(document.screens().len(), screen_count, "{name}");
        for (screen, issue) in document.screens().iter().zip(document.geometry_issues()) {
            let mut renumbered = screen.clone();
            renumbered.assign_ids(Default::default());
            assert_eq!(renumbered.children, expected.screens()[0].children, "{name}");
            assert_eq!(screen.label.as_deref(), Some("Ferry's café"), "{name}");
            assert_eq!(issue.span.of(document.text()).replace('\\', ""), r#""y": 6"#, "{name}");
        }
    }
}

#[test]
fn resource_list_gives_dashboards_in_order() {
    let document = parse_file(
        "list.json",
        r#"{"items": [{"spec": {"json": "{\"title\": \"A \ud83d\ude00\", \"panels\": []}"}},
                      {"spec": {"title": "B", "panels": []}}]}"#,
    );
    assert_snapshot!(format_model(&document), @r#"
    screen a "A 😀" 24x32 computed(wh) scroll
    screen b "B" 24x32 computed(wh) scroll
    "#);
}

#[test]
fn position_span_covers_both_coordinates() {
    let document = parse_fixture(CLASSIC);
    let span = document.find_span(find_component(&document, "uptime").id, NodePart::Position);
    assert_eq!(span.unwrap().of(document.text()), r#"12, "y": 0"#);
}
