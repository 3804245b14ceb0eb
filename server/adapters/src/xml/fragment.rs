//! New markup, independent of the indentation and line ending of its destination.

use std::fmt::Display;

/// Lines of markup, each with its nesting depth.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fragment {
    lines: Vec<(usize, String)>,
}

impl Fragment {
    /// Markup that is written as it is, such as a copy of an element.
    pub fn from_markup(markup: impl Into<String>) -> Self {
        Self { lines: vec![(0, markup.into())] }
    }

    /// `<name>text</name>`, with `text` escaped.
    pub fn from_text(name: &str, text: impl Display) -> Self {
        Self::from_markup(format!("<{name}>{}</{name}>", escape_text(&text.to_string())))
    }

    /// An element with each of `children` on its own line, and its attribute values escaped.
    pub fn from_children(
        name: &str,
        attributes: &[(&str, &str)],
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        let attributes: String = attributes
            .iter()
            .map(|(key, value)| format!(" {key}=\"{}\"", escape_text(value).replace('"', "&quot;")))
            .collect();
        let children = children.into_iter().flat_map(|child| child.lines);
        let mut lines = vec![(0, format!("<{name}{attributes}>"))];
        lines.extend(children.map(|(depth, line)| (depth + 1, line)));
        if lines.len() == 1 {
            return Self::from_markup(format!("<{name}{attributes}/>"));
        }
        lines.push((0, format!("</{name}>")));
        Self { lines }
    }

    /// The lines, joined by `line_break` (a line ending and the first line's indentation).
    pub(super) fn render(&self, line_break: &str, indent_unit: &str) -> String {
        let lines = self.lines.iter().map(|(depth, line)| indent_unit.repeat(*depth) + line);
        lines.collect::<Vec<_>>().join(line_break)
    }

    /// A UTF-8 file with this root element.
    pub fn render_document(&self, indent_unit: &str) -> String {
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", self.render("\n", indent_unit))
    }
}

/// Escapes `text` for element content, and drops the characters that XML 1.0 forbids.
pub(crate) fn escape_text(text: &str) -> String {
    let is_forbidden =
        |c| c < ' ' && !matches!(c, '\t' | '\n' | '\r') || matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::partial_escape(text.replace(is_forbidden, "")).into_owned()
}
