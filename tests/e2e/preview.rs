use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const FORM: &str = "screen form 400x300 {
  input email 320x40 at 40,40 // stays
  button pay 120x40 at 240,96 where below email by 16
}
";

/// `reglet preview screens`, and a page's session with it.
struct Preview {
    sandbox: Sandbox,
    process: Child,
    host: String,
    token: String,
    session: String,
    frame: Value,
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

fn send_request(host: &str, head: &str, body: &str) -> TcpStream {
    let mut stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
    let length = body.len();
    write!(
        stream,
        "{head}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
    )
    .unwrap();
    stream
}

impl Preview {
    fn new(contents: impl AsRef<[u8]>) -> Self {
        let sandbox = Sandbox::new("//- secret.layout\nscreen secret 100x100");
        sandbox.write("screens/a.layout", contents);
        let (mut process, mut url) =
            (sandbox.command("preview screens --no-open").spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let [host, token] = [2, 3].map(|n| url.split('/').nth(n).unwrap().to_owned());
        let (session, frame) = Default::default();
        let mut preview = Self { sandbox, process, host, token, session, frame };
        preview.session = preview.request_body("POST", "sessions");
        preview.send(json!({"type": "ready"}));
        preview.wait_for("`form`");
        preview
    }

    fn request_body(&self, method: &str, path: &str) -> String {
        let (Self { host, token, .. }, mut response) = (self, String::new());
        let head =
            format!("{method} /{token}/{path} HTTP/1.0\r\nHost: {host}\r\nOrigin: http://{host}");
        send_request(host, &head, "").read_to_string(&mut response).unwrap();
        response.split_once("\r\n\r\n").unwrap().1.into()
    }

    /// Reads frames until the status line contains `expected`, and returns that line.
    fn wait_for(&mut self, expected: &str) -> String {
        loop {
            let body = self.request_body("GET", &format!("sessions/{}", self.session));
            for update in serde_json::from_str::<Vec<Value>>(&body).unwrap().into_iter().rev() {
                match update["status"]["text"].as_str().map(String::from) {
                    Some(text) if text.contains(expected) => {
                        self.frame = update;
                        return text;
                    }
                    other => eprintln!("waiting for {expected:?}, received {other:?}"),
                }
            }
        }
    }

    fn request_status(&self, head: &str, body: &str) -> String {
        let mut response = String::new();
        send_request(&self.host, head, body).read_to_string(&mut response).unwrap();
        response.split(' ').nth(1).unwrap().into()
    }

    fn send(&self, message: Value) {
        let Self { host, token, session, .. } = self;
        let head = format!(
            "POST /{token}/sessions/{session} HTTP/1.0\r\nHost: {host}\r\nOrigin: http://{host}"
        );
        assert_eq!(self.request_status(&head, &message.to_string()), "204");
    }

    fn send_drag(&self, revision: &Value, node: u32, delta: [i32; 2]) {
        let drag = json!({"handles": ["whole", "whole"], "delta": delta, "snapDistance": 0});
        self.send(
            json!({"type": "drag", "revision": revision, "node": node, "drag": drag, "isDropped": true}),
        );
    }

    fn read_text(&self) -> String {
        self.sandbox.read("screens/a.layout")
    }
}

#[test]
fn answers_only_its_own_page() {
    let preview = Preview::new(FORM);
    let Preview { host, token, session, .. } = &preview;
    let (page, post) = (format!("GET /{token}/"), format!("POST /{token}/sessions/{session}"));
    let cases = [
        (&*page, format!("Host: {host}"), "200"),
        ("GET /", format!("Host: {host}"), "403"),
        (&format!("GET /{}/", "0".repeat(token.len())), format!("Host: {host}"), "403"),
        (&page, format!("Host: {}", host.replace("127.0.0.1", "other.test")), "403"),
        (&page, format!("Host: {host}\r\nOrigin: http://other.test"), "403"),
        (&post, format!("Host: {host}\r\nOrigin: null"), "403"),
        (&post, format!("Host: {host}"), "403"),
    ];
    for (line, headers, expected) in cases {
        let head = format!("{line} HTTP/1.0\r\n{headers}");
        assert_eq!(preview.request_status(&head, r#"{"type": "undo"}"#), expected, "{head}");
    }
}

#[test]
fn shows_only_the_layouts_that_it_was_given() {
    let mut preview = Preview::new(FORM);
    let outside = preview.sandbox.path("secret.layout");
    for uri in ["secret.layout", "screens/../secret.layout", outside.to_str().unwrap()] {
        preview.send(json!({"type": "show", "uri": uri, "screen": 0}));
        preview.wait_for(&format!("{uri} is missing"));
        assert_eq!(preview.frame["parts"], json!([]));
    }
}

#[test]
fn a_drag_changes_only_its_numbers_and_names_what_it_breaks() {
    let saved = format!("\u{feff}{}", FORM.replace('\n', "\r\n").replace("40,40", "(40, 40)"));
    let mut preview = Preview::new(&saved);
    preview.send_drag(&preview.frame["revision"], 1, [0, -32]);
    let status = preview.wait_for("40,8");
    assert_eq!(status, "`email` 320x40 at 40,8 breaks `pay where below email by 16`");
    assert_eq!(preview.read_text(), saved.replace("(40, 40)", "(40, 8)"));
    preview.send(json!({"type": "undo"}));
    preview.wait_for("40,40");
    assert_eq!(preview.read_text(), saved);
    preview.send(json!({"type": "redo"}));
    preview.wait_for("40,8");
}

#[test]
fn applies_every_repeated_nudge() {
    let mut preview = Preview::new(FORM);
    let nudge = json!({"vertical": false, "forward": false, "resize": false, "far": false});
    for _ in 0..10 {
        preview.send(json!({"type": "nudge", "revision": preview.frame["revision"], "node": 2, "nudge": nudge}));
    }
    preview.wait_for("230,96");
    assert_eq!(preview.read_text(), FORM.replace("240,96", "230,96"));
}

#[test]
fn never_overwrites_a_change_made_meanwhile() {
    let mut preview = Preview::new(FORM);
    let revision = preview.frame["revision"].clone();
    preview.send_drag(&revision, 2, [-8, 0]);
    preview.wait_for("232,96");
    let external_text = format!("// a new first line\n{FORM}");
    preview.sandbox.write("screens/a.layout", &external_text);
    // One of these may come before the watcher's event, and one after.
    for message in [None, Some(json!({"type": "undo"}))] {
        message.map_or_else(
            || preview.send_drag(&revision, 2, [-8, 0]),
            |message| preview.send(message),
        );
    }
    preview.wait_for("nothing to undo");
    assert_eq!(preview.read_text(), external_text);
}

#[test]
fn a_half_typed_line_keeps_its_box() {
    let mut preview = Preview::new(FORM);
    let boxes = preview.frame["boxes"].clone();
    for (whole, half) in [("120x40 at 240,96", "120x"), ("400x300", "400x"), ("screen", "scree")] {
        preview.sandbox.write("screens/a.layout", FORM.replace(whole, half));
        let revision = preview.frame["revision"].clone();
        while preview.frame["revision"] == revision || preview.frame["diagnostics"] == json!([]) {
            preview.wait_for("");
        }
        assert_eq!(preview.frame["boxes"], boxes, "{half}");
    }
}
