use insta::assert_snapshot;
use reglet_layout::{Change, Component, Insertion, Name, Size};
use reglet_source::Document;

use super::create_fixture;
use crate::support::{check_edit, create_component, create_set_rect, find_component, get_format};

const PROJECT: &str = r#"
    //- app.rc
    #include "resource.h"
    IDD_MAIN DIALOGEX 0, 0, 200, 100
    BEGIN
        GROUPBOX        "Files",IDC_STATIC,10,10,100,60
        COMBOBOX        IDC_TYPE,20,20,50,90,CBS_DROPDOWN // Sorted.
        PUSHBUTTON      "OK",IDOK,140,80,50,14
    END
    //- resource.h
    #define IDD_MAIN                        101
    #define IDC_TYPE                        1000
    #define IDC_APPLY                       1001
    #define ID_OPEN                         40001
    #ifdef APSTUDIO_INVOKED
    #define _APS_NEXT_CONTROL_VALUE         1001
    #endif
"#;

fn append_button(document: &Document, name: &str) -> Change {
    Change::append(&document.screens()[0], create_component("button", name, "Go", [1, 2, 50, 14]))
}

#[test]
fn moves_a_group_with_its_contents() {
    assert_snapshot!(check_edit(PROJECT, |d| vec![create_set_rect(d, "Files", [15, 10, 100, 70])]), @r#"
    @@ -3,4 +3,4 @@
     BEGIN
    -    GROUPBOX        "Files",IDC_STATIC,10,10,100,60
    -    COMBOBOX        IDC_TYPE,20,20,50,90,CBS_DROPDOWN // Sorted.
    +    GROUPBOX        "Files",IDC_STATIC,15,10,100,70
    +    COMBOBOX        IDC_TYPE,25,20,50,90,CBS_DROPDOWN // Sorted.
         PUSHBUTTON      "OK",IDOK,140,80,50,14
    "#);
}

#[test]
fn defines_new_identifiers_in_the_header() {
    let names = ["apply", "help", "ok", "IDC_APPLY", "size"];
    assert_snapshot!(check_edit(PROJECT, |d| names.map(|name| append_button(d, name)).into()), @r#"
    @@ -6,2 +6,7 @@
         PUSHBUTTON      "OK",IDOK,140,80,50,14
    +    PUSHBUTTON      "Go",IDC_APPLY2,1,2,50,14
    +    PUSHBUTTON      "Go",IDHELP,1,2,50,14
    +    PUSHBUTTON      "Go",IDC_OK,1,2,50,14
    +    PUSHBUTTON      "Go",IDC_APPLY,1,2,50,14
    +    PUSHBUTTON      "Go",IDC_SIZE2,1,2,50,14
     END
    //- resource.h
    @@ -3,5 +3,8 @@
     #define IDC_APPLY                       1001
    +#define IDC_APPLY2                      1002
    +#define IDC_OK                          1003
    +#define IDC_SIZE2                       1004
     #define ID_OPEN                         40001
     #ifdef APSTUDIO_INVOKED
    -#define _APS_NEXT_CONTROL_VALUE         1001
    +#define _APS_NEXT_CONTROL_VALUE         1005
     #endif
    "#);
}

#[test]
fn notes_an_identifier_that_no_header_can_define() {
    let fixture = create_fixture("LTEXT \"A\", -1, 0, 0, 50, 8");
    assert_snapshot!(check_edit(&fixture, |document| vec![append_button(document, "apply")]), @r#"
    @@ -4,2 +4,3 @@
         LTEXT "A", -1, 0, 0, 50, 8
    +    PUSHBUTTON "Go", IDC_APPLY, 1, 2, 50, 14
     END
    note: define `IDC_APPLY` with an unused value: no header with this dialog's identifiers was found
    "#);
}

#[test]
fn duplicates_a_control_with_its_style_and_list_height() {
    assert_snapshot!(check_edit(PROJECT, |document| {
        let component = create_component("combobox", "IDC_TYPE-2", "", [10, 30, 50, 12]);
        let [parent, template] = ["Files", "IDC_TYPE"].map(|name| find_component(document, name).id);
        vec![Change::Insert(Box::new(Insertion { parent, index: 1, component, template: Some(template) }))]
    }), @r#"
    @@ -5,2 +5,3 @@
         COMBOBOX        IDC_TYPE,20,20,50,90,CBS_DROPDOWN // Sorted.
    +    COMBOBOX        IDC_TYPE_2,20,40,50,90,CBS_DROPDOWN
         PUSHBUTTON      "OK",IDOK,140,80,50,14
    //- resource.h
    @@ -3,5 +3,6 @@
     #define IDC_APPLY                       1001
    +#define IDC_TYPE_2                      1002
     #define ID_OPEN                         40001
     #ifdef APSTUDIO_INVOKED
    -#define _APS_NEXT_CONTROL_VALUE         1001
    +#define _APS_NEXT_CONTROL_VALUE         1003
     #endif
    "#);
}

#[test]
fn a_docked_spin_control_moves_with_its_buddy() {
    let fixture = create_fixture(
        r#"
        EDITTEXT IDC_COUNT, 10, 10, 40, 14
        CONTROL "", 2, UPDOWN_CLASS, UDS_AUTOBUDDY | UDS_ALIGNRIGHT, 50, 10, 11, 14
    "#,
    );
    let diff = check_edit(&fixture, |document| {
        vec![create_set_rect(document, "IDC_COUNT", [20, 30, 45, 14])]
    });
    assert!(diff.contains("UDS_ALIGNRIGHT, 65, 30, 11, 14"), "{diff}");
}

#[test]
fn inserts_outside_conditionals_and_after_a_spin_control() {
    let fixture = create_fixture(
        r#"
        EDITTEXT 1, 0, 0, 40, 14
        CONTROL "", 2, UPDOWN_CLASS, UDS_AUTOBUDDY, 40, 0, 10, 14
        #ifdef _DEBUG
        EDITTEXT 3, 0, 20, 40, 14
        #endif
    "#,
    );
    let label = create_component("label", "", r#"A & "B" \n"#, [50, 0, 40, 8]);
    assert_snapshot!(check_edit(&fixture, |document| {
        [1, 3].map(|index| Change::insert(document.screens()[0].id, index, label.clone())).into()
    }), @r#"
    @@ -5,2 +5,3 @@
         CONTROL "", 2, UPDOWN_CLASS, UDS_AUTOBUDDY, 40, 0, 10, 14
    +    LTEXT "A && ""B"" \\n", -1, 50, 0, 40, 8
         #ifdef _DEBUG
    @@ -8,2 +9,3 @@
         #endif
    +    LTEXT "A && ""B"" \\n", -1, 50, 0, 40, 8
     END
    "#);
}

#[test]
fn completes_statements_without_coordinates() {
    let fixture = create_fixture(
        r#"
        LTEXT "A", IDC_A, 0, 0, 50, 8
        PUSHBUTTON "B", IDC_B
        COMBOBOX IDC_C,
        CONTROL "D", IDC_D, "Button", BS_AUTOCHECKBOX, 5, 60
    "#,
    );
    assert_snapshot!(check_edit(&fixture, |document| {
        let names = ["IDC_B", "IDC_C", "IDC_D"];
        assert!(names.iter().all(|name| find_component(document, name).is_unplaced()));
        names.map(|name| create_set_rect(document, name, [5, 20, 50, 12])).into()
    }), @r#"
    @@ -4,5 +4,5 @@
         LTEXT "A", IDC_A, 0, 0, 50, 8
    -    PUSHBUTTON "B", IDC_B
    -    COMBOBOX IDC_C,
    -    CONTROL "D", IDC_D, "Button", BS_AUTOCHECKBOX, 5, 60
    +    PUSHBUTTON "B", IDC_B, 5, 20, 50, 12
    +    COMBOBOX IDC_C, 5, 20, 50, 60
    +    CONTROL "D", IDC_D, "Button", BS_AUTOCHECKBOX, 5, 20, 50, 12
     END
    "#);
}

#[test]
fn refuses_changes_that_a_template_cannot_express() {
    let fixture = create_fixture(
        r#"
        #define OK_BUTTON PUSHBUTTON "OK", IDOK, 0, 80, 50, 14
        GROUPBOX "Files", -1, 0, 0, 100, 60
        EDITTEXT IDC_PATH, 5 + 5, 20, 50, 12
        OK_BUTTON
    "#,
    );
    let cases: [fn(&Document) -> Change; 4] = [
        |document| create_set_rect(document, "IDC_PATH", [20, 20, 50, 12]),
        |document| create_set_rect(document, "Files", [5, 0, 100, 60]),
        |document| create_set_rect(document, "IDC_PATH", [10, 40_000, 50, 12]),
        |document| Change::Remove(find_component(document, "IDOK").id),
    ];
    assert_snapshot!(cases.map(|create| check_edit(&fixture, |d| vec![create(d)])).join("\n"), @r#"
    refused: the x coordinate of `IDC_PATH` is computed from an expression, a macro or the control's style
    refused: the x coordinate of `group` is computed from an expression, a macro or the control's style
    refused: `IDC_PATH` needs the value 40000, but a dialog's coordinates are 16-bit integers
    refused: `IDOK` cannot be removed: a macro or a directive is part of its statement
    "#);
}

#[test]
fn adds_and_extends_suppression_comments() {
    let fixture = create_fixture(
        r#"
        PUSHBUTTON "A", IDC_A, 0, 0, 50, 14 // reglet: ignore off-grid
        PUSHBUTTON "B", IDC_B, 0, 0, 50, 14
    "#,
    );
    assert_snapshot!(check_edit(&fixture, |document| {
        ["A", "B"].map(|name| Change::Suppress(find_component(document, name).id, "overlap")).into()
    }), @r#"
    @@ -3,3 +3,4 @@
     BEGIN
    -    PUSHBUTTON "A", IDC_A, 0, 0, 50, 14 // reglet: ignore off-grid
    +    PUSHBUTTON "A", IDC_A, 0, 0, 50, 14 // reglet: ignore off-grid, overlap
    +    // reglet: ignore overlap
         PUSHBUTTON "B", IDC_B, 0, 0, 50, 14
    "#);
}

#[test]
fn removes_a_control_with_its_suppression_comment() {
    let fixture = create_fixture(
        r#"
        // reglet: ignore overlap
        PUSHBUTTON "A", IDC_A, 0, 0, 50, 14
        PUSHBUTTON "B", IDC_B, 0, 0, 50, 14
    "#,
    );
    assert_snapshot!(check_edit(&fixture, |d| vec![Change::Remove(find_component(d, "A").id)]), @r#"
    @@ -3,4 +3,2 @@
     BEGIN
    -    // reglet: ignore overlap
    -    PUSHBUTTON "A", IDC_A, 0, 0, 50, 14
         PUSHBUTTON "B", IDC_B, 0, 0, 50, 14
    "#);
}

#[test]
fn exports_a_script_and_its_header() {
    let card = Component {
        children: vec![create_component("select", "country", "", [12, 26, 150, 20])],
        ..create_component("card", "", "Address", [12, 13, 300, 130])
    };
    let children = vec![
        card,
        create_component("link", "terms", "T&C", [12, 156, 90, 13]),
        Component {
            is_hidden: true,
            children: vec![create_component("input", "country", "", [3, 13, 30, 13])],
            ..create_component("panel", "", "", [120, 156, 90, 26])
        },
        create_component("button", "ok", "Größe", [240, 156, 75, 23]),
    ];
    let screen = Component::new_screen(Name::new("sign-up"), Size::from_units(330, 195), children);
    let files = get_format("rc").export(&screen).unwrap().into_iter();
    let texts = files
        .map(|file| format!("//- {}\n{}", file.file_name, String::from_utf8(file.bytes).unwrap()));
    assert_snapshot!(String::from_iter(texts), @r#"
    //- sign-up.rc
    #pragma code_page(65001)
    #include <windows.h>
    #include "sign-up-resource.h"

    IDD_SIGN_UP DIALOGEX 0, 0, 220, 120
    STYLE DS_SETFONT | DS_MODALFRAME | DS_FIXEDSYS | WS_POPUP | WS_CAPTION | WS_SYSMENU
    CAPTION "sign-up"
    FONT 8, "MS Shell Dlg", 400, 0, 0x1
    BEGIN
        GROUPBOX        "Address",-1,8,8,200,80
        COMBOBOX        IDC_COUNTRY,16,24,100,60,CBS_DROPDOWNLIST | WS_VSCROLL | WS_TABSTOP
        CONTROL         "<a>T&&C</a>",IDC_TERMS,"SysLink",WS_TABSTOP,8,96,60,8
        GROUPBOX        "",-1,80,96,60,16,NOT WS_VISIBLE
        EDITTEXT        IDC_COUNTRY_2,82,104,20,8,ES_AUTOHSCROLL | NOT WS_VISIBLE
        PUSHBUTTON      "Größe",IDOK,160,96,50,14
    END
    //- sign-up-resource.h
    #define IDD_SIGN_UP                     101
    #define IDC_COUNTRY                     1000
    #define IDC_TERMS                       1001
    #define IDC_COUNTRY_2                   1002
    "#);
}
