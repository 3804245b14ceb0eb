use reglet_layout::Change;
use reglet_project::{Buffer, Workspace};
use reglet_source::{Span, TextEdit};
use reglet_syntax::{LayoutDocument, print_line};

use crate::prediction::predict_at_blank_line;

/// The ghost text at `offset`: the rest of an unplaced component, or all of the next one.
pub fn compute_inline_completion(
    workspace: &Workspace,
    buffer: &Buffer,
    offset: usize,
) -> Option<TextEdit> {
    let layout = LayoutDocument::new(buffer.document())?;
    let line = layout.line_index().line_of(offset);
    let statement = layout.parse_line(line);
    if statement.comment.is_some()
        || !layout.text()[offset..layout.line_span(line).end].trim().is_empty()
    {
        return None;
    }
    let typed = Span::new(statement.code.start.min(offset), offset);
    if statement.kind.is_none_or(|kind| kind == typed) {
        let predictions = predict_at_blank_line(workspace, buffer, typed);
        let mut lines = predictions.iter().map(|next| print_line(&next.component()));
        return lines
            .find(|line| line.starts_with(typed.of(layout.text())))
            .map(|line| TextEdit::replace(typed, line));
    }
    let node = layout.find_node_on_line(line)?.id;
    let best = workspace.suggest_for_node(buffer, node).into_iter().next()?;
    let edit = layout.compute_edits(&[Change::SetRect(node, best.rect)]).ok()?.edits.pop()?;
    (edit.span.start == statement.code.end)
        .then(|| TextEdit::replace(Span::new(edit.span.start, offset), edit.text))
}
