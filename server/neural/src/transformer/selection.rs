//! Selects the next component. Decoding runs from the top down, whatever the order of the
//! constraints, so that each box is placed directly after the box above it.

use reglet_layout::Axis;

use super::field_features::FeatureAllocator;
use super::quantizer::{Field, LAST_BIN};
use super::request::{Goal, MAX_COMPONENTS};
use super::state::{DecodingState, Pick};
use super::tokens::{ROLE_COUNT, iter_roles};
use super::vocabulary::KIND_COUNT;
use crate::kernels::SparseFeatures;

impl DecodingState<'_> {
    /// Only the first of equivalent slots is listed.
    pub fn list_picks(&self) -> Vec<Pick> {
        let mut slots: Vec<usize> = Vec::new();
        for (slot, _) in self.iter_open_slots() {
            if self.prompt.ordered {
                return vec![Pick::Slot(slot)];
            }
            if !slots.iter().any(|&earlier| self.are_equivalent(earlier, slot)) {
                slots.push(slot);
            }
        }
        if !slots.is_empty() {
            return slots.into_iter().map(Pick::Slot).collect();
        }
        let addable =
            if self.placed.len() < MAX_COMPONENTS { self.prompt.addable.len() } else { 0 };
        let must_add = self.placed.is_empty() || (self.prompt.goal == Goal::More && self.step == 0);
        (0..addable)
            .map(Pick::New)
            .chain((addable == 0 || !must_add).then_some(Pick::End))
            .collect()
    }

    pub fn are_equivalent(&self, a: usize, b: usize) -> bool {
        let (one, other) = (&self.prompt.slots[a], &self.prompt.slots[b]);
        let unlinked = |slot| iter_roles(self.prompt, slot).next().is_none();
        a == b || (one.kind == other.kind && one.given == other.given && unlinked(a) && unlinked(b))
    }

    /// Whether `pick` must be below a slot that is still open.
    pub fn has_open_predecessor(&self, pick: Pick) -> bool {
        let mut vertical_orders =
            self.prompt.links.iter().filter_map(|link| link.get_vertical_order());
        vertical_orders.any(|(over, under)| pick == Pick::Slot(under) && self.is_slot_open(over))
    }

    pub fn compute_pick_features(&self, picks: &[Pick]) -> SparseFeatures {
        let mut features = SparseFeatures::new(picks.len());
        for (option, &pick) in picks.iter().enumerate() {
            let mut allocator = FeatureAllocator::new(&mut features);
            allocator.allocate(1).add_if(pick == Pick::End, option);
            if pick == Pick::End {
                continue;
            }
            let kind = self.get_kind(pick);
            allocator.allocate(KIND_COUNT).add(option, kind as i32);
            allocator.allocate(1).add_if(self.previous.is_some_and(|p| p.kind == kind), option);
            if let Pick::Slot(slot) = pick {
                self.add_slot_features(slot, option, allocator);
            }
        }
        features
    }

    fn add_slot_features(&self, slot: usize, option: usize, mut allocator: FeatureAllocator) {
        allocator.allocate(1).add_if(self.has_open_predecessor(Pick::Slot(slot)), option);
        let equivalent_count =
            self.iter_open_slots().filter(|&(other, _)| self.are_equivalent(slot, other)).count();
        allocator.allocate(12).add(option, equivalent_count.min(12) as i32 - 1);
        let mut roles = allocator.allocate(ROLE_COUNT);
        iter_roles(self.prompt, slot).for_each(|role| roles.add(option, role as i32));

        let given = self.prompt.quantizer.quantize_partial(self.prompt.slots[slot].given);
        let (Some(width), Some(height)) = (given[Field::Width], given[Field::Height]) else {
            return;
        };
        allocator.allocate(64).add(option, width / 2);
        allocator.allocate(32).add(option, (height * 8).isqrt());
        let top = self.estimate_top(width);
        allocator.allocate(72).add(option, ((top + height) / 2).min(71));
        let Some(previous) = self.previous else { return };
        allocator.allocate(7).add(option, width - previous.bins[Field::Width] + 3);
        allocator.allocate(7).add(option, height - previous.bins[Field::Height] + 3);
        allocator
            .allocate(24)
            .add(option, ((top - previous.bins[Field::Top]) / 3 + 4).clamp(0, 23));
    }

    /// The smallest free top for a box of `width`, in an occupied column or its mirror image.
    fn estimate_top(&self, width: i32) -> i32 {
        let lefts = self.placed.iter().map(|placed| placed.bins.start(Axis::X));
        let lefts = lefts.filter(|left| left + width <= LAST_BIN);
        let tops = lefts
            .flat_map(|left| [left, LAST_BIN - left - width])
            .map(|x| self.compute_free_top(x, width));
        tops.min().unwrap_or_else(|| self.compute_free_top(0, LAST_BIN))
    }
}
