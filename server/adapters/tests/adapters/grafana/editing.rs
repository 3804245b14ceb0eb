use insta::assert_snapshot;
use reglet_layout::{Change, Insertion};
use reglet_source::Document;

use super::schemas::V2;
use super::{create_fixture, read_sample_fixture};
use crate::support::{check_edit, create_component, create_set_rect, find_component};

fn check_set_rect(fixture: &str, name: &str, fields: [i64; 4]) -> String {
    check_edit(fixture, |document| vec![create_set_rect(document, name, fields)])
}

fn create_insertion(
    document: &Document,
    screen: &str,
    index: usize,
    fields: [i64; 4],
) -> Insertion {
    let component = create_component("chart", "", "It's \"new\"", fields);
    Insertion { parent: find_component(document, screen).id, index, component, template: None }
}

fn check_insertion(fixture: &str, screen: &str, index: usize, fields: [i64; 4]) -> String {
    check_edit(fixture, |d| vec![Change::Insert(create_insertion(d, screen, index, fields).into())])
}

#[test]
fn stale_position_is_written_alone_unless_that_reorders_panels() {
    let fixture = create_fixture(&[[0, 0, 24, 8], [0, 40, 24, 8], [0, 50, 24, 8]]);
    assert_snapshot!(check_set_rect(&fixture, "p1", [0, 8, 24, 8]), @r#"
    @@ -2,3 +2,3 @@
     {"id": 1, "type": "stat", "title": "p0", "gridPos": {"x": 0, "y": 0, "w": 24, "h": 8}},
    -{"id": 2, "type": "stat", "title": "p1", "gridPos": {"x": 0, "y": 40, "w": 24, "h": 8}},
    +{"id": 2, "type": "stat", "title": "p1", "gridPos": {"x": 0, "y": 8, "w": 24, "h": 8}},
     {"id": 3, "type": "stat", "title": "p2", "gridPos": {"x": 0, "y": 50, "w": 24, "h": 8}}
    "#);
    assert_snapshot!(check_set_rect(&fixture, "p2", [0, 16, 24, 8]), @r#"
    @@ -2,4 +2,4 @@
     {"id": 1, "type": "stat", "title": "p0", "gridPos": {"x": 0, "y": 0, "w": 24, "h": 8}},
    -{"id": 2, "type": "stat", "title": "p1", "gridPos": {"x": 0, "y": 40, "w": 24, "h": 8}},
    -{"id": 3, "type": "stat", "title": "p2", "gridPos": {"x": 0, "y": 50, "w": 24, "h": 8}}
    +{"id": 2, "type": "stat", "title": "p1", "gridPos": {"x": 0, "y": 8, "w": 24, "h": 8}},
    +{"id": 3, "type": "stat", "title": "p2", "gridPos": {"x": 0, "y": 16, "w": 24, "h": 8}}
     ]}
    "#);
}

#[test]
fn moving_onto_a_panel_swaps_them() {
    let fixture = create_fixture(&[[0, 0, 24, 4], [0, 4, 24, 4]]);
    let moved_down = check_set_rect(&fixture, "p0", [0, 4, 24, 4]);
    assert_eq!(moved_down, check_set_rect(&fixture, "p1", [0, 0, 24, 4]));
    assert_snapshot!(moved_down, @r#"
    @@ -1,4 +1,4 @@
     {"title": "d", "panels": [
    -{"id": 1, "type": "stat", "title": "p0", "gridPos": {"x": 0, "y": 0, "w": 24, "h": 4}},
    -{"id": 2, "type": "stat", "title": "p1", "gridPos": {"x": 0, "y": 4, "w": 24, "h": 4}}
    +{"id": 1, "type": "stat", "title": "p0", "gridPos": {"x": 0, "y": 4, "w": 24, "h": 4}},
    +{"id": 2, "type": "stat", "title": "p1", "gridPos": {"x": 0, "y": 0, "w": 24, "h": 4}}
     ]}
    "#);
}

#[test]
fn collapsed_row_keeps_its_offset() {
    assert_snapshot!(check_set_rect(&read_sample_fixture("classic.json"), "wind", [0, 1, 12, 5]), @r#"
    @@ -87,3 +87,3 @@
               "gridPos": {
    -            "h": 4,
    +            "h": 5,
                 "w": 12,
    @@ -112,3 +112,3 @@
                 "x": 0,
    -            "y": 34
    +            "y": 35
               },
    "#);
}

#[test]
fn unplaced_panels_are_completed() {
    assert_snapshot!(check_edit(&read_sample_fixture("api-response.json"), |document| vec![
        create_set_rect(document, "drivers", [12, 0, 6, 4]),
        create_set_rect(document, "routes", [18, 0, 6, 4]),
    ]), @r#"
    @@ -2,5 +2,5 @@
       {"id": 1, "type": "stat", "title": "Trams", "gridPos": {"x": 0, "y": 0, "w": 12, "h": 4}},
    -  {"id": 2, "type": "stat", "title": "Buses", "gridPos": {"x": 10, "y": 0, "w": 12, "h": 4}},
    -  {"id": 3, "type": "table", "title": "Repairs", "gridPos": {"x": 0, "y": 4, "w": 24, "h": 6}},
    -  {"id": 4, "type": "stat", "title": "Drivers", "gridPos": {"w": 6, "h": 4}},
    -  {"id": 5, "type": "stat", "title": "Routes"}]}}
    +  {"id": 2, "type": "stat", "title": "Buses", "gridPos": {"x": 10, "y": 4, "w": 12, "h": 4}},
    +  {"id": 3, "type": "table", "title": "Repairs", "gridPos": {"x": 0, "y": 8, "w": 24, "h": 6}},
    +  {"id": 4, "type": "stat", "title": "Drivers", "gridPos": {"w": 6, "h": 4, "x": 12, "y": 0}},
    +  {"id": 5, "type": "stat", "title": "Routes", "gridPos": {"x": 18, "y": 0, "w": 6, "h": 4}}]}}
    "#);
}

