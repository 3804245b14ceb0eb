//! How the server ends.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::editor::Editor;
use crate::sandbox::Sandbox;

fn wait_for_exit(editor: &mut Editor) -> Option<i32> {
    editor.wait_until(|editor| editor.server.process.try_wait().unwrap().is_some());
    editor.server.process.wait().unwrap().code()
}

#[test]
fn exit_ends_it_while_its_input_is_still_open() {
    for (shut_down, status) in [(true, 0), (false, 1)] {
        let mut editor = Editor::in_screen("a");
        if shut_down {
            editor.server.request("shutdown", Value::Null);
        }
        editor.server.notify("exit", Value::Null);
        assert_eq!(wait_for_exit(&mut editor), Some(status));
    }
}

#[test]
fn the_end_of_input_ends_it() {
    let mut editor = Editor::in_screen("a");
    editor.server.process.stdin.take();
    assert_eq!(wait_for_exit(&mut editor), Some(0));
}

#[cfg(unix)]
#[test]
fn the_death_of_the_editor_ends_it() {
    let mut parent = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut editor =
        Editor::start(Sandbox::new(""), json!({ "processId": parent.id(), "capabilities": {} }));
    parent.kill().unwrap();
    parent.wait().unwrap();
    assert_eq!(wait_for_exit(&mut editor), Some(0));
}

#[test]
fn a_broken_stream_is_named_and_is_a_failure() {
    for (input, cause) in [
        ("Content-Length: many\r\n\r\n", "expected a Content-Length"),
        ("Content-Length: 9\r\n\r\n{", "middle"),
    ] {
        let run = Sandbox::new("").pipe("lsp", input);
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_bad_message_costs_only_itself() {
    let mut editor = Editor::in_screen("a");
    editor.server.send_frame("{not json");
    editor.server.wait_for(|message| message["error"]["code"] == -32700);
    let id = editor.server.send_request("textDocument/hover", json!({ "textDocument": 1 }));
    assert_eq!(editor.server.response(id)["error"]["code"], -32602);
    assert_eq!(editor.list_rules(), ["unplaced"]);
}
