//! Positions, line endings and URIs.

use serde_json::json;

use super::editor::{Editor, capabilities};
use crate::sandbox::Sandbox;

fn open_without_root(uri: &str, text: &str) -> Editor {
    let mut editor = Editor::start(Sandbox::new(""), json!({ "capabilities": capabilities() }));
    editor.open_as(uri, text);
    editor
}

#[test]
fn an_untitled_buffer_needs_no_workspace_and_an_emoji_shifts_nothing() {
    let mut editor =
        open_without_root("untitled:Untitled-1", "screen s 99x99 {\n  a$0 \"😀é\" 5x5 // c\n}");
    editor.replace("5x5", "6x6");
    editor.apply_code_action("Place");
    assert!(editor.text.contains("\"😀é\" 6x6 at ") && editor.text.contains(" // c"));
    assert_eq!(editor.list_rules(), [""; 0]);
}

#[test]
fn the_position_encoding_is_negotiated() {
    let capabilities = json!({ "general": { "positionEncodings": ["utf-8", "utf-16"] } });
    let mut editor = Editor::start(Sandbox::new(""), json!({ "capabilities": capabilities }));
    editor.open_as("untitled:a", "screen s 99x99 {\na \"😀\" 5x5\n}");
    assert_eq!(editor.send_request("inlayHint")[0]["position"]["character"], "a \"😀\" 5x5".len());
}

#[test]
fn a_position_past_the_end_is_clamped() {
    let mut editor = Editor::in_screen("a");
    editor.cursor = json!({ "line": 999, "character": 999 });
    assert_eq!(editor.list("completion", "label"), ["screen"]);
    let far = json!({ "start": editor.cursor, "end": editor.cursor });
    let document = json!({ "uri": editor.uri, "version": 2 });
    let change =
        json!({ "textDocument": document, "contentChanges": [{ "range": far, "text": "}" }] });
    editor.server.notify("textDocument/didChange", change);
    assert_eq!(editor.list_rules(), ["unplaced", "syntax"]);
}

#[test]
fn a_byte_order_mark_is_trivia_and_edits_keep_crlf() {
    let text = "\u{feff}screen s 99 x 99 {\r\n\ta$0 9x9 at 0,0 // c\r\n  b 9x9 at 0,9\r\n}\r\n";
    let mut editor = open_without_root("untitled:a", text);
    editor.apply_code_action("Insert another");
    let edits = editor.send_request("formatting");
    editor.apply(&edits);
    let expected = "\u{feff}screen s 99x99 {\r\n  a 9x9 at 0,0 // c\r\n  a 9x9 at 0,9\r\n  b 9x9 at 0,18\r\n}\r\n";
    assert_eq!((editor.list_rules(), editor.text.as_str()), (vec![], expected));
}

#[test]
fn any_spelling_of_a_uri_is_one_file_and_is_answered_as_it_was_opened() {
    let mut editor = Editor::start(Sandbox::new(""), json!({ "capabilities": capabilities() }));
    let directory = editor.get_uri("");
    let opened = format!("{directory}c%3A/[id]%20é.layout");
    editor.open_as(&opened, "screen s 9x9 {\na 99x9 at 0,0\n}");
    editor.wait_for_diagnostics(&opened, |found| found.len() == 1);
    editor.uri = format!("{directory}c:/%5Bid%5D%20%C3%A9.layout");
    editor.replace("99x9", "9x9");
    editor.wait_for_diagnostics(&opened, <[_]>::is_empty);
}

#[test]
fn half_a_surrogate_pair_in_a_document_is_survived() {
    let mut editor = open_without_root("untitled:a", "");
    let change = json!({ "textDocument": { "uri": "untitled:a", "version": 2 }, "contentChanges": [{ "text": "screen s 9x9 {\na \"HALF\"\n}" }] });
    let message = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": change });
    editor.server.send_frame(&message.to_string().replace("HALF", r"\ud800"));
    assert_eq!(editor.list_rules(), ["unplaced"]);
}

#[test]
fn a_client_that_pulls_diagnostics_is_not_also_sent_them() {
    let capabilities = json!({ "textDocument": { "diagnostic": {} }, "workspace": { "diagnostics": { "refreshSupport": true } } });
    let mut editor = Editor::start(Sandbox::new(""), json!({ "capabilities": capabilities }));
    editor.open_as("untitled:a", "screen");
    assert_eq!(
        (editor.list_rules(), editor.list("inlayHint", "label")),
        (vec!["syntax".into()], vec![])
    );
    assert!(
        editor
            .server
            .unread
            .iter()
            .all(|message| message["method"] != "textDocument/publishDiagnostics")
    );
}

#[test]
fn a_guess_is_a_hint_and_never_an_error() {
    let mut editor = Editor::in_screen(
        "a 200x30 at 40,40\na 200x30 at 40,80\na 200x30 at 40,120\na 200x30 at 41,160\na 200x30 at 40,200",
    );
    let items = editor.send_request("diagnostic")["items"].take();
    assert_eq!((&items[0]["code"], &items[0]["severity"]), (&json!("near-miss"), &json!(4)));
}
