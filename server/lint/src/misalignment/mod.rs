//! What the hint rules share: distinguishing an accidental offset of a few units from an intended one.

mod alignment_score;
mod solid_box;

use reglet_layout::{Axis, Block, Component, Length, PlacementConstraints, Rect, Screen, Units};

use crate::fix::FixContext;
use crate::{Fix, LintContext};

pub use alignment_score::{Neighborhood, is_aligned};
pub use solid_box::{Edge, SolidBox, collect_solid_boxes, translate_on_axis};

/// How many candidates in one block a rule scores. Each score reads the whole block.
pub const MAX_CANDIDATES: usize = 200;

/// The largest accidental offset on this screen: 4 in a small dialog, 7 on a desktop page, none among cells.
pub fn compute_max_shift(screen: &Screen) -> Option<Length> {
    let width = screen.size?.w;
    (screen.units != Units::GridCells)
        .then(|| Length::from_units((width.to_f64().cbrt() * 0.72) as i64))
}

/// What a pattern adds to a score by covering `members` of a block's `solids`: one that covers
/// nearly the whole block is unlikely to be random.
pub fn score_dominance(members: usize, solids: usize) -> f32 {
    5.0 * members as f32 / solids as f32
}

/// Whether a hint may send `component` to `rect`: no other rule would object to it there.
pub fn is_acceptable(
    block: &Block,
    component: &Component,
    rect: Rect,
    context: &LintContext,
) -> bool {
    context.grid.is_none_or(|grid| rect.x.is_multiple_of(grid) && rect.y.is_multiple_of(grid))
        && PlacementConstraints::new(block, component).allows(rect)
}

/// Where a component is, seen from the position that `shift` takes it to: `3 to the left of`.
pub fn describe_offset(axis: Axis, shift: Length) -> String {
    let direction = match (axis, shift > Length::ZERO) {
        (Axis::X, true) => "to the left of",
        (Axis::X, false) => "to the right of",
        (Axis::Y, true) => "above",
        (Axis::Y, false) => "below",
    };
    format!("{} {direction}", shift.abs())
}

/// The fix of every hint: the box that it expects.
pub fn create_move_fix(fix_context: &FixContext, purpose: &str) -> Vec<Fix> {
    fix_context
        .relocate(["Move", purpose], |_, _| fix_context.diagnostic.expected)
        .into_iter()
        .collect()
}
