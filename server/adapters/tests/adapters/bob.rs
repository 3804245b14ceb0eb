use insta::assert_snapshot;
use reglet_layout::{Change, Insertion};

use crate::support::{
    check, check_edit, create_component, create_set_rect, find_component, format_model, get_format,
    parse_files,
};

const TRANSPARENT: &str = "<transparent>true</transparent>";

/// A widget on one line. `rest` is its other properties and its children.
fn create_widget(widget_type: &str, name: &str, [x, y, w, h]: [i64; 4], rest: &str) -> String {
    format!(
        "<widget type='{widget_type}'><name>{name}</name><x>{x}</x><y>{y}</y>\
         <width>{w}</width><height>{h}</height>{rest}</widget>\n"
    )
}

fn create_entry(name: &str, x: i64, y: i64) -> String {
    create_widget("textentry", name, [x, y, 100, 20], "")
}

fn create_fixture(widgets: &[String]) -> String {
    format!("//- main.bob\n<display>\n{}</display>\n", widgets.concat())
}

fn check_widgets(widgets: &[String]) -> String {
    check(&create_fixture(widgets))
}

/// Only the violations and issues.
fn check_findings(widgets: &[String]) -> String {
    let model = check_widgets(widgets);
    Vec::from_iter(model.lines().skip(1).filter(|line| !line.starts_with(' '))).join("\n")
}

