//! The diagnostics that remain visible while a native file cannot be parsed.

use reglet_lint::Diagnostic;
use reglet_source::Span;
use ropey::Rope;

/// The diagnostics of one version of a text.
pub(super) struct DiagnosticSnapshot {
    pub text: Rope,
    pub diagnostics: Vec<Diagnostic>,
}

impl DiagnosticSnapshot {
    /// The diagnostics at their offsets in `new_text`, without those whose own text has changed.
    pub fn rebase(&self, new_text: &str) -> Vec<Diagnostic> {
        let old_text = String::from(&self.text);
        let (old, new) = (old_text.as_bytes(), new_text.as_bytes());
        let prefix_length = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let suffixes = old[prefix_length..].iter().rev().zip(new[prefix_length..].iter().rev());
        let suffix_start = old.len() - suffixes.take_while(|(a, b)| a == b).count();
        let rebase_span = |span: Span| {
            let shift = |offset| offset + new.len() - old.len();
            if span.end <= prefix_length {
                return Some(span);
            }
            (span.start >= suffix_start).then(|| Span::new(shift(span.start), shift(span.end)))
        };
        let rebase_diagnostic = |mut diagnostic: Diagnostic| {
            (diagnostic.span, diagnostic.node) = (rebase_span(diagnostic.span)?, None);
            for related in diagnostic.related.iter_mut().filter(|related| related.file.is_none()) {
                (related.span, related.node) = (rebase_span(related.span)?, None);
            }
            Some(diagnostic)
        };
        self.diagnostics.iter().cloned().filter_map(rebase_diagnostic).collect()
    }
}