#[test]
fn insertion_moves_later_rows_and_takes_a_fresh_id() {
    assert_snapshot!(check_insertion(&read_sample_fixture("classic.json"), "harbour", 3, [0, 4, 24, 2]), @r#"
    @@ -42,3 +42,3 @@
           "gridPos": {
    -        "h": 1,
    +        "h": 2,
             "w": 24,
    @@ -47,2 +47,13 @@
           },
    +      "id": 12,
    +      "title": "It's \"new\"",
    +      "type": "timeseries"
    +    },
    +    {
    +      "gridPos": {
    +        "h": 1,
    +        "w": 24,
    +        "x": 0,
    +        "y": 6
    +      },
           "id": 4,
    @@ -58,3 +69,3 @@
             "x": 0,
    -        "y": 9
    +        "y": 7
           },
    @@ -69,3 +80,3 @@
             "x": 12,
    -        "y": 9
    +        "y": 7
           },
    @@ -80,3 +91,3 @@
             "x": 0,
    -        "y": 17
    +        "y": 15
           },
    "#);
}

#[test]
fn insertion_is_escaped_for_each_yaml_style() {
    assert_snapshot!(check_edit(&read_sample_fixture("operator.yaml"), |document| {
        let insert = |name| Change::Insert(create_insertion(document, name, 3, [0, 12, 6, 2]).into());
        Vec::from_iter(document.screens().iter().map(|screen| insert(screen.title())))
    }), @r#"
    @@ -10,3 +10,4 @@
             {"gridPos": {"h": 4, "w": 12, "x": 12, "y": 0}, "id": 2, "title": "Foot passengers", "type": "stat"},
    -        {"gridPos": {"h": 8, "w": 24, "x": 0, "y": 6}, "id": 3, "title": "Next sailings", "type": "table"}
    +        {"gridPos": {"h": 8, "w": 24, "x": 0, "y": 6}, "id": 3, "title": "Next sailings", "type": "table"},
    +        {"gridPos": {"h": 2, "w": 6, "x": 0, "y": 12}, "id": 4, "title": "It's \"new\"", "type": "timeseries"}
           ],
    @@ -24,3 +25,4 @@
         passengers", "type": "stat"},
    -    {"gridPos": {"h": 8, "w": 24, "x": 0, "y": 6}, "id": 3, "title": "Next sailings", "type": "table"}], "schemaVersion": 39, "title": "Ferry''s café"}'
    +    {"gridPos": {"h": 8, "w": 24, "x": 0, "y": 6}, "id": 3, "title": "Next sailings", "type": "table"},
    +    {"gridPos": {"h": 2, "w": 6, "x": 0, "y": 12}, "id": 4, "title": "It''s \"new\"", "type": "timeseries"}], "schemaVersion": 39, "title": "Ferry''s café"}'
     ---
    @@ -34,2 +36,2 @@
         \    {\"gridPos\": {\"h\": 4, \"w\": 12, \"x\": 12, \"y\": 0}, \"id\": 2, \"title\": \"Foot passengers\", \"type\": \"stat\"},\n\
    -    \    {\"gridPos\": {\"h\": 8, \"w\": 24, \"x\": 0, \"y\": 6}, \"id\": 3, \"title\": \"Next sailings\", \"type\": \"table\"}\n  ],\n  \"schemaVersion\": 39,\n  \"title\": \"Ferry's caf\xE9\"\n}"
    +    \    {\"gridPos\": {\"h\": 8, \"w\": 24, \"x\": 0, \"y\": 6}, \"id\": 3, \"title\": \"Next sailings\", \"type\": \"table\"},\n    {\"gridPos\": {\"h\": 2, \"w\": 6, \"x\": 0, \"y\": 12}, \"id\": 4, \"title\": \"It's \\\"new\\\"\", \"type\": \"timeseries\"}\n  ],\n  \"schemaVersion\": 39,\n  \"title\": \"Ferry's caf\xE9\"\n}"
    "#);
}

#[test]
fn insertion_into_an_empty_array_is_indented() {
    let fixture = "//- d.json\n{\n\t\"title\": \"d\",\n\t\"panels\": []\n}\n";
    assert_snapshot!(check_insertion(fixture, "d", 0, [0, 5, 6, 2]), @r#"
    @@ -2,3 +2,15 @@
     	"title": "d",
    -	"panels": []
    +	"panels": [
    +		{
    +			"id": 1,
    +			"title": "It's \"new\"",
    +			"type": "timeseries",
    +			"gridPos": {
    +				"x": 0,
    +				"y": 0,
    +				"w": 6,
    +				"h": 2
    +			}
    +		}
    +	]
     }
    "#);
}

#[test]
fn v2_insertion_adds_an_element() {
    assert_snapshot!(check_insertion(&read_sample_fixture("v2.json"), "traffic", 3, [0, 5, 6, 2]), @r#"
    @@ -12,3 +12,4 @@
           "panel-6": {"kind": "Panel", "spec": {"id": 6, "title": "Refunds", "vizConfig": {"kind": "VizConfig", "group": "stat", "spec": {}}}},
    -      "panel-7": {"kind": "Panel", "spec": {"id": 7, "title": "Stations", "vizConfig": {"kind": "VizConfig", "group": "table", "spec": {}}}}
    +      "panel-7": {"kind": "Panel", "spec": {"id": 7, "title": "Stations", "vizConfig": {"kind": "VizConfig", "group": "table", "spec": {}}}},
    +      "panel-8": {"kind": "Panel", "spec": {"id": 8, "title": "It's \"new\"", "vizConfig": {"kind": "VizConfig", "group": "timeseries", "spec": {"fieldConfig": {"defaults": {}, "overrides": []}, "options": {}}, "version": ""}, "description": "", "links": [], "data": {"kind": "QueryGroup", "spec": {"queries": [], "queryOptions": {}, "transformations": []}}}}
         },
    @@ -18,3 +19,4 @@
               {"kind": "GridLayoutItem", "spec": {"x": 0, "y": 0, "width": 12, "height": 4, "element": {"kind": "ElementReference", "name": "panel-1"}}},
    -          {"kind": "GridLayoutItem", "spec": {"x": 12, "y": 0, "width": 12, "height": 4, "element": {"kind": "ElementReference", "name": "panel-2"}}}
    +          {"kind": "GridLayoutItem", "spec": {"x": 12, "y": 0, "width": 12, "height": 4, "element": {"kind": "ElementReference", "name": "panel-2"}}},
    +          {"kind": "GridLayoutItem", "spec": {"x": 0, "y": 4, "width": 6, "height": 2, "element": {"kind": "ElementReference", "name": "panel-8"}}}
             ]}}}},
    "#);
}

