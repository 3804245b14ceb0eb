//! Random edits, requests, cancellations and changes on disk.

use serde_json::{Value, json};

use super::editor::Editor;
use super::{LIBRARY, beside_library};

const WORDS: [&str; 16] = [
    "",
    " ",
    "\n",
    "{",
    "}",
    "\"😀",
    "1",
    "x",
    ",",
    " at 40,70",
    " where below code",
    " overlay",
    "\nbutton 50x14",
    "\ncard c 99x99 at 9,9 {\n",
    "\nscreen t 400x300 {\n",
    " // reglet: ignore overlap",
];
const REQUESTS: [&str; 13] = [
    "inlayHint",
    "codeAction",
    "completion",
    "inlineCompletion",
    "hover",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "documentSymbol",
    "foldingRange",
    "semanticTokens/full",
    "formatting",
];
const CANCELLED: i64 = -32800;
const CONTENT_MODIFIED: i64 = -32801;

struct Soak {
    editor: Editor,
    random: fastrand::Rng,
    start: String,
    request_ids: Vec<i64>,
}

impl Soak {
    fn new() -> Self {
        let editor =
            beside_library("button 50x14 at 50,80\n  text t 30x10\n  chart 100x100 at 0,150");
        Self {
            start: editor.text.clone(),
            editor,
            random: fastrand::Rng::with_seed(1),
            request_ids: Vec::new(),
        }
    }

    fn run(&mut self, steps: usize) {
        for step in 1..=steps {
            match self.random.usize(..20) {
                0 => self.touch_disk(),
                1 => self.apply_random_action(),
                2..10 => self.apply_random_edit(),
                _ => self.send_random_request(),
            }
            if step % 50 == 0 {
                self.verify();
            }
        }
    }

    fn offset(&mut self) -> usize {
        self.editor.text.floor_char_boundary(self.random.usize(..=self.editor.text.len()))
    }

    fn apply_random_edit(&mut self) {
        let start = self.offset();
        let end = self.editor.text.ceil_char_boundary(start + self.random.usize(..3));
        self.editor.splice(start..end, self.random.choice(WORDS).unwrap());
    }

    fn send_random_request(&mut self) {
        let (offset, method) = (self.offset(), self.random.choice(REQUESTS).unwrap());
        self.editor.cursor = self.editor.position(offset);
        let id = self
            .editor
            .server
            .send_request(&format!("textDocument/{method}"), self.editor.params(method));
        if self.random.usize(..4) == 0 {
            self.editor.server.notify("$/cancelRequest", json!({ "id": id }));
        }
        self.request_ids.push(id);
    }

    /// Whatever is offered in a readable file leaves it readable, and adds no overlap.
    fn apply_random_action(&mut self) {
        let count = |editor: &mut Editor, rule| {
            editor.list_rules().iter().filter(|found| *found == rule).count()
        };
        let before = ["syntax", "overlap"].map(|rule| count(&mut self.editor, rule));
        let offset = self.offset();
        self.editor.cursor = self.editor.position(offset);
        let actions = self.editor.send_request("codeAction");
        let edits: Vec<_> =
            actions.as_array().unwrap().iter().filter(|a| a.get("edit").is_some()).collect();
        if let Some(action) = self.random.choice(edits).filter(|_| before == [0, 0]) {
            let text = self.editor.text.clone();
            self.editor.apply_workspace_edit(&action["edit"]);
            let after = ["syntax", "overlap"].map(|rule| count(&mut self.editor, rule));
            let unsilences = action["title"].as_str().unwrap().contains("gnore");
            assert!(
                after == before || unsilences && after[0] == 0,
                "{} on\n{text}",
                action["title"]
            );
        }
    }

    fn touch_disk(&mut self) {
        let name = format!("more/{}.layout", self.random.usize(..4));
        match self.random.bool() {
            true => self
                .editor
                .sandbox
                .write(&name, LIBRARY.replace("190", &self.random.usize(..300).to_string())),
            false => _ = std::fs::remove_file(self.editor.sandbox.path(&name)),
        }
    }

    /// Every request was answered, and the edited buffer reads as its final text does when opened.
    fn verify(&mut self) {
        for id in self.request_ids.drain(..) {
            let code = self.editor.server.response(id)["error"]["code"].as_i64();
            assert!(
                matches!(code, None | Some(CANCELLED | CONTENT_MODIFIED)),
                "{code:?} on\n{}",
                self.editor.text
            );
        }
        let view = |editor: &mut Editor| -> [Value; 3] {
            let mut diagnostics = editor.send_request("diagnostic")["items"].take();
            diagnostics
                .as_array_mut()
                .unwrap()
                .retain(|diagnostic| diagnostic["code"] != "pattern-drift");
            [
                diagnostics,
                editor.send_request("semanticTokens/full"),
                editor.send_request("documentSymbol"),
            ]
        };
        let (edited, uri, text) =
            (view(&mut self.editor), self.editor.uri.clone(), self.editor.text.clone());
        self.editor.close();
        self.editor.open_as(&uri, &text);
        assert_eq!(edited, view(&mut self.editor));
        self.editor.splice(0..text.len(), &self.start);
        self.editor.server.unread.clear();
    }
}

#[test]
fn a_short_soak_gives_no_fault_and_no_stale_answer() {
    Soak::new().run(1_000);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes a minute when optimised"]
fn a_long_soak_does_not_grow_in_memory() {
    let mut soak = Soak::new();
    let mut kilobytes_after = |steps| {
        soak.run(steps);
        soak.editor.server.kilobytes("RssAnon")
    };
    let (warm, end) = (kilobytes_after(20_000), kilobytes_after(80_000));
    println!("{warm} kB after 20,000 steps, {end} kB after 100,000");
    assert!(end < warm + warm / 4 + 2048);
}
