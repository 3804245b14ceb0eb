//! The one error for a dashboard that cannot be parsed. Other programs' files get none.

use reglet_source::{Span, SyntaxError};
use serde_json::error::Category;

use crate::grafana::json::Payload;

const TEMPLATE_MESSAGE: &str =
    "this dashboard is a template; check the rendered file, and add this one to `exclude`";

/// `text` is the JSON text of `payload`.
pub fn convert_json_error(
    payload: &Payload,
    text: &str,
    error: &serde_json::Error,
) -> Option<SyntaxError> {
    // To the parser, a number that ends at its sign or point is invalid and not truncated.
    let is_truncated = error.is_eof() || text.ends_with(['-', '.']);
    let description = error.to_string();
    let description = description.split(" at line ").next().unwrap_or_default();
    let is_past_limit = error.classify() == Category::Data || description.starts_with("recursion");
    let has_panels = has_key(text, "panels", '[') && (is_truncated || is_past_limit);
    if !has_panels && !has_dashboard_keys(text) {
        return None;
    }
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start: usize = lines.map(str::len).sum();
    let offset = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let message = match error.classify() {
        _ if is_truncated => "the JSON is truncated".into(),
        Category::Data => format!("the file has {description}"),
        _ if is_past_limit => "the JSON is nested more than 127 deep".into(),
        _ if is_in_template_tag(text, line_start, offset) => TEMPLATE_MESSAGE.into(),
        _ => format!("invalid JSON: {description}"),
    };
    Some(SyntaxError { span: payload.to_file_span(Span::empty(offset)), message })
}

/// A YAML parser fails far from a template tag, so the error is placed at the first tag.
pub fn convert_yaml_error(text: &str, offset: usize, description: &str) -> Option<SyntaxError> {
    let values = text.lines().map(|line| line.trim_start_matches([' ', '-', '\u{feff}']));
    let values = values.flat_map(|line| [line, line.split_once(": ").unwrap_or((line, line)).1]);
    let mut tags = values.filter(|value| value.starts_with("{{") || value.starts_with("{%"));
    let (offset, message) = match tags.next() {
        Some(tag) => (Span::from_substring(text, tag).start, TEMPLATE_MESSAGE.into()),
        None => (offset, format!("invalid YAML: {description}")),
    };
    has_dashboard_keys(text).then_some(SyntaxError { span: Span::empty(offset), message })
}

/// Whether `text` has JSON that only Grafana writes.
fn has_dashboard_keys(text: &str) -> bool {
    has_key(text, "gridPos", '{')
        || has_key(text, "vizConfig", '{')
        || has_key(text, "panels", '[') && text.contains("\"schemaVersion")
        || has_key(text, "annotations", '{') && text.contains("\"-- Grafana --")
}

/// Whether `text` has the key `name`, in plain or escaped quotes, before `opening_bracket`.
fn has_key(text: &str, name: &str, opening_bracket: char) -> bool {
    text.split(&format!("\"{name}")).skip(1).any(|rest| {
        let value = rest.trim_start_matches(['\\', '"', ' ']).strip_prefix(':');
        value.is_some_and(|value| value.trim_start().starts_with(opening_bracket))
    })
}

/// Recognizes Go, Jinja, ERB, Terraform and shell substitutions, and Jsonnet expressions.
fn is_in_template_tag(text: &str, line_start: usize, offset: usize) -> bool {
    let prefix = &text[line_start.min(offset)..text.ceil_char_boundary(offset + 1)];
    let is_open = |opening, closing| prefix.rfind(opening) > prefix.rfind(closing);
    let openings = ["{{", "{%", "{#", "<%", "%{", "$", "std.", "local ", "import "];
    is_open("{{", "}}")
        || is_open("{%", "%}")
        || openings.iter().any(|opening| text[offset..].starts_with(opening))
}
