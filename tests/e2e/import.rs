use insta::assert_snapshot;

use crate::sandbox::Sandbox;

const FILES: &str = r#"
    //- api.json
    {"title": "../../API", "panels": [
      {"type": "stat", "gridPos": {"x": 0, "y": 0, "w": 6, "h": 4}},
      {"type": "stat", "title": "Copy", "repeatPanelId": 1}]}
    //- old/api.json
    {"title": "API", "panels": []}
    //- broken.json
    {"panels": [
"#;

#[test]
fn prints_the_layout_and_reports_skipped_elements() {
    let run = Sandbox::new(FILES).run("import api.json old/api.json");
    assert_snapshot!(format!("{}{}", run.stderr, run.stdout), @r#"
    warning: api.json: left out copies of repeated panels (1): `Copy`
    screen api "../../API" 24x32 scroll {
      stat 6x4 at 0,0
    }

    screen api-2 "API" 24x32 scroll {}
    "#);
    assert_eq!(run.status, 0);
}

#[test]
fn each_file_gets_its_own_output_and_a_bad_one_gets_none() {
    let sandbox = Sandbox::new(FILES);
    let run = sandbox.run("import api.json broken.json old/api.json --out screens");
    let written = std::fs::read_dir(sandbox.path("screens")).unwrap();
    let mut names: Vec<_> = written.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["api-2.layout", "api.layout"]);
    assert!(run.stderr.contains("error: broken.json: line 2: "), "{}", run.stderr);
    assert_eq!(run.status, 2);
}

#[test]
fn overwrites_only_when_forced() {
    let sandbox = Sandbox::new(FILES);
    sandbox.write("api.layout", "// mine\n");
    let refused = sandbox.run("import api.json --out .");
    assert!(refused.stderr.contains("exists; use --force"), "{}", refused.stderr);
    assert_eq!((refused.status, &*sandbox.read("api.layout")), (2, "// mine\n"));
    assert_eq!(sandbox.run("import api.json --out . --force").status, 0);
    assert!(sandbox.read("api.layout").starts_with("screen api"));
}

#[test]
fn round_trips_exported_json() {
    let layout = "screen a 90x90 {\n  input b 40x9 at 1,2\n  button where below b by 8\n}\n";
    let sandbox = Sandbox::new("");
    let json = sandbox.pipe("export - --to json", layout).stdout;
    assert_eq!(sandbox.pipe("import -", &json).stdout, layout);
}

const SAME_STEM_FILES: &str = r#"
    //- x/a.json
    {"format": "reglet", "version": 1, "screens": [{"type": "screen", "name": "x", "w": 9, "h": 9}]}
    //- y/a.json
    {"format": "reglet", "version": 1, "screens": [{"type": "screen", "name": "y", "w": 9, "h": 9}]}
"#;
const X_OUTPUT: &str = "screen x 9x9 {}\n\n// Imported from \"../x/a.json\"\n";
const Y_OUTPUT: &str = "screen y 9x9 {}\n\n// Imported from \"../y/a.json\"\n";

#[test]
fn a_failing_input_keeps_its_output_name() {
    let sandbox = Sandbox::new(SAME_STEM_FILES);
    sandbox.write("o/a.layout", "screen x 9x9 {}\n");
    sandbox.write("x/a.json", "{");
    assert_eq!(sandbox.run("import x/a.json y/a.json --out o --force").status, 2);
    assert_eq!(sandbox.read("o/a.layout"), "screen x 9x9 {}\n");
    assert_eq!(sandbox.read("o/a-2.layout"), Y_OUTPUT);
}

#[test]
fn a_later_run_writes_each_input_to_its_own_output() {
    let sandbox = Sandbox::new(SAME_STEM_FILES);
    for inputs in ["x/a.json", "y/a.json", "y/a.json x/a.json", "./y/../y/a.json y/a.json"] {
        assert_eq!(sandbox.run(&format!("import {inputs} --out o --force")).status, 0);
        assert_eq!(sandbox.read("o/a.layout"), X_OUTPUT, "after {inputs}");
    }
    assert_eq!(sandbox.read("o/a-2.layout"), Y_OUTPUT);
    assert_eq!(std::fs::read_dir(sandbox.path("o")).unwrap().count(), 2);
    assert_eq!(sandbox.run("fmt --check o").status, 0);
}

#[test]
fn the_output_of_a_deleted_input_is_replaced_when_forced() {
    let sandbox = Sandbox::new(SAME_STEM_FILES);
    sandbox.run("import x/a.json --out o");
    std::fs::remove_file(sandbox.path("x/a.json")).unwrap();
    assert_eq!(sandbox.run("import y/a.json --out o").status, 2);
    assert_eq!(sandbox.run("import y/a.json --out o --force").status, 0);
    assert_eq!(sandbox.read("o/a.layout"), Y_OUTPUT);
}

#[test]
fn relations_follow_the_converted_names() {
    let form = "object Main: TForm
  ClientWidth = 200
  ClientHeight = 100
  object TopBanner: TImage
    Left = 0
    Top = 0
    Width = 200
    Height = 50
  end
  object Go: TButton
    Left = 150
    Top = 40
    Width = 40
    Height = 25
  end
end
";
    let sandbox = Sandbox::new("");
    sandbox.write("Main.dfm", form);
    let layout = sandbox.run("import Main.dfm").stdout;
    assert!(layout.contains("over top-banner"), "{layout}");
    assert_eq!(sandbox.pipe("check -", &layout).status, 0);
}

#[test]
fn a_renamed_output_is_not_overwritten() {
    let sandbox = Sandbox::new(SAME_STEM_FILES);
    let edited = X_OUTPUT.replace("9x9", "99x99");
    sandbox.write("o/a-edited.layout", &edited);
    sandbox.run("import x/a.json --out o --force");
    assert_eq!(
        [sandbox.read("o/a-edited.layout"), sandbox.read("o/a.layout")],
        [&edited, X_OUTPUT]
    );
}

#[test]
fn a_native_file_gains_no_error() {
    let script = r#"IDD_SIGN_IN DIALOGEX 0, 0, 200, 100
BEGIN
    LTEXT "Name:", IDC_NAME_LABEL, 7, 7, 100, 8
    EDITTEXT IDC_USER_NAME, 60, 7, 100, 12
    PUSHBUTTON "Go", IDC_GO, 7, 30, 50, 14
    PUSHBUTTON "Stop", IDC_STOP, 7, 30, 50, 14, NOT WS_VISIBLE
END
"#;
    let sandbox = Sandbox::new("");
    sandbox.write("app.rc", script);
    let layout = sandbox.run("import app.rc").stdout;
    assert_snapshot!(layout, @r#"
    screen idd-sign-in 200x100 {
      label idc-name-label "Name:" 100x8 at 7,7
      input idc-user-name 100x12 at 60,7 where over idc-name-label
      button idc-go "Go" 50x14 at 7,30
      button idc-stop "Stop" 50x14 at 7,30 overlay
    }
    "#);
    assert_eq!(sandbox.pipe("check -", &layout).status, 0);
    assert_eq!(sandbox.pipe("import -", script).stdout, layout);
    assert_eq!(
        sandbox.pipe("import -", &sandbox.run("export app.rc --to json").stdout).stdout,
        layout
    );
}

#[test]
fn rejects_a_component_that_exceeds_the_line_limit() {
    let screen = format!(
        r#"{{"type": "screen", "name": "a", "w": 9, "h": 9, "label": "{}"}}"#,
        "a".repeat(70_000)
    );
    let sandbox = Sandbox::new("");
    sandbox
        .write("a.json", format!(r#"{{"format": "reglet", "version": 1, "screens": [{screen}]}}"#));
    let run = sandbox.run("import a.json");
    assert!(run.stderr.contains("a line of more than 65536 bytes"), "{}", run.stderr);
    assert_eq!((run.status, &*run.stdout), (2, ""));
}

#[test]
fn a_diagnostic_in_a_drawing_has_the_line_and_label_of_its_shape() {
    let files = r#"
        //- a.drawio
        <mxGraphModel><root>
        <mxCell vertex="1" value="Slower"><mxGeometry width="80" height="24"/></mxCell>
        <mxCell vertex="1" value="Faster"><mxGeometry x="60" width="80" height="24"/></mxCell>
        </root></mxGraphModel>
    "#;
    assert_snapshot!(Sandbox::new(files).run("check a.drawio --output-format concise").stdout, @r#"a.drawio:3:1: error[overlap] `button` "Faster" overlaps the `button` "Slower" at 0,0 by 20x24"#);
}
