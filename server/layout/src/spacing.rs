use rustc_hash::FxHashMap;

use crate::{Axis, Block, Component, Length, Rect};

/// The number of following boxes searched for a neighbour, which bounds the time at O(n log n).
const MAX_LOOKAHEAD: usize = 32;

/// The most frequent gap between a sibling and its next neighbour along `axis`: the smallest on a
/// tie, and 0 without any. A gap longer than both boxes separates groups, and is not counted.
pub fn find_common_gap(siblings: &[Component], axis: Axis) -> Length {
    let mut rects: Vec<Rect> = siblings.iter().filter_map(Component::solid_rect).collect();
    rects.sort_unstable_by_key(|rect| (rect.start(axis), rect.start(axis.other())));
    let mut gap_counts = FxHashMap::<Length, usize>::default();
    for rect in &rects {
        let first_index = rects.partition_point(|other| other.start(axis) < rect.end(axis));
        let mut following = rects[first_index..].iter().take(MAX_LOOKAHEAD);
        let Some(next) = following
            .find(|other| other.compute_overlap_length(*rect, axis.other()) > Length::ZERO)
        else {
            continue;
        };
        let gap = next.start(axis) - rect.end(axis);
        if gap <= rect.size().on(axis).max(next.size().on(axis)) {
            *gap_counts.entry(gap).or_default() += 1;
        }
    }
    let most_frequent = gap_counts.into_iter().max_by_key(|&(gap, count)| (count, -gap));
    most_frequent.map_or(Length::ZERO, |(gap, _)| gap)
}

impl Block<'_> {
    /// [`find_common_gap`] among its children.
    pub fn find_common_gap(&self, axis: Axis) -> Length {
        find_common_gap(self.children(), axis)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kind;

    fn find_gaps(positions: &[(i64, i64)]) -> [Length; 2] {
        let create =
            |&(x, y)| Component::from_rect(Kind::new("card"), Rect::from_units(x, y, 40, 20));
        let siblings: Vec<_> = positions.iter().map(create).collect();
        Axis::BOTH.map(|axis| find_common_gap(&siblings, axis))
    }

    #[test]
    fn finds_the_most_frequent_gap_in_any_document_order() {
        let positions = [(0, 64), (48, 0), (0, 0), (0, 32), (48, 32), (0, 88)];
        assert_eq!(find_gaps(&positions), [8, 12].map(Length::from_units));
    }

    #[test]
    fn ignores_distant_and_diagonal_siblings() {
        assert_eq!(find_gaps(&[(0, 0), (0, 300), (44, 24)]), [Length::ZERO; 2]);
    }
}
