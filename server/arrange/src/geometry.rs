//! Operations on lengths, boxes and blocks that both commands use.

use reglet_layout::{Axis, Block, Change, Component, Length, Rect, Screen};

pub fn scale_length(length: Length, factor: f64) -> Length {
    Length::from_hundredths((length.hundredths() as f64 * factor).round() as i64)
}

/// The Manhattan distance between the positions of two boxes.
pub fn compute_distance(from: Rect, to: Rect) -> Length {
    Axis::BOTH.into_iter().map(|axis| (to.start(axis) - from.start(axis)).abs()).sum()
}

/// `rect` at the nearest position on `grid`, if there is one.
pub fn round_position(rect: Rect, grid: Option<Length>) -> Rect {
    grid.map_or(rect, |grid| Rect { x: rect.x.round_to(grid), y: rect.y.round_to(grid), ..rect })
}

/// `rect` at the four surrounding positions on `grid`, bottom right first.
pub fn list_grid_neighbours(rect: Rect, grid: Option<Length>) -> impl Iterator<Item = Rect> {
    let step = grid.unwrap_or(Length::TOLERANCE);
    let [lefts, tops] = [rect.x, rect.y].map(|at| [at.round_up_to(step), at.round_down_to(step)]);
    tops.into_iter().flat_map(move |y| lefts.map(|x| Rect { x, y, ..rect }))
}

/// `block` with an edited copy of its parent.
pub fn replace_parent<'a>(mut block: Block<'a>, parent: &'a Component) -> Block<'a> {
    block.parent = parent;
    block
}

/// A change for each box that differs between two states of one screen, in document order.
pub fn diff_rects(before: &Screen, after: &Screen) -> Vec<Change> {
    let changed = before.walk().zip(after.walk()).filter(|(old, new)| old.rect() != new.rect());
    changed.filter_map(|(_, new)| Some(Change::SetRect(new.id, new.rect()?))).collect()
}
