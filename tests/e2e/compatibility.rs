//! The files in `tests/compatibility/project` were written by version 0.1.0, and must still open.

use std::path::Path;

use crate::sandbox::Sandbox;

fn copy_project() -> Sandbox {
    let sandbox = Sandbox::new("");
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility/project");
    for entry in directory.read_dir().unwrap().map(Result::unwrap) {
        sandbox.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    sandbox
}

#[test]
fn a_version_1_baseline_accepts_the_same_faults_before_and_after_an_update() {
    let sandbox = copy_project();
    assert_eq!(sandbox.run("check").status, 1);
    for _ in 0..2 {
        let run = sandbox.run("check --baseline baseline.json --deny-warnings");
        assert_eq!(run.stderr, "Checked 2 files: no findings (5 in the baseline).\n");
        assert_eq!(sandbox.run("check --baseline baseline.json --update-baseline").status, 0);
    }
    assert!(sandbox.read("baseline.json").contains("\"size\""));
}

#[test]
fn a_layout_is_still_formatted_and_exports_the_same_json() {
    let sandbox = copy_project();
    assert_eq!(sandbox.run("fmt --check").status, 0);
    assert_eq!(sandbox.run("export screens.layout --to json").stdout, sandbox.read("export.json"));
}

#[test]
fn exported_json_imports_whole() {
    let sandbox = copy_project();
    let layout = sandbox.read("screens.layout").replace(" // reglet: ignore overlap", "");
    assert_eq!(sandbox.run("import export.json").stdout, layout.split_once('\n').unwrap().1);
}
