use serde_json::json;

use super::beside_library;
use super::editor::Editor;

#[test]
fn an_error_appears_then_a_hint_and_accepting_leaves_the_file_clean() {
    let mut editor = beside_library("button$0 50x14 at 50,80");
    let uri = editor.uri.clone();
    assert_eq!(editor.wait_for_diagnostics(&uri, |_| true)[0]["code"], "overlap");

    editor.replace(" at 50,80", "");
    assert_eq!(editor.wait_for_diagnostics(&uri, |_| true)[0]["code"], "unplaced");
    let hint = editor.send_request("inlayHint")[0].take();
    assert_eq!(hint["label"], "at 190,113");
    assert!(hint["tooltip"]["value"].as_str().unwrap().contains("login.layout#L"));

    let actions = editor.send_request("codeAction");
    assert_eq!(actions[0]["edit"]["documentChanges"][0]["edits"], hint["textEdits"]);
    assert_eq!(
        editor.list("codeAction", "title").iter().filter(|t| t.starts_with("Place at")).count(),
        3
    );
    editor.apply_code_action("Place at 190,113");
    editor.wait_for_diagnostics(&uri, <[_]>::is_empty);
    assert_eq!(editor.sandbox.pipe("check -", &editor.text).status, 0);
}

#[test]
fn the_accept_command_applies_the_place_that_was_shown() {
    let mut editor = beside_library("button$0 50x14");
    assert_eq!(editor.list("inlayHint", "label"), ["at 190,113"]);
    std::fs::remove_file(editor.sandbox.path("login.layout")).unwrap();
    editor.execute(json!({ "command": "reglet.accept", "arguments": [editor.params("")] }));
    assert!(editor.text.contains("button 50x14 at 190,113\n"));
}

#[test]
fn a_type_alone_gets_a_size_and_a_place() {
    let mut editor = beside_library("button $0");
    assert_eq!(editor.list("inlayHint", "label"), ["50x14 at 190,113"]);
    assert_eq!(editor.list("inlineCompletion", "insertText"), [" 50x14 at 190,113"]);
}

#[test]
fn the_next_component_is_an_action_and_an_inline_completion() {
    let mut editor = beside_library("$0");
    let next = "button/primary 50x14 at 190,113";
    assert_eq!(editor.list("inlineCompletion", "insertText"), [next]);
    editor.apply_code_action(&format!("Insert {next}"));
    assert!(editor.text.contains(&format!("40,70\n  {next}\n")));
}

#[test]
fn a_clear_next_component_is_shown_before_the_closing_brace() {
    let form = |rows: usize| -> String {
        let row = |n| format!("  label 60x20 at 10,{0}\n  input 200x20 at 80,{0}\n", 10 + 30 * n);
        (0..rows).map(row).collect()
    };
    let others: String =
        (0..4).map(|n| format!("screen f{n} 400x300 {{\n{}}}\n", form(6))).collect();
    let own = format!("screen s 400x300 {{\n{}  label 60x20 at 10,100\n}}", form(3));
    let mut editor = Editor::new(&format!("//- forms.layout\n{others}//- main.layout\n{own}"));
    let hint = editor.send_request("inlayHint")[0].take();
    assert_eq!(
        (&hint["label"], &hint["position"]["line"]),
        (&json!("input 200x20 at 80,100"), &json!(8))
    );
    editor.apply(&hint["textEdits"]);
    assert!(editor.text.ends_with("  input 200x20 at 80,100\n}\n"));
}

#[test]
fn a_component_with_no_room_says_so_and_can_make_some() {
    let mut editor = Editor::in_screen("chart 400x300 at 0,0\ntable$0 400x100");
    assert_eq!(editor.list("inlayHint", "label"), ["no room"]);
    assert!(editor.apply_code_action("Make room").ends_with("growing `s` to 400x400"));
    assert_eq!(editor.list_rules(), [""; 0]);
}

#[test]
fn every_quick_fix_resolves_its_diagnostic() {
    for (line, fixes) in [
        ("b$0 50x50 at 40,40", 3),
        ("b$0 50x50 at 380,100", 2),
        ("b$0 5x5 at 0,60 where below anchro", 2),
    ] {
        let lines = format!("a anchor 50x50 at 0,0\n{line}");
        let actions = Editor::in_screen(&lines).send_request("codeAction");
        let resolving: Vec<_> =
            actions.as_array().unwrap().iter().filter(|a| a["diagnostics"].is_array()).collect();
        assert!(resolving.len() >= fixes, "{line}");
        for action in resolving {
            let mut editor = Editor::in_screen(&lines);
            editor.apply_code_action(action["title"].as_str().unwrap());
            assert_eq!(editor.list_rules(), [""; 0], "{}", editor.text);
        }
    }
}

#[test]
fn a_screen_can_be_arranged_and_tidied() {
    let mut editor = Editor::new(
        "//- main.layout\nscreen$0 s 400x300 {\n  title 200x30 // top\n  button 80x30\n}",
    );
    editor.apply_code_action("Arrange this screen");
    assert!(editor.list_rules().is_empty() && editor.text.contains(" // top\n"));

    let rough =
        "screen$0 s 400x300 {\n  a 200x30 at 40,40\n  a 200x30 at 41,80\n  a 200x30 at 40,120\n}";
    let mut editor = Editor::new(&format!("//- main.layout\n{rough}"));
    editor.apply_code_action("Tidy this screen");
    assert!(editor.text.contains("at 40,80\n"));
}

#[test]
fn a_rule_is_explained_from_its_diagnostic() {
    let mut editor = Editor::in_screen("a$0 500x10 at 0,0");
    editor.apply_code_action("Explain the rule `out-of-canvas`");
    let shown = editor.server.wait_for(|message| message["method"] == "window/showDocument");
    let page =
        url::Url::parse(shown["params"]["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
    assert!(std::fs::read_to_string(page).unwrap().starts_with("# out-of-canvas\n"));
}
