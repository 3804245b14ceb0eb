//! Labelled queries, for training the ranker of types and sizes.

use reglet_layout::{Block, Component, Kind, Size};
use reglet_neural::ranker::FeatureMatrix;

use crate::block_context::BlockContext;
use crate::{Suggester, shapes};

pub struct TrainingSample {
    pub rows: FeatureMatrix,
    /// The row of the ground truth, if it is among the candidates.
    pub target: Option<usize>,
}

impl Suggester<'_> {
    /// The candidate shapes for `typed` or, if it is `None`, for the next component. A `target` of
    /// `None` means that the block is complete.
    pub fn create_shape_sample(
        &self,
        block: &Block,
        typed: Option<&Component>,
        target: Option<(&Kind, Size)>,
    ) -> Option<TrainingSample> {
        let context = BlockContext::new(block, typed.unwrap_or(&Component::default()));
        let (shapes, rows) = shapes::list_candidates(self, &context, typed)?;
        Some(TrainingSample {
            rows,
            target: shapes.iter().position(|s| Some((s.kind, s.size)) == target),
        })
    }
}
