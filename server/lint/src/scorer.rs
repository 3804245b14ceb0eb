use reglet_layout::{Block, Component, Rect};

use crate::RelatedLocation;

/// What the project's other screens say about a component's box.
pub trait PlacementScorer: Sync {
    /// Valid boxes for `component`, the best first.
    fn suggest_rects(&self, block: &Block, component: &Component) -> Vec<Rect>;

    /// One result for each of `rects`, which have one size. Their confidences sum to 1.
    fn score_rects(&self, block: &Block, component: &Component, rects: &[Rect]) -> Vec<ScoredRect>;
}

pub struct ScoredRect {
    pub rect: Rect,
    pub confidence: f32,
    /// How many other screens would put the component there.
    pub screen_count: u32,
    pub reason: String,
    /// The component of another screen that it was learned from.
    pub example: Option<RelatedLocation>,
}
