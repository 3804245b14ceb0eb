//! The coordinates that transfers and the prior vote for.

use reglet_layout::{Axis, Length, Rect};
use reglet_neural::placement::{
    HYPOTHESIS_COUNT, INVALID_LINE, MAX_PRIOR_OFFSET, PRIOR_BASE_COUNT, PRIOR_WIDTH, PriorEntry,
    UNVOTED_LINE,
};
use rustc_hash::FxHashMap;

use crate::feasible_region::FeasibleRegion;

/// Assigns an index to each valid start coordinate on one axis.
pub(super) struct Lines<'a> {
    region: &'a FeasibleRegion,
    axis: Axis,
    step: Length,
    indices: FxHashMap<Length, u32>,
    /// By line index.
    pub coordinates: Vec<Length>,
}

impl<'a> Lines<'a> {
    pub fn new(region: &'a FeasibleRegion, axis: Axis, step: Length) -> Self {
        let indices = FxHashMap::with_capacity_and_hasher(800, Default::default());
        Self {
            region,
            axis,
            step,
            indices,
            coordinates: vec![Length::ZERO; UNVOTED_LINE as usize + 1],
        }
    }

    pub fn find_index(&self, coordinate: Length) -> u32 {
        self.indices.get(&coordinate).copied().unwrap_or(UNVOTED_LINE)
    }

    #[inline]
    fn insert_coordinate(&mut self, coordinate: Length) -> u32 {
        let coordinate = self.region.snap(self.axis, coordinate);
        if !self.region.positions.on(self.axis).contains(coordinate) {
            return INVALID_LINE;
        }
        *self.indices.entry(coordinate).or_insert_with(|| {
            self.coordinates.push(coordinate);
            self.coordinates.len() as u32 - 1
        })
    }

    /// The lines at which the subject is to `anchor` what `example` is to `neighbour`: with the same
    /// offset of the starts, of the ends, and the same gap or else offset of the centres.
    #[inline]
    pub fn insert_transfer(
        &mut self,
        example: Rect,
        neighbour: Rect,
        anchor: Rect,
    ) -> [u32; HYPOTHESIS_COUNT] {
        let (axis, extent) = (self.axis, self.region.size.on(self.axis));
        let by_start = anchor.start(axis) + example.start(axis) - neighbour.start(axis);
        let by_end = anchor.end(axis) + example.end(axis) - neighbour.end(axis) - extent;
        let by_gap = if example.start(axis) >= neighbour.end(axis) {
            anchor.end(axis) + example.start(axis) - neighbour.end(axis)
        } else if example.end(axis) <= neighbour.start(axis) {
            anchor.start(axis) + example.end(axis) - neighbour.start(axis) - extent
        } else {
            by_start + ((by_end - by_start) / 2).round_down_to(self.step)
        };
        let first = self.insert_coordinate(by_start);
        let mut insert =
            |other| if other == by_start { first } else { self.insert_coordinate(other) };
        [first, insert(by_end), insert(by_gap)]
    }

    /// Appends the lines within `max_offset` steps of each edge and of the centre of anchor `index`.
    pub fn insert_prior(
        &mut self,
        index: usize,
        anchor: Rect,
        max_offset: usize,
        entries: &mut Vec<PriorEntry>,
    ) {
        let (start, end) = (anchor.start(self.axis), anchor.end(self.axis));
        let extent = self.region.size.on(self.axis);
        let centred = start + ((end - start - extent) / 2).round_down_to(self.step);
        let bases: [_; PRIOR_BASE_COUNT] = [start, end, start - extent, end - extent, centred];
        for (base_index, base) in bases.into_iter().enumerate() {
            let row = self.axis as usize * PRIOR_BASE_COUNT + base_index;
            let zero_logit =
                index * PRIOR_WIDTH + row * (2 * MAX_PRIOR_OFFSET + 1) + MAX_PRIOR_OFFSET;
            for offset in -(max_offset as i64)..=max_offset as i64 {
                let line = self.insert_coordinate(base + self.step * offset);
                if line != INVALID_LINE {
                    entries.push(PriorEntry { logit: (zero_logit as i64 + offset) as u32, line });
                }
            }
        }
    }
}
