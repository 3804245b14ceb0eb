//! JSON-RPC with a language server over stdio. The speed benchmark drives the peers with it too.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Connection {
    pub process: Child,
    /// Each message, with the time at which its last byte arrived.
    incoming: Receiver<(Instant, Vec<u8>)>,
    /// What has arrived that nobody has waited for yet.
    pub unread: Vec<Value>,
    /// When the message that was last received arrived.
    pub arrived: Instant,
    last_id: i64,
}

impl Connection {
    pub fn start(mut command: Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let (sender, incoming) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(body) = read_frame(&mut output) {
                sender.send((Instant::now(), body)).ok();
            }
        });
        Self { process, incoming, unread: Vec::new(), arrived: Instant::now(), last_id: 0 }
    }

    pub fn send_frame(&mut self, body: &str) {
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.process.stdin.as_mut().unwrap().write_all(frame.as_bytes()).unwrap();
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        message.as_object_mut().unwrap().retain(|key, value| key == "result" || !value.is_null());
        self.send_frame(&message.to_string());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// Sends a request, and returns its id without waiting.
    pub fn send_request(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        self.send(json!({ "id": self.last_id, "method": method, "params": params }));
        self.last_id
    }

    pub fn response(&mut self, id: i64) -> Value {
        self.wait_for(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        let mut response = self.response(id);
        assert!(response.get("error").is_none(), "{method}: {response}");
        response["result"].take()
    }

    /// One of Linux's measures of the server's memory, such as `VmRSS`.
    pub fn kilobytes(&self, measure: &str) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(measure)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }

    /// Takes the first message that is `is_expected`. The server's own requests are all granted.
    pub fn wait_for(&mut self, is_expected: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.unread.iter().position(&is_expected) {
            return self.unread.remove(index);
        }
        loop {
            let (arrived, body) = self.incoming.recv_timeout(TIMEOUT).expect("the server answers");
            let message: Value = serde_json::from_slice(&body).unwrap();
            self.arrived = arrived;
            if let (Some(id), Some(method)) = (message.get("id"), message["method"].as_str()) {
                let result = match method {
                    "workspace/applyEdit" => json!({ "applied": true }),
                    "window/showDocument" => json!({ "success": true }),
                    "workspace/configuration" => json!([null]),
                    _ => Value::Null,
                };
                self.send(json!({ "id": id, "result": result }));
            }
            if is_expected(&message) {
                return message;
            }
            self.unread.push(message);
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn read_frame(output: &mut impl BufRead) -> Option<Vec<u8>> {
    let headers = output.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let length =
        headers.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).last()?;
    let mut body = vec![0; length];
    output.read_exact(&mut body).ok()?;
    Some(body)
}
