//! A JSON tree that borrows from its text.

use std::borrow::Cow;

use reglet_source::Span;

use super::string::unquote_string;

static MISSING: JsonValue = JsonValue { key: "", raw: "", children: Vec::new() };

/// A value of an unexpected type reads as a missing one, since dashboard generators disagree.
pub struct JsonValue<'a> {
    /// As written, with its quotes. Empty unless this is an object's member.
    pub key: &'a str,
    /// As written. Empty if the value is missing.
    pub raw: &'a str,
    pub children: Vec<JsonValue<'a>>,
}

impl<'a> JsonValue<'a> {
    pub fn get_key_name(&self) -> &'a str {
        self.key.trim_matches('"')
    }

    /// The last member called `name`, as in JavaScript.
    pub fn get(&self, name: &str) -> &Self {
        let mut members = self.children.iter().rev();
        let has_name = |member: &&Self| {
            member.key.len() == name.len() + 2 && member.key[1..].starts_with(name)
        };
        members.find(has_name).unwrap_or(&MISSING)
    }

    pub fn is_present(&self) -> bool {
        !self.raw.is_empty()
    }

    pub fn is_object(&self) -> bool {
        self.raw.starts_with('{')
    }

    pub fn is_array(&self) -> bool {
        self.raw.starts_with('[')
    }

    pub fn is_truthy(&self) -> bool {
        !matches!(self.raw, "" | "null" | "false" | "0" | "\"\"")
    }

    /// The objects in an array.
    pub fn iter_objects(&self) -> impl Iterator<Item = &Self> + Clone {
        self.children.iter().filter(|item| item.key.is_empty() && item.is_object())
    }

    /// A number, even in quotes.
    pub fn to_number(&self) -> Option<f64> {
        self.raw.trim_matches('"').trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// A string's text. Empty for any other value.
    pub fn to_text(&self) -> Cow<'a, str> {
        unquote_string(self.raw)
    }

    pub fn unquote_key(&self) -> Cow<'a, str> {
        unquote_string(self.key)
    }

    /// Its range in `text`, including its key.
    pub fn get_span(&self, text: &str) -> Span {
        let span = Span::from_substring(text, self.raw);
        if self.key.is_empty() { span } else { span.cover(Span::from_substring(text, self.key)) }
    }

    /// The value at `span` of `text`: itself or an expanded descendant.
    pub fn find_by_span(&self, text: &str, span: Span) -> &Self {
        if Span::from_substring(text, self.raw) == span {
            return self;
        }
        let index = self.children.partition_point(|child| child.get_span(text).end <= span.start);
        self.children[index].find_by_span(text, span)
    }
}
