//! Incremental decoding of one prompt. Backtracking restores an earlier cursor.

use candle_core::{Result, Tensor};
use reglet_layout::Rect;

use super::network::{KeyValueCache, Memory, Network, PICK_OUTPUT};
use super::prompt::Prompt;
use super::quantizer::{Field, PartialRect};
use super::state::{DecodingState, Pick};
use super::tokens::{BatchOffset, InputRows, Steps};
use crate::kernels::{KeyMask, SparseFeatures, matmul, with_values};

const SHAPE_INVARIANT: &str = "shapes are checked when a model is built";

pub struct Decoder<'a> {
    network: &'a Network,
    prompt: &'a Prompt<'a>,
    memory: Memory,
}

#[derive(Clone)]
pub struct Cursor<'a> {
    decoder: &'a Decoder<'a>,
    pub state: DecodingState<'a>,
    cache: KeyValueCache,
    /// The latest step's row, and the box that it placed.
    row: Tensor,
    last_box: PartialRect,
}

impl<'a> Decoder<'a> {
    pub fn new(network: &'a Network, prompt: &'a Prompt<'a>) -> Self {
        let mut tokens = InputRows::default();
        let count = tokens.push_prompt(prompt, false);
        let memory = network.encode(tokens, &vec![KeyMask::from_range(0, count); count], &mut None);
        Self { network, prompt, memory: memory.expect(SHAPE_INVARIANT) }
    }

    pub fn start(&'a self) -> Cursor<'a> {
        self.step(DecodingState::new(self.prompt), KeyValueCache::default(), None)
    }

    fn step(
        &'a self,
        state: DecodingState<'a>,
        mut cache: KeyValueCache,
        pick: Option<Pick>,
    ) -> Cursor<'a> {
        let mut steps = Steps::default();
        steps.push(&state, pick, BatchOffset::default());
        let row =
            self.network.decode(&self.memory, steps, &mut cache, &mut None).expect(SHAPE_INVARIANT);
        Cursor { decoder: self, state, cache, row, last_box: PartialRect::default() }
    }
}

impl Cursor<'_> {
    /// Each possible next pick, with its probability.
    pub fn predict_picks(&self) -> Vec<(Pick, f32)> {
        let picks = self.state.list_picks();
        if let [only] = picks[..] {
            return vec![(only, 1.0)];
        }
        let probabilities = self.compute_probabilities(
            PICK_OUTPUT,
            self.last_box,
            &self.state.compute_pick_features(&picks),
        );
        picks.into_iter().zip(probabilities.expect(SHAPE_INVARIANT)).collect()
    }

    /// The cursor at which the fields of `pick` are chosen.
    pub fn begin_component(&self, pick: Pick) -> Self {
        self.decoder.step(self.state.clone(), self.cache.clone(), Some(pick))
    }

    /// The probability of each bin.
    pub fn predict_bins(&self, pick: Pick, known: PartialRect, field: Field) -> Vec<f32> {
        let features = self.state.compute_field_features(pick, known, field);
        self.compute_probabilities(field as usize, known, &features).expect(SHAPE_INVARIANT)
    }

    pub fn finish(mut self, pick: Pick, rect: Rect) -> Self {
        self.state.advance(pick, rect);
        Self { last_box: PartialRect::from_rect(rect), ..self }
    }

    fn compute_probabilities(
        &self,
        output: usize,
        known: PartialRect,
        features: &SparseFeatures,
    ) -> Result<Vec<f32>> {
        let (output, mut inputs) = (&self.decoder.network.outputs[output], InputRows::default());
        inputs.push_partial_rect(self.state.prompt, known);
        let feature_weights =
            matmul(&output.apply(&self.row, inputs, &mut None)?, &output.feature_weights)?;
        Ok(with_values(&feature_weights, |feature_weights| {
            features.compute_probabilities(feature_weights)
        }))
    }
}
