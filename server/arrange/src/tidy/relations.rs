//! Moves or resizes components as far as their `where` relations require.

use reglet_layout::{Block, PlacementConstraints, Rect, Target, Violation};

use super::editor::BlockEditor;
use crate::Conflict;
use crate::geometry::{compute_distance, list_grid_neighbours};

/// Bounds the number of fixes times the number of siblings, since each fix scans them all.
const MAX_COMPARISONS: usize = 2_000_000;

pub fn fix_relations(editor: &mut BlockEditor) -> Result<(), Conflict> {
    let violations = editor.block().find_violations().into_iter();
    let unsatisfied = violations.filter_map(|violation| match violation {
        Violation::Relation(_, relation_index) => Some((violation, relation_index)),
        _ => None,
    });
    let max_fixes = MAX_COMPARISONS / editor.parent.children.len().max(1);
    for (violation, relation_index) in unsatisfied.take(max_fixes) {
        let (block, indices) = (editor.block(), editor.list_child_indices(violation));
        let subject = &block.children()[indices[0]];
        let relation = &subject.relations[relation_index];
        let Some((rect, target_rect)) = subject.rect().zip(block.target_rect(&relation.target))
        else {
            continue;
        };
        if relation.is_satisfied(rect, target_rect)
            || relation.target.is(subject)
            || indices.iter().any(|&index| editor.is_pinned(index))
        {
            continue;
        }
        // The subject moves if it can, since it declares the relation.
        let sibling_rects =
            [(relation.target != Target::Canvas).then_some(target_rect), Some(rect)];
        let fix = indices.iter().zip(sibling_rects).find_map(|(&index, sibling_rect)| {
            Some((index, find_valid_rect(editor, block, index, sibling_rect)?))
        });
        let Some((index, new_rect)) = fix else {
            let (title, parent) = (subject.title(), block.parent);
            let message = format!("cannot satisfy `{title} {relation}` in {parent}");
            return Err(Conflict { node: subject.id, message });
        };
        editor.parent.children[index].set_rect(new_rect);
    }
    Ok(())
}

/// The nearest valid box for the child at `index`. If its own size has none, it takes the width
/// or height of `sibling_rect`.
fn find_valid_rect(
    editor: &BlockEditor,
    block: Block,
    index: usize,
    sibling_rect: Option<Rect>,
) -> Option<Rect> {
    let child = &block.children()[index];
    let (constraints, old) = (PlacementConstraints::new(&block, child), child.rect()?);
    let resized = sibling_rect
        .filter(|_| !constraints.allows_size(old.size()))
        .map(|Rect { w, h, .. }| [Rect { w, ..old }, Rect { h, ..old }, Rect { w, h, ..old }]);
    let nearest = ([old].into_iter().chain(resized.into_iter().flatten()))
        .find_map(|rect| constraints.find_nearest_valid_rect(rect.size(), rect.position()))?;
    let on_grid =
        list_grid_neighbours(nearest, editor.grid).filter(|&rect| constraints.allows(rect));
    Some(on_grid.min_by_key(|&rect| compute_distance(old, rect)).unwrap_or(nearest))
}
