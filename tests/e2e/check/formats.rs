use insta::assert_snapshot;
use serde_json::Value;

use super::OVERLAP;
use crate::sandbox::Sandbox;

/// `text` checked as the file `name`.
fn output(format: &str, name: &str, text: &str) -> String {
    let sandbox = Sandbox::new("");
    sandbox.write(name, text);
    sandbox.run(&format!("check --output-format {format}")).stdout
}

fn json(format: &str, name: &str, text: &str) -> Value {
    serde_json::from_str(&output(format, name, text)).unwrap()
}

#[test]
fn text_underlines_by_width_and_shows_the_other_line() {
    let text = "screen s 9x9 {\n\tbox a 5x5 at 0,0\n\n\tbox \"日本\" 5x5 at 0,6 where above a\n}";
    assert_snapshot!(output("text", "a.layout", text), @r#"
    error[out-of-canvas]: `box` "日本" leaves `s` by 2 at the bottom
     --> a.layout:4:2
      |
    1 | screen s 9x9 {
      | -------- this screen is 9x9
    ...
    4 |     box "日本" 5x5 at 0,6 where above a
      |     ^^^

    error[broken-relation]: `box` breaks `above a`: it is 11 too low
     --> a.layout:4:28
      |
    2 |     box a 5x5 at 0,0
      |     ----- this box is 5x5 at 0,0
    3 |
    4 |     box "日本" 5x5 at 0,6 where above a
      |                                 ^^^^^^^
    "#);
}

#[test]
fn text_clips_an_enormous_line() {
    let label = "é".repeat(10_000);
    let text = format!("screen s 9x9 {{\nbox \"{label}\" 1x1 at 0,0 where over b // {label}\n}}");
    let output = output("text", "a.layout", &text);
    assert!(output.len() < 1000 && output.contains("a.layout:2:10030\n"), "{output}");
}

#[test]
fn json_counts_columns_in_characters() {
    let text = "\u{feff}screen s 9x9 {\r\n  bouton \"😀é\" 1x1 at 0,0 where over clé\r\n}";
    assert_snapshot!(output("json", "a.layout", text), @r#"
    [
      {
        "file": "a.layout",
        "line": 2,
        "column": 37,
        "end_line": 2,
        "end_column": 40,
        "path": "s/bouton",
        "rule": "unknown-name",
        "severity": "error",
        "message": "`bouton` has no sibling named `clé`"
      }
    ]
    "#);
    assert_eq!(output("json", "a.layout", ""), "[]\n");
}

#[test]
fn github_escapes_its_separators() {
    assert_snapshot!(output("github", "a,b%.layout", OVERLAP), @"::error title=reglet (overlap),file=a%2Cb%25.layout,line=3,endLine=3,col=3,endColumn=11::a,b%25.layout:3:3: error[overlap] `b` overlaps `a` by 50x2");
}

#[test]
fn junit_escapes_markup_and_lists_files_that_pass() {
    let sandbox = Sandbox::new("//- a&b.layout\nscreen s 9x9 <b>\n//- clean.layout\nscreen s 9x9");
    assert_snapshot!(sandbox.run("check --output-format junit").stdout, @r#"
    <?xml version="1.0" encoding="UTF-8"?>
    <testsuites name="reglet" tests="2" failures="1" errors="0">
      <testsuite name="a&amp;b.layout" tests="1" failures="1" errors="0">
        <testcase name="syntax at 1:14" classname="a&amp;b.layout">
          <failure type="error" message="expected `scroll`, `{` or the end of the line, found `&lt;b&gt;`">a&amp;b.layout:1:14: error[syntax] expected `scroll`, `{` or the end of the line, found `&lt;b&gt;`</failure>
        </testcase>
      </testsuite>
      <testsuite name="clean.layout" tests="1" failures="0" errors="0">
        <testcase name="reglet" classname="clean.layout"/>
      </testsuite>
    </testsuites>
    "#);
}

#[test]
fn sarif_places_a_result_by_uri() {
    let log = json("sarif", "é #1.layout", OVERLAP);
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(
        run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
        "overlap"
    );
    assert_snapshot!(result["locations"].to_string(), @r#"[{"physicalLocation":{"artifactLocation":{"uri":"%C3%A9%20%231.layout"},"region":{"startLine":3,"startColumn":3,"endLine":3,"endColumn":11}}}]"#);
}

#[test]
fn fingerprints_are_unique_and_survive_moved_lines() {
    let fingerprints = |text: &str| {
        let issues = json("gitlab", "a.layout", text);
        let results = &json("sarif", "a.layout", text)["runs"][0]["results"];
        assert_eq!(results[0]["partialFingerprints"]["reglet/v1"], issues[0]["fingerprint"]);
        [0, 1].map(|n| issues[n]["fingerprint"].as_str().unwrap().to_string())
    };
    let before = fingerprints("screen s 9x9 {\nbutton\nbutton\n}");
    assert_eq!(before, fingerprints("// moved\nscreen s 9 x 9 {\n\n  Button\n  button\n}"));
    assert_ne!(before[0], before[1]);
}

#[test]
fn forges_get_paths_from_the_top_of_the_repository() {
    let sandbox = Sandbox::new(&format!("//- .git/HEAD\n//- ui/a.layout\n{OVERLAP}"));
    let mut command = sandbox.command("check --output-format gitlab");
    let output = command.current_dir(sandbox.path("ui")).output().unwrap();
    let issues: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(issues[0]["location"]["path"], "ui/a.layout");
}

#[test]
fn no_format_passes_control_characters_on() {
    let text = "screen s 9x9 {\n  box \u{1b}[2J\u{7}\n  box \"\u{1b}[2J\u{8}\"\n}";
    for format in ["text", "concise", "json", "github", "gitlab", "sarif", "junit"] {
        let output = output(format, "a.layout", text);
        assert!(output.contains("syntax"), "{format}");
        assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{format}");
    }
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let sandbox = Sandbox::new(&format!("//- a.layout\n{OVERLAP}"));
    let is_coloured = |no_color| {
        let mut command = sandbox.command("check");
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert_eq!(["", "1"].map(is_coloured), [true, false]);
}