#[test]
fn auto_grid_insertion_has_no_coordinates() {
    assert_snapshot!(check_insertion(V2, "Fleet: Health: Later", 3, [0, 6, 6, 2]), @r#"
    @@ -4,3 +4,4 @@
       "load": {"kind": "Panel", "spec": {"title": "Load", "vizConfig": {"kind": "timeseries"}}},
    -  "logs": {"kind": "LibraryPanel", "spec": {"title": "Logs", "libraryPanel": {"uid": "a1", "name": "Logs"}}}},
    +  "logs": {"kind": "LibraryPanel", "spec": {"title": "Logs", "libraryPanel": {"uid": "a1", "name": "Logs"}}},
    +  "panel-1": {"kind": "Panel", "spec": {"title": "It's \"new\"", "vizConfig": {"kind": "timeseries", "spec": {"fieldConfig": {"defaults": {}, "overrides": []}, "options": {}}}, "id": 1, "description": "", "links": [], "data": {"kind": "QueryGroup", "spec": {"queries": [], "queryOptions": {}, "transformations": []}}}}},
      "layout": {"kind": "TabsLayout", "spec": {"tabs": [{"kind": "TabsLayoutTab", "spec": {"title": "Health", "layout":
    @@ -11,2 +12,3 @@
         {"kind": "AutoGridLayoutItem", "spec": {"element": {"name": "load"}}},
    -    {"kind": "AutoGridLayoutItem", "spec": {"element": {"name": "logs"}}}]}}}}]}}}}]}}}}
    +    {"kind": "AutoGridLayoutItem", "spec": {"element": {"name": "logs"}}},
    +    {"kind": "AutoGridLayoutItem", "spec": {"element": {"name": "panel-1", "kind": "ElementReference"}}}]}}}}]}}}}]}}}}
    "#);
}

