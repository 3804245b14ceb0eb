//! The attention over one query's transfers and prior entries, and its gradient.

use std::array::from_fn;

use super::inputs::{HYPOTHESIS_COUNT, TRANSFER_WIDTH, Transfer, VoteInputs};
use crate::kernels::softmax;

pub(super) const HEAD_COUNT: usize = 4;
/// The heads, then the prior.
pub(super) const CHANNEL_COUNT: usize = HEAD_COUNT + 1;
const KEY_DEPTH: usize = 8;
pub(super) const QUERY_WIDTH: usize = KEY_DEPTH * HEAD_COUNT;
/// A pair's keys and its gates for a transfer's features. Its hypothesis logits follow.
const GATED_WIDTH: usize = (KEY_DEPTH + TRANSFER_WIDTH) * HEAD_COUNT;
pub(super) const KEY_WIDTH: usize = GATED_WIDTH + 2 * HYPOTHESIS_COUNT;
/// A transfer is pruned if its logit is this far below the maximum in every head.
const MAX_LOGIT_DISTANCE: f32 = 13.0;

pub(super) type Heads = [f32; HEAD_COUNT];
pub(super) type HypothesisShares = [[f32; HYPOTHESIS_COUNT]; 2];

pub struct Votes {
    pub(super) inputs: VoteInputs,
    /// The index and the attention weights of each transfer that is not pruned.
    pub(super) weights: Vec<(usize, Heads)>,
    /// By pair.
    pub(super) shares: Vec<HypothesisShares>,
    pub(super) prior_weights: [Vec<f32>; 2],
    /// By axis and line index: the mean over the channels.
    pub line_probabilities: [Vec<f32>; 2],
}

/// The gradients of the fields of [`Votes`] with the same names.
pub(super) struct VoteGradients {
    pub weights: Vec<Heads>,
    pub shares: Vec<HypothesisShares>,
    pub prior_weights: [Vec<f32>; 2],
}

fn get_row<const WIDTH: usize>(values: &[f32], index: u16) -> &[Heads] {
    values[usize::from(index) * WIDTH..][..WIDTH].as_chunks().0
}

fn get_row_mut<const WIDTH: usize>(values: &mut [f32], index: u16) -> &mut [Heads] {
    values[usize::from(index) * WIDTH..][..WIDTH].as_chunks_mut().0
}

#[inline(always)]
fn add_product(sum: &mut Heads, one: Heads, other: Heads) {
    *sum = from_fn(|head| sum[head] + one[head] * other[head]);
}

impl Votes {
    /// `queries` and `prior_logits` have one row for each anchor, and `keys` one for each pair.
    pub(super) fn compute(inputs: VoteInputs, [queries, keys, prior_logits]: [&[f32]; 3]) -> Self {
        let compute_logits = |transfer: &Transfer| {
            let (keys, gates) = get_row::<KEY_WIDTH>(keys, transfer.pair).split_at(KEY_DEPTH);
            let queries = get_row::<QUERY_WIDTH>(queries, transfer.anchor);
            let mut sums = [[0.0; HEAD_COUNT]; 3];
            for index in 0..KEY_DEPTH {
                add_product(&mut sums[0], queries[index], keys[index]);
                for (sum, index) in sums[1..].iter_mut().zip([index, index + KEY_DEPTH]) {
                    add_product(sum, [transfer.features[index]; HEAD_COUNT], gates[index]);
                }
            }
            from_fn(|head| sums[0][head] + sums[1][head] + sums[2][head])
        };
        let logits: Vec<Heads> = inputs.transfers.iter().map(compute_logits).collect();
        // Each head has one more logit, of zero, with which it abstains.
        let maxima = logits.iter().fold([0f32; HEAD_COUNT], |a, b| from_fn(|h| a[h].max(b[h])));
        let exponentiate = |logit: f32| logit.max(-30.0).exp();
        let mut totals = maxima.map(|maximum| exponentiate(-maximum));
        let mut weights = Vec::with_capacity(logits.len());
        for (index, logits) in logits.iter().enumerate() {
            let relative: Heads = from_fn(|head| logits[head] - maxima[head]);
            if relative.iter().any(|&logit| logit > -MAX_LOGIT_DISTANCE) {
                let odds = relative.map(exponentiate);
                add_product(&mut totals, odds, [1.0; HEAD_COUNT]);
                weights.push((index, odds));
            }
        }
        weights.iter_mut().for_each(|(_, odds)| *odds = from_fn(|head| odds[head] / totals[head]));
        let compute_shares = |key: &[f32; KEY_WIDTH]| {
            from_fn(|axis| {
                let mut shares = from_fn(|n| key[GATED_WIDTH + axis * HYPOTHESIS_COUNT + n]);
                softmax(&mut shares);
                shares
            })
        };
        let shares: Vec<HypothesisShares> = keys.as_chunks().0.iter().map(compute_shares).collect();
        let prior_weights = inputs.prior_entries.each_ref().map(|entries| {
            let mut weights: Vec<_> =
                entries.iter().map(|e| prior_logits[e.logit as usize]).collect();
            softmax(&mut weights);
            weights
        });
        let line_probabilities = from_fn(|axis| {
            let mut probabilities = vec![0.0; inputs.line_counts[axis]];
            for (index, weights) in &weights {
                let (transfer, weight) = (&inputs.transfers[*index], weights.iter().sum::<f32>());
                for (line, share) in
                    transfer.lines[axis].iter().zip(shares[usize::from(transfer.pair)][axis])
                {
                    probabilities[*line as usize] += weight * share / CHANNEL_COUNT as f32;
                }
            }
            for (entry, weight) in inputs.prior_entries[axis].iter().zip(&prior_weights[axis]) {
                probabilities[entry.line as usize] += weight / CHANNEL_COUNT as f32;
            }
            probabilities
        });
        Self { inputs, weights, shares, prior_weights, line_probabilities }
    }

