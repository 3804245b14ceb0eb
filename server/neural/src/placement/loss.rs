//! The training loss: cross-entropy over the candidates, and the likelihood of the votes.

use candle_core::{Result, Tensor};

use super::network::Ranking;
use super::votes::{CHANNEL_COUNT, HEAD_COUNT};
use crate::kernels::{apply_fused, create_matrix, with_values};

/// The weight of the term that prefers near misses to distant ones.
const NEAR_WEIGHT: f32 = 0.3;
const VOTE_WEIGHT: f32 = 0.3;
/// Bounds the gradient of a line without votes.
const MIN_LINE_PROBABILITY: f32 = 1e-4;

pub type Loss = Result<Tensor>;

/// The ground truth of one query.
pub struct Target {
    pub lines: [u32; 2],
    /// Its index among the candidates.
    pub candidate: Option<usize>,
    pub near_candidates: Vec<usize>,
}

impl Ranking {
    /// The mean over the queries.
    pub fn compute_loss(&self, targets: &[Target]) -> Loss {
        let inputs = [&self.logits[0], &self.logits[1], &self.bins];
        let mut gradients = inputs.map(|input| vec![0.0; input.elem_count()]);
        let mut loss = 0.0;
        for (index, target) in targets.iter().enumerate() {
            let (candidate_loss, mut gradient) =
                compute_candidate_loss(self.compute_probabilities(index), target);
            gradients[1][index] = gradient.pop().expect("the last logit is \"none of these\"");
            gradients[0][self.segments[index].clone()].copy_from_slice(&gradient);
            let bins = self.layouts[index].find_bins(target.lines, None);
            let ranges = bins.map(|bin| bin * CHANNEL_COUNT..(bin + 1) * CHANNEL_COUNT);
            let sums = with_values(&self.bins, |votes| {
                ranges.clone().map(|range| votes[range].iter().sum())
            });
            let (vote_loss, gradient) = compute_vote_loss(sums);
            ranges
                .into_iter()
                .zip(gradient)
                .for_each(|(range, value)| gradients[2][range].fill(value));
            loss += candidate_loss + vote_loss;
        }
        let sum = apply_fused(inputs, vec![loss], 1, move |gradient| {
            let scale = with_values(gradient, |values| values[0]);
            let [candidates, none, bins] =
                gradients.each_ref().map(|values| values.iter().map(|v| v * scale).collect());
            Ok([
                create_matrix(candidates, 1)?,
                create_matrix(none, 1)?,
                create_matrix(bins, CHANNEL_COUNT)?,
            ])
        })?;
        sum.sum_all()? / targets.len() as f64
    }
}

/// The loss, and its gradient with respect to the logits of `probabilities`.
fn compute_candidate_loss(probabilities: Vec<f32>, target: &Target) -> (f32, Vec<f32>) {
    let count = probabilities.len() - 1;
    let expected = target.candidate.unwrap_or(count);
    let (mut loss, mut gradient) = (-probabilities[expected].ln(), probabilities.clone());
    gradient[expected] -= 1.0;
    if !target.near_candidates.is_empty() {
        let total: f32 = probabilities[..count].iter().sum();
        let near: f32 = target.near_candidates.iter().map(|&index| probabilities[index]).sum();
        loss -= NEAR_WEIGHT * (near / total).ln();
        (0..count).for_each(|index| gradient[index] += NEAR_WEIGHT * probabilities[index] / total);
        for &index in &target.near_candidates {
            gradient[index] -= NEAR_WEIGHT * probabilities[index] / near;
        }
    }
    (loss, gradient)
}

/// The loss and its gradient, from the channel sums for the expected position, its x and its y.
fn compute_vote_loss([joint, x, y]: [f32; 3]) -> (f32, [f32; 3]) {
    let (head_count, channel_count) = (HEAD_COUNT as f32, CHANNEL_COUNT as f32);
    let [x, y] = [x, y].map(|sum| sum / channel_count + MIN_LINE_PROBABILITY);
    let position = joint / head_count + x * y + MIN_LINE_PROBABILITY;
    let gradient = [
        1.0 / position / head_count,
        (1.0 / x + y / position) / channel_count,
        (1.0 / y + x / position) / channel_count,
    ];
    (-VOTE_WEIGHT * (x * y * position).ln(), gradient.map(|value| -VOTE_WEIGHT * value))
}
