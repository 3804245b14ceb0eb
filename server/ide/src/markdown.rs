//! Markdown in which users' text stays text.

use std::path::Path;

use reglet_suggest::Suggestion;

/// Returns the URI of a line, from 0, in a file.
pub type LinkFormatter<'a> = &'a dyn Fn(&Path, u32) -> String;

pub(crate) fn escape_markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii_punctuation() && !",.;'\"?%".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

/// A percentage that is never rounded to 0 or 100.
pub fn format_confidence(confidence: f32) -> String {
    if confidence <= 0.005 {
        "<1%".into()
    } else {
        format!("{:.0}%", (confidence * 100.0).min(99.0))
    }
}

/// Why a box is suggested, with what confidence, and where it was learned. A reason holds no text of the
/// user's but identifiers.
pub(crate) fn format_explanation(
    suggestion: &Suggestion,
    confidence: f32,
    link: LinkFormatter,
) -> String {
    let source = suggestion.source.as_ref().map(|source| {
        let file = source.file.file_name().unwrap_or_default().to_string_lossy();
        format!(
            ", from [{}:{}](<{}>)",
            escape_markdown(&file),
            source.line + 1,
            link(&source.file, source.line)
        )
    });
    let (percent, engine) = (format_confidence(confidence), suggestion.engine);
    format!("{} ({percent} sure, {engine}{})", suggestion.reason, source.unwrap_or_default())
}
