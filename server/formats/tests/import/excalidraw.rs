use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{check, extend_object};

fn create_element(kind: &str, [x, y, width, height]: [i32; 4], properties: Value) -> Value {
    extend_object(
        json!({"type": kind, "x": x, "y": y, "width": width, "height": height}),
        properties,
    )
}

fn check_elements(elements: &[Value]) -> String {
    check(json!({"type": "excalidraw", "elements": elements}).to_string())
}

#[test]
fn a_frame_clips_its_members() {
    assert_snapshot!(check_elements(&[
        create_element("image", [-50, 200, 200, 200], json!({"frameId": "f"})),
        create_element("text", [500, 0, 80, 20], json!({"frameId": "f", "text": "Outside"})),
        create_element("frame", [0, 0, 400, 300], json!({"id": "f", "name": "Home"})),
    ]), @r#"
    screen home "Home" 400x300 {
      image 150x100 at 0,200
    }
    left out hidden layers (1): `Outside`
    "#);
}

#[test]
fn shapes_overlap_only_where_they_are_painted() {
    for (kind, offset, expected) in [
        ("ellipse", 85, false),
        ("ellipse", 60, true),
        ("diamond", 60, false),
        ("rectangle", 85, true),
        ("rectangle", 0, true),
    ] {
        let output = check_elements(
            &[0, offset].map(|at| create_element(kind, [at, at, 100, 100], json!({}))),
        );
        assert_eq!(output.contains('!'), expected, "{kind} at {offset}:\n{output}");
    }
}

#[test]
fn an_unpainted_shape_is_its_label_or_nothing() {
    assert_snapshot!(check_elements(&[
        create_element("image", [0, 0, 100, 100], json!({})),
        create_element("rectangle", [50, 50, 200, 100], json!({"id": "a", "strokeColor": "transparent"})),
        create_element("text", [120, 90, 60, 20], json!({"containerId": "a", "text": "Help"})),
    ]), @r#"
    screen my-design 180x110 {
      image 100x100 at 0,0
      text "Help" 60x20 at 120,90
    }
    left out shapes with no fill or stroke (1)
    "#);
}

#[test]
fn a_filled_box_in_front_overlaps_what_it_hides() {
    assert_snapshot!(check_elements(&[
        create_element("text", [20, 20, 60, 20], json!({"text": "Hidden"})),
        create_element("rectangle", [0, 0, 200, 100], json!({"backgroundColor": "#ccc"})),
    ]), @r#"
    screen my-design 200x100 {
      box 200x100 at 0,0
      text "Hidden" 60x20 at 20,20
    }
    ! Hidden overlaps box
    "#);
}
