use insta::assert_snapshot;
use reglet_layout::{Change, Insertion};

use crate::support::{
    check, check_edit, create_component, create_set_rect, find_component, parse_fixture,
};

const CONNECT: &str = concat!("//- connect.ui\n", include_str!("../samples/qt/connect.ui"));

fn create_property(name: &str, value_type: &str, value: &str) -> String {
    format!("<property name='{name}'><{value_type}>{value}</{value_type}></property>")
}

fn create_size_property(name: &str, w: i64, h: i64) -> String {
    create_property(name, "size", &format!("<width>{w}</width><height>{h}</height>"))
}

/// A widget without a `geometry`. `rest` is its other properties and its children.
fn create_managed(class: &str, name: &str, rest: &str) -> String {
    format!("<widget class='{class}' name='{name}'>{rest}</widget>\n")
}

fn create_widget(class: &str, name: &str, [x, y, w, h]: [i64; 4], rest: &str) -> String {
    let rect = format!("<x>{x}</x><y>{y}</y><width>{w}</width><height>{h}</height>");
    create_managed(class, name, &(create_property("geometry", "rect", &rect) + rest))
}

fn create_input(name: &str, x: i64, y: i64) -> String {
    create_widget("QLineEdit", name, [x, y, 100, 20], "")
}

fn create_fixture(class: &str, children: &[String], trailer: &str) -> String {
    let root = create_widget(class, "Form", [0, 0, 600, 400], &children.concat());
    format!("//- form.ui\n<ui version='4.0'>\n{root}{trailer}</ui>\n")
}

fn check_widgets(children: &[String]) -> String {
    check(&create_fixture("QWidget", children, ""))
}

