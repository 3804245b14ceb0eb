//! The next component of a block, for hints, completions and actions.

use reglet_layout::{Block, Change};
use reglet_project::{Buffer, OpenDocument, Workspace};
use reglet_source::{Span, TextEdit, apply_edits};
use reglet_suggest::{Prediction, Suggester};
use reglet_syntax::LayoutDocument;

/// At most `count` predictions. None while a child is unplaced, since a new component could take
/// the position that it needs.
pub(crate) fn predict_next(
    workspace: &Workspace,
    buffer: &Buffer,
    block: &Block,
    count: usize,
) -> Vec<Prediction> {
    if block.children().iter().any(|child| child.rect().is_none()) {
        return Vec::new();
    }
    workspace.with_suggesters(buffer, |suggesters| {
        Suggester { top: count, ..suggesters.create(block.screen) }.predict_next(block)
    })
}

/// How many predictions a list offers.
pub(crate) const LISTED_PREDICTIONS: usize = 3;

pub(crate) fn append_prediction(block: &Block, prediction: &Prediction) -> Change {
    Change::append(block.parent, prediction.component())
}

/// What may come next in the block around `typed`, which is the start of a new line's type.
pub(crate) fn predict_at_blank_line(
    workspace: &Workspace,
    buffer: &Buffer,
    typed: Span,
) -> Vec<Prediction> {
    let line = buffer.document().line_index().line_of(typed.start);
    let trial = (!typed.is_empty())
        .then(|| create_trial_buffer(workspace, buffer, TextEdit::delete(typed)));
    let layout = LayoutDocument::new(trial.as_ref().unwrap_or(buffer).document());
    let block = layout
        .filter(|layout| layout.parse_line(line).code.is_empty())
        .and_then(|layout| layout.find_block_at_line(line));
    block
        .map(|block| predict_next(workspace, buffer, &block, LISTED_PREDICTIONS))
        .unwrap_or_default()
}

/// The buffer as it would be after `edit`.
pub(crate) fn create_trial_buffer(
    workspace: &Workspace,
    buffer: &Buffer,
    edit: TextEdit,
) -> Buffer {
    let text = apply_edits(buffer.document().text(), [&edit]).into();
    workspace.create_detached_buffer(OpenDocument { text, ..buffer.open_document.clone() })
}
