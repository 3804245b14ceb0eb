//! Suggestions for a component without a size.

use reglet_layout::{Axis, Comparison, Component, Condition, Interval, Length, Rect, Size};

use crate::diversity::select_diverse;
use crate::ranking::PlacementRequest;
use crate::{Suggestion, defaults, shapes};

/// The maximum number of sizes for which positions are ranked.
const MAX_SIZES: usize = 3;
/// Once one size fits, another needs this fraction of the best probability to be ranked.
const MIN_RELATIVE_PROBABILITY: f32 = 0.1;
/// The probability of a size that has no example.
const DEFAULT_SIZE_PROBABILITY: f32 = 0.05;

impl PlacementRequest<'_> {
    pub fn suggest_sizes_and_positions(&self) -> Vec<Suggestion> {
        let (top, mut tried, mut fitting_count) = (self.suggester.top, Vec::new(), 0);
        let mut suggestions = Vec::new();
        let ranked_sizes = self.rank_sizes();
        let others = self
            .list_fallback_sizes(ranked_sizes[0].0)
            .map(|size| (size, DEFAULT_SIZE_PROBABILITY));
        for (index, (size, probability)) in ranked_sizes.iter().copied().chain(others).enumerate() {
            let is_competitive = index < ranked_sizes.len()
                && probability >= MIN_RELATIVE_PROBABILITY * ranked_sizes[0].1;
            if fitting_count >= if is_competitive { MAX_SIZES.min(top) } else { 1 } {
                break;
            }
            let size = self.constrain_size(size);
            if tried.contains(&size) || !self.may_fit(size) {
                continue;
            }
            tried.push(size);
            let placements = self.suggest_positions(size, top);
            fitting_count += usize::from(!placements.is_empty());
            suggestions.extend(placements.into_iter().map(|placement| Suggestion {
                confidence: placement.confidence * probability,
                ..placement
            }));
        }
        suggestions.sort_by(|one, other| other.confidence.total_cmp(&one.confidence));
        select_diverse(suggestions, top, |suggestion| (suggestion.rect, suggestion.confidence))
    }

    /// At least one size, most probable first.
    fn rank_sizes(&self) -> Vec<(Size, f32)> {
        if let Some(sizes) = compute_enclosing_sizes(self.subject) {
            return sizes.into_iter().zip([0.3, 0.1]).collect();
        }
        let ranked = shapes::rank_shapes(self.suggester, self.context, Some(self.subject));
        let sizes: Vec<_> =
            ranked.into_iter().map(|(shape, probability)| (shape.size, probability)).collect();
        let step = self.suggester.grid.unwrap_or(Length::from_units(1));
        let common = || {
            vec![(
                defaults::estimate_size(self.context, self.subject, step),
                DEFAULT_SIZE_PROBABILITY,
            )]
        };
        if sizes.is_empty() { common() } else { sizes }
    }

    /// Sizes that satisfy area comparisons, then successively smaller ones.
    fn list_fallback_sizes(&self, best_size: Size) -> impl Iterator<Item = Size> {
        let scaled = |extent: Length, sixteenths: i64| {
            let step = if extent.is_multiple_of(Length::from_units(1)) {
                Length::from_units(1)
            } else {
                Length::TOLERANCE
            };
            (extent * sixteenths / 16).round_up_to(step)
        };
        let compared =
            self.subject.relations.iter().filter(|r| matches!(r.condition, Condition::Sized(_)));
        let targets =
            compared.filter_map(|r| self.context.block.target_rect(&r.target)).map(Rect::size);
        let around_targets = targets
            .flat_map(|size| [(16, 16), (20, 20), (12, 12), (32, 32), (8, 8)].map(|by| (size, by)));
        let shrunk = [(12, 16), (8, 16), (16, 8), (8, 8), (4, 16), (16, 4), (4, 4), (2, 2), (1, 1)];
        let sizes = around_targets.chain(shrunk.map(|by| (best_size, by)));
        sizes.map(move |(size, (w, h))| Size { w: scaled(size.w, w), h: scaled(size.h, h) })
    }

    /// Adjusts `size` to the relations and the parent's bounds.
    fn constrain_size(&self, mut size: Size) -> Size {
        for relation in &self.subject.relations {
            let target = self.context.block.target_rect(&relation.target);
            if let (Condition::Sized(Comparison::Same(axis)), Some(target)) =
                (relation.condition, target)
            {
                size = with_extent(size, axis, target.size().on(axis));
            }
        }
        for axis in Axis::BOTH {
            // Two relations may fix both of its edges, or an edge and its centre.
            let allowed = |size| {
                let positions = self.constraints.compute_position_range(size).on(axis);
                self.position().map_or(positions, |at| {
                    positions.intersection(Interval::from_value(at.on(axis)))
                })
            };
            let excess = allowed(size).min - allowed(size).max;
            if excess > Length::ZERO {
                let extents = [-1, 1, -2, 2].map(|times| size.on(axis) + excess * times);
                let mut sizes = extents
                    .into_iter()
                    .filter(|&e| e > Length::ZERO)
                    .map(|e| with_extent(size, axis, e));
                size = sizes.find(|&size| !allowed(size).is_empty()).unwrap_or(size);
            }
        }
        size
    }

    /// A necessary condition that is much cheaper than a query.
    fn may_fit(&self, size: Size) -> bool {
        match self.position() {
            Some(position) => self.constraints.allows(Rect::new(position, size)),
            None => {
                self.constraints.allows_size(size)
                    && !self.constraints.compute_position_range(size).is_empty()
            }
        }
    }
}

fn with_extent(size: Size, axis: Axis, extent: Length) -> Size {
    match axis {
        Axis::X => Size { w: extent, ..size },
        Axis::Y => Size { h: extent, ..size },
    }
}

/// The sizes that enclose the children of `container`: with symmetric margins, and with none.
fn compute_enclosing_sizes(container: &Component) -> Option<[Size; 2]> {
    let solid =
        || container.children.iter().filter(|child| !child.flags.overlay && !child.is_hidden);
    // Reserve space below the others for a child that depends on its parent's size.
    let unplaced_sizes =
        solid().filter(|child| child.position.is_none()).filter_map(|child| child.size);
    let placed = solid().filter_map(Component::rect).reduce(Rect::union);
    let content = unplaced_sizes.fold(placed, |content, size| {
        let above = content.unwrap_or_default();
        Some(above.union(Rect {
            x: above.x,
            y: above.bottom() + above.y.max(Length::ZERO),
            w: size.w,
            h: size.h,
        }))
    })?;
    let tight = Size { w: content.right(), h: content.bottom() };
    let margin = |axis| content.start(axis).max(Length::ZERO);
    Some([Size { w: tight.w + margin(Axis::X), h: tight.h + margin(Axis::Y) }, tight])
}