#[test]
fn duplicate_keeps_the_queries() {
    assert_snapshot!(check_edit(&read_sample_fixture("classic.json"), |document| {
        let template = Some(find_component(document, "arrivals").id);
        let insertion = create_insertion(document, "harbour", 7, [0, 14, 8, 4]);
        vec![Change::Insert(Insertion { template, ..insertion }.into())]
    }), @r#"
    @@ -58,3 +58,3 @@
             "x": 0,
    -        "y": 9
    +        "y": 5
           },
    @@ -69,3 +69,3 @@
             "x": 12,
    -        "y": 9
    +        "y": 5
           },
    @@ -80,3 +80,3 @@
             "x": 0,
    -        "y": 17
    +        "y": 13
           },
    @@ -132,2 +132,18 @@
           "type": "row"
    +    },
    +    {
    +      "gridPos": {
    +        "h": 4,
    +        "w": 8,
    +        "x": 0,
    +        "y": 14
    +      },
    +      "id": 12,
    +      "targets": [
    +        {
    +          "expr": "sum(arrivals{port=\"$port\"})"
    +        }
    +      ],
    +      "title": "It's \"new\"",
    +      "type": "stat"
         }
    "#);
}

#[test]
fn v2_removal_keeps_an_element_that_is_still_referenced() {
    let fixture = read_sample_fixture("v2.json");
    let remove = |d: &Document| vec![Change::Remove(find_component(d, "refunds").id)];
    assert_snapshot!(check_edit(&fixture, remove), @r#"
    @@ -11,3 +11,2 @@
           "panel-5": {"kind": "Panel", "spec": {"id": 5, "title": "Tickets", "vizConfig": {"kind": "VizConfig", "group": "stat", "spec": {}}}},
    -      "panel-6": {"kind": "Panel", "spec": {"id": 6, "title": "Refunds", "vizConfig": {"kind": "VizConfig", "group": "stat", "spec": {}}}},
           "panel-7": {"kind": "Panel", "spec": {"id": 7, "title": "Stations", "vizConfig": {"kind": "VizConfig", "group": "table", "spec": {}}}}
    @@ -27,3 +26,2 @@
             {"kind": "GridLayoutItem", "spec": {"x": 0, "y": 0, "width": 12, "height": 4, "element": {"kind": "ElementReference", "name": "panel-5"}}},
    -        {"kind": "GridLayoutItem", "spec": {"x": 12, "y": 0, "width": 12, "height": 4, "element": {"kind": "ElementReference", "name": "panel-6"}}},
             {"kind": "GridLayoutItem", "spec": {"x": 0, "y": 4, "width": 24, "height": 6, "element": {"kind": "ElementReference", "name": "panel-7"}}}
    "#);
    let shared = fixture.replace(r#""name": "panel-7""#, r#""name": "panel-6""#);
    assert!(!check_edit(&shared, remove).contains("Refunds"));
}

#[test]
fn refusals_name_the_cause() {
    let legacy = "//- d.json\n{\"rows\": [{\"panels\": [{\"title\": \"a\", \"span\": 6}]}]}";
    let classic = read_sample_fixture("classic.json");
    assert_snapshot!([
        check_set_rect(legacy, "a", [1, 0, 12, 7]),
        check_insertion(legacy, "d", 0, [0, 0, 6, 2]),
        check_set_rect(&classic, "cranes", [0, 4, 12, 1]),
        check_edit(&classic, |d| vec![Change::Remove(find_component(d, "weather").id)]),
    ].join("\n"), @r#"
    refused: rows from an older Grafana schema are read-only; save the dashboard with a current version of Grafana first
    refused: rows from an older Grafana schema are read-only; save the dashboard with a current version of Grafana first
    refused: the width of `cranes` is computed from the grid: a row header is 24x1
    refused: `weather` can only be removed in Grafana, since it is a row with contents or part of a row from an older schema
    "#);
}
