//! Decoding space restriction: the values that a field may take, in the user's units.
//! Whether a box is valid is for [`PlacementConstraints`] to say, as it is in the linter.

use reglet_layout::{
    Axis, Block, Component, Interval, Length, PlacementConstraints, Point, Rect, Region, Size,
};

use super::quantizer::{BIN_COUNT, Field, PartialRect, Quantizer};
use super::snap_targets::SnapTarget;
use super::state::{DecodingState, Pick};

/// With more obstacles, a left edge is accepted without checking that its column has free space.
const LOOKAHEAD_OBSTACLES: usize = 64;

pub struct Restriction<'a> {
    /// `None` allows everything.
    constraints: Option<PlacementConstraints<'a>>,
    /// The boxes that it has relations with.
    related: Vec<Rect>,
    /// The positions of the siblings that have no size yet.
    reserved: Vec<Point>,
    quantizer: Quantizer,
    grid: Option<Length>,
}

/// A value that a field may take.
#[derive(Clone, Copy)]
pub struct FieldValue {
    pub length: Length,
    pub probability: f32,
    /// Whether it lines up with a placed box.
    pub aligned: bool,
}

impl<'a> Restriction<'a> {
    pub fn unrestricted(quantizer: Quantizer, grid: Option<Length>) -> Self {
        Self { constraints: None, related: Vec::new(), reserved: Vec::new(), quantizer, grid }
    }

    pub fn new(
        block: &Block<'a>,
        subject: &'a Component,
        quantizer: Quantizer,
        grid: Option<Length>,
    ) -> Self {
        let related = block.children().iter().filter(|other| are_related(subject, other));
        let related = related.filter_map(Component::rect).chain(block.canvas()).collect();
        let others = block.children().iter().filter(|other| !std::ptr::eq(*other, subject));
        let unplaced = others.filter(|other| other.is_unplaced() && !other.may_overlap(subject));
        let reserved = unplaced.filter_map(|other| other.position).collect();
        Self {
            constraints: Some(PlacementConstraints::new(block, subject)),
            related,
            reserved,
            quantizer,
            grid,
        }
    }

    /// The values of the bins that are likelier than `pruning_threshold` times the best (probability pruning),
    /// and from which a valid box can still be reached (constraint pruning). Most probable first.
    pub fn list_values(
        &self,
        state: &DecodingState,
        (pick, known, field): (Pick, PartialRect, Field),
        probabilities: &[f32],
        pruning_threshold: f32,
    ) -> Vec<FieldValue> {
        let axis = field.axis();
        let minimum = pruning_threshold * probabilities.iter().copied().fold(0.0, f32::max);
        // Each bin takes the first of its candidates that is allowed.
        let mut candidates: Vec<(usize, usize, Length)> = Vec::new();
        let mut add_candidate = |bin: Option<usize>, rank, length| {
            let bin = bin.filter(|&bin| probabilities[bin] >= minimum);
            candidates.extend(bin.map(|bin| (bin, rank, length)));
        };
        state.for_each_snap_target(state.get_kind(pick), known, field, |snap_target, length| {
            let exact =
                snap_target <= SnapTarget::SameEnd && !(field.is_start() && self.grid.is_some());
            let snapped = if exact { length } else { self.snap(field, length) };
            add_candidate(self.quantizer.try_quantize(axis, length), snap_target as usize, snapped);
        });
        (0..BIN_COUNT).for_each(|bin| {
            add_candidate(Some(bin), SnapTarget::COUNT, self.compute_bin_centre(field, bin))
        });
        for length in self.list_boundary_values(state, known, field) {
            add_candidate(
                Some(self.quantizer.quantize(axis, length) as usize),
                SnapTarget::COUNT + 1,
                length,
            );
        }
        candidates.sort_by_key(|&(bin, rank, _)| (bin, rank));

        let mut values: Vec<FieldValue> = Vec::new();
        for bin in candidates.chunk_by(|a, b| a.0 == b.0) {
            let allowed = bin.iter().find(|&&(.., length)| self.allows(known.with(field, length)));
            let Some(&(bin, rank, length)) = allowed else { continue };
            let (probability, aligned) =
                (probabilities[bin], rank <= SnapTarget::SameCentre as usize);
            match values.last_mut().filter(|last| last.length == length) {
                Some(last) => last.probability += probability,
                None => values.push(FieldValue { length, probability, aligned }),
            }
        }
        values.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        values
    }

    /// The rounding step: the grid, else 1, or 0.01 on a canvas of fewer than 8 units.
    fn get_step(&self) -> Length {
        let coarse = self.quantizer.0.w.max(self.quantizer.0.h) >= Length::from_units(8);
        self.grid.unwrap_or(if coarse { Length::from_units(1) } else { Length::TOLERANCE })
    }

