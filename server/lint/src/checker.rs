use reglet_layout::Screen;
use reglet_source::{Document, find_closest_match};

use crate::diagnostic::Anchor;
use crate::suppression_table::SuppressionTable;
use crate::{Diagnostic, LintContext};

/// How many diagnostics in a file get a "did you mean". Each one compares every candidate.
const MAX_SPELLING_SEARCHES: u32 = 50;

/// What the rules read, and where they report.
pub(crate) struct Checker<'a> {
    pub context: &'a LintContext<'a>,
    pub document: &'a Document,
    pub suppressions: SuppressionTable,
    pub diagnostics: Vec<Diagnostic>,
    spelling_search_count: u32,
}

impl<'a> Checker<'a> {
    pub fn new(context: &'a LintContext<'a>, document: &'a Document) -> Self {
        let suppressions = SuppressionTable::new(document);
        Self { context, document, suppressions, diagnostics: Vec::new(), spelling_search_count: 0 }
    }

    /// Records a diagnostic about a node of `screen`, unless a comment suppresses it.
    pub fn report(&mut self, screen: &Screen, diagnostic: Diagnostic) {
        let node = diagnostic.node.unwrap_or(screen.id);
        let is_suppressed_on_node = self.suppressions.mark_used(node, diagnostic.rule);
        let is_suppressed_on_screen = self.suppressions.mark_used(screen.id, diagnostic.rule);
        if !is_suppressed_on_node && !is_suppressed_on_screen {
            self.push(screen.format_path(node), diagnostic);
        }
    }

    /// Records a diagnostic that no comment can suppress, and resolves its level and spans.
    pub fn push(&mut self, path: Option<String>, mut diagnostic: Diagnostic) {
        let document = self.document;
        if let Some(node) = diagnostic.node {
            diagnostic.span = match diagnostic.anchor {
                Anchor::Head => None,
                Anchor::Part(part) => document.find_span(node, part),
                Anchor::Span(span) => Some(span),
            }
            .unwrap_or(document.get_node_source(node).head);
        }
        for related in &mut diagnostic.related {
            if let Some(node) = related.node {
                related.span = document.get_node_source(node).head;
                related.line = document.line_index().line_of(related.span.start);
            }
        }
        diagnostic.level = self.context.levels.get(diagnostic.rule).min(diagnostic.max_level);
        diagnostic.path = path.unwrap_or_default();
        self.diagnostics.push(diagnostic);
    }

    /// The end of a message that offers the closest candidate, or nothing.
    pub fn format_spelling_advice<'w>(
        &mut self,
        word: &str,
        candidates: impl IntoIterator<Item = &'w str>,
    ) -> String {
        self.spelling_search_count += 1;
        let correction = (self.spelling_search_count <= MAX_SPELLING_SEARCHES)
            .then(|| find_closest_match(word, candidates))
            .flatten();
        correction.map(|correction| format!("; did you mean `{correction}`?")).unwrap_or_default()
    }
}
