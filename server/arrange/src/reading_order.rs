//! How a reader relates two boxes.

use reglet_layout::{Axis, Length, Rect};

pub fn overlap_on(one: Rect, other: Rect, axis: Axis) -> bool {
    one.compute_overlap_length(other, axis) > Length::ZERO
}

pub fn precedes_in_row(rect: Rect, other: Rect) -> bool {
    overlap_on(rect, other, Axis::Y) && rect.right() <= other.x
}

/// Whether `rect` is read before `other`. The top of a column further right is read later.
pub fn precedes(rect: Rect, other: Rect) -> bool {
    let is_above = rect.bottom() <= other.y && rect.x < other.right();
    is_above || (precedes_in_row(rect, other) && (rect.y - other.y) * 2 < other.h)
}

/// Whether `label` is directly above `field` or to its left.
pub fn is_label_for(label: Rect, field: Rect, control_height: Length) -> bool {
    let is_above = (label.x - field.x).abs() <= control_height / 2
        && (Length::ZERO..=control_height / 2).contains(&(field.y - label.bottom()));
    is_above || (precedes_in_row(label, field) && field.x - label.right() <= control_height * 6)
}
