mod baseline;
mod formats;
mod manual;

use insta::assert_snapshot;

use crate::sandbox::Sandbox;

const OVERLAP: &str = "screen s 100x100 {\n  input a 50x10 at 0,0\n  button b 50x10 at 0,8\n}";
const CLEAN: &str = "screen s 100x100 {\n  input a 50x10 at 0,0\n  button b 50x10 at 0,10\n}\n";
const DASHBOARD: &str = r#"{"title": "Load", "schemaVersion": 39, "panels": [
{"type": "stat", "title": "CPU", "gridPos": {"x": 0, "y": 0, "w": 12, "h": 8}},
{"type": "stat", "title": "Disk", "gridPos": {"x": 10, "y": 0, "w": 12, "h": 8}}]}"#;

#[test]
fn the_status_follows_the_level() {
    let sandbox = Sandbox::new(&format!("//- error.layout\n{OVERLAP}\n//- clean.layout\n{CLEAN}"));
    sandbox.write("warning.layout", "screen s 9x9 {\nbutton\n}");
    let commands =
        ["clean.layout", "warning.layout", "warning.layout --deny-warnings", "error.layout"];
    assert_eq!(commands.map(|rest| sandbox.run(&format!("check {rest}")).status), [0, 0, 1, 1]);
    sandbox.write("reglet.toml", "[rules]\noverlap = \"hint\"\nunplaced = \"off\"");
    assert_eq!(sandbox.run("check --deny-warnings").stdout, "");
    let hinted = sandbox.run("check --hints --deny-warnings");
    assert!(hinted.status == 0 && hinted.stdout.starts_with("hint[overlap]"));
}

#[test]
fn a_path_with_nothing_to_check_is_never_a_pass() {
    let sandbox = Sandbox::new(&format!("//- a.layout\n{OVERLAP}\n//- empty/package.json\n{{}}"));
    for path in ["missing.layout", "empty", "empty/package.json"] {
        let run = sandbox.run(&format!("check {path} a.layout"));
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(path) && run.stdout.contains("error[overlap]"), "{path}");
    }
    sandbox.write("empty/reglet.toml", "include = [\"*.json\"]");
    assert_eq!(sandbox.run("check empty").status, 2);
}

#[test]
fn skips_ignored_and_excluded_files_and_sorts_the_rest() {
    let sandbox = Sandbox::new("//- .gitignore\nbuilt\n//- reglet.toml\nexclude = [\"drafts/**\"]");
    for name in ["z", "built/a", "drafts/a", "b/a", "a"] {
        sandbox.write(&format!("{name}.layout"), OVERLAP);
    }
    let output = sandbox.run("check --output-format concise").stdout;
    let files: Vec<_> = output.lines().filter_map(|line| line.split('.').next()).collect();
    assert_eq!(files, ["a", "b/a", "z"]);
    assert_eq!(sandbox.run("check --force-exclude drafts/a.layout").status, 0);
}

#[test]
fn only_unsafe_fixes_move_a_box_and_only_fix_writes() {
    let sandbox = Sandbox::new(&format!("//- a.layout\n{OVERLAP}"));
    for command in ["check --fix", "check --unsafe-fixes", "check --fix --unsafe-fixes --diff"] {
        assert_eq!(sandbox.run(command).status, 1);
        assert_eq!(sandbox.read("a.layout").trim_end(), OVERLAP);
    }
    assert_snapshot!(sandbox.run("check --diff --unsafe-fixes").stdout, @"
    --- a.layout
    +++ a.layout
    @@ -1,4 +1,4 @@
     screen s 100x100 {
       input a 50x10 at 0,0
    -  button b 50x10 at 0,8
    +  button b 50x10 at 0,10
     }
    ");
    assert_eq!(sandbox.run("check --fix --unsafe-fixes").status, 0);
    assert_eq!(sandbox.read("a.layout"), CLEAN);
}

#[test]
fn fixes_standard_input_to_standard_output() {
    let run = Sandbox::new("").pipe("check --fix --unsafe-fixes -", OVERLAP);
    assert_eq!((run.status, run.stdout.as_str()), (0, CLEAN.trim_end()));
}

#[test]
fn a_file_with_a_syntax_error_is_checked_but_not_fixed() {
    let text = format!("{OVERLAP}\noops\n");
    let sandbox = Sandbox::new(&format!("//- a.layout\n{text}"));
    let run = sandbox.run("check --fix --unsafe-fixes");
    assert!(run.stdout.contains("error[overlap]") && run.stderr.contains("not changed"));
    assert_eq!((run.status, sandbox.read("a.layout")), (1, text));
}

#[test]
fn checks_and_fixes_a_dashboard_in_place() {
    let sandbox = Sandbox::new("//- reglet.toml\ninclude = [\"*.json\"]\n//- package.json\n{}");
    sandbox.write("load.json", DASHBOARD);
    let run = sandbox.run("check --fix --output-format concise");
    assert_snapshot!(run.stdout, @"load.json:3:35: error[overlap] `disk` overlaps `cpu` by 2x8, so it is displayed at 10,8");
    assert_eq!(sandbox.run("check load.json --output-format concise").stdout, run.stdout);
    assert_eq!((run.status, sandbox.read("load.json").as_str()), (1, DASHBOARD));
    assert_eq!(sandbox.run("check --fix --unsafe-fixes").status, 0);
    assert_eq!(sandbox.read("load.json"), DASHBOARD.replace(r#""x": 10"#, r#""x": 12"#));
}