#[test]
fn fills_in_the_defaults_of_each_type() {
    assert_snapshot!(check_widgets(&[
        "<widget type='label'/><widget type='led'><x>200</x></widget>
         <widget type='combo'><y>40</y><width>60</width></widget>
         <widget type='site_gauge'><y>80</y></widget>".into(),
        create_widget("site_gauge", "Site gauge", [0, 200, 50, 50], ""),
    ]), @r#"
    screen main 800x600
      label "Label text" 100x20 at 0,0
      led 20x20 at 200,0
      combo 60x30 at 0,40
      custom site-gauge 50x50 at 0,200
    "#);
}

#[test]
fn offsets_children_by_the_group_style() {
    let create_group = |style: i64, font: &str| {
        let rest = format!("<style>{style}</style>{font}{}", create_entry("value", 0, 0));
        create_widget("group", &format!("g{style}"), [0, style * 100, 200, 90], &rest)
    };
    let font = "<font><font style='BOLD' size='20.0'/></font>";
    let groups =
        [create_group(0, ""), create_group(1, font), create_group(2, ""), create_group(3, "")];
    assert_snapshot!(check_widgets(&groups), @r#"
    screen main 800x600
      group g0 "g0" 200x90 at 0,0
        text-entry value 100x20 at 18,18
      group g1 "g1" 200x90 at 0,100
        text-entry value 100x20 at 1,27
      group g2 200x90 at 0,200
        text-entry value 100x20 at 1,1
      group g3 200x90 at 0,300
        text-entry value 100x20 at 0,0
    "#);
}

#[test]
fn checks_each_tab_on_its_own() {
    let first = create_entry("a", 0, 0);
    let second = create_entry("b", 0, 0) + &create_entry("c", 50, 0);
    let tabs = format!(
        "<tabs><tab><name>One</name><children>{first}</children></tab>
         <tab><name>Two</name><children>{second}</children></tab></tabs>"
    );
    assert_snapshot!(check_widgets(&[create_widget("tabs", "tabs", [0, 0, 300, 200], &tabs)]), @r#"
    screen main 800x600
      tabs tabs 300x200 at 0,0
        panel One "One" 300x170 at 0,30 computed(xywh)
          text-entry a 100x20 at 0,0
        panel Two "Two" 300x170 at 0,30 hidden computed(xywh)
          text-entry b 100x20 at 0,0
          text-entry c 100x20 at 50,0
    overlap: b and c
    "#);
}

#[test]
fn hides_widgets_that_rules_and_scripts_show_or_move() {
    let create_variant = |name, rest| create_widget("textentry", name, [0, 0, 100, 20], rest);
    let fixture = create_fixture(&[
        create_variant("invisible", "<visible>false</visible>"),
        create_variant("macro", "<visible>$(EXPERT)</visible>"),
        create_variant("rule", "<rules><rule prop_id='visible'/></rules>"),
        create_variant("moved", "<rules><rule prop_id='y'/></rules>"),
        create_variant(
            "script",
            "<scripts><script><text>set('visible', 0)</text></script></scripts>",
        ),
        create_variant("missing", "<scripts><script file='missing.py'/></scripts>"),
        create_variant("coloured", "<scripts><script file='colour.py'/></scripts>"),
        create_variant("disabled", "<rules><rule prop_id='enabled'/></rules>"),
    ]);
    assert_snapshot!(check(&format!("{fixture}//- colour.py\nset('background_color', RED)\n")), @"
    screen main 800x600
      text-entry invisible 100x20 at 0,0 hidden
      text-entry macro 100x20 at 0,0 hidden
      text-entry rule 100x20 at 0,0 hidden
      text-entry moved 100x20 at 0,0 hidden
      text-entry script 100x20 at 0,0 hidden
      text-entry missing 100x20 at 0,0 hidden
      text-entry coloured 100x20 at 0,0
      text-entry disabled 100x20 at 0,0
    overlap: coloured and disabled
    ");
}

#[test]
fn reports_a_filled_shape_only_above_a_control() {
    let create_shape = |name, y, rest| create_widget("rectangle", name, [0, y, 200, 40], rest);
    let translucent = "<background_color><color alpha='80'/></background_color>";
    assert_snapshot!(check_findings(&[
        create_shape("background", 0, ""),
        create_entry("a", 10, 10),
        create_shape("outline", 0, TRANSPARENT),
        create_shape("tint", 0, translucent),
        create_widget("action_button", "target", [0, 0, 200, 40], &format!("<text/>{TRANSPARENT}")),
        create_entry("b", 10, 110),
        create_shape("cover", 100, ""),
        create_entry("c", 20, 112),
    ]), @"overlap: b and cover");
}

#[test]
fn compares_the_text_of_labels() {
    let create_label = |name, y, rest: &str| {
        create_widget("label", name, [0, y, 200, 20], &format!("<text>Flow $(N)</text>{rest}"))
    };
    assert_snapshot!(check_findings(&[
        create_label("left", 0, ""),
        create_entry("a", 100, 0),
        create_label("right", 40, "<horizontal_alignment>2</horizontal_alignment>"),
        create_entry("b", 100, 40),
        create_entry("c", 100, 80),
        create_label("opaque", 80, "<transparent>false</transparent>"),
        create_widget("label", "rotated", [0, 200, 20, 200], "<text>Flow</text><rotation_step>1</rotation_step>"),
        create_entry("top", 0, 200),
        create_entry("bottom", 0, 380),
    ]), @"
    overlap: c and opaque
    overlap: right and b
    overlap: rotated and bottom
    ");
}

#[test]
fn compares_the_contents_of_overlapping_groups() {
    let create_group = |name, x, y, child: String| {
        create_widget(
            "group",
            name,
            [x, y, 300, 40],
            &format!("<style>3</style>{TRANSPARENT}{child}"),
        )
    };
    assert_snapshot!(check_findings(&[
        create_group("first", 0, 0, create_entry("a", 0, 0)),
        create_group("second", 50, 0, create_entry("b", 250, 0)),
        create_group("third", 0, 100, create_entry("c", 0, 0)),
        create_group("fourth", 50, 100, create_entry("d", 0, 0)),
        create_group("fifth", 0, 200, create_entry("outside", 900, 0)),
    ]), @"
    out-of-canvas: outside
    overlap: third and fourth
    ");
}

#[test]
fn allows_annotations_on_plots_and_beside_captions() {
    assert_snapshot!(check_findings(&[
        create_widget("xyplot", "plot", [0, 0, 400, 300], ""),
        create_entry("cursor", 100, 100),
        create_widget("action_button", "open", [0, 400, 200, 30], "<text>Open</text>"),
        create_widget("led", "beside", [175, 405, 20, 20], ""),
        create_widget("led", "above", [90, 405, 20, 20], ""),
    ]), @"overlap: open and above");
}

#[test]
fn reports_overflow_unless_the_display_scrolls() {
    let create_row = |count| Vec::from_iter((0..count).map(|i| create_entry("e", i * 100, 700)));
    assert_snapshot!(check_findings(&create_row(2)), @"
    out-of-canvas: e
    out-of-canvas: e-2
    ");
    assert_snapshot!(check_findings(&create_row(6)), @"");
    let group = create_widget("group", "g", [0, 0, 600, 100], &create_row(4).concat());
    assert_snapshot!(check_findings(&[group]), @"
    out-of-canvas: e
    out-of-canvas: e-2
    out-of-canvas: e-3
    out-of-canvas: e-4
    ");
}

#[test]
fn reports_altered_values_and_omits_macros() {
    assert_snapshot!(check_widgets(&[
        "<widget type='led'><name>a</name><x>-5</x><y>12.5</y><width>20.0</width></widget>
         <widget type='led'><name>b</name><x>100</x><y>ten</y><height>0</height></widget>
         <widget type='led'><name>macro</name><x>$(X)</x></widget>".into(),
    ]), @r#"
    screen main 800x600
      led a 20x20 at 0,12
      led b 20x1 at 100,0
    issue: a: InvalidValue { field: "x", message: "`x` is -5, which Phoebus displays as 0" }
    issue: a: InvalidValue { field: "y", message: "`y` is 12.5, which Phoebus displays as 12" }
    issue: b: InvalidValue { field: "y", message: "`y` is `ten`, which is not a number" }
    issue: b: InvalidValue { field: "height", message: "`height` is 0, which Phoebus displays as 1" }
    "#);
}

const PANEL: &str = "
    //- main.bob
    <display>
      <widget type='textentry'>
        <name>Setpoint</name>
        <pv_name>$(P)Set</pv_name>
        <y> 40 <!-- row 2 --></y>
      </widget>
      <widget type='led'/>
      <widget type='combo'><name>Mode</name><x/><y></y></widget>
      <widget type='polyline'><name>Pipe</name></widget>
      <widget type='group'>
        <name>Pump</name>
        <x>300</x>
      </widget>
    </display>
";

#[test]
fn writes_only_the_fields_that_change() {
    assert_snapshot!(check_edit(PANEL, |document| vec![
        create_set_rect(document, "Setpoint", [8, 48, 100, 24]),
        create_set_rect(document, "led", [0, 100, 20, 20]),
        create_set_rect(document, "Mode", [0, 200, 100, 30]),
    ]), @"
    @@ -3,7 +3,11 @@
         <name>Setpoint</name>
    +    <x>8</x>
         <pv_name>$(P)Set</pv_name>
    -    <y> 40 <!-- row 2 --></y>
    +    <y> 48 <!-- row 2 --></y>
    +    <height>24</height>
    +  </widget>
    +  <widget type='led'>
    +    <y>100</y>
       </widget>
    -  <widget type='led'/>
    -  <widget type='combo'><name>Mode</name><x/><y></y></widget>
    +  <widget type='combo'><name>Mode</name><x>0</x><y>200</y></widget>
       <widget type='polyline'><name>Pipe</name></widget>
    ");
}

#[test]
fn inserts_and_duplicates_in_the_group_coordinates() {
    assert_snapshot!(check_edit(PANEL, |document| {
        let group = find_component(document, "Pump");
        let component = create_component("text-entry", "Limit", "", [18, 58, 100, 20]);
        let template = Some(find_component(document, "Setpoint").id);
        vec![
            Change::append(group, create_component("button", "go", "<Go> & stop", [20, 18, 80, 30])),
            Change::Insert(Box::new(Insertion { parent: document.screens()[0].id, index: 1, component, template })),
        ]
    }), @r#"
    @@ -6,2 +6,8 @@
       </widget>
    +  <widget type='textentry'>
    +    <name>Limit</name>
    +    <x>18</x>
    +    <pv_name>$(P)Set</pv_name>
    +    <y> 58 <!-- row 2 --></y>
    +  </widget>
       <widget type='led'/>
    @@ -12,2 +18,8 @@
         <x>300</x>
    +    <widget type="action_button" version="3.0.0">
    +      <name>go</name>
    +      <text>&lt;Go&gt; &amp; stop</text>
    +      <x>2</x>
    +      <width>80</width>
    +    </widget>
       </widget>
    "#);
}

#[test]
fn refuses_edits_that_phoebus_would_undo() {
    let resize =
        check_edit(PANEL, |document| vec![create_set_rect(document, "Pipe", [0, 0, 50, 20])]);
    assert_snapshot!(resize, @"refused: the width of `Pipe` is computed from its points");
    assert_snapshot!(check_edit(PANEL, |document| {
        let button = create_component("button", "go", "Go", [4, 40, 80, 30]);
        vec![Change::append(find_component(document, "Pump"), button)]
    }), @"refused: `x` of `go` would be -14, and Phoebus's minimum is 0");
}

#[test]
fn reports_one_error_for_bad_input() {
    let nested = format!(
        "<display>{}{}</display>",
        "<widget type='group'>".repeat(5000),
        "</widget>".repeat(5000)
    );
    let inputs: [&[u8]; 8] = [
        b"<display>\n  <widget type='label'>\n",
        b"<display>\n  <name>\xc3\xa9</nom></display>",
        b"\x89PNG\r\n\x1a\n\0\0",
        b"<?xml version='1.0' encoding='EBCDIC-9'?><display/>",
        b"<!DOCTYPE display [<!ENTITY a 'aa'>]><display>&a;</display>",
        b"{% for pump in pumps %}<display/>",
        nested.as_bytes(),
        b"<databrowser/>",
    ];
    let outputs =
        inputs.map(|bytes| format_model(&parse_files(vec![("main.bob", bytes.to_vec())])));
    assert_snapshot!(outputs.concat(), @"
    error at 2:24: invalid XML: the root node was opened but never closed
    error at 2:10: invalid XML: expected 'name' tag, not 'nom'
    error at 1:1: this is not UTF-8 text; save the file as UTF-8
    screen main 800x600
    error at 1:1: the XML declaration names the unknown encoding `EBCDIC-9`
    error at 1:20: XML entity declarations are not supported
    error at 1:1: invalid XML: unknown token
    error at 1:2110: widgets are nested more than 100 deep
    ");
}

#[test]
fn writes_character_references_in_a_legacy_encoding() {
    let text = "<?xml version='1.0' encoding='ISO-8859-1'?>\n<display>\n</display>\n";
    let document = parse_files(vec![("main.bob", text.into())]);
    let component = create_component("label", "price", "5 € Ж", [0, 0, 100, 20]);
    let insertion =
        Insertion { parent: document.screens()[0].id, index: 0, component, template: None };
    let change = document.compute_edits(&[Change::Insert(Box::new(insertion))]).unwrap();
    assert!(document.apply(&change).text().contains("<text>5 &#8364; &#1046;</text>"));
}

#[test]
fn exports_hidden_widgets_as_invisible() {
    let hidden = create_widget("textentry", "b", [0, 0, 100, 20], "<visible>false</visible>");
    let text = format!("<display>{}{hidden}</display>", create_entry("a", 0, 0));
    let document = parse_files(vec![("main.bob", text.into())]);
    for format_name in ["bob", "qt"] {
        let files = get_format(format_name).export(&document.screens()[0]).unwrap();
        let exported = parse_files(files.into_iter().map(|f| (f.file_name, f.bytes)).collect());
        let children = exported.screens()[0].children.iter();
        assert_eq!(Vec::from_iter(children.map(|child| child.is_hidden)), [false, true]);
    }
}
