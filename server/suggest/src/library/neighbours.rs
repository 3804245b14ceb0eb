//! Finds the adjacent components of a box.

use reglet_layout::{Axis, Length, Rect, Side};

use super::indexed_block::IndexedComponent;

/// The side of `rect` that `other` faces, and the gap between them.
#[inline]
fn find_facing_side(rect: Rect, other: Rect) -> Option<(Side, Length)> {
    let (x, y) =
        (rect.compute_overlap_length(other, Axis::X), rect.compute_overlap_length(other, Axis::Y));
    match (x > Length::ZERO, y > Length::ZERO) {
        (false, true) => Some((if other.x < rect.x { Side::Left } else { Side::Right }, -x)),
        (true, false) => Some((if other.y < rect.y { Side::Top } else { Side::Bottom }, -y)),
        _ => None,
    }
}

/// The nearest component on each of [`Side::ALL`]. Ties go to the best aligned.
pub(crate) fn find_neighbours(components: &[IndexedComponent], rect: Rect) -> [Option<usize>; 4] {
    let mut nearest = [((Length::UNBOUNDED, Length::UNBOUNDED), None); 4];
    for (index, component) in components.iter().enumerate() {
        if let Some((side, gap)) = find_facing_side(rect, component.rect) {
            let across = side.axis().other();
            let gap_and_offset = (gap, (rect.start(across) - component.rect.start(across)).abs());
            if gap_and_offset < nearest[side as usize].0 {
                nearest[side as usize] = (gap_and_offset, Some(index));
            }
        }
    }
    nearest.map(|(_, index)| index)
}

/// The nearest linked sibling directly to the left of `component`, or above it.
pub(crate) fn find_preceding_neighbour(
    components: &[IndexedComponent],
    component: &IndexedComponent,
    axis: Axis,
) -> Option<Rect> {
    let near = component.links().map(|link| components[link].rect);
    near.filter(|other| other.compute_overlap_length(component.rect, axis.other()) > Length::ZERO)
        .filter(|other| other.end(axis) <= component.rect.start(axis))
        .max_by_key(|other| other.end(axis))
}
