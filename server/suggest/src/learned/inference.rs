//! Runs the network on one query.

use reglet_layout::{Axis, Length, Point};
use reglet_neural::placement::{Encoding, PlacementNetwork};

use super::QueryGeometry;
use crate::query::Query;

const SHAPE_INVARIANT: &str = "the network's inputs have the widths that it was built with";

/// One transfer's vote for a position, or for its `y`.
pub(crate) struct Vote {
    /// An index into the query's examples.
    pub example: usize,
    /// The sibling that the example's offsets were applied to; `None` for the parent.
    pub anchor: Option<usize>,
    pub weight: f32,
}

/// The votes of one query, from which any positions can be ranked.
pub(crate) struct EncodedQuery<'a> {
    pub query: &'a Query<'a>,
    network: &'a PlacementNetwork,
    geometry: QueryGeometry<'a>,
    encoding: Encoding,
}

impl<'a> EncodedQuery<'a> {
    pub fn new(network: &'a PlacementNetwork, query: &'a Query<'a>) -> Self {
        let mut geometry = QueryGeometry::new(query);
        let encoding = network.encode(vec![geometry.create_vote_inputs()]).expect(SHAPE_INVARIANT);
        Self { query, network, geometry, encoding }
    }

    /// The best valid positions and `required`, by descending probability.
    pub fn rank_positions(&self, required: &[Point]) -> Vec<(Point, f32)> {
        let votes = &self.encoding.votes[0];
        let candidates = self.geometry.select_candidates(votes, required);
        let is_pinned = Axis::BOTH.into_iter().all(|axis| self.query.region.is_pinned(axis));
        if candidates.len() <= usize::from(is_pinned) {
            return candidates.iter().map(|candidate| (candidate.position, 1.0)).collect();
        }
        let inputs = self.geometry.create_candidate_inputs(votes, &candidates);
        let ranking = self.network.rank(&self.encoding, &[inputs], &[]).expect(SHAPE_INVARIANT);
        let positions = candidates.iter().map(|candidate| candidate.position);
        let mut ranked: Vec<_> = positions.zip(ranking.compute_probabilities(0)).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        ranked
    }

    /// The votes that agree with `position` on all of `axes`.
    pub fn list_votes(&self, position: Point, axes: &[Axis]) -> Vec<Vote> {
        let lines = self.geometry.find_lines(position);
        let votes =
            self.encoding.votes[0].iter_transfers().filter_map(|(transfer, weight, shares)| {
                let compute_share = |&axis: &Axis| {
                    let hypotheses =
                        transfer.lines[axis as usize].iter().zip(shares[axis as usize]);
                    hypotheses
                        .filter(|&(&line, _)| line == lines[axis as usize])
                        .map(|(_, share)| share)
                        .sum::<f32>()
                };
                let weight = weight * axes.iter().map(compute_share).product::<f32>();
                (weight > 0.0).then(|| Vote {
                    example: self.geometry.pair_examples[usize::from(transfer.pair)],
                    anchor: usize::from(transfer.anchor).checked_sub(1),
                    weight,
                })
            });
        votes.collect()
    }

    /// The most probable coordinate within `max_distance` of `start`.
    pub fn find_best_line_near(
        &self,
        axis: Axis,
        start: Length,
        max_distance: Length,
    ) -> Option<Length> {
        let probabilities = &self.encoding.votes[0].line_probabilities[axis as usize];
        let lines = self.geometry.lines[axis as usize].coordinates.iter().zip(probabilities);
        let valid = lines.skip(reglet_neural::placement::UNVOTED_LINE as usize + 1);
        let near = valid.filter(|&(&line, _)| (line - start).abs() <= max_distance);
        near.max_by(|one, other| one.1.total_cmp(other.1)).map(|(&line, _)| line)
    }
}
