//! The network's loss on labelled queries.

use reglet_layout::{Block, Component, Point, Rect};
use reglet_neural::placement::{Loss, PlacementNetwork, Target};

use super::QueryGeometry;
use crate::Suggester;
use crate::block_context::BlockContext;
use crate::ranking::PlacementRequest;

/// In component heights: the Manhattan distance within which a candidate is a near miss.
const MAX_NEAR_DISTANCE: f32 = 0.5;

pub struct TrainingQuery<'a> {
    pub suggester: Suggester<'a>,
    pub block: Block<'a>,
    pub subject: &'a Component,
    pub expected: Rect,
}

/// The mean loss over `batch`.
pub fn compute_placement_loss(network: &PlacementNetwork, batch: &[TrainingQuery]) -> Loss {
    let contexts: Vec<_> =
        batch.iter().map(|query| BlockContext::new(&query.block, query.subject)).collect();
    let mut queries = Vec::new();
    for (query, context) in batch.iter().zip(&contexts) {
        queries.push(
            PlacementRequest::new(&query.suggester, context, query.subject)
                .create_query(query.expected.size()),
        );
    }
    let mut geometries: Vec<_> = queries.iter().map(QueryGeometry::new).collect();
    let encoding =
        network.encode(geometries.iter_mut().map(QueryGeometry::create_vote_inputs).collect())?;
    let (mut inputs, mut targets) = (Vec::new(), Vec::new());
    for ((geometry, votes), query) in geometries.iter().zip(&encoding.votes).zip(batch) {
        let (candidates, expected) =
            (geometry.select_candidates(votes, &[]), query.expected.position());
        let is_near = |&index: &usize| {
            let Point { x, y } = candidates[index].position;
            ((x - expected.x).abs() + (y - expected.y).abs()).to_f32()
                <= MAX_NEAR_DISTANCE * geometry.scale.unit
        };
        targets.push(Target {
            lines: geometry.find_lines(expected),
            candidate: candidates.iter().position(|candidate| candidate.position == expected),
            near_candidates: (0..candidates.len()).filter(is_near).collect(),
        });
        inputs.push(geometry.create_candidate_inputs(votes, &candidates));
    }
    let expected_lines: Vec<_> = targets.iter().map(|target| target.lines).collect();
    network.rank(&encoding, &inputs, &expected_lines)?.compute_loss(&targets)
}
