//! Preprocessing, and bad input.

use insta::assert_snapshot;

use super::{check_statements, create_fixture};
use crate::support::{check, parse_fixture};

#[test]
fn resolves_macros_from_included_files() {
    assert_snapshot!(check(r#"
        //- ui/app.rc
        #include <windows.h>
        #include "missing.h"
        #include "..\\common\\Layout.H"
        #define WIDTH 200
        IDD_MAIN MAIN_DIALOG
        BEGIN
            EDITTEXT IDC_NAME, MARGIN, ROW(1), WIDTH - 2 * MARGIN, 12
            CONTROL "On", IDC_ON, CHECK_BOX, 7, 1 | 2 + 40, 50, 10
            OK_BUTTON
        END
        //- common/layout.h
        #pragma once
        #include "margin.h"
        #define IDD_MAIN (100 + 1)
        #define IDC_NAME 1000
        #define ROW(n) (MARGIN + (n) * 16) /* A comment
            with #define WIDTH 1 in it. */
        #define MAIN_DIALOG DIALOG 0, 0, WIDTH, 100 CAPTION "Main"
        #define CHECK_BOX "Button", BS_AUTOCHECKBOX
        #define OK_BUTTON \
            PUSHBUTTON "OK", IDOK, MARGIN, 80, 50, 14
        //- common/margin.h
        #include "layout.h"
        #define MARGIN 7
    "#), @r#"
    screen IDD_MAIN "Main" 200x100 computed(wh)
      input IDC_NAME 186x12 at 7,23 computed(xyw)
      checkbox IDC_ON "On" 50x10 at 7,43 computed(y)
      button IDOK "OK" 50x14 at 7,80 computed(xywh)
    "#);
}

#[test]
fn leaves_out_controls_with_unknown_geometry() {
    assert_snapshot!(check_statements(r#"
        PUSHBUTTON "A", IDC_UNDEFINED, LEFT, 0, 50, 14
        PUSHBUTTON "B", IDC_COMPILER_DEPENDENT, 8*2, 0, 50, 14
        PUSHBUTTON "C", IDC_DIVISION_BY_ZERO, 8 / 0, 0, 50, 14
        CONTROL "D", IDC_UNKNOWN_CLASS, CLASS_AND_STYLE, 0, 0, 50, 14
        LTEXT CAPTION_MACRO, IDC_KNOWN, 0, 0, 50, 8
        UNKNOWN_BUTTONS(1, 2)
        UNKNOWN_CONTROL { 0, 100 }
    "#), @r#"
    screen IDD_MAIN 200x100
      label IDC_KNOWN 50x8 at 0,0
    "#);
}

#[test]
fn lists_what_it_leaves_out() {
    let dialogs = "1 DIALOG 0, 0, WIDTH, 9 {}\n2 DIALOG 0, 0, 9, 9 { EDITTEXT 3, LEFT, 0, 9, 9 }";
    let document = parse_fixture(&format!("//- app.rc\n{dialogs}"));
    let expected = [("dialogs of unknown size", "1"), ("controls with unknown geometry", "3")];
    assert_eq!(document.omissions(), expected.map(|(category, name)| (category, name.into())));
}

#[test]
fn reads_every_language_and_branch() {
    assert_snapshot!(check(r#"
        //- app.rc
        #define HEIGHT 50
        #if defined(COMPACT) && !defined RC_INVOKED || 1 + 1 == 3
        #undef HEIGHT
        #define HEIGHT 30
        IDD_MAIN DIALOG 0, 0, 100, HEIGHT {}
        #elif 0
        IDD_DISABLED DIALOG "unterminated
        #endif
        #ifdef WIDE
        IDD_MAIN DIALOG 0, 0, 300, HEIGHT
        #else
        IDD_MAIN DIALOG 0, 0, 200, HEIGHT
        #endif
        BEGIN
        #ifdef _DEBUG
            PUSHBUTTON "Debug", IDC_RUN, 0, 0, 50, 14
        #else
            PUSHBUTTON "Run", IDC_RUN, 0, 0, 50, 14
        #endif
        END
        LANGUAGE LANG_GERMAN, SUBLANG_GERMAN
        IDD_MAIN DIALOG 0, 0, 220, HEIGHT {}
    "#), @r#"
    screen IDD_MAIN 100x30 computed(h)
    screen IDD_MAIN-2 200x50 computed(h)
      button IDC_RUN "Debug" 50x14 at 0,0 hidden
      button IDC_RUN-2 "Run" 50x14 at 0,0
    screen IDD_MAIN-3 220x50 computed(h)
    "#);
}

#[test]
fn ignores_files_of_other_programs() {
    for text in [
        "#if you use dialog, set DIALOG\nexport DIALOG=dialog\nrm /tmp/*\n",
        "<gui><Action name=\"open\"/><text>Show the dialog again, or not</text></gui>\n",
        "DLGTEMPLATE 1 BEGIN DIALOG \"OS/2\", 1, 10, 10, 200, 100 BEGIN END END\n",
        "start dialog 5: Hello!\n",
        "IDD_MAIN DIALOG \"compiled.dlg\"\nSTRINGTABLE { 1, \"A DIALOG 0, 0\" }\n",
    ] {
        assert_eq!(check(&format!("//- other.rc\n{text}")), "", "{text}");
    }
}

#[test]
fn reports_one_error_for_bad_input() {
    let valid = create_fixture("PUSHBUTTON \"OK\", IDOK, 0, 0, 50, 14");
    let prepend = |text: &str| valid.replacen('\n', &format!("\n{text}\n"), 1);
    let doubling = String::from_iter((0..40).map(|n| format!("#define M{n} M{0} M{0}\n", n + 1)));
    let chain = String::from_iter((0..99).map(|n| format!("#define M{n} M{}\n", n + 1)));
    let fixtures = [
        valid.replace("END\n", ""),
        valid.replace(", 14", ""),
        valid.replace("\"OK\"", "\"OK"),
        valid.replace("50", "@WIDTH@"),
        valid.replace("200", "{{ width }}"),
        valid.replace("50", "50.5"),
        valid.replace("BEGIN", ""),
        valid.replace("50", &"(".repeat(10_000)),
        valid.clone() + "/* comment",
        prepend("#ifdef _WIN32"),
        prepend("#endif"),
        prepend("#pragma code_page(12345)"),
        prepend("#include \"app.rc\""),
        prepend("#include \"a.h\"") + "//- a.h\n#include \"b.h\"\n//- b.h\n#include \"a.h\"\n",
        prepend(&"#include \"a.h\"\n".repeat(1025)),
        prepend(&(doubling + "M0")),
        prepend(&(chain + "M0")),
    ];
    assert_snapshot!(String::from_iter(fixtures.map(|fixture| check(&fixture))), @r#"
    error at 1:1: unexpected end of file: expected `END`
    error at 4:5: `PUSHBUTTON` needs x, y, width and height
    error at 4:16: unterminated string
    error at 4:34: expected a number, found `@`
    error at 1:25: expected the dialog's x, y, width and height, found `{`
    error at 4:36: expected a number, found `.`
    error at 4:5: expected `BEGIN`, found `PUSHBUTTON`
    error at 4:99: the expression is nested more than 64 deep
    error at 6:1: unterminated comment
    error at 1:1: unexpected end of file: this `#if` has no `#endif`
    error at 1:1: `#endif` has no matching `#if`
    error at 1:19: code page `12345` is not supported
    error at 1:1: include cycle: `app.rc` includes itself
    error at 1:1: include cycle: `a.h` includes itself
    error at 1025:1: the script has more than 1024 includes
    error at 41:1: macro expansion exceeds 1 MiB plus 8 times the file's size
    error at 100:1: macros are nested more than 64 deep
    "#);
}

#[test]
fn attaches_suppressions_to_statements() {
    let document = parse_fixture(&create_fixture(
        r#"
        PUSHBUTTON "A", IDC_A, 0, 0, 50, 14 // reglet: ignore overlap
        // reglet: ignore overlap
        /* reglet: ignore off-grid */
        PUSHBUTTON "B", IDC_B, 0, 0, 50, 14
        // reglet: ignore overlap
    "#,
    ));
    let targets = document
        .suppressions()
        .iter()
        .map(|suppression| suppression.target.map(|id| document.find_node(id).unwrap().title()));
    assert_eq!(Vec::from_iter(targets), [Some("IDC_A"), Some("IDC_B"), Some("IDC_B"), None]);
}
