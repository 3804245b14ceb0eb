//! Additional candidates from the Transformer and the graph network, snapped to alignment lines.

use reglet_layout::{Axis, Component, Point, Rect};

use crate::learned::EncodedQuery;
use crate::{Engine, Suggester};

/// `auto` runs the models only if the best confidence is below this.
const CONFIDENCE_THRESHOLD: f32 = 0.6;
/// With a larger library, the models add latency but no accuracy.
const MAX_LIBRARY_SCREENS: usize = 5;
const PROPOSAL_COUNT: usize = 8;
/// A model's probability `p` multiplies the ranker's by `(1 + p / PROBABILITY_SCALE) ^
/// MODEL_WEIGHT`.
const PROBABILITY_SCALE: f32 = 0.1;
const MODEL_WEIGHT: f32 = 0.6;
/// The models resolve a coordinate to about `1 / BIN_COUNT` of the parent's extent.
const BIN_COUNT: i64 = 128;

/// A valid position, with the probability that a model assigns to it.
pub(crate) struct ModelProposal {
    pub position: Point,
    pub engine: Engine,
    probability: f32,
}

/// `confidence` is that of the ranker's best candidate.
pub(crate) fn run_models(
    suggester: &Suggester,
    subject: &Component,
    encoded: &EncodedQuery,
    confidence: f32,
) -> Vec<ModelProposal> {
    let Some(models) = suggester.fallback else { return Vec::new() };
    let cancel = suggester.cancel;
    let (block, size, selected_engine) =
        (&encoded.query.context.block, encoded.query.region.size, suggester.engine);
    let needs_fallback = confidence < CONFIDENCE_THRESHOLD
        && suggester.library.screen_count() <= MAX_LIBRARY_SCREENS;
    let is_enabled =
        |engine| selected_engine == engine || (selected_engine == Engine::Auto && needs_fallback);
    let mut model_rects: Vec<(Engine, Rect, f32)> = Vec::new();
    if is_enabled(Engine::Transformer) {
        let scored =
            models.transformer().propose_placements(block, subject, size, PROPOSAL_COUNT, cancel);
        model_rects.extend(
            scored.into_iter().map(|(rect, probability)| (Engine::Transformer, rect, probability)),
        );
    }
    if is_enabled(Engine::Gnn) {
        let ranked =
            models.graph().propose_placements(block, subject, size, PROPOSAL_COUNT, cancel);
        // The graph network returns no probabilities, so they are derived from its ranks.
        model_rects.extend(
            ranked
                .into_iter()
                .zip(1..)
                .map(|(rect, rank): (_, u8)| (Engine::Gnn, rect, 0.5 / f32::from(rank).powi(2))),
        );
    }
    if model_rects.is_empty() {
        return Vec::new();
    }
    let propose = |(engine, rect, probability)| {
        Some(ModelProposal { position: snap_to_lines(encoded, rect)?, engine, probability })
    };
    model_rects.into_iter().filter_map(propose).collect()
}

/// Moves `rect` to the best line within one bin, on as many axes as keeps it valid.
fn snap_to_lines(encoded: &EncodedQuery, rect: Rect) -> Option<Point> {
    let query = encoded.query;
    let [xs, ys] = Axis::BOTH.map(|axis| {
        let start = query.region.snap(axis, rect.start(axis));
        [
            encoded
                .find_best_line_near(axis, start, query.context.canvas.on(axis) / BIN_COUNT)
                .unwrap_or(start),
            start,
        ]
    });
    (0..4)
        .map(|n| Point { x: xs[n & 1], y: ys[n >> 1] })
        .find(|&position| query.region.allows(position))
}

/// Shifts probability towards the models' proposals. The total is unchanged.
pub(crate) fn blend_probabilities(ranked: &mut [(Point, f32)], proposals: &[ModelProposal]) {
    let total = |ranked: &[(Point, f32)]| {
        ranked.iter().map(|&(_, probability)| probability).sum::<f32>() + 1e-20
    };
    let original_total = total(ranked);
    for (position, probability) in &mut *ranked {
        let model_probability: f32 =
            proposals.iter().filter(|p| p.position == *position).map(|p| p.probability).sum();
        *probability *= (1.0 + model_probability / PROBABILITY_SCALE).powf(MODEL_WEIGHT);
    }
    let scale = original_total / total(ranked);
    ranked.iter_mut().for_each(|(_, probability)| *probability *= scale);
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
}
