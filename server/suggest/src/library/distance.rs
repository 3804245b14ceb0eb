//! The order of boxes and the distance between them.

use reglet_layout::{Axis, Length, Rect};

#[inline]
pub(crate) fn get_reading_order(rect: Rect) -> (Length, Length) {
    (rect.y, rect.x)
}

/// In hundredths of a unit. A vertical gap counts three times as much as a horizontal one.
#[inline]
pub(crate) fn compute_distance(one: Rect, other: Rect) -> i64 {
    let gap = |axis| (-one.compute_overlap_length(other, axis)).hundredths().max(0);
    gap(Axis::X) + 3 * gap(Axis::Y) + (one.x - other.x).abs().hundredths() / 16
}
