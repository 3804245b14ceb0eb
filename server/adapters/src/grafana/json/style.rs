//! Formats new JSON with the white space and key order of the JSON around it.

use reglet_source::Span;
use serde_json::Value;

use super::string::quote_string;
use super::value::JsonValue;

/// The white space and punctuation of one object or array.
#[derive(Clone)]
pub struct Style {
    /// After the opening bracket.
    pub opening: String,
    /// Before the closing bracket.
    pub closing: String,
    /// Between two children, including the comma.
    pub separator: String,
    /// Between a key and its value, including the colon.
    pub colon: String,
}

impl Style {
    /// The style of `container`, a value in `text`. If it has no children, `fallback`.
    pub fn detect(text: &str, container: &JsonValue, fallback: Self) -> Self {
        let (Some(first), Some(last)) = (container.children.first(), container.children.last())
        else {
            return fallback;
        };
        let (outer, first_span) = (Span::from_substring(text, container.raw), first.get_span(text));
        let opening = &text[outer.start + 1..first_span.start];
        let colon = match container.is_object() {
            true => &text[first_span.start + first.key.len()..first_span.end - first.raw.len()],
            false => &fallback.colon,
        };
        let separator = match container.children.get(1) {
            Some(second) => text[first_span.end..second.get_span(text).start].into(),
            None if opening.is_empty() => colon.replace(':', ","),
            None => format!(",{opening}"),
        };
        let closing = text[last.get_span(text).end..outer.end - 1].into();
        Self { opening: opening.into(), closing, separator, colon: colon.into() }
    }

    /// The style of a new container inside this one.
    pub fn nest(&self) -> Self {
        if !self.opening.contains(['\n', '\r']) {
            let separator = self.colon.replace(':', ",");
            return Self { separator, ..self.clone() };
        }
        let indent = self.opening.strip_prefix(&self.closing).filter(|_| !self.closing.is_empty());
        let opening = format!("{}{}", self.opening, indent.unwrap_or("  "));
        let (separator, closing) = (format!(",{opening}"), self.opening.clone());
        Self { opening, closing, separator, colon: self.colon.clone() }
    }

    /// Formats `value` as a child of a container of this style. `example` is a value of the same
    /// shape at the same depth in `text`.
    pub fn format_value(&self, text: &str, value: &Value, example: Option<&JsonValue>) -> String {
        let members = match value {
            Value::Object(members) if !members.is_empty() => members,
            Value::String(string) => return quote_string(string),
            _ => return value.to_string(),
        };
        let example = example.filter(|example| example.is_object());
        let style = example.map_or_else(|| self.nest(), |e| Self::detect(text, e, self.nest()));
        let mut members = Vec::from_iter(members);
        if let Some(example) = example {
            let find_index = |name| example.children.iter().position(|m| m.get_key_name() == name);
            members.sort_by_key(|&(name, _)| find_index(name).unwrap_or(usize::MAX));
        }
        let format_member = |(name, value): (&String, &Value)| {
            style.format_member(text, name, value, example.map(|example| example.get(name)))
        };
        let members = Vec::from_iter(members.into_iter().map(format_member));
        format!("{{{}{}{}}}", style.opening, members.join(&style.separator), style.closing)
    }

    /// [`Self::format_value`], after the key `name`.
    pub fn format_member(
        &self,
        text: &str,
        name: &str,
        value: &Value,
        example: Option<&JsonValue>,
    ) -> String {
        quote_string(name) + &self.colon + &self.format_value(text, value, example)
    }
}

/// On one line.
impl Default for Style {
    fn default() -> Self {
        Self { opening: "".into(), closing: "".into(), separator: ", ".into(), colon: ": ".into() }
    }
}
