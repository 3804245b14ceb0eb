//! The sparse features of each bin that a field can take. The model scores features instead of
//! bins, so learned gaps and alignments are translation-invariant.

use reglet_layout::Axis;

use super::quantizer::{BIN_COUNT, Field, LAST_BIN, PartialRect};
use super::snap_targets::SnapTarget;
use super::state::{DecodingState, Pick};
use crate::kernels::SparseFeatures;

/// The maximum number of features of one kind of choice.
pub const MAX_FEATURES: usize = 480;
/// Noisy values within this many bins are treated as one line.
const NOISE_CLUSTER_RADIUS: f32 = 3.0;

/// Allocates ranges of feature indices. All choices of one kind must allocate the same ranges in
/// the same order.
pub struct FeatureAllocator<'a> {
    features: &'a mut SparseFeatures,
    used: usize,
}

pub struct FeatureGroup<'a> {
    features: &'a mut SparseFeatures,
    first: usize,
    length: usize,
}

impl<'a> FeatureAllocator<'a> {
    pub fn new(features: &'a mut SparseFeatures) -> Self {
        Self { features, used: 0 }
    }

    pub fn allocate(&mut self, length: usize) -> FeatureGroup<'_> {
        self.used += length;
        assert!(self.used <= MAX_FEATURES);
        FeatureGroup { features: self.features, first: self.used - length, length }
    }
}

impl FeatureGroup<'_> {
    /// Ignores an `index` outside the group.
    #[inline]
    pub fn add(&mut self, option: usize, index: i32) {
        if (index as usize) < self.length {
            self.features.add(option, self.first + index as usize);
        }
    }

    pub fn add_if(&mut self, condition: bool, option: usize) {
        self.add(option, i32::from(!condition));
    }

    fn add_per_bin(mut self, index: impl Fn(i32) -> i32) {
        (0..BIN_COUNT).for_each(|bin| self.add(bin, index(bin as i32)));
    }

    /// One feature per bin, starting at the bin `first`.
    fn add_from_bin(self, first: Option<i32>) {
        if let Some(first) = first {
            self.add_per_bin(|bin| bin - first);
        }
    }

    /// One feature per half bin on either side of `middle`.
    fn add_around(self, middle: Option<f32>) {
        if let Some(middle) = middle {
            let shift = self.length as i32 / 2 + (1.5 - 2.0 * middle).floor() as i32;
            self.add_per_bin(|bin| 2 * bin + shift);
        }
    }
}

