//! Diagnostics with their source lines, in the manner of rustc.

use std::collections::BTreeMap;

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};
use reglet_lint::Level;
use reglet_source::{Document, Span};

use crate::commands::check::report::LocatedDiagnostic;
use crate::console::{escape_controls, escape_file_name, make_relative};

/// How many bytes of a line are shown before, in and after a span. A line may be a whole JSON file.
const MAX_CONTEXT_BYTES: usize = 120;
/// A related location that is further away than this many lines is only named.
const MAX_LINE_DISTANCE: u32 = 200;

pub fn format_snippet(file: &str, document: &Document, diagnostic: &LocatedDiagnostic) -> String {
    let level = match diagnostic.level {
        Level::Error => annotate_snippets::Level::ERROR,
        Level::Warning => annotate_snippets::Level::WARNING,
        Level::Hint | Level::Off => annotate_snippets::Level::HELP.with_name("hint"),
    };
    let title =
        level.primary_title(escape_controls(&diagnostic.message)).id(diagnostic.rule.name());
    let mut excerpt = Excerpt::new(document, diagnostic.span);
    let mut labels = vec![(diagnostic.span, None)];
    let mut notes = Vec::new();
    for related in &diagnostic.related {
        if related.file.is_none() && excerpt.include(related.span) {
            labels.push((related.span, Some(related.message.as_str())));
            continue;
        }
        let file = related.file.as_deref().map_or_else(|| file.into(), make_relative);
        let note = format!("{}: {}:{}", related.message, escape_file_name(file), related.line + 1);
        notes.push(annotate_snippets::Level::NOTE.no_name().message(note));
    }
    let snippet = (!document.text().is_empty()).then(|| excerpt.create_snippet(&labels));
    // The renderer counts the column itself, which it can only do on a line that is shown whole.
    let (origin, snippet) = match snippet {
        Some(snippet) if excerpt.shows_line_start() => {
            (None, Some(snippet.path(escape_file_name(file))))
        }
        snippet => {
            let (line, column) = (diagnostic.start.line as usize, diagnostic.start.column as usize);
            (Some(Origin::path(escape_file_name(file)).line(line).char_column(column)), snippet)
        }
    };
    let group = Group::with_title(title).elements(origin).elements(snippet).elements(notes);
    Renderer::styled().term_width(4 * MAX_CONTEXT_BYTES).render(&[group]) + "\n\n"
}

/// The parts of a document that one diagnostic shows.
struct Excerpt<'a> {
    document: &'a Document,
    primary_line: u32,
    /// The visible part of each line.
    windows: BTreeMap<u32, Span>,
}

impl<'a> Excerpt<'a> {
    fn new(document: &'a Document, primary: Span) -> Self {
        let primary_line = document.line_index().line_of(primary.start);
        let mut excerpt = Self { document, primary_line, windows: BTreeMap::new() };
        excerpt.include(primary);
        excerpt
    }

    /// Returns whether the start of `span` is now visible.
    fn include(&mut self, span: Span) -> bool {
        let line = self.document.line_index().line_of(span.start);
        let window = self.compute_window(line, span);
        line.abs_diff(self.primary_line) <= MAX_LINE_DISTANCE
            && self.windows.entry(line).or_insert(window).touches(span.start)
    }

    fn shows_line_start(&self) -> bool {
        self.windows[&self.primary_line].start == self.document.line_span(self.primary_line).start
    }

    fn compute_window(&self, line: u32, span: Span) -> Span {
        let (text, line) = (self.document.text(), self.document.line_span(line));
        let start = text.ceil_char_boundary(span.start.saturating_sub(MAX_CONTEXT_BYTES));
        let end = text
            .floor_char_boundary(span.end.min(span.start + MAX_CONTEXT_BYTES) + MAX_CONTEXT_BYTES);
        Span::new(start.max(line.start), end.min(line.end).max(span.start))
    }

    /// A span without a label is the primary one.
    fn create_snippet<'l>(
        &self,
        labels: &[(Span, Option<&'l str>)],
    ) -> Snippet<'l, annotate_snippets::Annotation<'l>> {
        let escape =
            |span: Span| escape_controls(span.of(self.document.text()).trim_prefix('\u{feff}'));
        let (first, last) = (self.windows.keys().next(), self.windows.keys().next_back());
        let (first, last) = (*first.unwrap_or(&0), *last.unwrap_or(&0));
        let (mut source, mut annotations) = (String::new(), Vec::new());
        for line in first..=last {
            let whole = self.document.line_span(line);
            // The renderer folds the other lines away, except for a single one between two spans.
            let follows_span = line > first && self.windows.contains_key(&(line - 1));
            let default = follows_span.then(|| self.compute_window(line, Span::empty(whole.start)));
            if let Some(window) = self.windows.get(&line).copied().or(default) {
                source.extend((window.start > whole.start).then_some("..."));
                for &(span, label) in labels.iter().filter(|(span, _)| window.touches(span.start)) {
                    let locate = |offset: usize| {
                        source.len() + escape(Span::new(window.start, offset.min(window.end))).len()
                    };
                    let kind = if label.is_some() {
                        AnnotationKind::Context
                    } else {
                        AnnotationKind::Primary
                    };
                    annotations.push(kind.span(locate(span.start)..locate(span.end)).label(label));
                }
                source += &escape(window);
                source.extend((window.end < whole.end).then_some("..."));
            }
            source.push('\n');
        }
        Snippet::source(source).line_start(first as usize + 1).annotations(annotations)
    }
}
