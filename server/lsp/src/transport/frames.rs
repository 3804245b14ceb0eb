//! LSP's base protocol: a `Content-Length` header, a blank line, and JSON.

use std::io::{self, BufRead, Read, Write};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};

use super::exit_reason::ExitReason;

const MAX_HEADER_BYTES: u64 = 4096;
/// Enough for the largest file that is read, with every character escaped.
const MAX_BODY_BYTES: u64 = reglet_project::MAX_FILE_BYTES * 8;

pub(super) enum Incoming {
    Request(Request),
    Response(Response),
    /// A whole frame that is not a message. The stream itself is still in step.
    Invalid(Id, Error),
    End(ExitReason),
}

pub(super) fn read_all(mut input: impl BufRead, mut deliver: impl FnMut(Incoming)) {
    let exit_reason = loop {
        match read_body(&mut input) {
            Ok(Some(body)) => deliver(parse(body)),
            Ok(None) => break ExitReason::Normal,
            Err(error) => {
                break ExitReason::TransportError(format!(
                    "the editor's stream is broken: {error}"
                ));
            }
        }
    };
    deliver(Incoming::End(exit_reason));
}

pub(super) fn write(mut output: impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    output.write_all(
        &[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat(),
    )?;
    output.flush()
}

fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    if input.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut length = None;
    loop {
        let mut header = String::new();
        input.take(MAX_HEADER_BYTES).read_line(&mut header)?;
        match header.split_once(':').filter(|_| header.ends_with('\n')) {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => {
                length =
                    value.trim().parse::<u64>().ok().filter(|&length| length <= MAX_BODY_BYTES);
            }
            Some(_) => {}
            None if header == "\r\n" || header == "\n" => break,
            None => {
                return Err(io::Error::other(format!("expected a header, found {header:.60?}")));
            }
        }
    }
    let length = length.ok_or_else(|| {
        io::Error::other(format!("expected a Content-Length of at most {MAX_BODY_BYTES}"))
    })?;
    let mut body = Vec::with_capacity(length.min(1 << 20) as usize);
    if (input.take(length).read_to_end(&mut body)? as u64) < length {
        return Err(io::Error::other("it ended in the middle of a message"));
    }
    Ok(Some(body))
}

fn parse(body: Vec<u8>) -> Incoming {
    let value = serde_json::from_slice(&body)
        .or_else(|_| serde_json::from_str(&replace_invalid_unicode(&body)));
    let Ok::<Value, _>(value) = value else {
        return Incoming::Invalid(Id::Null, Error::parse_error());
    };
    let id = Id::deserialize(&value["id"]).unwrap_or_default();
    let message = match value.get("method") {
        Some(_) => serde_json::from_value(value).map(Incoming::Request),
        None => serde_json::from_value(value).map(Incoming::Response),
    };
    message.unwrap_or(Incoming::Invalid(id, Error::invalid_request()))
}

/// An editor's buffer can hold what a Rust string cannot: half a surrogate pair, or stray bytes.
/// Each becomes U+FFFD, which is as long in UTF-16, so that positions stay right.
fn replace_invalid_unicode(body: &[u8]) -> String {
    let mut text = String::from_utf8_lossy(body).into_owned();
    let unit = |text: &str, at: usize| {
        u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
    };
    let mut at = 0;
    while at < text.len() {
        at += match (text.as_bytes()[at], unit(&text, at), unit(&text, at + 6)) {
            (_, Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => 12,
            (_, Some(0xd800..0xe000), _) => {
                text.replace_range(at..at + 6, "\\ufffd");
                6
            }
            (b'\\', ..) => 2,
            _ => 1,
        };
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_lone_surrogates_are_replaced() {
        let replaced = super::replace_invalid_unicode(br"\ud83d\ude00 \ud800 \\ud800 \udc00");
        assert_eq!(replaced, r"\ud83d\ude00 \ufffd \\ud800 \ufffd");
    }
}
