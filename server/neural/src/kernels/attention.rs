//! Attention over concatenated sequences of any length, without padding.

use std::ops::Range;

use candle_core::{Result, Tensor};

use super::fused::apply_fused;
use super::slices::{add_scaled, create_matrix, dot, softmax, with_values};

/// The rows that one query attends to: bit `i` of `mask` is row `first + i`.
#[derive(Clone, Copy)]
pub struct KeyMask {
    pub first: usize,
    pub mask: u64,
}

impl KeyMask {
    /// `count` consecutive rows, from 1 to 64.
    pub fn from_range(first: usize, count: usize) -> Self {
        Self { first, mask: u64::MAX >> (64 - count) }
    }

    fn rows(mut self) -> impl Iterator<Item = usize> {
        (0..self.mask.count_ones()).map(move |_| {
            let bit = self.mask.trailing_zeros();
            self.mask &= self.mask - 1;
            self.first + bit as usize
        })
    }
}

#[derive(Clone, Copy)]
struct Heads {
    count: usize,
    depth: usize,
}

impl Heads {
    fn span(self, row: usize, head: usize) -> Range<usize> {
        let start = (row * self.count + head) * self.depth;
        start..start + self.depth
    }

    /// Each head of each query, with the keys that it sees.
    fn iter_heads(
        self,
        visible: &[KeyMask],
    ) -> impl Iterator<Item = (Range<usize>, usize, KeyMask)> {
        visible.iter().enumerate().flat_map(move |(row, &keys)| {
            (0..self.count).map(move |head| (self.span(row, head), head, keys))
        })
    }

    fn scale(self) -> f32 {
        (self.depth as f32).sqrt().recip()
    }
}

/// Scaled dot-product attention. `visible` has one entry per query.
pub fn attend(
    queries: &Tensor,
    keys: &Tensor,
    values: &Tensor,
    heads: usize,
    visible: &[KeyMask],
) -> Result<Tensor> {
    let width = queries.dim(1)?;
    let heads = Heads { count: heads, depth: width / heads };
    let inputs = [queries, keys, values].map(Tensor::detach);
    let (output, weights) = with_all_values(&inputs, |inputs| forward(inputs, heads, visible));
    let visible = visible.to_vec();
    apply_fused([queries, keys, values], output, width, move |gradient| {
        let [queries, keys, values] = with_values(gradient, |gradient| {
            with_all_values(&inputs, |inputs| backward(inputs, heads, &visible, &weights, gradient))
        });
        Ok([
            create_matrix(queries, width)?,
            create_matrix(keys, width)?,
            create_matrix(values, width)?,
        ])
    })
}

fn with_all_values<T>([a, b, c]: &[Tensor; 3], read: impl FnOnce([&[f32]; 3]) -> T) -> T {
    with_values(a, |a| with_values(b, |b| with_values(c, |c| read([a, b, c]))))
}

/// The output, and every attention weight in turn.
fn forward(inputs: [&[f32]; 3], heads: Heads, visible: &[KeyMask]) -> (Vec<f32>, Vec<f32>) {
    let [queries, keys, values] = inputs;
    let (mut output, mut weights) = (vec![0.0; queries.len()], Vec::new());
    for (query_range, head, visible_keys) in heads.iter_heads(visible) {
        let (start, query) = (weights.len(), &queries[query_range.clone()]);
        let score = |row| dot(query, &keys[heads.span(row, head)]) * heads.scale();
        weights.extend(visible_keys.rows().map(score));
        softmax(&mut weights[start..]);
        for (row, &weight) in visible_keys.rows().zip(&weights[start..]) {
            add_scaled(&mut output[query_range.clone()], weight, &values[heads.span(row, head)]);
        }
    }
    (output, weights)
}

fn backward(
    inputs: [&[f32]; 3],
    heads: Heads,
    visible: &[KeyMask],
    mut weights: &[f32],
    gradient: &[f32],
) -> [Vec<f32>; 3] {
    let [queries, keys, values] = inputs;
    let [mut query_gradients, mut key_gradients, mut value_gradients] =
        inputs.map(|input| vec![0.0; input.len()]);
    let mut weight_gradients = Vec::new();
    for (query_range, head, visible_keys) in heads.iter_heads(visible) {
        let gradient = &gradient[query_range.clone()];
        weight_gradients.clear();
        weight_gradients
            .extend(visible_keys.rows().map(|row| dot(gradient, &values[heads.span(row, head)])));
        let (used, rest) = weights.split_at(weight_gradients.len());
        let mean_gradient = dot(used, &weight_gradients);
        for ((row, &weight), weight_gradient) in
            visible_keys.rows().zip(used).zip(&weight_gradients)
        {
            let other = heads.span(row, head);
            let score_gradient = weight * (weight_gradient - mean_gradient) * heads.scale();
            add_scaled(&mut value_gradients[other.clone()], weight, gradient);
            add_scaled(
                &mut query_gradients[query_range.clone()],
                score_gradient,
                &keys[other.clone()],
            );
            add_scaled(&mut key_gradients[other], score_gradient, &queries[query_range.clone()]);
        }
        weights = rest;
    }
    [query_gradients, key_gradients, value_gradients]
}
