//! Differences between clients.

use serde_json::{Value, json};

use super::editor::Editor;
use crate::sandbox::Sandbox;

fn start_client(capabilities: Value) -> Editor {
    let mut editor = Editor::start(Sandbox::new(""), json!({ "capabilities": capabilities }));
    editor.open_as("untitled:a", "screen s 99x99 {\na$0 5x5\n}");
    editor
}

#[test]
fn a_client_that_cannot_be_refreshed_is_sent_diagnostics() {
    for workspace in [json!({}), json!({ "diagnostic": { "refreshSupport": true } })] {
        let mut editor =
            start_client(json!({ "textDocument": { "diagnostic": {} }, "workspace": workspace }));
        editor.wait_for_diagnostics("untitled:a", |items| items.len() == 1);
    }
}

#[test]
fn an_unknown_request_is_refused_and_shutdown_takes_empty_params() {
    let mut editor = start_client(json!({}));
    let id = editor.server.send_request("$/unknown", json!({}));
    assert_eq!(editor.server.response(id)["error"]["code"], -32601);
    assert_eq!(editor.server.request("shutdown", json!({})), Value::Null);
}

#[test]
fn a_plain_text_client_gets_no_markdown() {
    let mut editor = start_client(json!({}));
    for markup in [
        editor.send_request("hover")["contents"].take(),
        editor.send_request("inlayHint")[0]["tooltip"].take(),
    ] {
        assert_eq!(markup["kind"], "plaintext");
        assert!(!markup["value"].as_str().unwrap().contains(['`', '*']), "{markup}");
    }
}

#[test]
fn only_matches_whole_segments_of_a_kind() {
    let mut editor = start_client(json!({}));
    for (kind, is_empty) in [("quick", true), ("quickfix", false)] {
        let mut params = editor.params("codeAction");
        params["context"]["only"] = json!([kind]);
        assert_eq!(editor.server.request("textDocument/codeAction", params) == json!([]), is_empty);
    }
}
