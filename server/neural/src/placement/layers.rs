//! The layers that the anchors and the candidates share.

use candle_core::{Result, Tensor};
use candle_nn::VarBuilder;

use super::inputs::{Edges, Rows};
use super::votes::CHANNEL_COUNT;
use crate::kernels::{
    Dense, POOLING_HEAD_COUNT, add_gathered_rows, apply_fused, create_matrix, pool_segments,
    with_values,
};

pub(super) const WIDTH: usize = 48;
pub(super) const MESSAGE_WIDTH: usize = WIDTH + POOLING_HEAD_COUNT;
pub(super) const POOLED_WIDTH: usize = (POOLING_HEAD_COUNT + 1) * WIDTH;
/// The number of features that [`append_vote_features`] adds.
pub(super) const VOTE_WIDTH: usize = 3 * CHANNEL_COUNT;
/// The feature of a vote `v` is `LOG_SCALE * ln(1 + VOTE_SCALE * v)`.
const LOG_SCALE: f32 = 0.2;
const VOTE_SCALE: f32 = 300.0;

/// `relu(A row + B context[index])`.
pub(super) struct ConditionedLayer {
    row: Dense,
    context: Dense,
}

impl ConditionedLayer {
    pub fn build(source: VarBuilder, [row, context]: [usize; 2], outputs: usize) -> Result<Self> {
        Ok(Self {
            row: Dense::linear(source.pp("row"), row, outputs)?,
            context: Dense::linear(source.pp("context"), context, outputs)?,
        })
    }

    pub fn forward(
        &self,
        rows: &Tensor,
        context: &Tensor,
        indices: Vec<[u32; 1]>,
    ) -> Result<Tensor> {
        add_gathered_rows(&self.row.forward(rows)?, &self.context.forward(context)?, indices, 0.0)
    }
}

/// Computes a message for each edge from an anchor, and pools them by destination.
pub(super) struct MessageLayer {
    hidden: ConditionedLayer,
    message: Dense,
}

impl MessageLayer {
    pub fn build(source: VarBuilder, edge_width: usize) -> Result<Self> {
        Ok(Self {
            hidden: ConditionedLayer::build(source.pp("hidden"), [edge_width, WIDTH], WIDTH)?,
            message: Dense::linear(source.pp("message"), WIDTH, MESSAGE_WIDTH)?,
        })
    }

    /// `edges` has each query's edges, with the row of its first anchor in `anchors`.
    pub fn forward<'a, const N: usize>(
        &self,
        features: &Tensor,
        anchors: &Tensor,
        edges: impl Iterator<Item = (&'a Edges<N>, &'a u32)>,
    ) -> Result<Tensor> {
        let (mut indices, mut segments) = (Vec::new(), Vec::new());
        for (edges, first_anchor) in edges {
            let first = indices.len();
            segments
                .extend(edges.segments.iter().map(|range| first + range.start..first + range.end));
            indices.extend(edges.anchors.iter().map(|anchor| [first_anchor + anchor]));
        }
        pool_segments(
            &self.message.forward(&self.hidden.forward(features, anchors, indices)?)?,
            segments,
        )
    }
}

pub(super) fn concatenate_rows<'a, const N: usize>(
    parts: impl Iterator<Item = &'a Rows<N>>,
) -> Result<Tensor> {
    create_matrix(parts.map(|rows| rows.0.as_slice()).collect::<Vec<_>>().concat(), N)
}

/// Appends the logarithms of the rows of `bins` at `indices[i]` to row `i` of `parts`.
pub(super) fn append_vote_features<'a, const N: usize>(
    parts: impl Iterator<Item = &'a Rows<N>>,
    bins: &Tensor,
    indices: Vec<[usize; 3]>,
) -> Result<Tensor> {
    let (width, input) = (N + VOTE_WIDTH, bins.detach());
    let mut output = Vec::with_capacity(indices.len() * width);
    with_values(bins, |bins| {
        // Most votes are negligible, and `ln(1 + v)` is then `v`.
        let compute_log =
            |vote: f32| LOG_SCALE * if vote < 1e-3 { vote } else { (1.0 + vote).ln() };
        let logs: Vec<f32> = bins.iter().map(|vote| compute_log(VOTE_SCALE * vote)).collect();
        for (row, indices) in parts.flat_map(|rows| rows.0.as_chunks::<N>().0).zip(&indices) {
            output.extend_from_slice(row);
            indices.iter().for_each(|&bin| {
                output.extend_from_slice(&logs.as_chunks::<CHANNEL_COUNT>().0[bin])
            });
        }
    });
    apply_fused([bins], output, width, move |gradient| {
        let mut sums = vec![[0.0; CHANNEL_COUNT]; input.dim(0)?];
        with_values(gradient, |gradient| {
            for (row, indices) in gradient.chunks_exact(width).zip(&indices) {
                for (values, &bin) in row[N..].as_chunks::<CHANNEL_COUNT>().0.iter().zip(indices) {
                    sums[bin].iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
                }
            }
        });
        let mut sums = sums.into_flattened();
        with_values(&input, |votes| {
            let pairs = sums.iter_mut().zip(votes);
            pairs
                .for_each(|(sum, vote)| *sum *= LOG_SCALE * VOTE_SCALE / (1.0 + VOTE_SCALE * vote));
        });
        Ok([create_matrix(sums, CHANNEL_COUNT)?])
    })
}
