//! String literals.

use std::borrow::Cow;
use std::fmt::Write;

use encoding_rs::{Encoding, WINDOWS_1252};

/// The value of the terminated string `literal`.
pub fn unescape_string(literal: &str) -> Cow<'_, str> {
    let is_wide = !literal.starts_with('"');
    let mut rest = &literal[1 + usize::from(is_wide)..literal.len() - 1];
    if memchr::memchr2(b'\\', b'"', rest.as_bytes()).is_none() {
        return rest.into();
    }
    let mut units = Vec::with_capacity(rest.len());
    while let Some(character) = rest.chars().next() {
        let (unit, length) = match rest.as_bytes() {
            [b'"' | b'\\', quoted @ b'"', ..] | [b'\\', quoted @ b'\\', ..] => {
                (u16::from(*quoted), 2)
            }
            [b'\\', b'n', ..] => (0xa, 2),
            [b'\\', b'r', ..] => (0xd, 2),
            [b'\\', b't' | b'T' | b'a' | b'A', ..] => (0x9, 2),
            [b'\\', b'x' | b'X', ..] => parse_numeric_escape(rest, 2, 16, is_wide),
            [b'\\', b'0'..=b'7', ..] => parse_numeric_escape(rest, 1, 8, is_wide),
            [b'\\', b'\r', b'\n', ..] | [b'\\', b'\n', ..] => {
                rest = rest.split_once('\n').unwrap_or_default().1;
                continue;
            }
            _ => {
                units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
                rest = &rest[character.len_utf8()..];
                continue;
            }
        };
        units.push(unit);
        rest = &rest[length..];
    }
    String::from_utf16_lossy(&units).into()
}

/// The UTF-16 code unit and the length of the `escape` whose digits start at `prefix_length`.
fn parse_numeric_escape(
    escape: &str,
    prefix_length: usize,
    radix: u32,
    is_wide: bool,
) -> (u16, usize) {
    let max_digit_count = match (radix, is_wide) {
        (16, false) => 2,
        (16, true) => 4,
        (_, false) => 3,
        (_, true) => 7,
    };
    let digits = escape[prefix_length..].chars().take(max_digit_count);
    let (value, length) = digits
        .map_while(|digit| digit.to_digit(radix))
        .fold((0, prefix_length), |(value, length), digit| (value * radix + digit, length + 1));
    let byte = [value as u8];
    let narrow = WINDOWS_1252.decode_without_bom_handling(&byte).0.encode_utf16().next();
    (narrow.filter(|_| !is_wide).unwrap_or(value as u16), length)
}

/// A literal for `text`. Characters that `encoding` lacks become escapes in a wide literal, as does
/// all non-ASCII text if the encoding is unknown.
pub fn quote_string(text: &str, encoding: Option<&'static Encoding>) -> String {
    let is_encodable = text.is_ascii() || encoding.is_some_and(|known| !known.encode(text).2);
    let mut literal = String::from(if is_encodable { "\"" } else { "L\"" });
    for character in text.chars() {
        match character {
            '"' => literal.push_str("\"\""),
            '\\' => literal.push_str("\\\\"),
            _ if character.is_control() => literal.push(' '),
            _ if is_encodable || character.is_ascii() => literal.push(character),
            _ => character.encode_utf16(&mut [0; 2]).iter().for_each(|unit| {
                write!(literal, "\\x{unit:04x}").expect("writing to a string succeeds");
            }),
        }
    }
    literal + "\""
}
