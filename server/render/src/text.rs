//! Measuring, truncating and escaping text. The viewer's font is unknown, so widths are estimates.

use std::borrow::Cow;
use std::fmt::{self, Write};

/// Text that stays text in XML and HTML, between tags or in a quoted attribute.
pub(crate) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // XML has no way to write most control characters, or these two.
        let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        for (n, run) in self.0.split(forbidden).enumerate() {
            if n > 0 {
                f.write_char(' ')?;
            }
            f.write_str(&html_escape::encode_quoted_attribute(run))?;
        }
        Ok(())
    }
}

/// In ems, for a common sans-serif.
fn get_advance(character: char) -> f64 {
    match character {
        'i' | 'j' | 'l' | '\'' | '|' => 0.24,
        ' ' | '.' | ',' | ':' | ';' | '!' | 'I' | 'f' | 't' | '/' => 0.29,
        'r' | '-' | '(' | ')' | '[' | ']' | '`' => 0.35,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.86,
        '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' => 0.0,
        '\u{1f000}'..='\u{1faff}' => 1.25,
        '…' | '—' | '\u{2190}'.. => 1.0,
        _ if character.is_uppercase() => 0.7,
        _ => 0.56,
    }
}

pub(crate) fn measure_ems(text: &str) -> f64 {
    text.chars().map(get_advance).sum()
}

/// The longest prefix of `text` that is no wider than `ems`.
fn take_fitting_prefix(text: &str, ems: f64) -> &str {
    let mut used = 0.0;
    let is_past = |character| {
        used += get_advance(character);
        used > ems + 1e-6
    };
    &text[..text.find(is_past).unwrap_or(text.len())]
}

/// The size and the text to write so that it fits `width`.
pub(crate) fn fit(text: &str, size: f64, width: f64) -> (f64, Cow<'_, str>) {
    let min_size = size * if size > 16.0 { 0.6 } else { 0.82 };
    if take_fitting_prefix(text, width / min_size).len() == text.len() {
        return (size.min(width / measure_ems(text).max(0.01)), text.into());
    }
    let size = size.min(min_size.max(12.0));
    match take_fitting_prefix(text, width / size - 1.0).trim_end() {
        "" => (size, "".into()),
        start => (size, format!("{start}…").into()),
    }
}

/// At most `max_line_count` lines, broken at blanks where there are any. The last holds all that is left.
pub(crate) fn wrap(text: &str, ems: f64, max_line_count: usize) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while lines.len() + 1 < max_line_count {
        let start = take_fitting_prefix(rest, ems);
        let end = match start.find('\n') {
            Some(line_end) => line_end,
            None if start.is_empty() || start.len() == rest.len() => break,
            None if rest[start.len()..].starts_with(' ') => start.len(),
            None => start.rfind(' ').unwrap_or(start.len()),
        };
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    lines.push(rest);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinks_and_then_truncates() {
        assert_eq!(fit("Save", 14.0, 100.0), (14.0, "Save".into()));
        assert!(matches!(fit("Save", 14.0, 30.0), (12.0..14.0, text) if text == "Save"));
        assert_eq!(fit("Save all changes", 14.0, 58.0).1, "Save all…");
        assert_eq!(fit("保存する", 14.0, 38.0).1, "保存…");
        assert_eq!(fit("Save", 14.0, 0.0).1, "");
    }

    #[test]
    fn wraps_at_blanks_and_line_ends() {
        assert_eq!(wrap("one two three\nfour", 4.0, 9), ["one two", "three", "four"]);
        assert_eq!(wrap("one two three four", 2.0, 2), ["one", "two three four"]);
        assert_eq!(wrap("保存する", 2.0, 9), ["保存", "する"]);
    }
}
