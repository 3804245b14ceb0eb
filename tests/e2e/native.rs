//! The commands on native files. Each adapter's own tests cover its format.

use insta::assert_snapshot;

use crate::sandbox::Sandbox;

const REPOSITORY: &str = r#"
    //- package.json
    {"name": "app", "panels": 3}
    //- Program.cs
    class Program {}
    //- health.json
    {"title": "Health", "schemaVersion": 39, "panels": [
      {"id": 1, "type": "stat", "title": "Uptime", "gridPos": {"h": 4, "w": 12, "x": 0, "y": 0}},
      {"id": 2, "type": "stat", "title": "Errors", "gridPos": {"h": 4, "w": 12, "x": 0, "y": 10}}
    ]}
    //- resource.h
    #define IDD_LOGIN 101
    #define IDC_USER 1001
    //- app.rc
    #include "resource.h"
    IDD_LOGIN DIALOGEX 0, 0, 200, 90
    FONT 8, "MS Shell Dlg"
    BEGIN
        EDITTEXT        IDC_USER,7,7,186,14
        DEFPUSHBUTTON   "OK",IDOK,89,69,50,14
        PUSHBUTTON      "Cancel",IDCANCEL,133,69,50,14
    END"#;

#[test]
fn check_finds_native_files_with_no_configuration() {
    let run = Sandbox::new(REPOSITORY).run("check --hints --output-format concise");
    assert_snapshot!(run.stdout + &run.stderr, @"
    app.rc:7:5: error[overlap] `IDCANCEL` overlaps `IDOK` by 6x14
    health.json:3:85: hint[stale-position] `errors` is displayed at 0,4, not at 0,10
    Checked 2 files: 1 error, 1 hint.
    ");
}

#[test]
fn the_catalogue_applies_to_native_files_only_through_an_override() {
    let sandbox = Sandbox::new(REPOSITORY);
    sandbox.write("reglet.toml", "[components.card]\n");
    assert!(!sandbox.run("check").stdout.contains("unknown-component"));
    sandbox.write("reglet.toml", "[[overrides]]\nfiles = [\"*.rc\"]\ncomponents.button = {}\n");
    assert_eq!(sandbox.run("check").stdout.matches("[unknown-component]").count(), 1);
}

#[test]
fn a_grid_in_pixels_applies_to_other_units_only_through_an_override() {
    let sandbox = Sandbox::new(REPOSITORY);
    sandbox.write("reglet.toml", "grid = 97\n");
    assert!(!sandbox.run("check").stdout.contains("off-grid"));
    sandbox.write("reglet.toml", "[[overrides]]\nfiles = [\"*.rc\"]\ngrid = 97\n");
    assert!(sandbox.run("check").stdout.contains("off-grid"));
}

#[test]
fn an_overlap_that_a_repeat_causes_says_so() {
    let dashboard = r#"{"title": "t", "schemaVersion": 39, "panels": [
        {"title": "a", "type": "stat", "repeat": "pod", "gridPos": {"x": 0, "y": 0, "w": 6, "h": 8}},
        {"title": "b", "type": "stat", "gridPos": {"x": 6, "y": 0, "w": 18, "h": 8}}]}"#;
    let stdout = Sandbox::new("").pipe("check -", dashboard).stdout;
    assert!(stdout.contains("`a` spans the grid because of its `repeat`"), "{stdout}");
}

#[test]
fn fixes_change_only_the_numbers() {
    let sandbox = Sandbox::new(REPOSITORY);
    let (dashboard, dialog) = (sandbox.read("health.json"), sandbox.read("app.rc"));
    assert_eq!(sandbox.run("check --hints --fix").status, 1);
    assert_eq!(sandbox.read("health.json"), dashboard.replace("\"y\": 10", "\"y\": 4"));
    assert_eq!(sandbox.read("app.rc"), dialog);
    assert_eq!(sandbox.run("check --fix --unsafe-fixes").status, 0);
    let without_digits = |text: String| text.replace(|c: char| c.is_ascii_digit(), "");
    assert_eq!(without_digits(sandbox.read("app.rc")), without_digits(dialog));
}

