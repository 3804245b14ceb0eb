use serde_json::{Value, json};

use super::beside_library;
use super::editor::{Editor, list_strings};

const FORM: &str = "input email 200x30 at 40,40
button pay 50x14 at 190,86 where below em$0ail, align-right email
card 100x100 at 0,150 {
  text email 10x10 at 0,0
}";

#[test]
fn a_name_is_found_and_renamed_among_its_siblings_only() {
    let mut editor = Editor::in_screen(FORM);
    assert_eq!(
        editor.send_request("definition")["range"]["start"],
        json!({ "line": 1, "character": 6 })
    );
    assert_eq!(editor.send_request("references").as_array().unwrap().len(), 3);
    let edit = editor.send_request("rename");
    editor.apply_workspace_edit(&edit);
    assert_eq!(
        (editor.text.matches("renamed").count(), editor.text.matches("email").count()),
        (3, 1)
    );
}

#[test]
fn a_name_that_would_break_the_file_is_refused() {
    let mut editor = Editor::in_screen(FORM);
    for (name, cause) in [("pay", "already used on line 3"), ("At", "keyword"), ("a b", "one word")]
    {
        let mut params = editor.params("rename");
        params["newName"] = name.into();
        let id = editor.server.send_request("textDocument/rename", params);
        assert!(editor.server.response(id)["error"]["message"].as_str().unwrap().contains(cause));
    }
}

#[test]
fn hover_gives_gaps_and_alignments() {
    let hover = Editor::in_screen(FORM).send_request("hover");
    insta::assert_snapshot!(hover["contents"]["value"].as_str().unwrap(), @"
    `s/email`

    `input 200x30 at 40,40`

    - 40 from the left edge
    - 40 from the top edge
    - 160 from the right edge
    - 16 above `pay`
    - right-aligned with `pay`
    ");
}

#[test]
fn an_unplaced_component_leads_to_the_screen_that_it_learned_from() {
    let mut editor = beside_library("but$0ton 50x14");
    let hover = editor.send_request("hover")["contents"]["value"].take();
    assert!(
        hover.as_str().unwrap().contains("1. **50x14 at 190,113**: 13 below `code`"),
        "{hover}"
    );
    assert_eq!(editor.send_request("definition")["uri"], editor.get_uri("login.layout"));
}

#[test]
fn symbols_and_folds_follow_the_blocks() {
    let mut editor = Editor::in_screen(FORM);
    assert_eq!(
        list_strings(&editor.send_request("documentSymbol")[0]["children"], "name"),
        ["email", "pay", "card"]
    );
    assert_eq!(
        editor.send_request("foldingRange"),
        json!([{ "startLine": 0, "endLine": 5 }, { "startLine": 3, "endLine": 4 }])
    );
    let found = beside_library("").server.request("workspace/symbol", json!({ "query": "RS" }));
    assert_eq!(list_strings(&found, "name"), ["reset"]);
}

#[test]
fn tokens_cover_each_word() {
    let mut editor = Editor::in_screen("b/v n \"😀\" 1x1 at 0,0 where in top // c");
    let data: Vec<u64> =
        serde_json::from_value(editor.send_request("semanticTokens/full")["data"].take()).unwrap();
    let (mut line, mut start) = (0, 0);
    let words = data.chunks(5).map(|token| {
        (line, start) = (line + token[0], if token[0] == 0 { start + token[1] } else { token[1] });
        let at = |character: u64| -> Value { json!({ "line": line, "character": character }) };
        format!(
            "{}:{}",
            editor.text_in(&json!({ "start": at(start), "end": at(start + token[2]) })),
            token[3]
        )
    });
    let expected =
        "screen:0 s:3 400x300:6 b:1 v:2 n:4 \"😀\":5 1x1:6 at:0 0,0:6 where:0 in top:0 // c:7";
    assert_eq!(words.collect::<Vec<_>>().join(" "), expected);
}
