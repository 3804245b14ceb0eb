//! The encoder, the decoder and the output heads.

use candle_core::{Device, Result, Tensor};
use candle_nn::VarBuilder;
use serde::{Deserialize, Serialize};

use super::field_features::MAX_FEATURES;
use super::layers::{Attention, DropoutRng, FeedForward, add_residual, create_weights};
use super::tokens::{BOX_INPUTS, DECODER_INPUTS, ENCODER_INPUTS, InputRows, Steps};
use crate::kernels::{KeyMask, create_matrix, matmul, normalise};

/// There is one output for each field, and then this one for picks.
pub const PICK_OUTPUT: usize = 4;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Architecture {
    pub width: usize,
    pub encoder_layers: usize,
    pub decoder_layers: usize,
}

impl Architecture {
    pub const STANDARD: Self = Self { width: 128, encoder_layers: 2, decoder_layers: 4 };
}

pub struct Network {
    encoder_input: Tensor,
    encoder: Vec<(Attention, FeedForward)>,
    decoder_input: Tensor,
    decoder: Vec<(Attention, Attention, FeedForward)>,
    pub outputs: Vec<OutputHead>,
}

/// The encoded constraints, and each decoder layer's keys and values for them.
pub struct Memory {
    rows: Tensor,
    layers: Vec<[Tensor; 2]>,
}

/// Each decoder layer's keys and values for the steps so far. Cloning it is cheap.
#[derive(Clone, Default)]
pub struct KeyValueCache(Vec<[Tensor; 2]>);

impl Network {
    pub fn build(shape: Architecture, source: VarBuilder) -> Result<Self> {
        let width = shape.width;
        let attention = |layer: &VarBuilder, name| Attention::build(width, layer.pp(name));
        let encoder = (0..shape.encoder_layers).map(|index| {
            let layer = source.pp("encoder").pp(index);
            Ok((attention(&layer, "self")?, FeedForward::build(width, &layer)?))
        });
        let decoder = (0..shape.decoder_layers).map(|index| {
            let layer = source.pp("decoder").pp(index);
            let feed_forward = FeedForward::build(width, &layer)?;
            Ok((attention(&layer, "self")?, attention(&layer, "cross")?, feed_forward))
        });
        let outputs =
            (0..=PICK_OUTPUT).map(|index| OutputHead::build(width, source.pp("output").pp(index)));
        Ok(Self {
            encoder_input: create_weights(&source, "encoder.input", (ENCODER_INPUTS, width), 0.15)?,
            decoder_input: create_weights(&source, "decoder.input", (DECODER_INPUTS, width), 0.15)?,
            encoder: encoder.collect::<Result<_>>()?,
            decoder: decoder.collect::<Result<_>>()?,
            outputs: outputs.collect::<Result<_>>()?,
        })
    }

    pub fn encode(
        &self,
        tokens: InputRows,
        visible: &[KeyMask],
        dropout_rng: &mut DropoutRng,
    ) -> Result<Memory> {
        let mut rows = matmul(&create_matrix(tokens.0, ENCODER_INPUTS)?, &self.encoder_input)?;
        for (attention, feed_forward) in &self.encoder {
            let normalised = normalise(&rows)?;
            let update = attention.apply(
                &normalised,
                &attention.project_keys_and_values(&normalised)?,
                visible,
            )?;
            rows = feed_forward.apply(&add_residual(&rows, &update, dropout_rng)?, dropout_rng)?;
        }
        let rows = normalise(&rows)?;
        let layers = self
            .decoder
            .iter()
            .map(|(_, cross_attention, _)| cross_attention.project_keys_and_values(&rows));
        Ok(Memory { layers: layers.collect::<Result<_>>()?, rows })
    }

    /// One row for each of `steps`, which follow those in `cache` and are added to it.
    pub fn decode(
        &self,
        memory: &Memory,
        steps: Steps,
        cache: &mut KeyValueCache,
        dropout_rng: &mut DropoutRng,
    ) -> Result<Tensor> {
        let inputs = matmul(&create_matrix(steps.rows.0, DECODER_INPUTS)?, &self.decoder_input)?;
        let mut rows = (inputs + select_rows(&memory.rows, &steps.token_indices)? * 0.5)?;
        let mut cached = std::mem::take(&mut cache.0).into_iter();
        for ((self_attention, cross_attention, feed_forward), constraints) in
            self.decoder.iter().zip(&memory.layers)
        {
            let normalised = normalise(&rows)?;
            let mut keys_and_values = self_attention.project_keys_and_values(&normalised)?;
            if let Some([keys, values]) = cached.next() {
                keys_and_values = [
                    Tensor::cat(&[&keys, &keys_and_values[0]], 0)?,
                    Tensor::cat(&[&values, &keys_and_values[1]], 0)?,
                ];
            }
            rows = add_residual(
                &rows,
                &self_attention.apply(&normalised, &keys_and_values, &steps.history)?,
                dropout_rng,
            )?;
            let update =
                cross_attention.apply(&normalise(&rows)?, constraints, &steps.constraints)?;
            rows = feed_forward.apply(&add_residual(&rows, &update, dropout_rng)?, dropout_rng)?;
            cache.0.push(keys_and_values);
        }
        normalise(&rows)
    }
}

/// Maps a step's row, and the known fields of its box, to the feature weights of one choice.
pub struct OutputHead {
    known_projection: Tensor,
    feed_forward: FeedForward,
    /// Multiplies the result of [`Self::apply`].
    pub feature_weights: Tensor,
}

impl OutputHead {
    fn build(width: usize, source: VarBuilder) -> Result<Self> {
        Ok(Self {
            known_projection: create_weights(&source, "known", (BOX_INPUTS, width), 0.2)?,
            feed_forward: FeedForward::build(width, &source)?,
            feature_weights: create_weights(&source, "worths", (width, MAX_FEATURES), 0.01)?,
        })
    }

    pub fn apply(
        &self,
        rows: &Tensor,
        known_projection: InputRows,
        dropout_rng: &mut DropoutRng,
    ) -> Result<Tensor> {
        let rows = (rows
            + matmul(&create_matrix(known_projection.0, BOX_INPUTS)?, &self.known_projection)?)?;
        normalise(&self.feed_forward.apply(&rows, dropout_rng)?)
    }
}

pub fn select_rows(rows: &Tensor, indices: &[u32]) -> Result<Tensor> {
    rows.index_select(&Tensor::new(indices, &Device::Cpu)?, 0)
}
