//! Diagnostics and suggestions, in the form that the renderer draws.

use reglet_layout::{Block, NodeId, Screen};
use reglet_lint::{Diagnostic, Level, Rule};
use reglet_render::{Annotations, DiagnosticOverlay, Highlight, Severity, SuggestionOverlay};
use reglet_source::Document;
use reglet_suggest::ComponentSuggestions;
use rustc_hash::FxHashSet;

use crate::cursor::CursorTarget;

/// The annotations of one screen. The `focus`, or the only unplaced component, shows all its
/// suggestions; the others show their best.
pub fn create_annotations<'a>(
    document: &Document,
    screen: &Screen,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    suggestions: &[ComponentSuggestions],
    focus: Option<NodeId>,
) -> Annotations {
    let count_shown = |own: &ComponentSuggestions| {
        if suggestions.len() == 1 || focus == Some(own.node) { usize::MAX } else { 1 }
    };
    let suggestions: Vec<_> = suggestions
        .iter()
        .flat_map(|own| convert_suggestions(screen, own).take(count_shown(own)))
        .collect();
    let suggested: FxHashSet<_> = suggestions.iter().map(|own| Some(own.component.id)).collect();
    let is_answered =
        |own: &&Diagnostic| own.rule == Rule::Unplaced && suggested.contains(&own.node);
    let unanswered = diagnostics.into_iter().filter(|own| !is_answered(own));
    let mut diagnostics: Vec<_> = unanswered.map(|own| convert_diagnostic(document, own)).collect();
    // The list is truncated, and an error must not be what is dropped.
    diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
    Annotations { diagnostics, suggestions }
}

/// None inside an unplaced container, which has no origin to draw them from.
fn convert_suggestions<'a>(
    screen: &'a Screen,
    own: &'a ComponentSuggestions,
) -> impl Iterator<Item = SuggestionOverlay> + 'a {
    let parent =
        Block::find_parent_block(screen, own.node).filter(|(block, _)| block.origin.is_some());
    parent.into_iter().flat_map(|(block, index)| {
        own.suggestions.iter().enumerate().map(move |(rank, suggestion)| SuggestionOverlay {
            parent: block.parent.id,
            component: block.children()[index].clone(),
            rect: suggestion.rect,
            is_best: rank == 0,
            confidence: suggestion.confidence,
            reason: suggestion.reason.clone(),
        })
    })
}

fn convert_diagnostic(document: &Document, diagnostic: &Diagnostic) -> DiagnosticOverlay {
    let severity = match diagnostic.level {
        Level::Error => Severity::Error,
        Level::Warning => Severity::Warning,
        Level::Hint | Level::Off => Severity::Hint,
    };
    let highlight = match diagnostic.rule {
        Rule::Overlap => {
            Highlight::Overlap(diagnostic.related.iter().filter_map(|other| other.node).collect())
        }
        Rule::OutOfCanvas => Highlight::Overhang,
        _ => Highlight::Whole,
    };
    let line = document.line_index().line_of(diagnostic.span.start);
    // A syntax error has no node, but its line may declare one.
    let node = diagnostic
        .node
        .or_else(|| Some(CursorTarget::find(document, diagnostic.span.start).node?.id));
    DiagnosticOverlay { node, line, severity, message: diagnostic.message.clone(), highlight }
}
