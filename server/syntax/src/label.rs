use reglet_source::Span;
use std::borrow::Cow;
use std::fmt;

use crate::cursor::{Cursor, ParseResult, fail_at};

const ESCAPES: [(char, char); 5] =
    [('"', '"'), ('\\', '\\'), ('n', '\n'), ('r', '\r'), ('t', '\t')];

impl<'a> Cursor<'a> {
    /// Reads a label from its opening quote.
    pub fn parse_label(&mut self) -> ParseResult<(Cow<'a, str>, Span)> {
        let rest = self.rest();
        let (mut unescaped, mut from) = (String::new(), 1);
        while let Some(found) = memchr::memchr2(b'"', b'\\', &rest.as_bytes()[from..]) {
            let (plain, stop) = (&rest[from..from + found], from + found);
            if rest.as_bytes()[stop] == b'"' {
                let value = if from == 1 { plain.into() } else { (unescaped + plain).into() };
                return Ok((value, self.advance(stop + 1)));
            }
            let Some((escaped, length)) = parse_escape(&rest[stop + 1..]) else {
                let message = r#"unknown escape; use `\\`, `\"`, `\n`, `\r`, `\t` or `\u{e9}`"#;
                return fail_at(Span::new(self.at + stop, self.at + stop + 1), message);
            };
            unescaped.push_str(plain);
            unescaped.push(escaped);
            from = stop + 1 + length;
        }
        let message = match rest.contains(['”', '“']) {
            true => "this label is not closed; end it with a straight quote `\"`, not a curly one",
            false => "this label is not closed; end it with a quote `\"`",
        };
        fail_at(Span::new(self.at, self.text.len()), message)
    }
}

/// The character that the text after a backslash stands for, and how many bytes it takes.
fn parse_escape(text: &str) -> Option<(char, usize)> {
    let from_hex = |digits: &str| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
    if let Some(braced) = text.strip_prefix("u{") {
        let (digits, _) = braced.split_once('}')?;
        return Some((from_hex(digits)?, digits.len() + 3));
    }
    if let Some(digits) = text.strip_prefix('u') {
        return Some((from_hex(digits.get(..4)?)?, 5));
    }
    let known = ESCAPES.iter().chain(&[('\'', '\''), ('/', '/')]);
    known.copied().find(|&(letter, _)| text.starts_with(letter)).map(|(_, meaning)| (meaning, 1))
}

/// Text, displayed as a label.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for c in self.0.chars() {
            match ESCAPES.iter().find(|&&(_, meaning)| meaning == c) {
                Some((letter, _)) => write!(f, "\\{letter}")?,
                None if c.is_control() => write!(f, "{}", c.escape_unicode())?,
                None => write!(f, "{c}")?,
            }
        }
        f.write_str("\"")
    }
}
