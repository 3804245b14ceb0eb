//! Fixes slight overlaps and overhangs by short moves. It never resizes a component.

use reglet_layout::{Axis, Block, Length, Point, Rect, Side, Units, Violation};
use rustc_hash::{FxHashMap, FxHashSet};

use super::editor::BlockEditor;
use super::noise::compute_max_shift;
use crate::Conflict;

/// Either of two boxes can move in four directions.
const MAX_CANDIDATES: usize = 8;

/// A child's index, and the shift that takes it out of a collision.
type Separation = (usize, Axis, Length);

/// Each round tries the next best move of every remaining collision, in O(n log n).
pub fn fix_collisions(editor: &mut BlockEditor) {
    for rank in 0..MAX_CANDIDATES {
        let (mut targets, mut involved_indices) = (Vec::new(), FxHashSet::default());
        for violation in list_collisions(editor) {
            let indices = editor.list_child_indices(violation);
            if !indices.iter().any(|index| involved_indices.contains(index))
                && let Some(&target) = list_candidate_moves(editor, violation).get(rank)
            {
                targets.push(target);
                involved_indices.extend(indices);
            }
        }
        if targets.is_empty() {
            return;
        }
        editor.apply_valid_moves(targets, &FxHashSet::default());
    }
}

/// The first slight overlap or overhang among the children that are not pinned.
pub fn find_slight_collision(editor: &BlockEditor) -> Option<Conflict> {
    let is_slight = |&violation: &Violation| !list_separations(editor, violation).is_empty();
    let violation = list_collisions(editor).into_iter().find(is_slight)?;
    let (indices, parent) = (editor.list_child_indices(violation), &editor.parent);
    let child = &parent.children[indices[0]];
    let message = match indices.get(1).map(|&index| &parent.children[index]) {
        Some(other) => format!("{child} overlaps {other}, and neither has a free position nearby"),
        None => format!("{child} extends outside {parent}, and has no free position nearby"),
    };
    Some(Conflict { node: child.id, message })
}

fn list_collisions(editor: &BlockEditor) -> Vec<Violation> {
    let mut violations = editor.block().find_violations();
    violations.retain(|violation| !matches!(violation, Violation::Relation(..)));
    violations
}

/// The shifts that would resolve `violation`, if it is slight: each is at most the screen's
/// maximum shift and half the extent of each box involved. Deeper overlaps are layers.
fn list_separations(editor: &BlockEditor, violation: Violation) -> Vec<Separation> {
    let (block, indices) = (editor.block(), editor.list_child_indices(violation));
    let rects: Vec<Rect> =
        indices.iter().filter_map(|&index| block.children()[index].painted_rect()).collect();
    let mut separations = match (violation, &rects[..]) {
        _ if indices.iter().any(|&index| editor.is_pinned(index)) => Vec::new(),
        (Violation::Overlap { .. }, &[later, earlier]) => {
            let shifts = Axis::BOTH.into_iter().flat_map(|axis| {
                let forward = earlier.end(axis) - later.start(axis);
                [(axis, forward), (axis, earlier.start(axis) - later.end(axis))]
            });
            let either = |(axis, shift): (Axis, Length)| {
                [(indices[0], axis, shift), (indices[1], axis, -shift)]
            };
            shifts.flat_map(either).collect()
        }
        (Violation::Overhang(_), _) => {
            let inward = |(side, depth): (Side, Length)| match side {
                Side::Left | Side::Top => (indices[0], side.axis(), depth),
                Side::Right | Side::Bottom => (indices[0], side.axis(), -depth),
            };
            block.overhangs(&block.children()[indices[0]]).map(inward).collect()
        }
        _ => Vec::new(),
    };
    let max_shift = compute_max_shift(block.screen).max(Length::from_units(1));
    separations.retain(|&(_, axis, shift)| {
        shift.abs() <= max_shift && rects.iter().all(|rect| shift.abs() * 2 <= rect.size().on(axis))
    });
    separations
}

/// Each child index with a box that resolves `violation`, shortest move first.
fn list_candidate_moves(editor: &BlockEditor, violation: Violation) -> Vec<(usize, Rect)> {
    let (block, step) = (editor.block(), editor.grid.unwrap_or(Length::TOLERANCE));
    let mut separations = list_separations(editor, violation);
    separations.sort_by_key(|&(_, _, shift)| shift.abs());
    let is_overhang = matches!(violation, Violation::Overhang(_));
    let (mut candidates, mut moved_rects) = (Vec::new(), FxHashMap::default());
    for (index, axis, shift) in separations {
        let Some(old) = block.children()[index].rect() else { continue };
        // A box that overhangs at a corner needs the shifts of both axes.
        let base = moved_rects.get(&index).copied().filter(|_| is_overhang).unwrap_or(old);
        let exact = old.start(axis) + shift;
        let on_grid =
            if shift > Length::ZERO { exact.round_up_to(step) } else { exact.round_down_to(step) };
        let new = base.translate(Point::ORIGIN.with(axis, on_grid - old.start(axis)));
        moved_rects.insert(index, new);
        if keeps_margins(block, old, new) {
            candidates.push((index, new));
        }
    }
    candidates
}

/// Whether `new` keeps at least half of each distance from `old` to its parent's edges.
fn keeps_margins(block: Block, old: Rect, new: Rect) -> bool {
    let interior = block.parent.interior();
    let list_margins = |rect: Rect| {
        Axis::BOTH.into_iter().flat_map(move |axis| {
            [rect.start(axis) - interior.on(axis).min, interior.on(axis).max - rect.end(axis)]
        })
    };
    block.screen.units == Units::GridCells
        || list_margins(old).zip(list_margins(new)).all(|(old, new)| new * 2 >= old)
}
