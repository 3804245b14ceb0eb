//! The boxes being snapped, and the fields of each that may change.

use reglet_layout::{Axis, Component, ComputedFields, Kind, Length, Rect, Size};

use super::clusters;
use crate::role::Role;

/// The placed children of one block.
pub struct EdgeSnapper {
    pub items: Vec<SnapItem>,
    pub canvas: Option<Size>,
    pub grid: Option<Length>,
    /// The maximum difference between two values that are treated as equal.
    pub tolerance: Length,
}

pub struct SnapItem {
    /// The catalogue's size for its type.
    pub declared_size: Option<Size>,
    pub locked_fields: ComputedFields,
    pub(super) kind: Kind,
    pub(super) rect: Rect,
    /// False for an overlay, whose offset is usually intentional, and for a hidden component.
    pub(super) is_solid: bool,
    /// Whether it was snapped to a canvas edge on each axis. Other boxes do not align with it there.
    pub(super) is_docked: [bool; 2],
    /// Its width depends on its text, so it matches another width only by coincidence.
    pub(super) is_text: bool,
}

impl SnapItem {
    pub fn new(component: &Component, rect: Rect) -> Self {
        let role = Role::from_kind(&component.kind);
        Self {
            declared_size: None,
            locked_fields: component.computed_fields,
            kind: component.kind.clone(),
            rect,
            is_solid: !component.flags.overlay && !component.is_hidden,
            is_docked: [false; 2],
            is_text: matches!(role, Role::Label | Role::Link | Role::Toggle),
        }
    }

    pub fn lock_position(&mut self) {
        (self.locked_fields.x, self.locked_fields.y) = (true, true);
    }

    pub fn lock_size(&mut self) {
        (self.locked_fields.w, self.locked_fields.h) = (true, true);
    }

    pub(super) fn is_snappable(&self, axis: Axis) -> bool {
        self.is_solid && !self.is_docked[axis as usize]
    }

    pub(super) fn is_start_locked(&self, axis: Axis) -> bool {
        if axis == Axis::X { self.locked_fields.x } else { self.locked_fields.y }
    }

    pub(super) fn start(&self, axis: Axis) -> Length {
        self.rect.start(axis)
    }

    pub(super) fn extent(&self, axis: Axis) -> Length {
        self.rect.size().on(axis)
    }

    /// Only items with equal keys share a start: boxes of different heights may be centred instead.
    pub(super) fn get_alignment_key(&self, axis: Axis) -> Option<Length> {
        (axis == Axis::Y).then_some(self.rect.h)
    }

    pub(super) fn set_start(&mut self, axis: Axis, start: Length) {
        let moved = Rect::new(self.rect.position().with(axis, start), self.rect.size());
        self.rect = self.locked_fields.restore(self.rect, moved);
    }

    pub(super) fn set_extent(&mut self, axis: Axis, extent: Length) {
        let is_declared = self.declared_size.is_some_and(|size| size.on(axis) == self.extent(axis));
        let resized = match axis {
            _ if is_declared || extent <= Length::ZERO => return,
            Axis::X => Rect { w: extent, ..self.rect },
            Axis::Y => Rect { h: extent, ..self.rect },
        };
        self.rect = self.locked_fields.restore(self.rect, resized);
    }
}

impl EdgeSnapper {
    pub(super) fn iter_snappable(&self, axis: Axis) -> impl Iterator<Item = (usize, &SnapItem)> {
        self.items.iter().enumerate().filter(move |(_, item)| item.is_snappable(axis))
    }

    /// Lower for a small box, whose large offsets are intentional.
    pub(super) fn compute_tolerance(&self, item: &SnapItem, axis: Axis) -> Length {
        self.tolerance.min(item.extent(axis).min(item.rect.h) / 2)
    }

    /// Clusters the values that `get_value` returns under each key. Returns the index of each item
    /// in a cluster of several, with that cluster's common value.
    pub(super) fn find_common_values<Key: Ord>(
        &self,
        axis: Axis,
        get_value: impl Fn(&SnapItem) -> Option<(Key, Length)>,
    ) -> Vec<(usize, Length)> {
        let mut entries: Vec<_> = self
            .iter_snappable(axis)
            .filter_map(|(index, item)| Some((get_value(item)?, index)))
            .collect();
        entries.sort_unstable();
        let mut common_values = Vec::new();
        for group in entries.chunk_by(|((left, _), _), ((right, _), _)| left == right) {
            let values: Vec<Length> = group.iter().map(|((_, value), _)| *value).collect();
            let get_tolerance = |n: usize| self.compute_tolerance(&self.items[group[n].1], axis);
            for range in clusters::split_into_clusters(&values, get_tolerance) {
                if range.len() > 1 {
                    let common = clusters::compute_consensus(&values[range.clone()], self.grid);
                    common_values.extend(group[range].iter().map(|&(_, index)| (index, common)));
                }
            }
        }
        common_values
    }
}
