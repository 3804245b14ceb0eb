use serde_json::Value;

use crate::sandbox::Sandbox;

/// The gaps are irregular, so only a library can predict them.
fn format_screen(name: &str, top: u32) -> String {
    let (second, third) = (top + 57, top + 121);
    format!(
        "//- {name}.layout\nscreen {name} 300x300 {{\n  title 90x20 at 9,{top}\n  \
         input 80x30 at 32,{second}\n  button 40x10 at 103,{third}\n}}\n"
    )
}

fn run_eval(screens: &[String], options: &str) -> Value {
    let run = Sandbox::new(&screens.concat()).run(&format!("eval --output-format json {options}"));
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{}", run.stderr))
}

#[test]
fn defaults_to_leave_one_out() {
    let alone = run_eval(&[format_screen("a", 5)], "");
    assert_eq!((&alone["next"]["queries"], &alone["next"]["exact_at_3"]), (&2.into(), &0.0.into()));
    assert_eq!(alone["retrieval"]["exact"], 1.0);
    assert!(alone["generalization"]["exact"].as_f64().unwrap() < 0.5);
    assert_eq!(
        run_eval(&[format_screen("a", 5), format_screen("b", 30)], "--task next")["next"]["exact_at_3"],
        1.0
    );
}

#[test]
fn the_library_can_be_named_and_capped() {
    let screens = [format_screen("a", 5), format_screen("b", 30)];
    let exact = |options: &str| {
        run_eval(&screens, &format!("a.layout --task next {options}"))["next"]["exact_at_1"].take()
    };
    assert_eq!(exact("--library b.layout"), 1.0);
    assert_eq!(exact("--library b.layout --engine knn --exhaustive"), 1.0);
    assert_eq!(exact("--library b.layout --library-size 0"), 0.0);
    let report = run_eval(&screens, "a.layout --library b.layout --task insert,cold,whole-box");
    let exact = ["insert", "cold", "whole_box"].map(|task| report[task]["exact_at_3"].as_f64());
    assert_eq!(exact, [1.0, 0.0, 1.0].map(Some));
}

#[test]
fn prints_a_table_or_an_error() {
    let run = Sandbox::new(&format_screen("a", 5)).run("eval --task hole");
    assert!(run.stdout.contains("exact@1") && run.stdout.contains("\nhole "), "{}", run.stdout);
    let run = Sandbox::new("//- a.layout\nscreen a 9x9").run("eval");
    assert!(run.status == 2 && run.stderr.contains("nothing to measure"), "{}", run.stderr);
}
