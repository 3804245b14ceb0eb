//! What Windows displays.

use insta::assert_snapshot;

use super::{check_statements, create_fixture};
use crate::support::{find_component, parse_fixture};

#[test]
fn maps_statements_and_classes_to_kinds() {
    assert_snapshot!(check_statements(r#"
        RTEXT "R&&D &name:", -1, 0, 0, 60, 8
        CONTROL "A&B", 10, "Static", SS_NOPREFIX, 70, 0, 60, 8
        edittext IDC_NOTES, 0, 10, 20, 10, ES_MULTILINE
        STATE3 "All", IDC_ALL, 30, 10, 30, 10
        CONTROL "One", IDC_ONE, 0x80, 9, 70, 10, 30, 10
        CONTROL "", IDC_MODE, COMBOBOX, CBS_SIMPLE, 0, 30, 20, 30
        CONTROL "List1", IDC_FILES, WC_LISTVIEW, LVS_REPORT, 30, 30, 20, 30
        CONTROL "", IDC_PLOT, "PlotView", 0, 60, 30, 20, 30 { 1, 2, "data" }
        CONTROL "See <A HREF=""x"">a < b</A>", IDC_SEE, L"SysLink", 0, 90, 30, 60, 8
        PUSHBUTTON L"\x263a\t""a""\\" "b", IDC_SMILE 90 50 40 14,
    "#), @r#"
    screen IDD_MAIN 200x100
      label "R&D name:" 60x8 at 0,0
      label label-10 "A&B" 60x8 at 70,0
      textarea IDC_NOTES 20x10 at 0,10
      checkbox IDC_ALL "All" 30x10 at 30,10
      radio IDC_ONE "One" 30x10 at 70,10
      combobox IDC_MODE 20x30 at 0,30
      list IDC_FILES 20x30 at 30,30
      custom IDC_PLOT 20x30 at 60,30
      link IDC_SEE "See a < b" 60x8 at 90,30
      button IDC_SMILE "☺ \"a\"\\b" 40x14 at 90,50
    "#);
}

#[test]
fn nests_controls_in_group_boxes_of_any_order() {
    assert_snapshot!(check_statements(r#"
        PUSHBUTTON "Inside", IDC_INSIDE, 20, 30, 50, 14
        GROUPBOX "", IDC_GROUP, 10, 10, 100, 60
        AUTOCHECKBOX "In the caption line", IDC_TITLE, 16, 8, 80, 10
        EDITTEXT IDC_SHARED_BORDER, 81, 30, 30, 12
        EDITTEXT IDC_CROSSING, 85, 50, 30, 12
    "#), @r#"
    screen IDD_MAIN 200x100
      group IDC_GROUP 100x60 at 10,10
        button IDC_INSIDE "Inside" 50x14 at 10,20
        checkbox IDC_TITLE "In the caption line" 80x10 at 6,-2
        input IDC_SHARED_BORDER 30x12 at 71,20
        input IDC_CROSSING 30x12 at 75,40
    out-of-canvas: IDC_CROSSING
    "#);
}

#[test]
fn keeps_new_children_off_a_group_caption() {
    let document = parse_fixture(&create_fixture(r#"GROUPBOX "Files", -1, 10, 10, 100, 60"#));
    assert_eq!(find_component(&document, "Files").content_origin.to_string(), "2,8");
}

#[test]
fn ignores_unpainted_and_hidden_parts() {
    assert_snapshot!(check_statements(r#"
        LTEXT "Name:", -1, 0, 2, 300, 8
        COMBOBOX IDC_NAME, 30, 0, 60, 200, CBS_DROPDOWNLIST
        RTEXT "Right", -1, 0, 2, 200, 8
        AUTOCHECKBOX "On", IDC_ON, 0, 20, 200, 10
        EDITTEXT IDC_FIRST, 40, 20, 30, 12
        EDITTEXT IDC_SECOND, 69, 20, 30, 12
        PUSHBUTTON "Stop", IDC_STOP, 40, 20, 500, 14, WS_GROUP | NOT WS_VISIBLE
        LISTBOX IDC_WHOLE_ITEMS, 0, 40, 50, 33
        PUSHBUTTON "Add", IDC_ADD, 0, 68, 50, 14
        ICON "", IDC_SMALL_ICON, 100, 40, 20, 20
        EDITTEXT IDC_SEARCH, 114, 40, 50, 12
    "#), @r#"
    screen IDD_MAIN 200x100
      label "Name:" 300x8 at 0,2
      combobox IDC_NAME 60x12 at 30,0 computed(h)
      label "Right" 200x8 at 0,2
      checkbox IDC_ON "On" 200x10 at 0,20
      input IDC_FIRST 30x12 at 40,20
      input IDC_SECOND 30x12 at 69,20
      button IDC_STOP "Stop" 500x14 at 40,20 hidden
      list IDC_WHOLE_ITEMS 50x33 at 0,40
      button IDC_ADD "Add" 50x14 at 0,68
      image IDC_SMALL_ICON 20x20 at 100,40
      input IDC_SEARCH 50x12 at 114,40
    "#);
}

#[test]
fn reports_covered_text_by_alignment_and_wrapping() {
    assert_snapshot!(check_statements(r#"
        LTEXT "Destination directory:", IDC_LEFT, 0, 2, 100, 8
        EDITTEXT IDC_A, 40, 0, 30, 12
        CTEXT "Centre", IDC_CENTRE, 0, 22, 200, 8
        EDITTEXT IDC_B, 90, 20, 30, 12
        LTEXT "This sentence wraps to a second line", IDC_WRAPPED, 0, 40, 80, 24
        EDITTEXT IDC_C, 0, 50, 30, 12
        LTEXT "", IDC_STATUS, 100, 52, 80, 8
        EDITTEXT IDC_D, 100, 50, 30, 12
    "#), @r#"
    screen IDD_MAIN 200x100
      label IDC_LEFT "Destination directory:" 100x8 at 0,2
      input IDC_A 30x12 at 40,0
      label IDC_CENTRE "Centre" 200x8 at 0,22
      input IDC_B 30x12 at 90,20
      label IDC_WRAPPED "This sentence wraps to a second line" 80x24 at 0,40
      input IDC_C 30x12 at 0,50
      label IDC_STATUS 80x8 at 100,52
      input IDC_D 30x12 at 100,50
    overlap: IDC_CENTRE and IDC_B
    overlap: IDC_LEFT and IDC_A
    overlap: IDC_STATUS and IDC_D
    overlap: IDC_WRAPPED and IDC_C
    "#);
}

#[test]
fn models_spin_controls_and_icons() {
    assert_snapshot!(check_statements(r#"
        EDITTEXT IDC_COUNT, 0, 0, 40, 14
        CONTROL "", IDC_DOCKED, UPDOWN_CLASS, UDS_AUTOBUDDY | UDS_ALIGNRIGHT, 0, 0, 0, 0
        EDITTEXT IDC_SIZE, 50, 0, 40, 14
        CONTROL "", IDC_ON_BUDDY, "msctls_updown32", 0, 80, 0, 10, 14
        PUSHBUTTON "Go", IDC_GO, 100, 0, 40, 14
        CONTROL "", IDC_ON_BUTTON, "msctls_updown32", 0, 120, 0, 10, 14
        ICON IDI_APP, IDC_LOGO, 0, 30
        CONTROL IDB_BANNER, IDC_UNKNOWN_SIZE, "Static", SS_BITMAP, 50, 30, 0, 0
        SCROLLBAR IDC_GRIP, 0, 0, 10, 10, SBS_SIZEGRIP
    "#), @r#"
    screen IDD_MAIN 200x100
      input IDC_COUNT 40x14 at 0,0
        spinner IDC_DOCKED 11x14 at 29,0 computed(xywh)
      input IDC_SIZE 40x14 at 50,0
      spinner IDC_ON_BUDDY 10x14 at 80,0 overlay
      button IDC_GO "Go" 40x14 at 100,0
      spinner IDC_ON_BUTTON 10x14 at 120,0
      image IDC_LOGO 21x20 at 0,30 computed(wh)
      scrollbar IDC_GRIP 10x10 at 0,0 overlay
    overlap: IDC_GO and IDC_ON_BUTTON
    "#);
}

#[test]
fn treats_a_filled_shape_as_a_background_only_under_its_controls() {
    assert_snapshot!(check_statements(r#"
        CONTROL "", IDC_UNDER, "Static", SS_WHITERECT, 0, 0, 90, 40
        PUSHBUTTON "Visible", IDC_VISIBLE, 10, 10, 50, 14
        PUSHBUTTON "Covered", IDC_COVERED, 110, 10, 50, 14
        CONTROL "", IDC_OVER, "Static", SS_WHITERECT, 100, 0, 90, 40
        CONTROL "", IDC_RULE, "Static", SS_ETCHEDHORZ, 0, 54, 200, 1
        LTEXT "Heading", -1, 0, 50, 40, 8
    "#), @r#"
    screen IDD_MAIN 200x100
      rectangle IDC_UNDER 90x40 at 0,0
        button IDC_VISIBLE "Visible" 50x14 at 10,10
      button IDC_COVERED "Covered" 50x14 at 110,10
      rectangle IDC_OVER 90x40 at 100,0
      separator IDC_RULE 200x1 at 0,54 overlay
      label "Heading" 40x8 at 0,50
    overlap: IDC_COVERED and IDC_OVER
    "#);
}

#[test]
fn accepts_custom_containers_and_clipped_decorations() {
    assert_snapshot!(check_statements(r#"
        EDITTEXT IDC_LEFT_PANE, 0, 0, 45, 40
        EDITTEXT IDC_RIGHT_PANE, 50, 0, 45, 40
        CONTROL "", IDC_SPLITTER, "Splitter", 0, 0, 0, 95, 40
        CONTROL "", IDC_PLOT, "Plot", 0, 100, 0, 95, 40
        PUSHBUTTON "Misplaced", IDC_MISPLACED, 110, 10, 50, 14
        GROUPBOX "", IDC_FOOTER, -4, 80, 208, 30
    "#), @r#"
    screen IDD_MAIN 200x100
      custom IDC_SPLITTER 95x40 at 0,0
        input IDC_LEFT_PANE 45x40 at 0,0
        input IDC_RIGHT_PANE 45x40 at 50,0
      custom IDC_PLOT 95x40 at 100,0
      button IDC_MISPLACED "Misplaced" 50x14 at 110,10
      group IDC_FOOTER 208x30 at -4,80
    overlap: IDC_PLOT and IDC_MISPLACED
    "#);
}

#[test]
fn distinguishes_alternatives_from_copies() {
    assert_snapshot!(check_statements(r#"
        PUSHBUTTON "OK", IDOK, 0, 0, 50, 14
        PUSHBUTTON "Yes", IDYES, 0, 0, 50, 14
        EDITTEXT IDC_EDIT_FILTER, 0, 20, 50, 12
        COMBOBOX IDC_COMBO_FILTER, 0, 20, 50, 60, CBS_DROPDOWN
        AUTOCHECKBOX "On", IDC_CHECK_FILTER, 0, 20, 50, 12
        EDITTEXT IDC_PATH, 0, 40, 50, 12
        EDITTEXT IDC_PATH2, 0, 40, 50, 12
        EDITTEXT IDC_PATH3, 2, 40, 50, 12
        EDITTEXT IDC_PROXY_HOST, 0, 60, 50, 12
        EDITTEXT IDC_PROXY_PORT, 0, 60, 50, 12
        EDITTEXT IDC_PROXY_USER, 0, 60, 50, 12
    "#), @r#"
    screen IDD_MAIN 200x100
      button IDOK "OK" 50x14 at 0,0 overlay
      button IDYES "Yes" 50x14 at 0,0 hidden
      input IDC_EDIT_FILTER 50x12 at 0,20 overlay
      combobox IDC_COMBO_FILTER 50x12 at 0,20 hidden computed(h)
      checkbox IDC_CHECK_FILTER "On" 50x12 at 0,20 hidden
      input IDC_PATH 50x12 at 0,40
      input IDC_PATH2 50x12 at 0,40
      input IDC_PATH3 50x12 at 2,40
      input IDC_PROXY_HOST 50x12 at 0,60
      input IDC_PROXY_PORT 50x12 at 0,60
      input IDC_PROXY_USER 50x12 at 0,60
    overlap: IDC_PATH and IDC_PATH2
    overlap: IDC_PATH and IDC_PATH3
    overlap: IDC_PATH2 and IDC_PATH3
    overlap: IDC_PROXY_HOST and IDC_PROXY_PORT
    overlap: IDC_PROXY_HOST and IDC_PROXY_USER
    overlap: IDC_PROXY_PORT and IDC_PROXY_USER
    "#);
}

#[test]
fn reports_values_that_windows_alters() {
    assert_snapshot!(check_statements(r#"
        PUSHBUTTON "A", IDC_NEGATIVE, 0, 0, -50, 14
        PUSHBUTTON "B", IDC_WRAPPED, 65546, 20, 50, 14
        PUSHBUTTON "C", IDC_UNSIGNED, 65535, 40, 50, 14
    "#), @r#"
    screen IDD_MAIN 200x100
      button IDC_NEGATIVE "A" 0x14 at 0,0
      button IDC_WRAPPED "B" 50x14 at 10,20
      button IDC_UNSIGNED "C" 50x14 at -1,40
    issue: IDC_NEGATIVE: InvalidValue { field: "width", message: "`width` is -50, which Windows displays as 0" }
    issue: IDC_WRAPPED: InvalidValue { field: "x", message: "`x` is 65546, which Windows displays as 10" }
    "#);
}
