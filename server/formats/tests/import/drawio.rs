use insta::assert_snapshot;

use crate::support::{check, create_drawio};

fn create_cell(value: &str, style: &str, [x, y, w, h]: [i32; 4]) -> String {
    let geometry = format!(r#"<mxGeometry x="{x}" y="{y}" width="{w}" height="{h}"/>"#);
    format!(r#"<mxCell vertex="1" value="{value}" style="{style}">{geometry}</mxCell>"#)
}

/// Each cell is a value, a style and a box, from back to front.
fn check_cells(cells: &[(&str, &str, [i32; 4])]) -> String {
    let cells = cells.iter().map(|&(value, style, rect)| create_cell(value, style, rect));
    check(create_drawio(&cells.collect::<String>()))
}

#[test]
fn a_filled_box_in_front_overlaps_what_it_hides() {
    let check_style = |style| {
        check_cells(&[
            ("Top", "", [0, 0, 80, 20]),
            ("OK", "", [20, 60, 60, 24]),
            ("", style, [0, 50, 200, 80]),
        ])
    };
    assert_snapshot!(check_style("fillColor=#ccc") + &check_style("fillColor=none"), @r#"
    screen my-design 200x130 {
      button "Top" 80x20 at 0,0
      box 200x80 at 0,50
      button "OK" 60x24 at 20,60
    }
    ! OK overlaps box
    screen my-design 200x130 {
      button "Top" 80x20 at 0,0
      panel 200x80 at 0,50 {
        button "OK" 60x24 at 20,10
      }
    }
    "#);
}

#[test]
fn a_box_on_an_equal_box_or_on_a_label_overlaps_it() {
    let rect = [0, 0, 120, 40];
    for cells in [
        [("A", "", rect), ("B", "", rect)],
        [("", "", rect), ("", "", rect)],
        [("", "fillColor=none", rect), ("", "fillColor=none", [1, 1, 120, 40])],
        [("A", "", rect), ("", "", rect)],
        [("A", "", rect), ("B", "", [10, 5, 100, 30])],
    ] {
        assert_eq!(check_cells(&cells).matches("overlaps").count(), 1, "{cells:?}");
    }
    assert!(!check_cells(&[("", "", rect), ("A", "text", rect)]).contains("overlaps"));
}

#[test]
fn shapes_overlap_only_where_they_are_painted() {
    for (style, separate_offset, overlapping_offset) in [
        ("ellipse", 72, 68),
        ("rhombus", 51, 45),
        ("rotation=45", 72, 68),
        ("rounded=1;arcSize=50", 72, 68),
        ("triangle", 70, 30),
        ("", 99, 98),
    ] {
        for (offset, expected) in [(separate_offset, false), (overlapping_offset, true)] {
            let output = check_cells(&[
                ("A", style, [0, 0, 100, 100]),
                ("B", style, [offset, offset, 100, 100]),
            ]);
            assert_eq!(output.contains('!'), expected, "{style} at {offset}:\n{output}");
        }
    }
}

#[test]
fn an_invisible_overlap_becomes_a_relation() {
    assert_snapshot!(check_cells(&[
        ("Bass", "ellipse", [0, 0, 100, 100]),
        ("Treble", "ellipse", [85, 85, 100, 100]),
        ("", "", [90, 0, 100, 60]),
    ]), @r#"
    screen my-design 190x185 {
      circle bass "Bass" 100x100 at 0,0
      box 100x60 at 90,0
      circle "Treble" 100x100 at 85,85 where over bass
    }
    ! box overlaps Bass
    "#);
}

#[test]
fn a_text_covers_only_its_glyphs() {
    for (style, expected) in [
        ("text", false),
        ("text;align=right", true),
        ("text;fontSize=40", true),
        ("text;fillColor=#fff", true),
    ] {
        let output =
            check_cells(&[("Your name", style, [0, 0, 200, 30]), ("Go", "", [160, 10, 80, 30])]);
        assert_eq!(output.contains('!'), expected, "{style}:\n{output}");
    }
}

#[test]
fn an_unpainted_shape_is_its_label_or_nothing() {
    assert_snapshot!(check_cells(&[
        ("Go", "", [0, 0, 100, 40]),
        ("", "opacity=0", [50, 20, 100, 40]),
        ("", "ellipse;fillColor=none;strokeColor=none", [50, 20, 100, 40]),
        ("", "fillOpacity=0;strokeOpacity=0", [50, 20, 100, 40]),
        ("Link", "opacity=0;textOpacity=0", [50, 20, 100, 40]),
        ("Help", "opacity=0", [0, 100, 100, 40]),
    ]), @r#"
    screen my-design 100x140 {
      button "Go" 100x40 at 0,0
      text "Help" 100x40 at 0,100
    }
    left out shapes with no fill or stroke (4)
    "#);
}

#[test]
fn a_table_is_one_component() {
    let cells = r#"
        <mxCell id="t" vertex="1" style="shape=table"><mxGeometry width="200" height="80"/></mxCell>
        <mxCell id="r" parent="t" vertex="1"><mxGeometry y="40" width="200" height="40"/></mxCell>
        <mxCell id="a" parent="r" vertex="1" value="Tea"><mxGeometry width="100" height="40"/></mxCell>
        <mxCell id="b" parent="r" vertex="1"><mxGeometry x="100" width="100" height="40"/></mxCell>
        <mxCell parent="b" vertex="1" value="Buy"><mxGeometry x="8" y="8" width="60" height="24"/></mxCell>"#;
    let html_table = create_cell("&lt;table>&lt;td>Cup", "text;html=1", [0, 100, 200, 80]);
    assert_snapshot!(check(create_drawio(&(html_table + cells))), @r#"
    screen my-design 200x180 {
      table 200x80 at 0,0 {
        button "Buy" 60x24 at 108,48
      }
      table 200x80 at 0,100
    }
    left out table cells (3): `Cup`, `Tea`, …
    "#);
}

#[test]
fn expands_placeholders() {
    for (attributes, expected) in [
        (r#"placeholders="1" label="%user% at %shop%""#, "Ada at Tea room"),
        (r#"placeholders="1" label="%page% %pagenumber%/%pagecount%""#, "Home 1/1"),
        (
            r#"placeholders="1" label="5% off, %%user% %unknown% %user%""#,
            "5% off, %user% %unknown% Ada",
        ),
        (r#"placeholders="1" placeholder="shop" label="x""#, "Tea room"),
        (r#"label="%user%""#, "%user%"),
    ] {
        let model = create_drawio(&format!(
            r#"<object id="0" shop="Tea room" user="Nobody"><mxCell/></object>
               <object id="a" user="Ada" {attributes}>
                 <mxCell parent="0" vertex="1"><mxGeometry width="99" height="20"/></mxCell></object>"#
        ));
        let output = check(format!(r#"<mxfile><diagram name="Home">{model}</diagram></mxfile>"#));
        assert!(output.contains(&format!("{expected:?}")), "{output}");
    }
}
