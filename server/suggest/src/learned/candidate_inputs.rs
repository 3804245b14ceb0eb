//! The inputs of the ranking pass: each candidate, and its relations to the nearest anchors.

use reglet_layout::{Axis, Rect};
use reglet_neural::placement::{CandidateInputs, Votes};

use super::QueryGeometry;
use super::candidates::Candidate;
use super::features::{approximate_log, compute_signed_log};
use crate::library::{compute_distance, find_neighbours};

/// Besides the parent.
const MAX_EDGE_COUNT: usize = 9;
/// Common undeclared grids, in steps.
const GRID_SIZES: [i64; 7] = [2, 3, 4, 5, 6, 8, 10];
const GRID_SAMPLE_COUNT: usize = 24;

fn encode_probability(probability: f32) -> f32 {
    approximate_log(probability + 1e-6) / 5.0 + 1.0
}

impl QueryGeometry<'_> {
    pub(super) fn create_candidate_inputs(
        &self,
        votes: &Votes,
        candidates: &[Candidate],
    ) -> CandidateInputs {
        let (query, context, step) = (self.query, self.query.context, self.scale.step);
        let samples =
            query.examples.iter().take(GRID_SAMPLE_COUNT).map(|example| example.component().rect);
        let samples: Vec<Rect> =
            samples.chain(context.anchors.iter().take(GRID_SAMPLE_COUNT).map(|a| a.rect)).collect();
        let test_grids = |rect: Rect| {
            Axis::BOTH.map(|axis| {
                let steps = rect.start(axis).hundredths() / step.hundredths();
                GRID_SIZES.map(|size| f32::from(steps % size == 0))
            })
        };
        let mut grid_shares = [0.0; 2 * GRID_SIZES.len()];
        for &rect in &samples {
            let shares = grid_shares.iter_mut().zip(test_grids(rect).into_iter().flatten());
            shares
                .for_each(|(share, is_on_grid)| *share += is_on_grid / (samples.len() + 1) as f32);
        }
        let best_score = candidates.iter().map(|candidate| candidate.score).fold(1e-6, f32::max);
        let mut inputs = CandidateInputs::default();
        for &Candidate { position, score, is_flow } in candidates {
            let (rect, rank) =
                (query.region.rect(position), context.compute_reading_rank(position));
            let line_votes = Axis::BOTH.map(|axis| {
                [0, -2, -1, 1, 2].map(|offset| {
                    let line =
                        self.lines[axis as usize].find_index(position.on(axis) + step * offset);
                    let probability = votes.line_probabilities[axis as usize][line as usize];
                    if offset == 0 {
                        encode_probability(probability)
                    } else {
                        0.2 * compute_signed_log(300.0 * probability)
                    }
                })
            });
            let alignment_counts = Axis::BOTH.map(|axis| {
                let mut counts = [0.0; 3];
                for anchor in &context.anchors {
                    let (start, end) = (
                        rect.start(axis) - anchor.rect.start(axis),
                        rect.end(axis) - anchor.rect.end(axis),
                    );
                    counts[0] += f32::from(start.hundredths() == 0);
                    counts[1] += f32::from(end.hundredths() == 0);
                    counts[2] += f32::from((start + end).abs() <= step);
                }
                counts.map(|count| compute_signed_log(count) / 2.0)
            });
            let on_grid = test_grids(rect);
            let grid_agreement: [f32; 2 * GRID_SIZES.len()] = std::array::from_fn(|n| {
                (2.0 * on_grid.as_flattened()[n] - 1.0) * grid_shares[n].powi(2)
            });
            let is_in_source_order = rank == context.references[0].map_or(0, |index| index + 1);
            inputs.features.push_row(&[
                &[score, score / best_score].map(encode_probability),
                line_votes.as_flattened(),
                on_grid.as_flattened(),
                &grid_agreement,
                alignment_counts.as_flattened(),
                &[is_flow[0], is_flow[1], rank == context.anchors.len(), is_in_source_order]
                    .map(f32::from),
            ]);
            inputs.lines.push(self.find_lines(position));
            self.add_candidate_edges(rect, rank, &mut inputs);
        }
        inputs
    }

    /// `rank` is the number of siblings before `rect` in reading order.
    fn add_candidate_edges(&self, rect: Rect, rank: usize, inputs: &mut CandidateInputs) {
        let context = self.query.context;
        let adjacent = find_neighbours(&context.anchors, rect);
        let get_roles =
            |index: usize| [adjacent.contains(&Some(index)), index + 1 == rank, index == rank];
        let compute_priority = |index: usize| {
            let is_required =
                get_roles(index).contains(&true) || context.references.contains(&Some(index));
            (
                if is_required { -1 } else { compute_distance(rect, context.anchors[index].rect) },
                index,
            )
        };
        let mut siblings: Vec<_> = (0..context.anchors.len()).map(compute_priority).collect();
        if siblings.len() > MAX_EDGE_COUNT {
            siblings.select_nth_unstable(MAX_EDGE_COUNT);
            siblings.truncate(MAX_EDGE_COUNT);
        }
        let siblings = siblings.into_iter().map(|(_, index)| (index + 1, get_roles(index)));
        for (anchor, roles) in siblings.chain([(0, [false; 3])]) {
            let relation = self.scale.encode_relation(rect, self.anchors[anchor].rect);
            inputs.edges.push_edge(anchor, &[&relation, &roles.map(f32::from)]);
        }
        inputs.edges.finish_segment();
    }
}
