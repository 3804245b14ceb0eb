//! Collects edits to whole statements and `.resx` entries, in the layout of their neighbours.

use std::cell::OnceCell;

use reglet_source::{CompanionFile, Document, SourceChange, Span, TextEdit};

use crate::winforms::resx::Resources;

pub struct Editor<'a> {
    pub document: &'a Document,
    pub text: &'a str,
    pub change: SourceChange,
    resx: Option<&'a CompanionFile>,
    resources: OnceCell<Resources<'a>>,
}

impl<'a> Editor<'a> {
    pub fn new(document: &'a Document, resx: Option<&'a CompanionFile>) -> Self {
        let (change, resources) = (SourceChange::default(), OnceCell::new());
        Self { document, text: document.text(), change, resx, resources }
    }

    /// Empty if the form has no `.resx`.
    pub fn get_resources(&self) -> &Resources<'a> {
        let parse = || self.resx.and_then(|resx| Resources::parse(&resx.text).ok());
        self.resources.get_or_init(|| parse().unwrap_or_default())
    }

    pub fn add_resx_edit(&mut self, edit: TextEdit) {
        let resx = self.resx.expect("an edit to the `.resx` follows from one of its entries");
        self.change.add_companion_edit(resx, edit);
    }

    /// The end of the line of `span`, with its line ending, if no code follows `span` on it.
    pub fn find_line_end(&self, span: Span) -> Option<usize> {
        let line_index = self.document.line_index();
        let line = line_index.full_span(self.text, line_index.line_of(span.end));
        let rest = &self.text[span.end..line.end];
        let has_code = !rest.trim().is_empty() && !rest.trim_start().starts_with("//");
        (!has_code && rest.ends_with(['\r', '\n'])).then_some(line.end)
    }

    /// The start of the line of `span`, if only indentation precedes `span` on it.
    pub fn find_line_start(&self, span: Span) -> Option<usize> {
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        before.ends_with(['\r', '\n']).then_some(before.len())
    }

    /// `anchor` is a statement, several, or a brace.
    pub fn insert_after(&mut self, anchor: Span, lines: &[String]) {
        let newline = self.document.newline();
        let indent = match (anchor.of(self.text), self.document.get_indent(anchor.start)) {
            ("{", outer) if outer.contains('\t') => format!("{outer}\t"),
            ("{", outer) => format!("{outer}    "),
            (_, indent) => indent.into(),
        };
        let block: String = lines.iter().map(|line| format!("{indent}{line}{newline}")).collect();
        self.change.edits.push(match self.find_line_end(anchor) {
            Some(offset) => TextEdit::insert(offset, block),
            None => TextEdit::insert(anchor.end, format!("{newline}{block}")),
        });
    }

    pub fn insert_before(&mut self, anchor: Span, line: &str) {
        let (indent, newline) = (self.document.get_indent(anchor.start), self.document.newline());
        self.change.edits.push(match self.find_line_start(anchor) {
            Some(offset) => TextEdit::insert(offset, format!("{indent}{line}{newline}")),
            None => TextEdit::insert(anchor.start, format!("{line} ")),
        });
    }

    /// `attributes` follow the name. `value` is escaped already.
    pub fn append_resx_entry(&mut self, name: &str, attributes: &str, value: &str) {
        let Resources { text, last_element, .. } = *self.get_resources();
        let unindented = text[..last_element.start].trim_end_matches([' ', '\t']);
        let indent = &text[unindented.len()..last_element.start];
        let newline = if unindented.ends_with("\r\n") { "\r\n" } else { "\n" };
        let lines = [
            format!(r#"<data name="{name}" {attributes}>"#),
            format!("{indent}<value>{value}</value>"),
            "</data>".into(),
        ];
        let element: String = lines.iter().map(|line| format!("{newline}{indent}{line}")).collect();
        self.add_resx_edit(TextEdit::insert(last_element.end, element));
    }
}
