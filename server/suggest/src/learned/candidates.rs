//! Selects the valid positions with the most votes.

use reglet_layout::Point;
use reglet_neural::placement::{UNVOTED_LINE, Votes};
use rustc_hash::FxHashMap;

use super::QueryGeometry;
use super::flow::find_flow_positions;
use crate::top_k::retain_top_k;

const CANDIDATE_COUNT: usize = 32;
/// The best lines of the two axes are combined pairwise.
const LINE_COUNT: usize = 20;
/// A smaller vote for a position does not affect the selection.
const MIN_JOINT_VOTE: f32 = 2e-5;

pub(super) struct Candidate {
    pub position: Point,
    /// The transfers' votes for the position, plus the product of its lines' probabilities.
    pub score: f32,
    /// Whether it is each of the flow positions.
    pub is_flow: [bool; 2],
}

impl QueryGeometry<'_> {
    /// The best positions, then the flow positions and `required`, without duplicates.
    pub(super) fn select_candidates(&self, votes: &Votes, required: &[Point]) -> Vec<Candidate> {
        let mut joint_votes: FxHashMap<[u32; 2], f32> =
            FxHashMap::with_capacity_and_hasher(1024, Default::default());
        for (transfer, weight, shares) in
            votes.iter_transfers().filter(|vote| vote.1 > MIN_JOINT_VOTE)
        {
            let iter_lines = |axis: usize| {
                transfer.lines[axis]
                    .into_iter()
                    .zip(shares[axis])
                    .filter(|line| line.0 > UNVOTED_LINE)
            };
            for (x, x_share) in iter_lines(0) {
                for (y, y_share) in
                    iter_lines(1).filter(|line| weight * x_share * line.1 > MIN_JOINT_VOTE)
                {
                    *joint_votes.entry([x, y]).or_default() += weight * x_share * y_share;
                }
            }
        }
        let [xs, ys] = votes.line_probabilities.each_ref().map(|probabilities| {
            let mut lines: Vec<u32> = (UNVOTED_LINE + 1..probabilities.len() as u32).collect();
            retain_top_k(&mut lines, LINE_COUNT, |&line| (probabilities[line as usize], line));
            lines
        });
        for lines in xs.iter().flat_map(|&x| ys.iter().map(move |&y| [x, y])) {
            joint_votes.entry(lines).or_default();
        }
        let compute_score = |[x, y]: [u32; 2], joint_vote: f32| {
            joint_vote
                + votes.line_probabilities[0][x as usize] * votes.line_probabilities[1][y as usize]
        };
        let mut scored: Vec<_> =
            joint_votes.iter().map(|(&lines, &vote)| (compute_score(lines, vote), lines)).collect();
        // Scores are not negative, so their bits have the same order.
        scored.sort_unstable_by_key(|&(score, lines)| (!score.to_bits(), lines));
        let get_position = |&(_, [x, y]): &(f32, [u32; 2])| Point {
            x: self.lines[0].coordinates[x as usize],
            y: self.lines[1].coordinates[y as usize],
        };
        let valid =
            scored.iter().map(get_position).filter(|&position| self.query.region.allows(position));
        let mut positions: Vec<Point> = valid.take(CANDIDATE_COUNT).collect();
        let flows = find_flow_positions(self.query);
        for position in flows.iter().flatten().chain(required) {
            if !positions.contains(position) {
                positions.push(*position);
            }
        }
        let create_candidate = |position| {
            let lines = self.find_lines(position);
            let score = compute_score(lines, joint_votes.get(&lines).copied().unwrap_or_default());
            Candidate { position, score, is_flow: flows.map(|flow| flow == Some(position)) }
        };
        positions.into_iter().map(create_candidate).collect()
    }
}