#[test]
fn reads_tabs_groups_and_tab_order() {
    assert_snapshot!(check(CONNECT), @r#"
    screen Connect "Connect" 420x320
      label hostLabel "Host" 100x24 at 10,10
      input host 200x24 at 80,10
      tabs tabs 400x180 at 10,44
        panel security "Security" 400x160 at 0,20 computed(xywh)
          group encryption "Encryption" 240x90 at 10,10
            checkbox useTls "Use TLS" 200x22 at 10,30
        panel proxy "Proxy" 400x160 at 0,20 hidden computed(xywh)
      button ok "OK" 90x28 at 230,280
      button cancel "Cancel" 90x28 at 290,280
    overlap: ok and cancel
    "#);
}

#[test]
fn reserves_the_title_of_a_group_box() {
    let form = parse_fixture(CONNECT);
    assert_eq!(find_component(&form, "encryption").content_origin.to_string(), "2,15");
}

#[test]
fn ignores_geometry_inside_a_layout() {
    let create_layout = |items: &[String]| {
        format!("<layout class='QVBoxLayout'><item>{}</item></layout>", items.join("</item><item>"))
    };
    let stale = [create_input("a", 0, 0), create_input("b", 0, 0)];
    assert_eq!(check_widgets(&[create_layout(&stale)]), "");
    let limits =
        create_size_property("minimumSize", 80, 40) + &create_size_property("maximumSize", 80, 40);
    assert_snapshot!(check_widgets(&[create_layout(&[
        create_managed("QGroupBox", "stretched", &(create_input("c", 900, 0) + &create_input("d", 950, 0))),
        create_layout(&[create_managed("QFrame", "fixed", &(limits + &create_input("e", 0, 0)))]),
    ])]), @"
    screen stretched 1050x20 computed(wh) scroll scroll-x
      input c 100x20 at 900,0
      input d 100x20 at 950,0
    overlap: c and d
    screen fixed 80x40 computed(wh)
      input e 100x20 at 0,0
    out-of-canvas: e
    ");
}

#[test]
fn merges_the_central_widget_into_a_main_window() {
    let dock_contents = create_managed("QWidget", "dockContents", &create_input("b", 0, 0));
    assert_snapshot!(check(&create_fixture("QMainWindow", &[
        create_managed("QWidget", "centralwidget", &create_input("a", 0, 0)),
        create_widget("QMenuBar", "menubar", [0, 0, 600, 22], &create_managed("QMenu", "menu", "")),
        create_managed("QDockWidget", "dock", &dock_contents),
    ], "")), @"
    screen Form 600x400
      input a 100x20 at 0,0
    screen dockContents 100x20 computed(wh) scroll scroll-x
      input b 100x20 at 0,0
    ");
}

#[test]
fn sizes_the_pages_of_stacks_tool_boxes_and_scroll_areas() {
    let stack = create_property("currentIndex", "number", "1")
        + &create_managed("QWidget", "first", &create_input("a", 0, 0))
        + &create_managed("QWidget", "second", &create_input("b", 0, 0));
    let stale_page = create_widget("QWidget", "page", [0, 0, 96, 26], &create_input("c", 50, 50));
    let contents =
        create_widget("QWidget", "contents", [0, -300, 180, 900], &create_input("d", 0, 800));
    assert_snapshot!(check_widgets(&[
        create_widget("QStackedWidget", "stack", [0, 0, 200, 100], &stack),
        create_widget("QToolBox", "toolBox", [200, 0, 200, 100], &stale_page),
        create_widget("QScrollArea", "scrollArea", [400, 0, 200, 100], &contents),
    ]), @"
    screen Form 600x400
      stack stack 200x100 at 0,0
        panel first 200x100 at 0,0 hidden computed(xywh)
          input a 100x20 at 0,0
        panel second 200x100 at 0,0 computed(xywh)
          input b 100x20 at 0,0
      accordion toolBox 200x100 at 200,0 scroll scroll-x
        panel page 200x100 at 0,0 computed(xywh)
          input c 100x20 at 50,50
      panel scrollArea 200x100 at 400,0 scroll scroll-x
        panel contents 180x900 at 0,0 computed(xywh)
          input d 100x20 at 0,800
    ");
}

#[test]
fn paints_raised_widgets_last() {
    let style = create_property("styleSheet", "string", "background-color: white;");
    let widgets =
        create_input("a", 10, 10) + &create_widget("QFrame", "card", [0, 0, 200, 100], &style);
    assert_snapshot!(check_widgets(std::slice::from_ref(&widgets)), @"
    screen Form 600x400
      input a 100x20 at 10,10
      panel card 200x100 at 0,0
    overlap: a and card
    ");
    assert_snapshot!(check_widgets(&[widgets, "<zorder>a</zorder>".into()]), @"
    screen Form 600x400
      input a 100x20 at 10,10
      panel card 200x100 at 0,0 overlay
    ");
}

#[test]
fn reads_custom_widgets_and_their_visibility() {
    let rules = create_property("rules", "string", r#"[{"property": "Visible"}]"#);
    let declarations = "<customwidgets>
        <customwidget><class>HexEdit</class><extends>QLineEdit</extends></customwidget>
        <customwidget><class>Loop</class><extends>Loop</extends></customwidget></customwidgets>";
    let rect = [0, 0, 100, 20];
    assert_snapshot!(check(&create_fixture("QWidget", &[
        create_widget("caGraphics", "background", rect, &create_property("fillstyle", "enum", "Filled")),
        create_widget("HexEdit", "address", rect, ""),
        create_widget("PyDMLabel", "alarm", rect, &rules),
        create_widget("caLineEdit", "limit", rect, &create_property("visibility", "enum", "caLineEdit::IfZero")),
        create_widget("caRelatedDisplay", "target", rect, &create_property("stackingMode", "enum", "Hidden")),
        create_widget("Loop", "unknown", [0, 100, 50, 50], ""),
    ], declarations)), @"
    screen Form 600x400
      rectangle background 100x20 at 0,0 overlay
      input address 100x20 at 0,0
      text-update alarm 100x20 at 0,0 hidden
      text-update limit 100x20 at 0,0 hidden
      button target 100x20 at 0,0 overlay
      custom unknown 50x50 at 0,100
    ");
}

#[test]
fn reads_the_displayed_text() {
    let create_text = |class, y, text| {
        create_widget(class, "w", [0, y, 200, 20], &create_property("text", "string", text))
    };
    assert_snapshot!(check_widgets(&[
        create_text("QPushButton", 0, "&amp;Save &amp;&amp; quit"),
        create_text("QLabel", 30, "R&amp;D"),
        create_text("QLabel", 60, "<![CDATA[<html><head/><body><p>A &lt; <b>B</b></p></body></html>]]>"),
    ]), @r#"
    screen Form 600x400
      button w "Save & quit" 200x20 at 0,0
      label w-2 "R&D" 200x20 at 0,30
      label w-3 "A < B" 200x20 at 0,60
    "#);
}

#[test]
fn completes_a_widget_without_geometry() {
    let fixture = "
        //- form.ui
        <ui>
         <widget class='QWidget' name='Form'>
          <widget class='QPushButton' name='apply'/>
         </widget>
        </ui>
    ";
    assert_snapshot!(check(fixture), @"
    screen Form 1x1 computed(wh) scroll scroll-x
      button apply
    ");
    assert_snapshot!(check_edit(fixture, |form| vec![create_set_rect(form, "apply", [8, 8, 80, 24])]), @r#"
    @@ -2,3 +2,12 @@
      <widget class='QWidget' name='Form'>
    -  <widget class='QPushButton' name='apply'/>
    +  <widget class='QPushButton' name='apply'>
    +   <property name="geometry">
    +    <rect>
    +     <x>8</x>
    +     <y>8</y>
    +     <width>80</width>
    +     <height>24</height>
    +    </rect>
    +   </property>
    +  </widget>
      </widget>
    "#);
}

#[test]
fn inserts_with_a_valid_name_a_tab_stop_and_a_z_order() {
    assert_snapshot!(check_edit(CONNECT, |form| {
        let button = create_component("button", "delete", "Delete & close", [10, 280, 120, 28]);
        vec![Change::insert(form.screens()[0].id, 3, button)]
    }), @r#"
    @@ -90,2 +90,15 @@
       </widget>
    +  <widget class="QPushButton" name="deletePushButton">
    +   <property name="geometry">
    +    <rect>
    +     <x>10</x>
    +     <y>280</y>
    +     <width>120</width>
    +     <height>28</height>
    +    </rect>
    +   </property>
    +   <property name="text">
    +    <string>Delete &amp;&amp; close</string>
    +   </property>
    +  </widget>
       <widget class="QPushButton" name="cancel">
    @@ -118,2 +131,3 @@
       <zorder>host</zorder>
    +  <zorder>deletePushButton</zorder>
      </widget>
    @@ -121,2 +135,3 @@
       <tabstop>host</tabstop>
    +  <tabstop>deletePushButton</tabstop>
       <tabstop>useTls</tabstop>
    "#);
}

#[test]
fn renames_the_descendants_of_a_duplicate() {
    assert_snapshot!(check_edit(CONNECT, |form| {
        let component = create_component("group", "encryption", "Signing", [10, 10, 240, 90]);
        let (parent, template) = (find_component(form, "proxy").id, Some(find_component(form, "encryption").id));
        vec![Change::Insert(Box::new(Insertion { parent, index: 0, component, template }))]
    }), @r#"
    @@ -88,2 +88,28 @@
         </attribute>
    +    <widget class="QGroupBox" name="encryption2">
    +     <property name="geometry">
    +      <rect>
    +       <x>10</x>
    +       <y>10</y>
    +       <width>240</width>
    +       <height>90</height>
    +      </rect>
    +     </property>
    +     <property name="title">
    +      <string>Signing</string>
    +     </property>
    +     <widget class="QCheckBox" name="useTls2">
    +      <property name="geometry">
    +       <rect>
    +        <x>10</x>
    +        <y>30</y>
    +        <width>200</width>
    +        <height>22</height>
    +       </rect>
    +      </property>
    +      <property name="text">
    +       <string>Use TLS</string>
    +      </property>
    +     </widget>
    +    </widget>
        </widget>
    "#);
}

#[test]
fn removes_the_references_to_a_widget() {
    assert_snapshot!(check_edit(CONNECT, |form| {
        ["host", "cancel"].map(|name| Change::Remove(find_component(form, name).id)).into()
    }), @r#"
    @@ -25,16 +25,3 @@
        <property name="text">
    -    <string>&amp;Host</string>
    -   </property>
    -   <property name="buddy">
    -    <cstring>host</cstring>
    -   </property>
    -  </widget>
    -  <widget class="QLineEdit" name="host">
    -   <property name="geometry">
    -    <rect>
    -     <x>80</x>
    -     <y>10</y>
    -     <width>200</width>
    -     <height>24</height>
    -    </rect>
    +    <string>Host</string>
        </property>
    @@ -90,15 +77,2 @@
       </widget>
    -  <widget class="QPushButton" name="cancel">
    -   <property name="geometry">
    -    <rect>
    -     <x>290</x>
    -     <y>280</y>
    -     <width>90</width>
    -     <height>28</height>
    -    </rect>
    -   </property>
    -   <property name="text">
    -    <string>Cancel</string>
    -   </property>
    -  </widget>
       <widget class="QPushButton" name="ok">
    @@ -117,9 +91,6 @@
       <zorder>tabs</zorder>
    -  <zorder>host</zorder>
      </widget>
      <tabstops>
    -  <tabstop>host</tabstop>
       <tabstop>useTls</tabstop>
       <tabstop>ok</tabstop>
    -  <tabstop>cancel</tabstop>
      </tabstops>
    @@ -127,8 +98,2 @@
      <connections>
    -  <connection>
    -   <sender>cancel</sender>
    -   <signal>clicked()</signal>
    -   <receiver>Connect</receiver>
    -   <slot>reject()</slot>
    -  </connection>
      </connections>
    "#);
}

#[test]
fn refuses_edits_that_qt_would_undo() {
    let limited = create_widget(
        "QLineEdit",
        "a",
        [0, 0, 100, 20],
        &create_size_property("maximumSize", 120, 20),
    );
    let managed =
        create_widget("QWidget", "rows", [0, 100, 100, 100], "<layout class='QVBoxLayout'/>");
    let fixture = create_fixture("QWidget", &[limited, managed], "");
    assert_snapshot!(check_edit(&fixture, |form| vec![create_set_rect(form, "a", [0, 0, 150, 20])]), @"refused: `width` of `a` would be 150, and its `maximumSize` limits it to 120");
    assert_snapshot!(check_edit(&fixture, |form| {
        vec![Change::append(find_component(form, "rows"), create_component("button", "", "", [0, 0, 9, 9]))]
    }), @"refused: `rows` cannot hold a widget with coordinates");
}

#[test]
fn reports_values_that_uic_rejects() {
    assert_snapshot!(check_widgets(&[create_input("a", 7, 9).replace(">7<", ">7.5<").replace(">9<", ">{{ y }}<")]), @r#"
    screen Form 600x400
      input a 100x20 at 0,0
    issue: a: InvalidValue { field: "x", message: "`x` is `7.5`, not an integer from -1000000 to 1000000" }
    issue: a: InvalidValue { field: "y", message: "`y` is `{{ y }}`, not an integer from -1000000 to 1000000" }
    "#);
}

#[test]
fn skips_other_programs_files_and_reports_broken_forms() {
    for text in
        ["<interface><object class='GtkWindow'>", "<ui><menubar name='Menu'/></ui>", "Window {}"]
    {
        assert_eq!(check(&format!("//- form.ui\n{text}")), "");
    }
    assert_snapshot!(check(&CONNECT[..300]), @"error at 13:25: invalid XML: unexpected end of stream");
    let nested = "<layout><item>".repeat(5000) + &"</item></layout>".repeat(5000);
    assert_snapshot!(check_widgets(&[nested]), @"error at 2:1535: widgets are nested more than 100 deep");
}