impl DecodingState<'_> {
    pub fn compute_field_features(
        &self,
        pick: Pick,
        known: PartialRect,
        field: Field,
    ) -> SparseFeatures {
        let mut features = SparseFeatures::new(BIN_COUNT);
        let mut allocator = FeatureAllocator::new(&mut features);
        let counterpart = self.prompt.quantizer.quantize_partial(known)[field.get_counterpart()];
        let previous = self.previous.map(|placed| placed.bins);
        allocator.allocate(BIN_COUNT).add_from_bin(Some(0));
        allocator.allocate(BIN_COUNT).add_from_bin(counterpart.map(|counterpart| -counterpart));
        allocator
            .allocate(1)
            .add_per_bin(|bin| i32::from(bin + counterpart.unwrap_or(0) <= LAST_BIN));
        allocator.allocate(17).add_from_bin(previous.map(|bins| bins[field] - 8));
        allocator
            .allocate(1)
            .add_per_bin(|bin| i32::from(previous.is_none_or(|bins| bin >= bins[field])));
        let previous_end = previous.map(|bins| bins.end(field.axis()));
        allocator
            .allocate(16)
            .add_from_bin(previous_end.filter(|_| field.is_start()).map(|end| end - 3));
        self.add_refinement_features(pick, known, field, &mut allocator);
        self.add_neighbour_features(known, field, &mut allocator);
        self.add_snap_features(pick, known, field, &mut allocator);
        match field {
            Field::Left => self.add_column_features(known, &mut allocator),
            Field::Height => self.add_area_features(known, &mut allocator),
            Field::Width | Field::Top => {}
        }
        features
    }

    /// The offsets from its noisy value, from that value's cluster mean, and from the next box's
    /// top.
    fn add_refinement_features(
        &self,
        pick: Pick,
        known: PartialRect,
        field: Field,
        allocator: &mut FeatureAllocator,
    ) {
        let own_rect = self.get_slot(pick).and_then(|slot| slot.noisy);
        let cluster_mean = own_rect.map(|own_rect| {
            let all = self.prompt.slots.iter().filter_map(|slot| Some(slot.noisy?[field]));
            let near = all.filter(|value| (value - own_rect[field]).abs() < NOISE_CLUSTER_RADIUS);
            let (count, sum) =
                near.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
            sum / count
        });
        let free_height = own_rect.filter(|_| field == Field::Height).and_then(|own_rect| {
            let others = self.iter_open_slots().filter(|&(slot, _)| pick != Pick::Slot(slot));
            let under = others.filter_map(|(_, slot)| slot.noisy).filter(|other| {
                let shift = other[Field::Left] - own_rect[Field::Left];
                -other[Field::Width] + 2.0 < shift && shift < own_rect[Field::Width] - 2.0
            });
            let next = under.map(|other| other[Field::Top]).reduce(f32::min)?;
            Some(next - self.prompt.quantizer.to_fractional_bins(Axis::Y, known[Field::Top]?))
        });
        allocator.allocate(27).add_around(own_rect.map(|own_rect| own_rect[field]));
        allocator.allocate(21).add_around(cluster_mean);
        allocator.allocate(27).add_around(free_height);
    }

    /// The gaps to the nearest boxes on either side, and how deep it would overlap one.
    fn add_neighbour_features(
        &self,
        known: PartialRect,
        field: Field,
        allocator: &mut FeatureAllocator,
    ) {
        let (mut before, mut after, mut overlap) =
            ([i16::MAX; BIN_COUNT], [i16::MAX; BIN_COUNT], [0; BIN_COUNT]);
        let counterpart = self.prompt.quantizer.quantize_partial(known)[field.get_counterpart()];
        if let Some(counterpart) = counterpart {
            let (counterpart, is_start) = (counterpart as i16, field.is_start());
            for placed in self.iter_potential_obstacles(known, field) {
                let start = placed.bins.start(field.axis()) as i16;
                let end = placed.bins.end(field.axis()) as i16;
                for bin in 0..BIN_COUNT {
                    let from = if is_start { bin as i16 } else { counterpart };
                    let to = bin as i16 + counterpart;
                    let gap_before = if is_start && from >= end { from - end } else { i16::MAX };
                    before[bin] = before[bin].min(gap_before);
                    after[bin] = after[bin].min(if to <= start { start - to } else { i16::MAX });
                    overlap[bin] = overlap[bin].max(to.max(from + 1).min(end) - from.max(start));
                }
            }
        }
        allocator.allocate(24).add_per_bin(|bin| before[bin as usize].into());
        allocator.allocate(12).add_per_bin(|bin| after[bin as usize].into());
        allocator.allocate(3).add_per_bin(|bin| i32::from(overlap[bin as usize]).min(3) - 1);
    }

    /// One feature for each of the first few snap targets of one kind in a bin.
    fn add_snap_features(
        &self,
        pick: Pick,
        known: PartialRect,
        field: Field,
        allocator: &mut FeatureAllocator,
    ) {
        const MAX_REPEATS: usize = 4;
        let mut group = allocator.allocate(SnapTarget::COUNT * MAX_REPEATS);
        let mut repeat_counts = [[0u8; BIN_COUNT]; SnapTarget::COUNT];
        self.for_each_snap_target(self.get_kind(pick), known, field, |snap_target, value| {
            let Some(bin) = self.prompt.quantizer.try_quantize(field.axis(), value) else { return };
            let count = &mut repeat_counts[snap_target as usize][bin];
            if usize::from(*count) < MAX_REPEATS {
                group.add(bin, (snap_target as usize * MAX_REPEATS) as i32 + i32::from(*count));
                *count += 1;
            }
        });
    }

    /// The log ratio of its area to an equal share of the free area, in thirds of a doubling.
    fn add_area_features(&self, known: PartialRect, allocator: &mut FeatureAllocator) {
        let known = self.prompt.quantizer.quantize_partial(known).map(Option::unwrap_or_default);
        let free = self.compute_free_area(known[Field::Top], known[Field::Left]) as f32;
        let share = free / self.open_slots.count_ones() as f32 / known[Field::Width].max(1) as f32;
        if share.is_normal() {
            let ratio = |bin: i32| (bin as f32 + 0.5) / share;
            allocator
                .allocate(24)
                .add_per_bin(|bin| ((ratio(bin).log2() * 3.0 + 16.0) as i32).clamp(0, 23));
        }
    }

    /// The height of its column relative to the shortest, and the space that it would leave there.
    fn add_column_features(&self, known: PartialRect, allocator: &mut FeatureAllocator) {
        let known = self.prompt.quantizer.quantize_partial(known);
        let width = known[Field::Width].unwrap_or_default();
        let tops: [i32; BIN_COUNT] =
            std::array::from_fn(|left| self.compute_free_top(left as i32, width));
        let highest =
            tops[..=(LAST_BIN - width) as usize].iter().min().copied().unwrap_or_default();
        allocator.allocate(10).add_per_bin(|bin| (tops[bin as usize] - highest).max(0).isqrt());
        let height = known[Field::Height].unwrap_or_default();
        allocator
            .allocate(12)
            .add_per_bin(|bin| ((tops[bin as usize] + height - 108) >> 1).min(11));
    }
}
