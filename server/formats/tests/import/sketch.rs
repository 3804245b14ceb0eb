use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{check, create_sketch, extend_object};

fn create_layer(class: &str, name: &str, [x, y, w, h]: [i32; 4], properties: Value) -> Value {
    let frame = json!({"x": x, "y": y, "width": w, "height": h});
    extend_object(json!({"_class": class, "name": name, "frame": frame}), properties)
}

fn check_page(layers: &[Value]) -> String {
    check(create_sketch(&json!({"layers": layers}).to_string()))
}

fn check_artboard(layers: &[Value]) -> String {
    check_page(&[create_layer("artboard", "home", [0, 0, 400, 300], json!({"layers": layers}))])
}

#[test]
fn artboards_and_frames_clip_by_default() {
    let layers = [create_layer("bitmap", "hero", [300, 200, 200, 200], json!({}))];
    for (class, properties, expected) in [
        ("artboard", json!({}), "100x100 at 300,200\n}\n"),
        ("group", json!({"groupBehavior": 1, "clippingBehavior": 0}), "100x100 at 300,200\n}\n"),
        ("group", json!({"groupBehavior": 1, "prototypeScrolling": 2}), "100x200 at 300,200\n}\n"),
        ("group", json!({"groupBehavior": 1, "clippingBehavior": 2}), " overhangs\n"),
    ] {
        let properties = extend_object(properties, json!({"layers": layers}));
        let output = check_page(&[create_layer(class, "home", [0, 0, 400, 300], properties)]);
        assert!(output.ends_with(expected), "{output}");
    }
}

#[test]
fn fixed_layers_are_overlays_and_invisible_ones_are_skipped() {
    let stack = json!({"groupLayout": {"_class": "MSImmutableFlexGroupLayout"}, "layers": [
        create_layer("bitmap", "first", [0, 0, 80, 80], json!({"resizingConstraint": 62})),
        create_layer("oval", "dot", [70, 0, 20, 20], json!({"flexItem": {"ignoreLayout": true}})),
    ]});
    assert_snapshot!(check_artboard(&[
        create_layer("group", "stack", [0, 0, 90, 80], stack),
        create_layer("bitmap", "feed", [0, 100, 400, 200], json!({})),
        create_layer("rectangle", "bar", [0, 240, 400, 60], json!({"isFixedToViewport": true})),
        create_layer("rectangle", "hotspot", [0, 50, 200, 80], json!({"style": {"fills": [{"isEnabled": false}]}})),
        create_layer("bitmap", "faded", [0, 50, 200, 80], json!({"style": {"contextSettings": {"opacity": 0}}})),
    ]), @"
    screen home 400x300 {
      group stack 90x80 at 0,0 {
        image first 80x80 at 0,0
        circle dot 20x20 at 70,0 overlay
      }
      image feed 400x200 at 0,100
      box bar 400x60 at 0,240 overlay
    }
    left out auto-layout settings (1): `stack`
    left out resizing constraints (1): `first`
    left out shapes with no fill or stroke (1): `hotspot`
    left out hidden layers (1): `faded`
    ");
}

#[test]
fn layers_overlap_only_where_they_are_painted() {
    for (class, properties, expected) in [
        ("oval", json!({}), false),
        ("rectangle", json!({"fixedRadius": 50}), false),
        ("rectangle", json!({"rotation": 45}), false),
        ("text", json!({"glyphBounds": "{{0, 4}, {60, 12}}"}), false),
        ("text", json!({}), true),
        ("rectangle", json!({}), true),
    ] {
        let layers =
            [50, 135].map(|at| create_layer(class, "a", [at, at, 100, 100], properties.clone()));
        assert_eq!(check_artboard(&layers).contains('!'), expected, "{class} {properties}");
    }
}

#[test]
fn an_icon_is_not_a_screen() {
    let paths = json!({"layers": [create_layer("shapePath", "Path", [0, 0, 20, 20], json!({}))]});
    for icon in [
        create_layer("shapePath", "Star", [0, 0, 400, 300], json!({})),
        create_layer("oval", "Dot", [0, 0, 100, 100], json!({})),
        create_layer("group", "Close", [0, 0, 96, 96], paths.clone()),
        create_layer("artboard", "Close", [0, 0, 24, 24], paths.clone()),
        create_layer("symbolMaster", "Close", [0, 0, 24, 24], paths.clone()),
        create_layer("symbolInstance", "Close", [0, 0, 24, 24], json!({})),
        create_layer(
            "group",
            "Close",
            [0, 0, 600, 600],
            extend_object(json!({"groupBehavior": 2}), paths),
        ),
    ] {
        let output = check_page(&[icon]);
        assert!(output.starts_with("error: this Sketch file contains no screen; left"), "{output}");
    }
}
