//! The sizes that a container's placed children allow.

use reglet_layout::{Alignment, Axis, Component, Condition, Interval, Length, Size, Target};

pub fn clamp_to_limits(container: &Component, size: Size) -> Size {
    let [w, h] = Axis::BOTH.map(|axis| {
        let Interval { min, max } = compute_extent_limits(container, axis);
        size.on(axis).min(max).max(min)
    });
    Size { w, h }
}

/// The extents at which `container` holds its children and satisfies their `canvas` relations.
pub fn compute_extent_limits(container: &Component, axis: Axis) -> Interval {
    let scrolls = if axis == Axis::X { container.flags.scroll_x } else { container.flags.scroll };
    let mut limits = Interval::new(Length::TOLERANCE, Length::MAX);
    for child in &container.children {
        if !scrolls && !child.flags.overlay {
            let start = child.position.map_or(Length::ZERO, |position| position.on(axis));
            let extent = child.size.map(|size| size.on(axis));
            let min_extent = extent.unwrap_or_else(|| compute_extent_limits(child, axis).min);
            limits.min = limits.min.max(start + min_extent);
        }
        let Some(rect) = child.rect() else { continue };
        let centre = rect.compute_alignment_coordinate(axis, Alignment::Centre);
        for relation in child.relations.iter().filter(|relation| relation.target == Target::Canvas)
        {
            let inset = relation.by.unwrap_or_default();
            limits = limits.intersection(match relation.condition {
                Condition::Aligned(own_axis, Alignment::End) if own_axis == axis => {
                    Interval::from_value(rect.end(axis) + inset)
                }
                Condition::Aligned(own_axis, Alignment::Centre) if own_axis == axis => {
                    Interval::from_value((centre - inset) * 2)
                }
                Condition::In(third) if axis == Axis::Y => {
                    let index = third as i64;
                    let max = if index == 0 { Length::MAX } else { centre * 3 / index };
                    Interval::new(centre * 3 / (index + 1), max)
                }
                _ => Interval::ALL,
            });
        }
    }
    limits
}
