//! Sequence alignment of the current block with a library block, both in reading order.
//!
//! The current block is incomplete, so trailing components of the library block cost nothing.

use crate::IndexedBlock;
use crate::query::Query;
use crate::similarity::ComponentDescriptor;

/// The indices at which inserting `new` into `ours` minimizes its edit distance to `theirs`. `ours`
/// holds at most 63 types.
pub(super) fn find_insertion_points(ours: &[u32], new: u32, theirs: &[u32]) -> Vec<usize> {
    let mask = |kind| ours.iter().rev().fold(0u64, |mask, &own| mask << 1 | u64::from(own == kind));
    let masks: Vec<(u64, bool)> = theirs.iter().map(|&kind| (mask(kind), kind == new)).collect();
    let distance_at = |point: usize| {
        let before = (1 << point) - 1;
        let inserted = |&(mask, is_new): &(u64, bool)| {
            mask & before | u64::from(is_new) << point | (mask & !before) << 1
        };
        compute_edit_distance(ours.len() + 1, masks.iter().map(inserted))
    };
    let distances: Vec<usize> = (0..=ours.len()).map(distance_at).collect();
    let minimum = distances.iter().min();
    (0..=ours.len()).filter(|&point| Some(&distances[point]) == minimum).collect()
}

/// Myers's bit-parallel edit distance from a sequence of `length` items to the nearest prefix of
/// another. For each item of the other, `matches` has a bit for every equal item of the first.
fn compute_edit_distance(length: usize, matches: impl Iterator<Item = u64>) -> usize {
    let (mut vertical_positive, mut vertical_negative) = (u64::MAX, 0u64);
    let (mut distance, mut minimum) = (length, length);
    for equal in matches {
        let diagonal = ((equal & vertical_positive).wrapping_add(vertical_positive)
            ^ vertical_positive)
            | equal
            | vertical_negative;
        let (horizontal_positive, horizontal_negative) =
            (vertical_negative | !(diagonal | vertical_positive), vertical_positive & diagonal);
        distance += (horizontal_positive >> (length - 1) & 1) as usize;
        distance -= (horizontal_negative >> (length - 1) & 1) as usize;
        minimum = minimum.min(distance);
        let (horizontal_positive, horizontal_negative) =
            (horizontal_positive << 1 | 1, horizontal_negative << 1);
        (vertical_positive, vertical_negative) = (
            horizontal_negative | !(diagonal | horizontal_positive),
            horizontal_positive & diagonal,
        );
    }
    minimum
}

pub(super) struct Alignment {
    /// The number of anchors before the subject.
    pub insertion: usize,
    /// The index of the component that the subject is aligned with.
    pub counterpart: usize,
    /// For each anchor, the index of the component that it is aligned with.
    pub components: Vec<Option<usize>>,
}

/// The cost of aligning each anchor, and last the subject, with each component. Types dominate, and
/// sizes break ties.
pub(super) struct AlignmentCosts(Vec<Vec<f32>>);

const GAP_COST: f32 = 1.0;
const MISMATCH_COST: f32 = 1000.0;

impl AlignmentCosts {
    pub fn new(query: &Query, block: &IndexedBlock) -> Self {
        let row = |descriptor: &ComponentDescriptor| {
            let cost = |theirs: &ComponentDescriptor| match descriptor.category == theirs.category {
                true => 0.6 * (1.0 - descriptor.compute_similarity(theirs)),
                false => MISMATCH_COST,
            };
            block.components.iter().map(|component| cost(&component.descriptor)).collect()
        };
        Self(
            query
                .context
                .anchors
                .iter()
                .map(|a| &a.descriptor)
                .chain([&query.descriptor])
                .map(row)
                .collect(),
        )
    }

    /// The minimum-cost alignment with the subject at `insertion`, if the subject has a
    /// counterpart.
    pub fn align(&self, insertion: usize) -> Option<Alignment> {
        let (subject, anchors) = self.0.split_last()?;
        let rows = anchors[..insertion].iter().chain([subject]).chain(&anchors[insertion..]);
        let rows: Vec<&Vec<f32>> = rows.collect();
        let skip_row = |row| if row == insertion { MISMATCH_COST / 2.0 } else { GAP_COST };
        let width = subject.len() + 1;
        let mut table: Vec<f32> = (0..width).map(|column| column as f32 * GAP_COST).collect();
        table.reserve(rows.len() * width);
        for (row, costs) in rows.iter().enumerate() {
            let mut left = table[row * width] + skip_row(row);
            table.push(left);
            for (above, cost) in (row * width + 1..).zip(*costs) {
                left = (table[above - 1] + cost)
                    .min(table[above] + skip_row(row))
                    .min(left + GAP_COST);
                table.push(left);
            }
        }

        let at = |row: usize, column: usize| table[row * width + column];
        let mut row = rows.len();
        let mut column = (0..width).min_by(|&a, &b| at(row, a).total_cmp(&at(row, b)))?;
        let mut components = vec![None; rows.len()];
        while row > 0 && column > 0 {
            if at(row, column) == at(row - 1, column - 1) + rows[row - 1][column - 1] {
                (row, column) = (row - 1, column - 1);
                components[row] = Some(column);
            } else if at(row, column) == at(row, column - 1) + GAP_COST {
                column -= 1;
            } else {
                row -= 1;
            }
        }
        Some(Alignment { insertion, counterpart: components.remove(insertion)?, components })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The dynamic-programming distance to the nearest prefix of `theirs`.
    fn compute_reference_distance(ours: &[u32], theirs: &[u32]) -> usize {
        let mut row: Vec<usize> = (0..=theirs.len()).collect();
        for own in ours {
            let mut next = vec![row[0] + 1];
            for (n, their) in theirs.iter().enumerate() {
                next.push(
                    (row[n] + usize::from(own != their)).min(row[n + 1] + 1).min(next[n] + 1),
                );
            }
            row = next;
        }
        row.into_iter().min().unwrap()
    }

    #[test]
    fn finds_the_index_of_a_missing_type() {
        assert_eq!(find_insertion_points(&[1, 2, 4], 3, &[1, 2, 3, 4, 5]), [2]);
        assert_eq!(find_insertion_points(&[], 3, &[3]), [0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 24,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn bit_parallel_distance_equals_dynamic_programming(
            ours in prop::collection::vec(0..3u32, 0..=63),
            theirs in prop::collection::vec(0..3u32, 0..70),
        ) {
            let at = |point: usize| compute_reference_distance(&[&ours[..point], &[1], &ours[point..]].concat(), &theirs);
            let distances: Vec<usize> = (0..=ours.len()).map(at).collect();
            let best = (0..=ours.len()).filter(|&n| Some(&distances[n]) == distances.iter().min());
            prop_assert_eq!(find_insertion_points(&ours, 1, &theirs), best.collect::<Vec<_>>());
        }
    }
}
