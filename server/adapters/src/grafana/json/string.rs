//! JSON string literals.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::Visitor;

/// In bytes: more than the longest label, even if all of it is escaped.
const MAX_STRING_LENGTH: usize = 8192;

/// Also escapes the characters that YAML forbids or treats as line breaks, since the literal may
/// be written inside a YAML scalar.
pub fn quote_string(text: &str) -> String {
    let escape = |c: char| match c {
        '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.into(),
    };
    serde_json::Value::from(text).to_string().chars().map(escape).collect()
}

/// The text of the string `raw`, cut at [`MAX_STRING_LENGTH`]. Empty for any other value.
pub fn unquote_string(raw: &str) -> Cow<'_, str> {
    let Some(content) = raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return "".into();
    };
    let content = &content[..content.floor_char_boundary(MAX_STRING_LENGTH)];
    if !content.contains('\\') {
        return content.into();
    }
    // The cut may fall inside an escape. Deserializing bytes accepts an unpaired surrogate.
    let prefixes = (0..=content.len()).rev().filter_map(|length| content.get(..length));
    let unescape = |prefix| {
        let quoted = format!("\"{prefix}\"");
        serde_json::Deserializer::from_str(&quoted).deserialize_bytes(LossyStringVisitor).ok()
    };
    prefixes.take(8).find_map(unescape).unwrap_or_default().into()
}

struct LossyStringVisitor;

impl Visitor<'_> for LossyStringVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}
