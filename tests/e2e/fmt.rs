use crate::sandbox::Sandbox;

const MESSY: &str = "SCREEN a 100 x 50{\n\tButton at (1, 2) 10px×5 // why\n}";
const CLEAN: &str = "screen a 100x50 {\n  Button 10x5 at 1,2 // why\n}\n";

#[test]
fn check_lists_what_formatting_then_changes() {
    let sandbox = Sandbox::new(&format!("//- a.layout\n{MESSY}\n//- b.layout\n{CLEAN}"));
    let check = sandbox.run("fmt --check");
    assert_eq!((check.status, check.stdout.as_str()), (1, "would format a.layout\n"));
    assert_eq!(sandbox.run("fmt").status, 0);
    assert_eq!(sandbox.read("a.layout"), CLEAN);
}

#[test]
fn formats_standard_input() {
    assert_eq!(Sandbox::new("").pipe("fmt -", MESSY).stdout, CLEAN);
}

#[test]
fn leaves_a_file_that_it_cannot_wholly_read_and_formats_the_rest() {
    let sandbox = Sandbox::new(&format!("//- b.layout\n{MESSY}"));
    let latin1 = b"screen a 1x1 {\n\t// caf\xe9\n}\n";
    sandbox.write("a.layout", latin1);
    let run = sandbox.run("fmt");
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("a.layout: not changed, because of line 2: this is not UTF-8"));
    assert_eq!(std::fs::read(sandbox.path("a.layout")).unwrap(), latin1);
    assert_eq!(sandbox.read("b.layout"), CLEAN);
}