    /// Each transfer, with its mean weight over the heads and its hypotheses' shares by axis.
    pub fn iter_transfers(
        &self,
    ) -> impl Iterator<Item = (&Transfer, f32, &[[f32; HYPOTHESIS_COUNT]; 2])> {
        self.weights.iter().map(|(index, weights)| {
            let transfer = &self.inputs.transfers[*index];
            let weight = weights.iter().sum::<f32>() / HEAD_COUNT as f32;
            (transfer, weight, &self.shares[usize::from(transfer.pair)])
        })
    }

    /// Adds the gradients of the arguments of [`Self::compute`] to the last parameter.
    pub(super) fn backpropagate(
        &self,
        gradients: &VoteGradients,
        [queries, keys]: [&[f32]; 2],
        [query_gradients, key_gradients, prior_gradients]: [&mut [f32]; 3],
    ) {
        let mut means = [0.0; HEAD_COUNT];
        let weights = || self.weights.iter().zip(&gradients.weights);
        weights().for_each(|((_, weights), gradient)| add_product(&mut means, *weights, *gradient));
        for ((index, weights), gradient) in weights() {
            let Transfer { anchor, pair, features, .. } = &self.inputs.transfers[*index];
            let gradient: Heads = from_fn(|head| weights[head] * (gradient[head] - means[head]));
            let (queries, keys) =
                (get_row::<QUERY_WIDTH>(queries, *anchor), get_row::<KEY_WIDTH>(keys, *pair));
            let query_gradients = get_row_mut::<QUERY_WIDTH>(query_gradients, *anchor);
            let key_gradients = get_row_mut::<KEY_WIDTH>(key_gradients, *pair);
            for index in 0..KEY_DEPTH {
                add_product(&mut query_gradients[index], gradient, keys[index]);
                add_product(&mut key_gradients[index], gradient, queries[index]);
            }
            for (sum, &feature) in key_gradients[KEY_DEPTH..].iter_mut().zip(features) {
                add_product(sum, gradient, [feature; HEAD_COUNT]);
            }
        }
        for (pair, (shares, gradients)) in self.shares.iter().zip(&gradients.shares).enumerate() {
            let logits =
                (0..2).flat_map(|axis| backpropagate_softmax(&shares[axis], &gradients[axis]));
            let sums = key_gradients[pair * KEY_WIDTH + GATED_WIDTH..].iter_mut();
            sums.zip(logits).for_each(|(sum, gradient)| *sum += gradient);
        }
        for (axis, entries) in self.inputs.prior_entries.iter().enumerate() {
            let logits =
                backpropagate_softmax(&self.prior_weights[axis], &gradients.prior_weights[axis]);
            entries
                .iter()
                .zip(logits)
                .for_each(|(entry, value)| prior_gradients[entry.logit as usize] += value);
        }
    }
}

fn backpropagate_softmax(probabilities: &[f32], gradients: &[f32]) -> impl Iterator<Item = f32> {
    let mean = crate::kernels::dot(probabilities, gradients);
    probabilities
        .iter()
        .zip(gradients)
        .map(move |(probability, gradient)| probability * (gradient - mean))
}
