//! Text edits to elements, in the indentation and line ending of their neighbours.

use std::fmt::Display;

use reglet_source::{Span, TextEdit};

use super::element::{Element, ElementExt, find_text_node};
use super::fragment::{Fragment, escape_text};

/// Computes edits to one document. Edits to distinct elements never overlap.
#[derive(Clone, Copy)]
pub(crate) struct Editor<'a> {
    text: &'a str,
    /// The indentation of one nesting level.
    indent_unit: &'a str,
}

impl<'a> Editor<'a> {
    pub fn new(document: &'a roxmltree::Document<'a>) -> Self {
        let editor = Self { text: document.input_text(), indent_unit: "" };
        let first_child = document.root_element().first_element_child();
        let line_break = first_child.map_or("", |child| editor.get_line_break(child));
        Self { indent_unit: line_break.trim_start_matches(['\r', '\n']), ..editor }
    }

    /// Replaces the text of `element` with `value`, escaped. White space around it stays.
    pub fn set_text(self, element: Element, value: impl Display) -> TextEdit {
        let value = escape_text(&value.to_string());
        let Some(content) = element.content_span() else {
            return self.expand_empty_element(element, &value);
        };
        // The range of a text node ends at its first CDATA boundary.
        let written = find_text_node(element).map_or(content, |node| {
            let end = node.next_sibling().map_or(content.end, |next| next.range().start);
            Span::new(node.prev_sibling().map_or(content.start, |prev| prev.range().end), end)
        });
        TextEdit::replace(Span::from_substring(self.text, written.of(self.text).trim()), value)
    }

    /// Inserts `fragment` before `sibling`, and before the comments that directly precede it.
    pub fn insert_before(self, sibling: Element, fragment: &Fragment) -> TextEdit {
        let line_break = self.get_line_break(sibling);
        let preceding = sibling.prev_siblings().skip(1).take_while(|node| !node.is_element());
        let comments = preceding.filter(|node| node.is_comment() && self.is_at_line_start(*node));
        let first = comments.last().unwrap_or(sibling);
        let offset = first.range().start - self.get_line_break(first).len();
        TextEdit::insert(offset, self.render(line_break, fragment))
    }

    /// Inserts `fragment` after `sibling`, and after a comment that ends its line.
    pub fn insert_after(self, sibling: Element, fragment: &Fragment) -> TextEdit {
        let following = sibling.next_siblings().skip(1).take_while(|node| !node.is_element());
        let comments = following.filter(Element::is_comment);
        let last = comments.take_while(|node| !self.is_at_line_start(*node)).last();
        let offset = last.unwrap_or(sibling).range().end;
        TextEdit::insert(offset, self.render(self.get_line_break(sibling), fragment))
    }

    /// Inserts `fragments` after the last child of `parent`. Call it once for each parent.
    pub fn append_children(self, parent: Element, fragments: &[Fragment]) -> TextEdit {
        let render_all = |line_break: &str| -> String {
            fragments.iter().map(|fragment| self.render(line_break, fragment)).collect()
        };
        if let Some(last) = parent.last_element_child() {
            let span = self.insert_after(last, &Fragment::default()).span;
            return TextEdit::replace(span, render_all(self.get_line_break(last)));
        }
        let parent_break = self.get_line_break(parent);
        let children = match parent_break {
            "" => render_all(""),
            _ => render_all(&format!("{parent_break}{}", self.indent_unit)),
        };
        match parent.content_span() {
            None => self.expand_empty_element(parent, &(children + parent_break)),
            Some(content) if content.is_empty() => {
                TextEdit::insert(content.start, children + parent_break)
            }
            Some(content) => TextEdit::insert(content.start, children),
        }
    }

    /// Removes `element`, and its line if it starts one.
    pub fn remove_element(self, element: Element) -> TextEdit {
        let span = element.span();
        TextEdit::delete(Span::new(span.start - self.get_line_break(element).len(), span.end))
    }

    /// The line ending and indentation before `node`. Empty unless it starts a line.
    fn get_line_break(self, node: Element) -> &'a str {
        let before = &self.text[..node.range().start];
        let unindented = before.trim_end_matches([' ', '\t']);
        let previous_line =
            unindented.strip_suffix("\r\n").or(unindented.strip_suffix(['\n', '\r']));
        previous_line.map_or("", |previous_line| &before[previous_line.len()..])
    }

    fn is_at_line_start(self, node: Element) -> bool {
        !self.get_line_break(node).is_empty()
    }

    /// `line_break`, then `fragment`. Without a line break, the fragment stays on one line.
    fn render(self, line_break: &str, fragment: &Fragment) -> String {
        let indent_unit = if line_break.is_empty() { "" } else { self.indent_unit };
        format!("{line_break}{}", fragment.render(line_break, indent_unit))
    }

    /// Turns `<x/>` into `<x>content</x>`.
    fn expand_empty_element(self, element: Element, content: &str) -> TextEdit {
        let tag = element.span().of(self.text);
        let name = tag[1..].split([' ', '\t', '\r', '\n', '/']).next().unwrap_or_default();
        let start = element.span().start + tag[..tag.len() - "/>".len()].trim_end().len();
        TextEdit::replace(Span::new(start, element.span().end), format!(">{content}</{name}>"))
    }
}
