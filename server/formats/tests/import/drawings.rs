//! How layers become screens, types, names and children.

use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::support::check;

/// A Figma frame with one node of this type for each name.
fn check_figma_names(kind: &str, names: &[&str]) -> String {
    let nodes = names.iter().enumerate().map(|(row, name)| {
        let bounds = json!({"x": 0, "y": row * 10, "width": 90, "height": 10});
        json!({"type": kind, "name": name, "absoluteBoundingBox": bounds})
    });
    let children: Vec<_> = nodes.collect();
    let frame = json!({"type": "FRAME", "name": "../../at", "children": children,
        "absoluteBoundingBox": {"x": 0, "y": 0, "width": 400, "height": 400}});
    check(json!({"document": {"type": "CANVAS", "children": [frame]}}).to_string())
}

/// Filled Excalidraw rectangles, from back to front.
fn check_boxes(boxes: &[[i32; 4]]) -> String {
    let elements = boxes.iter().map(|[x, y, width, height]| {
        json!({"type": "rectangle", "backgroundColor": "#fff", "x": x, "y": y, "width": width, "height": height})
    });
    check(json!({"type": "excalidraw", "elements": elements.collect::<Vec<_>>()}).to_string())
}

#[test]
fn a_symbols_name_is_its_type_and_variant() {
    let names = [
        "button/primary",
        "Atoms/Buttons/Danger/Large",
        "01 Date picker",
        "Screen",
        "icon/24",
        "Кнопка/Главная",
        "🙂",
    ];
    assert_snapshot!(check_figma_names("INSTANCE", &names), @r#"
    screen screen-at "../../at" 400x400 {
      button/primary 90x10 at 0,0
      buttons/danger-large 90x10 at 0,10
      date-picker 90x10 at 0,20
      view 90x10 at 0,30
      icon/v-24 90x10 at 0,40
      кнопка/главная 90x10 at 0,50
      component 90x10 at 0,60
    }
    "#);
}

#[test]
fn a_layers_name_gives_a_type_and_a_unique_name() {
    let names = [
        "Sign-in Button",
        "btnSearch",
        "Rectangle 12 Copy",
        "Promo",
        "Promo copy 2",
        "canvas",
        "3D view",
        "card/wide",
    ];
    assert_snapshot!(check_figma_names("RECTANGLE", &names), @r#"
    screen screen-at "../../at" 400x400 {
      button sign-in 90x10 at 0,0
      button search 90x10 at 0,10
      box 90x10 at 0,20
      box promo 90x10 at 0,30
      box promo-2 90x10 at 0,40
      box box-canvas 90x10 at 0,50
      box box-3d-view 90x10 at 0,60
      card/wide 90x10 at 0,70
    }
    "#);
}

#[test]
fn isolated_boxes_are_screens() {
    assert_snapshot!(check_boxes(&[[0, 0, 300, 500], [20, 20, 90, 90], [400, 0, 300, 500], [420, 20, 90, 90]]), @"
    screen my-design 300x500 {
      box 90x90 at 20,20
    }

    screen my-design-2 300x500 {
      box 90x90 at 20,20
    }
    ");
}

#[test]
fn boxes_side_by_side_are_the_panels_of_one_screen() {
    assert_snapshot!(check_boxes(&[[0, 0, 300, 500], [20, 20, 90, 90], [310, 0, 300, 500], [330, 20, 90, 90]]), @"
    screen my-design 610x500 {
      panel 300x500 at 0,0 {
        box 90x90 at 20,20
      }
      panel 300x500 at 310,0 {
        box 90x90 at 20,20
      }
    }
    ");
}

#[test]
fn a_box_in_front_does_not_adopt_what_it_hides() {
    assert_snapshot!(check_boxes(&[[0, 0, 600, 600], [120, 120, 90, 90], [100, 100, 300, 300], [250, 250, 90, 90]]), @"
    screen my-design 600x600 {
      panel 300x300 at 100,100 {
        box 90x90 at 150,150
      }
      box 90x90 at 120,120
    }
    ! box overlaps panel
    ");
}

#[test]
fn concentric_boxes_stay_within_the_nesting_limit() {
    let boxes: Vec<_> = (0..300).map(|n| [n * 3, n * 3, 2000 - n * 6, 2000 - n * 6]).collect();
    assert_eq!(check_boxes(&boxes).matches(" at ").count(), 299);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_names_give_a_layout_that_parses(names in prop::collection::vec(any::<String>(), 1..6)) {
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        for kind in ["INSTANCE", "RECTANGLE"] {
            prop_assert_eq!(check_figma_names(kind, &names).matches(" 90x10 at ").count(), names.len());
        }
    }
}
