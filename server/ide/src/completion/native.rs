//! Completion of a component's coordinates, in any native format.

use reglet_layout::{Change, Component};
use reglet_project::{Buffer, Workspace};
use reglet_source::{Document, NodePart, Span, TextEdit, apply_edits};
use reglet_suggest::Suggestion;

use super::item::Completion;
use crate::markdown::LinkFormatter;
use crate::prediction::create_trial_buffer;

/// Each completes a statement whose coordinates are not typed yet, such as `"x": ` or `new Point(`.
const PLACEHOLDERS: [&str; 2] = ["0", "0, 0"];

pub fn complete_coordinates(
    workspace: &Workspace,
    buffer: &Buffer,
    offset: usize,
    is_space_triggered: bool,
    link: LinkFormatter,
) -> Vec<Completion> {
    let complete = |trial: &Buffer, placeholder: Span| {
        let document = trial.document();
        let is_at_position = |node: &Component| {
            let is_typing = !placeholder.is_empty() || !is_space_triggered;
            is_typing
                && document
                    .find_span(node.id, NodePart::Position)
                    .is_some_and(|span| span.touches(offset))
        };
        let node = document.find_node_at(offset).filter(|node| !node.is_screen())?;
        let is_on_head_line =
            document.get_node_line(node.id) == document.line_index().line_of(offset);
        let suggestions = if node.is_unplaced() && (is_on_head_line || !is_space_triggered) {
            workspace.suggest_for_node(trial, node.id)
        } else {
            let (block, _) =
                document.find_parent_block(node.id).filter(|_| is_at_position(node))?;
            workspace.with_suggesters(trial, |suggesters| {
                suggesters.create(block.screen).suggest_placements(&block, node)
            })
        };
        let convert = |suggestion: &Suggestion| {
            create_completion(document, node, suggestion, placeholder, link)
        };
        Some(suggestions.iter().filter_map(convert).collect())
    };
    let complete_with = |placeholder: &str| {
        let trial = create_trial_buffer(workspace, buffer, TextEdit::insert(offset, placeholder));
        complete(&trial, Span::new(offset, offset + placeholder.len()))
    };
    let follows_separator = buffer.document().text()[..offset]
        .trim_end_matches(' ')
        .ends_with([':', '=', '(', ',', '>']);
    complete(buffer, Span::empty(offset))
        .or_else(|| PLACEHOLDERS.into_iter().filter(|_| follows_separator).find_map(complete_with))
        .unwrap_or_default()
}

/// `document` has `placeholder` at the cursor, and the editor's text does not.
fn create_completion(
    document: &Document,
    node: &Component,
    suggestion: &Suggestion,
    placeholder: Span,
    link: LinkFormatter,
) -> Option<Completion> {
    let change = document.compute_edits(&[Change::SetRect(node.id, suggestion.rect)]).ok();
    let edits = change.filter(|change| change.companion_edits.is_empty())?.edits;
    // The main edit has to be on one line and touch the cursor, so it absorbs that line's edits.
    let line = document.line_span(document.line_index().line_of(placeholder.start));
    let (own, mut others): (Vec<_>, Vec<_>) =
        edits.into_iter().partition(|edit| line.cover(edit.span) == line);
    let span = own.iter().fold(placeholder, |span, edit| span.cover(edit.span));
    let rebase = |edit: &TextEdit| {
        TextEdit::replace(
            Span::new(edit.span.start - span.start, edit.span.end - span.start),
            &edit.text,
        )
    };
    let text = apply_edits(span.of(document.text()), &own.iter().map(rebase).collect::<Vec<_>>());
    if others.iter().any(|edit| edit.span.start < span.end && span.start < edit.span.end) {
        return None;
    }
    for edit in others.iter_mut().filter(|edit| edit.span.start >= placeholder.end) {
        edit.span =
            Span::new(edit.span.start - placeholder.len(), edit.span.end - placeholder.len());
    }
    let edit = TextEdit::replace(Span::new(span.start, span.end - placeholder.len()), text);
    Some(Completion {
        label: suggestion.rect.to_string(),
        additional_edits: others,
        filter_text: Some(document.text()[span.start..placeholder.start].into()),
        ..Completion::from_suggestion(edit, suggestion, suggestion.confidence, link)
    })
}
