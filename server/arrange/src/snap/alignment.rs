//! Aligns the starts, centres and ends of boxes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use reglet_layout::{Alignment, Axis, Length, Point, Rect};

use super::snapper::{EdgeSnapper, SnapItem};

pub fn align_starts(snapper: &mut EdgeSnapper, axis: Axis) {
    let get_start = |item: &SnapItem| Some((item.get_alignment_key(axis), item.start(axis)));
    for (index, start) in snapper.find_common_values(axis, get_start) {
        snapper.items[index].set_start(axis, start);
    }
}

/// Moves each group of boxes with one start onto the nearest guide of a larger group.
pub fn align_groups(snapper: &mut EdgeSnapper, axis: Axis) {
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, item) in snapper.iter_snappable(axis) {
        groups.entry((item.start(axis), item.get_alignment_key(axis))).or_default().push(index);
    }
    let mut groups: Vec<Vec<usize>> = groups.into_values().collect();
    groups.sort_by_cached_key(|group| {
        let items = || group.iter().map(|&index| &snapper.items[index]);
        let is_locked = items().any(|item| item.is_start_locked(axis));
        Reverse((is_locked, group.len(), items().map(|item| item.rect.size().area()).max()))
    });

    let canvas = snapper.canvas.map(|size| Rect::new(Point::ORIGIN, size));
    let mut guides = Guides::default();
    canvas.inspect(|&canvas| guides.insert(canvas, axis, &[Alignment::Centre]));
    for group in groups {
        let items = || group.iter().map(|&index| &snapper.items[index]);
        let first = &snapper.items[group[0]];
        // Boxes of different extents have no common centre or end.
        let is_uniform = items().all(|item| item.extent(axis) == first.extent(axis));
        let alignments = if is_uniform { &Alignment::ALL[..] } else { &[Alignment::Start] };
        let quarters = if axis == Axis::Y { 3 } else { 2 };
        let max_shift = snapper.compute_tolerance(first, axis) * quarters / 4;
        let shift = guides.find_shift(first.rect, axis, alignments, max_shift, snapper.grid);
        for index in group {
            let item = &mut snapper.items[index];
            item.set_start(axis, item.start(axis) + shift.unwrap_or_default());
            guides.insert(item.rect, axis, &Alignment::ALL);
        }
    }
}

/// The coordinates on one axis, indexed by [`Alignment`].
#[derive(Default)]
struct Guides([BTreeSet<Length>; 3]);

impl Guides {
    fn insert(&mut self, rect: Rect, axis: Axis, alignments: &[Alignment]) {
        for &alignment in alignments {
            self.0[alignment as usize].insert(rect.compute_alignment_coordinate(axis, alignment));
        }
    }

    /// The smallest shift that puts one of the `alignments` of `rect` on a guide and its start on
    /// `grid`. The weights favour centring in rows, where it is more common than in columns.
    fn find_shift(
        &self,
        rect: Rect,
        axis: Axis,
        alignments: &[Alignment],
        max_shift: Length,
        grid: Option<Length>,
    ) -> Option<Length> {
        let (start, unit) = (rect.start(axis), Length::from_units(1));
        let shifts = alignments.iter().flat_map(|&alignment| {
            let own = rect.compute_alignment_coordinate(axis, alignment);
            let guides = &self.0[alignment as usize];
            let previous = guides.range(own - max_shift..own).next_back();
            let next = guides.range(own..=own + max_shift).next();
            previous.into_iter().chain(next).map(move |&guide| match alignment {
                Alignment::Centre => ((start + guide - own).round_to(unit) - start, alignment),
                _ => (guide - own, alignment),
            })
        });
        let compute_cost = |&(shift, alignment): &(Length, Alignment)| match (alignment, axis) {
            (Alignment::Centre, Axis::Y) => shift.abs(),
            (Alignment::Centre, Axis::X) => shift.abs() * 4,
            _ => shift.abs() * 2,
        };
        let on_grid = shifts
            .filter(|&(shift, _)| grid.is_none_or(|grid| (start + shift).is_multiple_of(grid)));
        on_grid.min_by_key(compute_cost).map(|(shift, _)| shift)
    }
}
