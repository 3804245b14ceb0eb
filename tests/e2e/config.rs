//! `reglet.toml`, and which files a command finds.

use crate::sandbox::Sandbox;

const OFF_GRID: &str = "screen s 99x99 {\n  a 8x8 at 3,3\n}";

/// The files that have diagnostics.
fn flagged(sandbox: &Sandbox, paths: &str) -> Vec<String> {
    let output = sandbox.run(&format!("check --output-format json {paths}")).stdout;
    let diagnostics: Vec<serde_json::Value> = serde_json::from_str(&output).unwrap();
    diagnostics.iter().map(|diagnostic| diagnostic["file"].as_str().unwrap().into()).collect()
}

fn project(config: &str, layouts: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new(&format!("//- reglet.toml\n{config}"));
    layouts.iter().for_each(|name| sandbox.write(name, OFF_GRID));
    sandbox
}

#[test]
fn every_mistake_is_named_and_the_rest_still_applies() {
    let config = r#"grid = 8
libary = ["x"]
library = ["missing"]
rules = { overlpa = "off", syntax = "off", unplaced = "warn" }
components.a = { size = "12,5x3", variant = [] }
[[overrides]]
grid = -1"#;
    let sandbox = project(config, &["a.layout"]);
    let run = sandbox.run("check --output-format concise");
    assert_eq!((run.status, run.stdout.contains("off-grid")), (2, true));
    let problems: Vec<_> = run.stderr.lines().filter(|line| line.contains("reglet.toml")).collect();
    insta::assert_snapshot!(problems.join("\n"), @r#"
    error: reglet.toml:2:1: unknown key `libary`; did you mean `library`?
    error: reglet.toml:3:12: expected a file or directory, but there is none at `missing`
    error: reglet.toml:4:11: unknown rule `overlpa`; did you mean `overlap`?
    error: reglet.toml:4:37: expected "error": `syntax` cannot be silenced
    error: reglet.toml:4:55: expected "error", "warning", "hint" or "off"
    error: reglet.toml:5:25: decimal commas are not read: write `12.5` for `12,5`, and `1280` for `1,280`
    error: reglet.toml:5:35: unknown key `variant`; did you mean `variants`?
    error: reglet.toml:6:1: expected `files = [...]` in this override
    error: reglet.toml:7:8: expected a positive number, as in `grid = 8`
    "#);
}

#[test]
fn broken_toml_gets_one_message_and_stops_rewriting() {
    let sandbox = project("grid = 8\nexclude = [“drafts”]", &[]);
    sandbox.write("drafts/a.layout", "screen  a 1x1");
    let run = sandbox.run("fmt");
    assert!(run.status == 2 && run.stderr.starts_with("error: reglet.toml:2:"), "{}", run.stderr);
    assert_eq!(sandbox.read("drafts/a.layout"), "screen  a 1x1");
}

#[test]
fn the_nearest_configuration_and_its_overrides_govern_a_file() {
    let config = "grid = 8\n[[overrides]]\nfiles = ['cells/**']\ngrid = 1";
    let sandbox = project(config, &["a.layout", "cells/b.layout", "own/c.layout"]);
    sandbox.write("own/reglet.toml", "");
    assert_eq!(flagged(&sandbox, ""), ["a.layout"]);
}

#[test]
fn folders_skip_what_is_excluded_or_ignored_but_a_named_file_is_checked() {
    let layouts =
        ["a.layout", "drafts/b.layout", "old/v1/c.layout", "out/d.layout", "é x/E.LAYOUT"];
    let sandbox = project("grid = 8\nexclude = ['./drafts', 'old\\v1']", &layouts);
    sandbox.write(".gitignore", "out/");
    assert_eq!(flagged(&sandbox, ""), ["a.layout", "é x/E.LAYOUT"]);
    assert_eq!(flagged(&sandbox, "drafts/b.layout"), ["drafts/b.layout"]);
    assert_eq!(flagged(&sandbox, "--force-exclude drafts/b.layout"), [""; 0]);
}

#[test]
fn configuration_as_windows_saves_it_reads_the_same() {
    let text = "\u{feff}grid = 8\r\n";
    for bytes in
        [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        let sandbox = project("", &["a.layout"]);
        sandbox.write("reglet.toml", bytes);
        assert_eq!(flagged(&sandbox, ""), ["a.layout"]);
    }
}

#[test]
fn what_is_learned_from_depends_on_the_root() {
    let sandbox = Sandbox::new("");
    let screen = |name, y, position| {
        format!("screen {name} 400x300 {{\ninput 200x30 at 40,{y}\nbutton 50x14{position}\n}}")
    };
    sandbox.write("far/old.layout", screen("old", 40, " at 190,83"));
    sandbox.write("near/new.layout", screen("new", 70, ""));
    let learns = |paths: &str| {
        sandbox.run(&format!("suggest --output-format json {paths}")).stdout.contains("old.layout")
    };
    assert!(learns(".") && !learns("near") && !learns("near/new.layout"));
    sandbox.write(".git/HEAD", "");
    assert!(learns("near/new.layout"));
    sandbox.write("reglet.toml", "exclude = ['far/**']");
    assert!(!learns("near"));
    sandbox.write("reglet.toml", "exclude = ['far/**']\nlibrary = ['far']");
    assert!(learns("near"));
}
