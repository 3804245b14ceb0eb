//! An editor with one current file, which counts columns in UTF-16.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use url::Url;

use super::connection::{Connection, TIMEOUT};
use crate::sandbox::Sandbox;

pub struct Editor {
    pub server: Connection,
    pub sandbox: Sandbox,
    pub uri: String,
    pub text: String,
    pub version: i64,
    pub cursor: Value,
}

/// What VS Code can do, but for pulling diagnostics.
pub fn capabilities() -> Value {
    json!({
        "workspace": { "workspaceEdit": { "documentChanges": true }, "inlayHint": { "refreshSupport": true } },
        "window": { "workDoneProgress": true, "showDocument": { "support": true } },
        "textDocument": {
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "hover": { "contentFormat": ["markdown"] },
            "completion": { "completionItem": { "documentationFormat": ["markdown"] } },
        },
    })
}

impl Editor {
    /// Opens the fixture's directory and its `main.layout`, where `$0` marks the cursor.
    pub fn new(fixture: &str) -> Self {
        let mut editor = Self::in_directory(fixture);
        editor.open("main.layout");
        editor
    }

    pub fn in_directory(fixture: &str) -> Self {
        let sandbox = Sandbox::new(fixture);
        let root = Url::from_file_path(sandbox.path("")).unwrap();
        Self::start(sandbox, json!({ "rootUri": root.as_str(), "capabilities": capabilities() }))
    }

    /// With `main.layout` holding one 400x300 screen of these lines.
    pub fn in_screen(lines: &str) -> Self {
        Self::new(&format!("//- main.layout\nscreen s 400x300 {{\n{lines}\n}}"))
    }

    pub fn start(sandbox: Sandbox, initialize: Value) -> Self {
        let mut command = sandbox.command("lsp");
        command.stderr(std::process::Stdio::inherit());
        let mut server = Connection::start(command);
        server.request("initialize", initialize);
        server.notify("initialized", json!({}));
        Self {
            server,
            sandbox,
            uri: String::new(),
            text: String::new(),
            version: 0,
            cursor: Value::Null,
        }
    }

    pub fn get_uri(&self, name: &str) -> String {
        Url::from_file_path(self.sandbox.path(name)).unwrap().into()
    }

    pub fn open(&mut self, name: &str) {
        let text = self.sandbox.read(name);
        self.open_as(&self.get_uri(name), &text);
    }

    pub fn open_as(&mut self, uri: &str, text: &str) {
        (self.uri, self.text, self.version) = (uri.into(), text.replace("$0", ""), 1);
        self.cursor = self.position(text.find("$0").unwrap_or(0));
        let document =
            json!({ "uri": uri, "languageId": "plaintext", "version": 1, "text": self.text });
        self.server.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self) {
        self.server.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri } }));
    }

    pub fn position(&self, offset: usize) -> Value {
        let before = &self.text[..offset];
        let on_line = before.rsplit('\n').next().unwrap();
        json!({ "line": before.matches('\n').count(), "character": on_line.encode_utf16().count() })
    }

    fn offset(&self, position: &Value) -> usize {
        let lines =
            self.text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        let start: usize = lines.map(str::len).sum();
        let units = self.text[start..]
            .encode_utf16()
            .take(position["character"].as_u64().unwrap() as usize);
        start + String::from_utf16(&units.collect::<Vec<_>>()).unwrap().len()
    }

    pub fn text_in(&self, range: &Value) -> &str {
        &self.text[self.offset(&range["start"])..self.offset(&range["end"])]
    }

    pub fn splice(&mut self, bytes: std::ops::Range<usize>, new: &str) {
        let range = json!({ "start": self.position(bytes.start), "end": self.position(bytes.end) });
        self.text.replace_range(bytes, new);
        self.version += 1;
        let document = json!({ "uri": self.uri, "version": self.version });
        let changes = json!([{ "range": range, "text": new }]);
        self.server.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    pub fn replace(&mut self, old: &str, new: &str) {
        let start = self.text.find(old).unwrap();
        self.splice(start..start + old.len(), new);
    }

    pub fn apply(&mut self, edits: &Value) {
        for edit in edits.as_array().unwrap().iter().rev() {
            let bytes = self.offset(&edit["range"]["start"])..self.offset(&edit["range"]["end"]);
            self.splice(bytes, edit["newText"].as_str().unwrap());
        }
    }

    pub fn apply_workspace_edit(&mut self, edit: &Value) {
        let change = &edit["documentChanges"][0];
        assert_eq!(change["textDocument"], json!({ "uri": self.uri, "version": self.version }));
        self.apply(&change["edits"]);
    }

    /// Parameters that suit any request about the current file, at the cursor.
    pub fn params(&self, method: &str) -> Value {
        let whole = json!({ "start": self.position(0), "end": self.position(self.text.len()) });
        let at_cursor = json!({ "start": self.cursor, "end": self.cursor });
        json!({
            "textDocument": { "uri": self.uri },
            "position": self.cursor,
            "range": if method == "codeAction" { at_cursor } else { whole },
            "context": { "diagnostics": [], "triggerKind": 1, "includeDeclaration": true },
            "options": { "tabSize": 2, "insertSpaces": true },
            "newName": "renamed",
        })
    }

    pub fn send_request(&mut self, method: &str) -> Value {
        self.server.request(&format!("textDocument/{method}"), self.params(method))
    }

    /// One string field of each item in the answer.
    pub fn list(&mut self, method: &str, field: &str) -> Vec<String> {
        list_strings(&self.send_request(method), field)
    }

    /// The rules of the current diagnostics.
    pub fn list_rules(&mut self) -> Vec<String> {
        list_strings(&self.send_request("diagnostic")["items"], "code")
    }

    /// The next diagnostics that are pushed for `uri` and are `is_expected`.
    pub fn wait_for_diagnostics(
        &mut self,
        uri: &str,
        is_expected: impl Fn(&[Value]) -> bool,
    ) -> Value {
        let mut message = self.server.wait_for(|message| {
            message["method"] == "textDocument/publishDiagnostics"
                && message["params"]["uri"] == uri
                && is_expected(message["params"]["diagnostics"].as_array().unwrap())
        });
        message["params"]["diagnostics"].take()
    }

    /// Takes the first code action whose title starts so, and returns its title.
    pub fn apply_code_action(&mut self, title: &str) -> String {
        let actions = self.send_request("codeAction");
        let chosen = actions
            .as_array()
            .unwrap()
            .iter()
            .find(|a| a["title"].as_str().unwrap().starts_with(title));
        let chosen = chosen
            .unwrap_or_else(|| panic!("no `{title}` in {:#?}", list_strings(&actions, "title")));
        match chosen.get("command") {
            Some(command) => self.execute(command.clone()),
            None => self.apply_workspace_edit(&chosen["edit"]),
        }
        chosen["title"].as_str().unwrap().into()
    }

    pub fn execute(&mut self, command: Value) {
        if self.server.request("workspace/executeCommand", command) == true {
            let request =
                self.server.wait_for(|message| message["method"] == "workspace/applyEdit");
            self.apply_workspace_edit(&request["params"]["edit"]);
        }
    }

    /// Waits for something that the server does in the background.
    #[track_caller]
    pub fn wait_until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < TIMEOUT, "wait_until: condition was false after {TIMEOUT:?}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

pub fn list_strings(items: &Value, field: &str) -> Vec<String> {
    items
        .as_array()
        .into_iter()
        .flatten()
        .map(|item| item[field].as_str().unwrap().into())
        .collect()
}
