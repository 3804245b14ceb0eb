use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{check, extend_object};

/// With a solid fill, unless `properties` replace it.
fn create_node(kind: &str, name: &str, [x, y, w, h]: [i32; 4], properties: Value) -> Value {
    let bounds = json!({"x": x, "y": y, "width": w, "height": h});
    let node = json!({"type": kind, "name": name, "absoluteBoundingBox": bounds, "fills": [{"type": "SOLID"}]});
    extend_object(node, properties)
}

fn create_box(name: &str, rect: [i32; 4]) -> Value {
    create_node("RECTANGLE", name, rect, json!({}))
}

fn check_page(nodes: &[Value]) -> String {
    check(json!({"document": {"type": "CANVAS", "children": nodes}}).to_string())
}

/// A 400x300 screen.
fn check_screen(properties: Value, children: &[Value]) -> String {
    let properties = extend_object(json!({"children": children}), properties);
    check_page(&[create_node("FRAME", "home", [0, 0, 400, 300], properties)])
}

#[test]
fn a_clipping_frame_crops_its_descendants() {
    let children = [create_box("wide", [300, 0, 200, 80]), create_box("outside", [0, 400, 80, 80])];
    let outputs = [
        json!({"clipsContent": true}),
        json!({"clipsContent": true, "overflowDirection": "VERTICAL_SCROLLING"}),
        json!({"clipsContent": false}),
    ];
    assert_snapshot!(outputs.map(|properties| check_screen(properties, &children)).concat(), @"
    screen home 400x300 {
      box wide 100x80 at 300,0
    }
    left out hidden layers (1): `outside`
    screen home 400x300 scroll {
      box wide 100x80 at 300,0
      box outside 80x80 at 0,400
    }
    screen home 400x300 {
      box wide 200x80 at 300,0
      box outside 80x80 at 0,400
    }
    ! wide overhangs
    ! outside overhangs
    ");
}

#[test]
fn content_that_scrolls_is_not_clipped_by_an_ancestor() {
    let children = [create_box("first", [0, 0, 300, 80]), create_box("second", [320, 0, 300, 80])];
    let properties = json!({"overflowDirection": "HORIZONTAL_SCROLLING", "children": children});
    let carousel = create_node("FRAME", "offers", [0, 0, 400, 100], properties);
    assert_snapshot!(check_screen(json!({"clipsContent": true}), &[carousel]), @"
    screen home 400x300 {
      panel offers 400x100 at 0,0 scroll-x {
        box first 300x80 at 0,0
        box second 300x80 at 320,0
      }
    }
    ");
}

#[test]
fn absolute_and_fixed_nodes_are_overlays() {
    for properties in [
        json!({"layoutPositioning": "ABSOLUTE"}),
        json!({"scrollBehavior": "FIXED"}),
        json!({"isFixed": true}),
    ] {
        let nodes = [
            create_box("feed", [0, 0, 300, 200]),
            create_node("RECTANGLE", "bar", [0, 100, 300, 80], properties),
        ];
        assert_eq!(
            check_screen(json!({}), &nodes),
            "screen home 400x300 {\n  box feed 300x200 at 0,0\n  box bar 300x80 at 0,100 overlay\n}\n"
        );
    }
}

#[test]
fn counts_constraints_and_auto_layout() {
    let create_constrained = |name, x, horizontal| {
        let properties = json!({"constraints": {"horizontal": horizontal, "vertical": "TOP"}});
        create_node("RECTANGLE", name, [x, 0, 80, 80], properties)
    };
    let nodes =
        [create_constrained("default", 0, "LEFT"), create_constrained("pinned", 60, "RIGHT")];
    assert_snapshot!(check_screen(json!({"layoutMode": "HORIZONTAL", "itemSpacing": -20}), &nodes), @"
    screen home 400x300 {
      box default 80x80 at 0,0
      box pinned 80x80 at 60,0 overlay
    }
    left out resizing constraints (1): `pinned`
    left out auto-layout settings (1): `home`
    ");
}

#[test]
fn variant_sets_and_icons_are_not_screens() {
    let variant = create_node("COMPONENT", "Size=S", [0, 0, 160, 48], json!({}));
    let set =
        create_node("COMPONENT_SET", "Button", [0, 0, 400, 500], json!({"children": [variant]}));
    let path = create_node("VECTOR", "Vector", [2, 2, 20, 20], json!({}));
    assert_snapshot!(check_page(&[
        create_node("FRAME", "Buttons", [0, 0, 800, 600], json!({"children": [set]})),
        set,
        create_node("FRAME", "Close", [0, 0, 24, 24], json!({"children": [path]})),
        create_node("FRAME", "App icon", [0, 0, 512, 512], json!({"children": [path]})),
    ]), @"error: this Figma file contains no screen; left out definitions of symbols (2): `Buttons`, `Button`; left out standalone icons and illustrations (2): `Close`, `App icon`");
}

#[test]
fn unpainted_areas_give_no_violation() {
    let style = json!({"fontSize": 12, "lineHeightPx": 14, "textAlignHorizontal": "LEFT"});
    let children =
        [create_box("first", [0, 100, 80, 80]), create_box("second", [100, 200, 80, 80])];
    assert_snapshot!(check_screen(json!({}), &[
        create_node("TEXT", "Name", [0, 0, 500, 40], json!({"characters": "Name", "style": style})),
        create_box("near", [100, 20, 80, 40]),
        create_node("RECTANGLE", "hotspot", [150, 0, 80, 80], json!({"fills": []})),
create_node("INSTANCE", "tap", [150, 0, 80, 80], json!({"fills": []})),
        create_node("FRAME", "content", [0, 100, 120, 400], json!({"fills": [], "children": children})),
        create_box("between", [160, 100, 80, 80]),
    ]), @r#"
    screen home 400x300 {
      text name "Name" 400x40 at 0,0
      box near 80x40 at 100,20 where over name
      group content 180x200 at 0,100 {
        box first 80x80 at 0,0
        box second 80x80 at 100,100
      }
      box between 80x80 at 160,100 where over content
    }
    left out shapes with no fill or stroke (2): `hotspot`, `tap`
    "#);
}

#[test]
fn rotated_nodes_overlap_only_where_they_are_painted() {
    for properties in [
        json!({"rotation": std::f64::consts::FRAC_PI_4}),
        json!({"relativeTransform": [[0.707, -0.707, 0], [0.707, 0.707, 0]], "size": {"x": 70.7, "y": 70.7}}),
    ] {
        for (offset, expected) in [(55, false), (40, true)] {
            let nodes = [0, offset]
                .map(|at| create_node("RECTANGLE", "a", [at, at, 100, 100], properties.clone()));
            assert_eq!(check_screen(json!({}), &nodes).contains('!'), expected, "{properties}");
        }
    }
}

#[test]
fn an_equal_box_overlaps_unless_it_is_a_tint_or_a_border() {
    for (properties, expected) in [
        (json!({}), true),
        (json!({"opacity": 0.5}), false),
        (json!({"fills": [], "strokes": [{"type": "SOLID"}]}), false),
    ] {
        let nodes = [
            create_box("a", [0, 0, 200, 80]),
            create_node("RECTANGLE", "b", [0, 0, 200, 80], properties.clone()),
        ];
        assert_eq!(check_screen(json!({}), &nodes).contains('!'), expected, "{properties}");
    }
}

#[test]
fn a_group_of_many_ellipses_is_one_illustration() {
    let ellipses: Vec<_> =
        (0..9).map(|n| create_node("ELLIPSE", "Ellipse", [n * 20, 0, 80, 80], json!({}))).collect();
    let group = create_node("GROUP", "cloud", [0, 0, 240, 80], json!({"children": ellipses}));
    assert_eq!(
        check_screen(json!({}), &[group]),
        "screen home 400x300 {\n  image cloud 240x80 at 0,0\n}\n"
    );
}
