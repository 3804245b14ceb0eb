//! The training set of the ranker of types and sizes.

use fastrand::Rng;
use rayon::prelude::*;
use reglet_layout::Block;
use reglet_neural::ranker::CompressedSample;
use reglet_suggest::TrainingSample;

use super::TrainingSampler;

const TYPED_PROBABILITY: f32 = 0.35;
const COMPLETE_BLOCK_PROBABILITY: f32 = 0.15;

impl TrainingSampler<'_> {
    /// At most `count` samples: a query without candidates gives none.
    pub fn create_shape_samples(&self, count: u64) -> Vec<CompressedSample> {
        let create_sample = |seed| {
            let mut rng = Rng::with_seed(seed);
            let sample = self.draw_shape_sample(&mut rng)?;
            Some(CompressedSample::new(&sample.rows, sample.target, &mut rng))
        };
        (0..count).into_par_iter().filter_map(create_sample).collect()
    }

    fn draw_shape_sample(&self, rng: &mut Rng) -> Option<TrainingSample> {
        let sample = self.draw_sample(rng);
        let (query, children) = (sample.to_query(), &sample.source.children);
        if rng.f32() < TYPED_PROBABILITY {
            let expected = Some((&query.subject.kind, query.expected.size()));
            return query.suggester.create_shape_sample(
                &query.block,
                Some(query.subject),
                expected,
            );
        }
        // For a complete block, the correct prediction is none.
        let is_complete = rng.f32() < COMPLETE_BLOCK_PROBABILITY;
        let given_count = if is_complete { children.len() } else { sample.child_index };
        let expected = children.get(given_count).map(|(child, rect)| (&child.kind, rect.size()));
        let screen = sample.source.create_prefix_screen(given_count);
        query.suggester.create_shape_sample(&Block::root(&screen), None, expected)
    }
}
