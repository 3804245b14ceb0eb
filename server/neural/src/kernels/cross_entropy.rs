//! A softmax over options with sparse features. The network outputs a weight for each feature, such
//! as "two bins below the last box", and an option's logit is the sum over its features.

use candle_core::{Result, Tensor};

use super::fused::apply_fused;
use super::slices::{create_matrix, softmax, with_values};

#[derive(Clone)]
pub struct SparseFeatures {
    option_count: usize,
    /// The index of an option, and of a feature that it has.
    pairs: Vec<(u16, u16)>,
}

impl SparseFeatures {
    pub fn new(option_count: usize) -> Self {
        Self { option_count, pairs: Vec::with_capacity(option_count * 5) }
    }

    #[inline]
    pub fn add(&mut self, option_index: usize, feature: usize) {
        self.pairs.push((option_index as u16, feature as u16));
    }

    pub fn compute_probabilities(&self, feature_weights: &[f32]) -> Vec<f32> {
        let mut scores = vec![0.0; self.option_count];
        self.pairs.iter().for_each(|&(option_index, feature)| {
            scores[option_index as usize] += feature_weights[feature as usize]
        });
        softmax(&mut scores);
        scores
    }
}

/// The summed cross-entropy of `choices`, each with its target option. The feature weights are
/// `rows` times `weights`; that product is fused because its result is a wide matrix.
pub fn compute_cross_entropy(
    rows: &Tensor,
    weights: &Tensor,
    choices: &[(SparseFeatures, usize)],
) -> Result<Tensor> {
    let (inputs, width) = ([rows.detach(), weights.detach()], weights.dim(1)?);
    let (mut total, mut gradients) = (0.0, vec![0.0; choices.len() * width]);
    with_values(&inputs[0].matmul(&inputs[1])?, |feature_weights| {
        let both = feature_weights.chunks_exact(width).zip(gradients.chunks_exact_mut(width));
        for ((feature_weights, gradients), (features, target)) in both.zip(choices) {
            let mut errors = features.compute_probabilities(feature_weights);
            total -= errors[*target].ln();
            errors[*target] -= 1.0;
            for &(option_index, feature) in &features.pairs {
                gradients[feature as usize] += errors[option_index as usize];
            }
        }
    });
    apply_fused([rows, weights], vec![total], 1, move |gradient| {
        let scale = with_values(gradient, |gradient| gradient[0]);
        let gradients = create_matrix(
            gradients.iter().map(|logit_gradient| logit_gradient * scale).collect(),
            width,
        )?;
        Ok([gradients.matmul(&inputs[1].t()?)?, inputs[0].t()?.matmul(&gradients)?])
    })
}
