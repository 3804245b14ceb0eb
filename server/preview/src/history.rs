//! Undo and redo of the edits that pages have made.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use reglet_layout::NodeId;
use reglet_source::{Document, SourceChange, Span, TextEdit, apply_edits};

#[derive(Default)]
pub(crate) struct History {
    /// By file URI and direction.
    stacks: HashMap<(Arc<str>, Direction), Vec<Step>>,
    hasher: RandomState,
}

/// A change that is valid for one version of a document. Each companion edit holds the text that
/// it applies to.
struct Step {
    text_hash: u64,
    /// The node that it moves.
    node: NodeId,
    change: SourceChange,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

impl History {
    /// The next change in `direction` and its node, or the reason why there is none.
    pub fn peek(
        &self,
        direction: Direction,
        uri: &Arc<str>,
        document: &Document,
    ) -> Result<(NodeId, SourceChange), String> {
        let verb = if direction == Direction::Undo { "undo" } else { "redo" };
        let step = self.stacks.get(&(uri.clone(), direction)).and_then(|stack| stack.last());
        let step = step.ok_or_else(|| format!("There is nothing to {verb}"))?;
        let companions = document.context().list_companions();
        let is_current = step.text_hash == self.hasher.hash_one(document.text())
            && step.change.companion_edits.iter().all(|edit| {
                companions
                    .iter()
                    .any(|file| file.path == edit.file.path && file.text == edit.file.text)
            });
        match is_current {
            true => Ok((step.node, step.change.clone())),
            false => {
                Err(format!("There is nothing to {verb} since the text was last changed elsewhere"))
            }
        }
    }

    /// Records that `change` turned `before` into `after`. `direction` is `None` for a new edit.
    pub fn record(
        &mut self,
        direction: Option<Direction>,
        uri: &Arc<str>,
        node: NodeId,
        change: &SourceChange,
        before: &str,
        after: &str,
    ) {
        let source =
            self.stacks.entry((uri.clone(), direction.unwrap_or(Direction::Redo))).or_default();
        match direction {
            Some(_) => drop(source.pop()),
            None => source.clear(),
        }
        let target =
            if direction == Some(Direction::Undo) { Direction::Redo } else { Direction::Undo };
        let step = Step {
            text_hash: self.hasher.hash_one(after),
            node,
            change: invert_change(change, before),
        };
        self.stacks.entry((uri.clone(), target)).or_default().push(step);
    }
}

fn invert_change(change: &SourceChange, before: &str) -> SourceChange {
    let mut inverse = SourceChange::from(invert_edits(&change.edits, before));
    for mut companion in change.companion_edits.iter().cloned() {
        let after: Arc<str> = apply_edits(&companion.file.text, &companion.edits).into();
        companion.edits.sort_by_key(|edit| edit.span);
        companion.edits = invert_edits(&companion.edits, &companion.file.text);
        (companion.file.text, companion.file.original_text) = (after.clone(), after);
        inverse.companion_edits.push(companion);
    }
    inverse
}

/// `edits` are in text order.
fn invert_edits(edits: &[TextEdit], before: &str) -> Vec<TextEdit> {
    let (mut added, mut removed) = (0, 0);
    let invert = |edit: &TextEdit| {
        let (start, old) = (edit.span.start + added - removed, edit.span.of(before));
        (added, removed) = (added + edit.text.len(), removed + old.len());
        TextEdit::replace(Span::new(start, start + edit.text.len()), old)
    };
    edits.iter().map(invert).collect()
}