#[test]
fn add_edits_the_file_and_its_companion() {
    let sandbox = Sandbox::new(REPOSITORY);
    let arguments = [
        "add",
        "app.rc",
        "checkbox remember \"Keep \\\"me\\\"\"",
        "--screen",
        "idd-login",
        "--write",
    ];
    assert_eq!(sandbox.run_with(&arguments).stdout, "wrote app.rc\nwrote resource.h\n");
    assert!(sandbox.read("app.rc").contains(r#""Keep ""me""",IDC_REMEMBER,"#));
    assert!(sandbox.read("resource.h").contains("#define IDC_REMEMBER"));
}

#[test]
fn suggestions_come_from_files_with_the_same_units() {
    let sandbox = Sandbox::new(REPOSITORY);
    let dialog = sandbox.read("app.rc").replace("133,69", "143,69");
    sandbox.write("app.rc", &dialog);
    sandbox.write("new.rc", dialog.replace("IDD_LOGIN", "IDD_NEW").replace(",143,69,50,14", ""));
    sandbox.write("pixels.layout", sandbox.run("import app.rc").stdout.replace("143,69", "7,69"));
    let run = sandbox.run("suggest new.rc --top 1");
    assert!(
        run.stdout.contains("50x14 at 143,69") && run.stdout.contains("(app.rc:7)"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_file_in_an_unsupported_format_gets_one_message() {
    let sandbox = Sandbox::new(REPOSITORY);
    sandbox.write("notes.txt", "Dear reader,\nhello!\n");
    for command in ["check", "suggest", "arrange", "tidy", "export", "fmt"] {
        for file in ["package.json", "Program.cs", "notes.txt"] {
            let run = sandbox.run(&format!("{command} {file}"));
            assert_eq!(
                (run.status, run.stderr.lines().count()),
                (2, 1),
                "{command}: {}",
                run.stderr
            );
        }
    }
    assert_eq!(sandbox.run("fmt app.rc").status, 2);
    assert_eq!(sandbox.run("check --force-exclude package.json health.json").status, 0);
}

#[test]
fn a_native_file_that_cannot_be_parsed_is_reported_and_not_written() {
    let sandbox = Sandbox::new(REPOSITORY);
    let truncated = &sandbox.read("health.json")[..150];
    sandbox.write("health.json", truncated);
    let run = sandbox.run("check --fix --output-format concise --force-exclude health.json");
    assert!(run.status == 1 && run.stdout.lines().count() == 1, "{}", run.stdout);
    assert_eq!(sandbox.read("health.json"), truncated);
}

#[test]
fn every_native_export_passes_check() {
    for format in ["grafana", "rc", "winforms", "dfm", "qt", "bob"] {
        let sandbox = Sandbox::new(
            "//- a.layout\nscreen s 400x200 {\ninput user 320x40 at 40,40\nbutton ok \"OK\" 120x40 at 240,120\n}",
        );
        assert_eq!(sandbox.run(&format!("export a.layout --to {format} --out out")).status, 0);
        assert_eq!(sandbox.run("check out").stderr, "Checked 1 file: no findings.\n", "{format}");
    }
}

#[test]
fn a_dialog_keeps_its_size_and_standard_identifiers_through_a_layout() {
    let script =
        "IDD_A DIALOGEX 0, 0, 200, 120\nBEGIN\n  PUSHBUTTON \"OK\", IDOK, 7, 9, 50, 14\nEND\n";
    let sandbox = Sandbox::new("");
    sandbox.write("a.rc", script);
    sandbox.write("a.layout", sandbox.run("import a.rc").stdout);
    assert_eq!(sandbox.run("export a.layout --to rc --out out").status, 0);
    let exported = sandbox.read("out/a.layout/idd-a/idd-a.rc");
    assert!(
        exported.contains("0, 0, 200, 120") && exported.contains(",IDOK,7,9,50,14"),
        "{exported}"
    );
}

#[test]
fn an_exported_control_with_a_child_stays_a_control() {
    let sandbox = Sandbox::new(
        "//- a.layout\nscreen s 400x200 {\nbutton go \"Go\" 120x40 at 30,60 {\nimage 24x24 at 6,6\n}\n}",
    );
    for (format, path) in [("rc", "s/s.rc"), ("qt", "s.ui"), ("bob", "s.bob")] {
        assert_eq!(sandbox.run(&format!("export a.layout --to {format} --out out")).status, 0);
        let layout = sandbox.run(&format!("import out/a.layout/{path}")).stdout;
        assert!(layout.contains("button ") && layout.contains("image"), "{format}: {layout}");
    }
}

#[test]
fn a_selector_may_be_spelled_as_in_the_file() {
    let dialog = "100 DIALOGEX 0, 0, 200, 100\nBEGIN\n  LTEXT \"&Repeat:\", -1, 7, 7, 40, 8\n  EDITTEXT 1000, 60, 7, 100, 12\nEND\n";
    let sandbox = Sandbox::new("");
    sandbox.write("app.rc", dialog);
    for selector in ["1000", "&Repeat:", "repeat"] {
        let run =
            sandbox.run_with(&["add", "app.rc", "button", "--screen", "100", "--after", selector]);
        assert_eq!(run.status, 0, "{selector}: {}", run.stderr);
    }
    sandbox.write("app.rc", format!("{dialog}LANGUAGE 7, 1\n{dialog}"));
    let stderr = sandbox.run("add app.rc button --screen 100").stderr;
    assert!(stderr.contains("ambiguous") && stderr.contains("dialog-100-2"), "{stderr}");
}
