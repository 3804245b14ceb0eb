use serde_json::json;

use super::beside_library;
use super::editor::Editor;

#[track_caller]
fn check(line: &str, expected: &[&str]) {
    let labels = beside_library(line).list("completion", "label");
    assert!(
        expected.iter().all(|label| labels.iter().any(|own| own == label)),
        "{line}: {labels:?}"
    );
    assert_eq!(labels.is_empty(), expected.is_empty(), "{line}: {labels:?}");
}

#[test]
fn each_part_of_a_line() {
    check("bu$0", &["button", "input"]);
    check("button/$0", &["primary"]);
    check("button $0", &["50x14", "at", "where", "overlay"]);
    check("button 50x14 $0", &["at 190,113"]);
    check("button 50x14 at $0", &["190,113"]);
    check("button 50x14 at 19$0,4", &["190,113"]);
    check("button 50x14 where $0", &["below", "in top"]);
    check("button 50x14 where below code, al$0", &["align-left"]);
    check("button 50x14 where align-left $0", &["code", "canvas"]);
    check("button 50x14 where below code $0", &["by"]);
    check("button where in $0", &["middle"]);
    check("button \"a $0 b\"", &[]);
    check("button // at $0", &[]);
}

#[test]
fn a_place_replaces_what_is_half_typed() {
    let mut editor = beside_library("button 50x14 at 19$0,4 // c");
    let best = editor.send_request("completion")[0]["textEdit"].take();
    editor.apply(&json!([best]));
    assert!(editor.text.contains("button 50x14 at 190,113 // c"));
}

#[test]
fn the_catalogue_comes_with_its_descriptions_as_plain_text() {
    let config = "[components.chip]\nsize = \"30x10\"\ndescription = \"<b>[x](y)\"";
    let mut editor = Editor::new(&format!(
        "//- reglet.toml\n{config}\n//- main.layout\nscreen s 99x99 {{\n$0\n}}"
    ));
    let items = editor.send_request("completion");
    let chip = items.as_array().unwrap().iter().find(|item| item["label"] == "chip").unwrap();
    assert_eq!(chip["documentation"]["value"], r"\<b\>\[x\]\(y\)");
}
