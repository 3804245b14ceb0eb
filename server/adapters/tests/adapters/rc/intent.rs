//! Overlaps that the program resolves at run time.

use super::create_fixture;
use crate::support::count_violations;

const STACKED_BUTTONS: &str = r#"PUSHBUTTON "Start", IDC_START, 10, 10, 50, 14
    PUSHBUTTON "Stop", IDC_STOP, 10, 10, 50, 14"#;

fn count_with_code(statements: &str, code: &str) -> usize {
    count_violations(&format!("{}//- main.cpp\n{code}\n", create_fixture(statements)))
}

#[test]
fn exempts_controls_that_the_program_hides_or_moves() {
    for code in [
        "ShowWindow(GetDlgItem(dialog, IDC_STOP), SW_HIDE);",
        "GetDlgItem(IDC_STOP)->MoveWindow(&rect);",
        "void f() { m_stop.ShowWindow(0); } void g() { DDX_Control(dx, IDC_STOP, m_stop); }",
        "int ids[] = { IDC_START, IDC_STOP }; for (int id : ids) HideControl(dialog, id);",
        "state->stop = GetDlgItem(dialog, IDC_STOP); SetWindowPos(state->stop, 0, x, y, 0, 0, 1);",
    ] {
        assert_eq!(count_with_code(STACKED_BUTTONS, code), 0, "{code}");
    }
}

#[test]
fn reads_headers_and_neighbouring_directories_inside_the_repository() {
    let script = create_fixture(STACKED_BUTTONS).replace("app.rc", "res/app.rc");
    for path in ["main.c", "src/main.cpp", "res/dialog.h", "res/ui/main.c"] {
        let fixture = format!("{script}//- {path}\nHideControl(dialog, IDC_STOP);\n");
        assert_eq!(count_violations(&fixture), 0, "{path}");
        let outside_count = usize::from(!path.starts_with("res/"));
        assert_eq!(count_violations(&format!("{fixture}//- res/.git\n")), outside_count, "{path}");
    }
}

#[test]
fn reports_controls_that_the_program_only_uses() {
    for code in [
        "EnableWindow(GetDlgItem(dialog, IDC_STOP), 0); // ShowWindow(IDC_STOP)",
        "ShowWindow(other, IsDlgButtonChecked(dialog, IDC_STOP));",
        "h = GetDlgItem(dialog, IDC_STOP); SetFocus(h); h = other; ShowWindow(h, 0);",
        "RemoveItem(IDC_STOP); ShowError(IDC_STOP);",
    ] {
        assert_eq!(count_with_code(STACKED_BUTTONS, code), 1, "{code}");
    }
}

#[test]
fn reports_a_copy_of_a_hidden_control() {
    let statements = STACKED_BUTTONS.replace("Stop", "Start");
    assert_eq!(count_with_code(&statements, "HideControl(dialog, IDC_START);"), 1);
}

#[test]
fn exempts_two_views_of_one_pane() {
    let statements = "LISTBOX IDC_FILES, 0, 0, 90, 50\nEDITTEXT IDC_LOG, 0, 0, 90, 50";
    assert_eq!(count_with_code(statements, ""), 0);
}