    pub fn snap(&self, field: Field, length: Length) -> Length {
        let snapped = length.round_to(self.get_step());
        if field.is_start() { snapped } else { snapped.max(self.get_step()) }
    }

    /// Just short of the middle, so that a bin of one whole unit rounds to that unit.
    fn compute_bin_centre(&self, field: Field, bin: usize) -> Length {
        self.snap(field, self.quantizer.to_length(field.axis(), bin as f32 + 0.49))
    }

    /// The values at which a constraint is tight, which the bin centres would miss.
    fn list_boundary_values(
        &self,
        state: &DecodingState,
        known: PartialRect,
        field: Field,
    ) -> Vec<Length> {
        let (Some(constraints), axis, step) = (&self.constraints, field.axis(), self.get_step())
        else {
            return vec![];
        };
        let starts = self.compute_position_range(constraints, known).on(axis);
        if field.is_start() {
            let up = |length: Length| length.round_up_to(step);
            let flush = state
                .iter_potential_obstacles(known, field)
                .map(|placed| up(placed.rect.end(axis)));
            let exact = (up(starts.min) > starts.max).then_some(starts.min);
            let inward = [up(starts.min), starts.max.round_down_to(step)];
            return flush.chain(inward).chain(exact).filter(|&at| starts.contains(at)).collect();
        }
        // Growing the box moves its end as much, and its centre half as much.
        let free_extent = (starts.max - known[field.get_counterpart()].unwrap_or(starts.min)).abs();
        let filling = [free_extent, free_extent * 2].map(|growth| Length::TOLERANCE + growth);
        let equal = self.related.iter().map(|rect| field.get_value(*rect));
        equal.chain(filling).filter(|&extent| extent <= Length::MAX).collect()
    }

    /// A superset of the positions of all completions of `known`. Upper bounds fall as a box grows.
    fn compute_position_range(
        &self,
        constraints: &PlacementConstraints,
        known: PartialRect,
    ) -> Region {
        let w = known[Field::Width].unwrap_or(Length::TOLERANCE);
        let at = |h| {
            constraints.compute_position_range(Size { w, h: known[Field::Height].unwrap_or(h) })
        };
        let shortest = at(Length::TOLERANCE);
        Region { y: Interval::new(at(self.quantizer.0.h).y.min, shortest.y.max), ..shortest }
    }

    /// Exact for a complete box. For a partial box it may give a false positive, which backtracking
    /// handles.
    pub fn allows(&self, known: PartialRect) -> bool {
        let Some(w) = known[Field::Width].filter(|&w| w > Length::ZERO) else { return false };
        let Some(constraints) = &self.constraints else {
            return known[Field::Height].is_none_or(|h| h > Length::ZERO);
        };
        if let Some(rect) = known.rect() {
            return constraints.allows(rect) && self.avoids_reserved_positions(rect);
        }
        let positions = self.compute_position_range(constraints, known);
        let is_in_range =
            |axis: Axis| known[Field::start(axis)].is_none_or(|at| positions.on(axis).contains(at));
        if positions.is_empty() || !Axis::BOTH.into_iter().all(is_in_range) {
            return false;
        }
        let h = known[Field::Height].unwrap_or(self.get_step());
        match (known[Field::Left], known[Field::Top]) {
            (Some(x), Some(y)) => {
                let rect = Rect { x, y, w, h };
                constraints.is_clear(rect)
                    && self.avoids_reserved_positions(rect)
                    && self.has_valid_height(constraints, known)
            }
            (Some(x), None) => {
                let obstacles = constraints.obstacles();
                let tops =
                    obstacles.iter().map(|obstacle| obstacle.bottom()).chain([positions.y.min]);
                let mut tops = tops.filter(|&y| positions.y.contains(y));
                obstacles.len() > LOOKAHEAD_OBSTACLES
                    || tops.any(|y| constraints.is_clear(Rect { x, y, w, h }))
            }
            (None, _) => self.has_valid_height(constraints, known),
        }
    }

    fn avoids_reserved_positions(&self, rect: Rect) -> bool {
        let minimum = Size { w: self.get_step(), h: self.get_step() };
        self.reserved.iter().all(|&position| !rect.overlaps(Rect::new(position, minimum)))
    }

    /// Whether relations of size leave some height for its width.
    fn has_valid_height(&self, constraints: &PlacementConstraints, known: PartialRect) -> bool {
        let fits = |h| known[Field::Width].is_some_and(|w| constraints.allows_size(Size { w, h }));
        let bin_centres = (0..BIN_COUNT).map(|bin| self.compute_bin_centre(Field::Height, bin));
        let mut heights = self.related.iter().map(|rect| rect.h).chain(bin_centres);
        known[Field::Height].map_or_else(|| heights.any(fits), fits)
    }
}

fn are_related(a: &Component, b: &Component) -> bool {
    let names = |a: &Component, b| a.relations.iter().any(|relation| relation.target.is(b));
    names(a, b) || names(b, a)
}
