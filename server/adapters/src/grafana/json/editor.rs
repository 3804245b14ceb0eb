//! Minimal text edits to JSON objects and arrays.

use reglet_source::{Span, TextEdit, apply_edits};
use serde_json::Value;

use super::style::Style;
use super::value::JsonValue;

/// Collects edits to `text`. Each container may be passed to one call only.
pub struct JsonEditor<'a> {
    pub text: &'a str,
    pub edits: Vec<TextEdit>,
}

impl<'a> JsonEditor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, edits: Vec::new() }
    }

    /// Replaces or adds each of `members` in `object`. A new object is formatted like `example`.
    pub fn set_members(
        &mut self,
        object: &JsonValue,
        members: &[(&str, Value)],
        example: Option<&JsonValue>,
    ) {
        let style = Style::detect(self.text, object, Style::default());
        let keys = || object.children.iter().map(JsonValue::get_key_name);
        // Grafana saves keys in alphabetical order.
        let is_sorted = object.children.len() > 2 && keys().is_sorted();
        let mut insertions = Vec::new();
        for (name, value) in members {
            let old_value = object.get(name);
            if !old_value.is_present() {
                let index = keys().take_while(|key| !is_sorted || key < name).count();
                insertions.push((index, style.format_member(self.text, name, value, example)));
            } else if !value.is_number() || old_value.to_number() != value.as_f64() {
                let span = Span::from_substring(self.text, old_value.raw);
                self.edits
                    .push(TextEdit::replace(span, style.format_value(self.text, value, example)));
            }
        }
        self.splice_children(object, &style, |_| false, insertions);
    }

    /// Removes the children of `container` that `is_removed` selects, and inserts each text of
    /// `insertions` before the child at its index.
    pub fn splice_children(
        &mut self,
        container: &JsonValue,
        style: &Style,
        is_removed: impl Fn(&JsonValue) -> bool,
        insertions: Vec<(usize, String)>,
    ) {
        let (children, separator) = (&container.children, &style.separator);
        let Some(first_kept) = children.iter().position(|child| !is_removed(child)) else {
            let texts = Vec::from_iter(insertions.into_iter().map(|(_, text)| text));
            let content = match texts.is_empty() {
                true if children.is_empty() => return,
                true => String::new(),
                false => format!("{}{}{}", style.opening, texts.join(separator), style.closing),
            };
            let span = Span::from_substring(self.text, &container.raw[1..container.raw.len() - 1]);
            return self.edits.push(TextEdit::replace(span, content));
        };
        let text = self.text;
        let get_span = |index: usize| children[index].get_span(text);
        for index in (0..children.len()).filter(|&index| is_removed(&children[index])) {
            self.edits.push(TextEdit::delete(match index < first_kept {
                true => Span::new(get_span(index).start, get_span(index + 1).start),
                false => Span::new(get_span(index - 1).end, get_span(index).end),
            }));
        }
        self.edits.extend(insertions.into_iter().map(|(index, text)| match index <= first_kept {
            true => TextEdit::insert(get_span(first_kept).start, text + separator),
            false => TextEdit::insert(get_span(index - 1).end, format!("{separator}{text}")),
        }));
    }

    /// The text of `value` after the edits, all of which lie inside it.
    pub fn into_edited_copy(mut self, value: &JsonValue) -> String {
        let start = Span::from_substring(self.text, value.raw).start;
        for TextEdit { span, .. } in &mut self.edits {
            *span = Span::new(span.start - start, span.end - start);
        }
        apply_edits(value.raw, &self.edits)
    }
}
