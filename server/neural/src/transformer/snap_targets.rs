//! The exact values that align a box with the placed boxes, or repeat their gaps. They are features
//! for the model, and they convert a bin back to a length.

use reglet_layout::{Alignment, Length};

use super::quantizer::{Field, PartialRect};
use super::state::DecodingState;

/// In order of priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SnapTarget {
    SameKindValue,
    SameValue,
    SameEnd,
    SameCentre,
    /// A gap that the layout has on this axis, before or after a box.
    RecentGap,
    /// A margin that the layout has on the opposite side.
    MirroredMargin,
    /// A gap that the layout has on the other axis.
    CrossAxisGap,
}

impl SnapTarget {
    pub const COUNT: usize = Self::CrossAxisGap as usize + 1;
}

impl DecodingState<'_> {
    /// Calls `visit` with each snap target for `field` of a box of this `kind`, including
    /// duplicates.
    pub fn for_each_snap_target(
        &self,
        kind: usize,
        known: PartialRect,
        field: Field,
        mut visit: impl FnMut(SnapTarget, Length),
    ) {
        for placed in &self.placed {
            let same =
                if placed.kind == kind { SnapTarget::SameKindValue } else { SnapTarget::SameValue };
            visit(same, field.get_value(placed.rect));
        }
        let (axis, counterpart) = (field.axis(), known[field.get_counterpart()]);
        let canvas = self.prompt.quantizer.0.on(axis);
        let margin = self.placed.iter().map(|placed| placed.rect.start(axis)).min();
        if let Some(counterpart) = counterpart {
            self.placed
                .iter()
                .for_each(|p| visit(SnapTarget::SameEnd, p.rect.end(axis) - counterpart));
            visit(SnapTarget::MirroredMargin, canvas - margin.unwrap_or_default() - counterpart);
        }
        if let Some(extent) = counterpart.filter(|_| field.is_start()) {
            let others = self.placed.iter().filter(|p| p.rect.size().on(axis) != extent);
            for centre in others
                .map(|p| p.rect.compute_alignment_coordinate(axis, Alignment::Centre))
                .chain([canvas / 2])
            {
                visit(SnapTarget::SameCentre, centre - extent / 2);
            }
        }
        for placed in self.iter_potential_obstacles(known, field) {
            let own = self.gaps(axis).iter().map(|&gap| (SnapTarget::RecentGap, gap));
            let cross = self.gaps(axis.other()).iter().map(|&gap| (SnapTarget::CrossAxisGap, gap));
            for (snap_target, gap) in own.chain(cross) {
                if field.is_start() {
                    visit(snap_target, placed.rect.end(axis) + gap);
                }
                if let Some(counterpart) = counterpart {
                    visit(snap_target, placed.rect.start(axis) - gap - counterpart);
                }
            }
        }
    }
}
