use serde_json::{Value, json};

use super::editor::Editor;

const MESSAGE: &str = "reglet/preview/message";

/// An editor with the preview in a panel.
struct Panel {
    editor: Editor,
    id: Value,
    frame: Value,
}

impl Panel {
    fn open(mut editor: Editor) -> Self {
        let mut page = editor.server.request("reglet/preview/open", editor.params("preview"));
        let mut panel = Self { editor, id: page["id"].take(), frame: Value::Null };
        panel.send(json!({ "type": "ready" }));
        panel.wait_for(|frame| frame["boxes"].is_array());
        panel
    }

    fn send(&mut self, mut message: Value) {
        message["revision"] = self.frame["revision"].clone();
        self.editor.server.notify(MESSAGE, json!({ "id": self.id, "message": message }));
    }

    fn next(&mut self, method: &str) -> Value {
        self.editor.server.wait_for(|message| message["method"] == method)["params"].take()
    }

    fn wait_for(&mut self, is_expected: impl Fn(&Value) -> bool) {
        while !is_expected(&self.frame) {
            self.frame =
                serde_json::from_str(self.next(MESSAGE)["message"].as_str().unwrap()).unwrap();
        }
    }

    fn wait_for_status(&mut self, status: &str) {
        self.wait_for(|frame| frame["status"]["text"] == status);
    }

    fn take_edit(&mut self) {
        let request = self.next("workspace/applyEdit");
        self.editor.apply_workspace_edit(&request["edit"]);
    }

    fn nudge(&mut self, node: u32) {
        let nudge = json!({ "vertical": true, "forward": true, "resize": false, "far": false });
        self.send(json!({ "type": "nudge", "node": node, "nudge": nudge }));
    }
}

#[test]
fn cursor_and_selection_follow_each_other() {
    let mut panel = Panel::open(super::beside_library("$0text note 99x20 at 0,0"));
    panel.wait_for_status("`note` 99x20 at 0,0");
    panel.send(json!({ "type": "select", "node": 1 }));
    assert_eq!(
        panel.next("reglet/preview/reveal")["range"]["start"],
        json!({ "line": 1, "character": 2 })
    );
    panel.editor.open("login.layout");
    let cursor = json!({ "textDocument": { "uri": panel.editor.uri }, "position": { "line": 5, "character": 0 } });
    panel.editor.server.notify("reglet/cursor", cursor);
    panel.wait_for_status("`mail` 200x30 at 40,100");
}

#[test]
fn typing_stands_in_for_a_cursor_that_is_not_reported() {
    let mut panel = Panel::open(Editor::in_screen("text a 99x20 at 0,0"));
    panel.editor.replace("99x", "80x");
    panel.wait_for_status("`a` 80x20 at 0,0");
}

#[test]
fn accepting_a_suggestion_writes_the_position_that_it_showed() {
    let mut panel = Panel::open(super::beside_library("button/primary go 50x14"));
    panel.wait_for(|frame| frame["suggestions"][0]["geometry"] == "50x14 at 190,113");
    panel.send(json!({ "type": "accept", "node": 2, "geometry": "50x14 at 190,113" }));
    panel.take_edit();
    assert!(panel.editor.text.contains("go 50x14 at 190,113\n"));
}

/// `take_edit` checks each edit's version, which would be stale if it had not waited for the last.
#[test]
fn one_edit_is_in_flight_at_a_time() {
    let mut panel = Panel::open(Editor::in_screen("text a \"😀\" 99x20 at 0,8"));
    (0..3).for_each(|_| panel.nudge(1));
    (0..3).for_each(|_| panel.take_edit());
    assert!(panel.editor.text.contains("\"😀\" 99x20 at 0,11\n"));
}

#[test]
fn a_gesture_on_an_older_text_changes_nothing() {
    let mut panel = Panel::open(Editor::in_screen("text a 99x20 at 0,0"));
    let older = panel.frame.clone();
    panel.editor.replace("text a", "text b 99x20 at 0,40\ntext a");
    panel.wait_for(|frame| frame["boxes"][1].is_object() && frame["selected"] == 1);
    panel.frame = older;
    panel.nudge(1);
    panel.wait_for_status("Nothing was changed: the text was edited meanwhile");
}

#[test]
fn the_command_opens_a_browser_at_a_loopback_address() {
    let mut editor = Editor::in_screen("");
    let command = json!({ "command": "reglet.preview", "arguments": [editor.params("preview")] });
    let url = editor.server.request("workspace/executeCommand", command);
    assert!(url.as_str().unwrap().starts_with("http://127.0.0.1:"));
    let shown = editor.server.wait_for(|message| message["method"] == "window/showDocument");
    assert_eq!(shown["params"], json!({ "uri": url, "external": true }));
}
