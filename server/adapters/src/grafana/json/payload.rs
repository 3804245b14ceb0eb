//! A JSON text inside a file, with the mapping between their offsets.

use reglet_source::{Span, TextEdit};

/// How the file encodes the JSON text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    /// A JSON file, or a literal block scalar, whose indentation is only white space to JSON.
    Verbatim,
    Folded,
    SingleQuoted,
    /// A YAML or JSON string.
    DoubleQuoted,
}

pub struct Payload {
    /// In the file, without quotes or a block scalar's header.
    span: Span,
    quoting: Quoting,
    /// Empty if `quoting` is `Verbatim`.
    decoded: String,
    /// The offsets in `decoded` and in `span` after each escape or folded line break.
    offset_pairs: Vec<(usize, usize)>,
}

impl Payload {
    /// The host's parser has validated the escapes in `span`.
    pub fn new(file_text: &str, span: Span, quoting: Quoting) -> Self {
        let mut payload = Self { span, quoting, decoded: String::new(), offset_pairs: Vec::new() };
        if quoting != Quoting::Verbatim {
            payload.decode(span.of(file_text));
        }
        payload
    }

    /// Unlike a YAML parser, keeps the line breaks between JSON tokens, which edits copy.
    fn decode(&mut self, source: &str) {
        let escape_byte = match self.quoting {
            Quoting::SingleQuoted => b'\'',
            Quoting::DoubleQuoted => b'\\',
            Quoting::Verbatim | Quoting::Folded => b'\n',
        };
        let (mut offset, mut line_start, mut is_in_string) = (0, 0, false);
        while let Some(length) =
            memchr::memchr3(escape_byte, b'\n', b'\r', &source.as_bytes()[offset..])
        {
            self.decoded.push_str(&source[offset..offset + length]);
            let rest = &source[offset + length..];
            let (character, remainder) = match rest.as_bytes()[0] {
                b'\'' => (Some('\''), &rest[2..]),
                b'\\' => decode_escape(&rest[1..]),
                _ if self.quoting == Quoting::DoubleQuoted => (Some(' '), rest.trim_ascii_start()),
                line_break => {
                    is_in_string = ends_in_string(&self.decoded[line_start..], is_in_string);
                    line_start = self.decoded.len();
                    if !is_in_string {
                        self.decoded.push(line_break.into());
                        offset += length + 1;
                        continue;
                    }
                    (Some(' '), rest.trim_ascii_start())
                }
            };
            self.decoded.extend(character);
            offset = source.len() - remainder.len();
            self.offset_pairs.push((self.decoded.len(), offset));
        }
        self.decoded.push_str(&source[offset..]);
    }

    pub fn get_text<'a>(&'a self, file_text: &'a str) -> &'a str {
        if self.quoting == Quoting::Verbatim { self.span.of(file_text) } else { &self.decoded }
    }

    /// Converts `span` from the JSON text to the file.
    pub fn to_file_span(&self, span: Span) -> Span {
        let convert = |offset: usize| {
            let count = self.offset_pairs.partition_point(|&(decoded, _)| decoded <= offset);
            let (decoded, source) = self.offset_pairs[..count].last().copied().unwrap_or_default();
            self.span.start + source + offset - decoded
        };
        Span::new(convert(span.start), convert(span.end))
    }

    /// Converts `edit` from the JSON text to the file.
    pub fn to_file_edit(&self, edit: TextEdit) -> TextEdit {
        let text = match self.quoting {
            Quoting::Verbatim | Quoting::Folded => edit.text,
            Quoting::SingleQuoted => edit.text.replace('\'', "''"),
            Quoting::DoubleQuoted => {
                let quoted = serde_json::Value::from(edit.text).to_string();
                quoted[1..quoted.len() - 1].into()
            }
        };
        TextEdit::replace(self.to_file_span(edit.span), text)
    }
}

/// Whether the JSON fragment `line` leaves a string open, given its initial state.
fn ends_in_string(line: &str, mut is_in_string: bool) -> bool {
    let mut bytes = line.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            _ => {}
        }
    }
    is_in_string
}

/// The character of the escape whose backslash precedes `rest`, and the text after it. The escapes
/// of YAML 1.2, section 5.7, include JSON's.
fn decode_escape(rest: &str) -> (Option<char>, &str) {
    let mut characters = rest.chars();
    let digit_count = match characters.next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        Some('\n' | '\r') | None => return (None, rest.trim_ascii_start()),
        Some('n') => return (Some('\n'), characters.as_str()),
        Some('r') => return (Some('\r'), characters.as_str()),
        Some('t') => return (Some('\t'), characters.as_str()),
        // The other letters are control characters and Unicode spaces, which a label drops.
        Some(c) if c.is_alphanumeric() || c == '_' => return (Some(' '), characters.as_str()),
        literal => return (literal, characters.as_str()),
    };
    let (digits, rest) = characters.as_str().split_at(digit_count);
    let parse_unit = |digits| u32::from_str_radix(digits, 16).unwrap_or_default();
    let code = parse_unit(digits);
    let next_unit = rest.strip_prefix("\\u").map(|next| parse_unit(&next[..4]));
    match (code, next_unit) {
        (0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) => {
            (char::from_u32(0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00)), &rest[6..])
        }
        _ => (char::from_u32(code).or(Some(char::REPLACEMENT_CHARACTER)), rest),
    }
}
