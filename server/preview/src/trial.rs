//! An edit applied to a copy of the document, which shows the geometry that its tool will display.

use reglet_layout::{Change, Component, NodeId, Rect, Screen, find_broken_relations};
use reglet_source::{Document, SourceChange};

use crate::frame::Status;

pub(crate) struct TrialMove {
    pub change: SourceChange,
    pub document: Document,
    pub original_node: NodeId,
    /// The moved node's id in `document`.
    pub node: NodeId,
    pub requested_rect: Rect,
    /// The result, after the format's rounding and compaction.
    pub status: Status,
}

impl TrialMove {
    /// An axis with a computed field keeps its values. It is an error if nothing else would change.
    pub fn new(original: &Document, node: NodeId, requested_rect: Rect) -> Result<Self, String> {
        let (screen, component) = original
            .find_screen(node)
            .zip(original.find_node(node))
            .ok_or("The component no longer exists")?;
        let compute_edits = |rect| {
            original
                .compute_edits(&[Change::SetRect(node, rect)])
                .map_err(|error| error.to_string())
        };
        let allowed_rect = restore_computed_axes(component, requested_rect);
        let (change, restriction) = match compute_edits(requested_rect) {
            Ok(change) => (change, None),
            Err(cause)
                if allowed_rect == requested_rect || Some(allowed_rect) == component.rect() =>
            {
                return Err(format!("Nothing was changed: {cause}"));
            }
            Err(cause) => (compute_edits(allowed_rect)?, Some(cause)),
        };
        let document = original.apply(&change);
        let moved = map_node(original, &change, &document, node)
            .and_then(|id| document.find_screen(id).zip(document.find_node(id)));
        let (moved_screen, moved) = moved
            .ok_or_else(|| format!("Nothing was changed: the edit would remove {component}"))?;
        let mut status = describe_move(screen, moved_screen, moved);
        let is_reverted = moved_screen == screen && component.rect() != Some(allowed_rect);
        if is_reverted {
            status.text +=
                &format!(" is how `{}` displays {allowed_rect}", original.format().name());
        }
        status.text.extend(restriction.iter().chain(&change.notes).map(|note| format!("; {note}")));
        let (original_node, node, change) =
            (node, moved.id, if is_reverted { SourceChange::default() } else { change });
        Ok(Self { change, document, original_node, node, requested_rect, status })
    }
}

fn restore_computed_axes(component: &Component, requested: Rect) -> Rect {
    let Some(old) = component.rect() else { return requested };
    let restored = component.computed_fields.restore(old, requested);
    let horizontal =
        if (restored.x, restored.w) == (requested.x, requested.w) { requested } else { old };
    let vertical =
        if (restored.y, restored.h) == (requested.y, requested.h) { requested } else { old };
    Rect { x: horizontal.x, w: horizontal.w, ..vertical }
}

/// The id in `after` of `node` in `before`. A format that nests or orders by geometry renumbers its
/// nodes when one moves, so they are matched by the offsets of their heads.
pub(crate) fn map_node(
    before: &Document,
    change: &SourceChange,
    after: &Document,
    node: NodeId,
) -> Option<NodeId> {
    let offset = before.get_node_source(node).head.start;
    let preceding = change.edits.iter().take_while(|edit| edit.span.end <= offset);
    let offset = preceding.fold(offset, |offset, edit| offset + edit.text.len() - edit.span.len());
    let ids = after.screens().iter().flat_map(Screen::walk).map(|component| component.id);
    let mut candidates = std::iter::once(node).chain(ids);
    // An edit may also replace the head itself.
    candidates
        .find(|&id| after.get_node_source(id).head.start == offset)
        .or_else(|| Some(after.find_node(node)?.id))
}

/// The new box of `moved`, and each relation that its move breaks.
fn describe_move(before: &Screen, after: &Screen, moved: &Component) -> Status {
    let broken = find_broken_relations(before, after).into_iter();
    let broken: Vec<_> =
        broken.map(|(owner, relation)| format!("`{} where {relation}`", owner.title())).collect();
    let summary = format!("{moved} {}", moved.rect().unwrap_or_default());
    match broken.is_empty() {
        true => Status::create_info(summary),
        false => Status::create_error(format!("{summary} breaks {}", broken.join(", "))),
    }
}
