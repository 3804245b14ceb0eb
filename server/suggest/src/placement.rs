//! Suggestions for one component.

use reglet_layout::{Block, Component, Rect};

use crate::block_context::BlockContext;
use crate::ranking::PlacementRequest;
use crate::{Suggester, Suggestion};

impl Suggester<'_> {
    /// The best boxes for `component`, which is a child of `block` or a new component. Its current
    /// position is ignored, except for computed fields. Empty if no valid box exists.
    pub fn suggest_placements(&self, block: &Block, component: &Component) -> Vec<Suggestion> {
        if has_unknown_computed_field(component) {
            return Vec::new();
        }
        let context = BlockContext::new(block, component);
        let request = PlacementRequest::new(self, &context, component);
        match component.size.or_else(|| self.catalogue.get(&component.kind)?.size) {
            Some(size) => request.suggest_positions(size, self.top),
            None => request.suggest_sizes_and_positions(),
        }
    }

    /// Scores exactly `rects`, which have one size and may be invalid. The confidences sum to 1.
    pub fn score_placements(
        &self,
        block: &Block,
        component: &Component,
        rects: &[Rect],
    ) -> Vec<Suggestion> {
        let context = BlockContext::new(block, component);
        PlacementRequest::new(self, &context, component).score_placements(rects)
    }
}

/// Whether any suggested box would set a field that the component's tool computes.
fn has_unknown_computed_field(component: &Component) -> bool {
    let computed = component.computed_fields;
    (component.position.is_none() && (computed.x || computed.y))
        || (component.size.is_none() && (computed.w || computed.h))
}
