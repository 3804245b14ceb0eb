//! From a cell's value to the text that draw.io displays.

use std::borrow::Cow;

/// Placeholders can repeat a long value, so their expansion stops at this length.
const MAX_EXPANDED_BYTES: usize = 8192;

/// Replaces each `%name%` for which `find_value` has a value. `%%name%` is a literal `%name%`.
pub(super) fn expand_placeholders<'a>(
    mut template: &str,
    find_value: impl Fn(&str) -> Option<Cow<'a, str>>,
) -> String {
    let is_name = |name: &str| !name.is_empty() && !name.contains(|c| "{}^ \"'=;".contains(c));
    let mut text = String::new();
    while text.len() < MAX_EXPANDED_BYTES
        && let Some((literal, rest)) = template.split_once('%')
    {
        text.push_str(literal);
        let (is_escaped, unescaped) = (rest.starts_with('%'), rest.trim_prefix('%'));
        let Some((name, after)) = unescaped.split_once('%').filter(|(name, _)| is_name(name))
        else {
            text.push('%');
            template = rest;
            continue;
        };
        let is_literal = is_escaped || matches!(name, "label" | "tooltip");
        match find_value(name).filter(|_| !is_literal) {
            Some(value) => text.push_str(truncate_value(&value)),
            None => text.extend(["%", name, "%"]),
        }
        template = after;
    }
    text + template
}

pub(super) fn truncate_value(value: &str) -> &str {
    &value[..value.floor_char_boundary(MAX_EXPANDED_BYTES)]
}

/// The text of an HTML fragment, with a newline for each line break.
pub(super) fn strip_markup(html: &str) -> String {
    const INLINE_TAGS: [&str; 10] =
        ["a", "b", "em", "font", "i", "span", "strong", "sub", "sup", "u"];
    let mut segments = html.split('<');
    let mut text = String::from(segments.next().unwrap_or_default());
    for segment in segments {
        let is_tag =
            segment.starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '!'));
        let Some((tag, after)) = segment.split_once('>').filter(|_| is_tag) else {
            text.extend(["<", segment]);
            continue;
        };
        let name = tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default();
        let is_at_line_start = text.is_empty() || text.ends_with('\n');
        if name == "br" || !INLINE_TAGS.contains(&name) && !is_at_line_start {
            text.push('\n');
        }
        text.push_str(if tag.starts_with("style") { "" } else { after });
    }
    html_escape::decode_html_entities(&text).into_owned()
}

/// The largest `font-size` in an HTML fragment, in pixels, or 0. `None` if the fragment has
/// other markup that changes the size or position of its text.
pub(super) fn find_max_font_size(html: &str) -> Option<f64> {
    const LAYOUT_MARKUP: [&str; 8] =
        ["<h", "<img", "<li", "<table", " size=", "align", "margin", "padding"];
    if LAYOUT_MARKUP.iter().any(|markup| html.contains(markup)) {
        return None;
    }
    html.split("font-size:").skip(1).try_fold(0.0, |max: f64, declaration| {
        Some(max.max(declaration.split_once("px")?.0.trim().parse().ok()?))
    })
}
