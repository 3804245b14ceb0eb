//! A language server with one open file.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use url::Url;

use crate::connection::Connection;
use crate::{REGLET, inputs};

#[derive(Clone, Copy)]
pub struct Tool {
    pub name: &'static str,
    pub command: &'static [&'static str],
    pub language: &'static str,
    pub extension: &'static str,
    pub text: fn(usize) -> String,
}

pub const TOOLS: [Tool; 3] = [
    Tool {
        name: "reglet",
        command: &[REGLET, "lsp"],
        language: "layout",
        extension: "layout",
        text: |lines| inputs::generate_layout(lines, 0),
    },
    Tool {
        name: "ruff",
        command: &["ruff", "server"],
        language: "python",
        extension: "py",
        text: inputs::generate_python,
    },
    Tool {
        name: "tombi",
        command: &["tombi", "lsp", "--offline"],
        language: "toml",
        extension: "toml",
        text: inputs::generate_toml,
    },
];

impl Tool {
    pub fn is_installed(&self) -> bool {
        Command::new(self.command[0]).arg("--version").output().is_ok()
    }
}

pub struct Session {
    pub server: Connection,
    pub uri: String,
    /// From starting the process to its first diagnostics.
    pub startup: Duration,
    /// The digit that keystrokes change.
    digit: (usize, usize),
    version: usize,
}

impl Session {
    /// Opens `text` as a file in `directory`. Keystrokes go to the first digit from `typed_line` on.
    pub fn open(tool: Tool, directory: &Path, text: &str, typed_line: usize) -> Self {
        let path = directory.join("main").with_extension(tool.extension);
        std::fs::write(&path, text).unwrap();
        let uri: String = Url::from_file_path(path).unwrap().into();
        let mut lines = text.lines().enumerate().skip(typed_line);
        let digit = lines
            .find_map(|(n, line)| Some((n, line.find(|c: char| c.is_ascii_digit())?)))
            .unwrap();
        let root = Url::from_file_path(directory).unwrap();
        let capabilities = json!({
            "textDocument": { "diagnostic": { "dynamicRegistration": true }, "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } },
            "workspace": { "diagnostics": { "refreshSupport": true }, "workspaceEdit": { "documentChanges": true } },
        });
        let directories = json!([{ "uri": root.as_str(), "name": "bench" }]);
        let document =
            json!({ "uri": uri, "languageId": tool.language, "version": 0, "text": text });

        let start = Instant::now();
        let mut command = Command::new(tool.command[0]);
        command.args(&tool.command[1..]).current_dir(directory).stderr(Stdio::null());
        let mut server = Connection::start(command);
        server.request("initialize", json!({ "rootUri": root.as_str(), "workspaceFolders": directories, "capabilities": capabilities }));
        server.notify("initialized", json!({}));
        server.notify("textDocument/didOpen", json!({ "textDocument": document }));
        server.request("textDocument/diagnostic", json!({ "textDocument": { "uri": uri } }));
        Self { startup: server.arrived - start, server, uri, digit, version: 0 }
    }

    /// Waits until Reglet has loaded its library.
    pub fn wait_for_library(&mut self) {
        self.server.wait_for(|message| message["params"]["indexing"] == false);
    }

    /// From a keystroke to the last byte of the answer to a request.
    pub fn time_request(&mut self, method: &str, params: Value) -> Duration {
        let ((line, character), start) = (self.digit, Instant::now());
        self.version += 1;
        let range = json!({ "start": { "line": line, "character": character }, "end": { "line": line, "character": character + 1 } });
        let change = json!([{ "range": range, "text": (1 + self.version % 2).to_string() }]);
        let document = json!({ "uri": self.uri, "version": self.version });
        self.server.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": change }),
        );
        self.server.request(method, params);
        self.server.arrived - start
    }

    pub fn time_keystroke(&mut self) -> Duration {
        self.time_request("textDocument/diagnostic", json!({ "textDocument": { "uri": self.uri } }))
    }

    /// Parameters that suit any request at this position, over the lines from `first` to `last`.
    pub fn create_params(
        &self,
        (line, character): (usize, usize),
        first: usize,
        last: usize,
    ) -> Value {
        let at = |line, character| json!({ "line": line, "character": character });
        json!({
            "textDocument": { "uri": self.uri },
            "position": at(line, character),
            "range": { "start": at(first, 0), "end": at(last, 0) },
            "context": { "diagnostics": [], "triggerKind": 1, "includeDeclaration": true },
            "options": { "tabSize": 2, "insertSpaces": true },
            "newName": "renamed",
            "query": "sav",
        })
    }

    /// The processor time of all its threads so far.
    pub fn read_cpu_time(&self) -> Duration {
        let threads =
            std::fs::read_dir(format!("/proc/{}/task", self.server.process.id())).unwrap();
        let statistics = threads
            .flatten()
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
        Duration::from_nanos(
            statistics.filter_map(|line| line.split(' ').next()?.parse::<u64>().ok()).sum(),
        )
    }
}
