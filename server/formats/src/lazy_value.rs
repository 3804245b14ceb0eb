use std::borrow::Cow;
use std::fmt;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// Exceeds the longest label, even if every character is escaped.
const MAX_TEXT_BYTES: usize = 8192;

/// A JSON value that is parsed on demand. One that is absent, null or of an unexpected
/// type has no value, since tools and their versions disagree on types.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct LazyValue<'a>(#[serde(borrow)] Option<&'a RawValue>);

impl<'a> LazyValue<'a> {
    /// The JSON text, or an empty string.
    pub fn as_raw(self) -> &'a str {
        self.0.map_or("", RawValue::get)
    }

    /// A string's contents, or an empty string. A long one is truncated, since a file can refer
    /// to it any number of times.
    pub fn to_text(self) -> Cow<'a, str> {
        if self.as_raw().len() > MAX_TEXT_BYTES && self.as_raw().starts_with('"') {
            // The limit may be inside a character or an escape sequence.
            let mut prefixes =
                (0..8).filter_map(|excess| self.as_raw().get(..MAX_TEXT_BYTES - excess));
            return prefixes
                .find_map(|prefix| unescape_string(&format!("{prefix}\"")))
                .unwrap_or_default()
                .into();
        }
        let quoted = self.as_raw().strip_circumfix('"', '"');
        match quoted.unwrap_or_default() {
            plain if !plain.contains('\\') => plain.into(),
            _ => unescape_string(self.as_raw()).unwrap_or_default().into(),
        }
    }

    /// A number, even in quotes.
    pub fn to_number(self) -> Option<f64> {
        self.as_raw().trim_matches('"').parse().ok()
    }

    pub fn is_truthy(self) -> bool {
        !matches!(self.as_raw(), "" | "false" | "0" | "\"\"" | "\"false\"")
    }

    pub fn is_array(self) -> bool {
        self.as_raw().starts_with('[')
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Option<T> {
        serde_json::from_str(self.as_raw()).ok()
    }
}

/// Deserializes as bytes, so that a lone surrogate is not an error.
fn unescape_string(string: &str) -> Option<String> {
    serde_json::Deserializer::from_str(string).deserialize_bytes(LossyStringVisitor).ok()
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
