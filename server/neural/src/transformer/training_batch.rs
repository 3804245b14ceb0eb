//! One training batch: queries, and every choice of their teacher-forced decoding.

use candle_core::{Result, Tensor};
use fastrand::Rng;
use reglet_layout::{Kind, Rect};

use super::layers::DropoutRng;
use super::network::{KeyValueCache, Network, PICK_OUTPUT, select_rows};
use super::prompt::Prompt;
use super::quantizer::PartialRect;
use super::state::{DecodingState, Pick};
use super::task_sampling::TrainingSample;
use super::tokens::{BatchOffset, InputRows, Steps};
use super::vocabulary::Vocabulary;
use crate::Examples;
use crate::kernels::{KeyMask, SparseFeatures, compute_cross_entropy};

/// Equal batches balance the threads, and tensors stay below the size at which candle uses its
/// shared thread pool.
const TOKENS_PER_BATCH: usize = 224;

#[derive(Default)]
pub struct TrainingBatch {
    tokens: InputRows,
    visible: Vec<KeyMask>,
    steps: Steps,
    /// By output.
    choices: [Choices; PICK_OUTPUT + 1],
}

#[derive(Default)]
struct Choices {
    steps: Vec<u32>,
    known: InputRows,
    /// Each with the index of its target option.
    features: Vec<(SparseFeatures, usize)>,
}

impl TrainingBatch {
    pub fn sample(examples: &Examples, vocabulary: &Vocabulary, rng: &mut Rng) -> Self {
        let mut batch = Self::default();
        while batch.visible.len().max(batch.steps.token_indices.len()) < TOKENS_PER_BATCH {
            let sample = TrainingSample::sample(examples, rng);
            batch.add(
                &sample.create_prompt(vocabulary, rng),
                &sample.query.ground_truth,
                sample.distorted,
            );
        }
        batch
    }

    pub fn add(&mut self, prompt: &Prompt, ground_truth: &[(Kind, Rect)], distorted: bool) {
        let offset =
            BatchOffset { token: self.visible.len(), step: self.steps.token_indices.len() };
        let count = self.tokens.push_prompt(prompt, distorted);
        self.visible.extend(std::iter::repeat_n(KeyMask::from_range(offset.token, count), count));
        let mut state = DecodingState::new(prompt);
        self.steps.push(&state, None, offset);
        let mut known = PartialRect::default();
        for (target, rect) in list_targets(prompt, ground_truth) {
            let Some(pick) = self.add_pick(&state, known, target) else { return };
            self.steps.push(&state, Some(pick), offset);
            known = state.get_given_fields(pick);
            while let Some(field) = known.find_next_open() {
                let bin = prompt.quantizer.quantize(field.axis(), field.get_value(rect)) as usize;
                self.add_choice(
                    field as usize,
                    &state,
                    known,
                    (state.compute_field_features(pick, known, field), bin),
                );
                known = known.with(field, field.get_value(rect));
            }
            state.advance(pick, rect);
        }
        self.add_pick(&state, known, Pick::End);
    }

    /// Returns the available pick that is equivalent to `target`, if any.
    fn add_pick(
        &mut self,
        state: &DecodingState,
        last_box: PartialRect,
        target: Pick,
    ) -> Option<Pick> {
        let picks = state.list_picks();
        let target_index = picks.iter().position(|&pick| match (pick, target) {
            (Pick::Slot(offered), Pick::Slot(target)) => state.are_equivalent(offered, target),
            _ => pick == target,
        })?;
        if picks.len() > 1 {
            self.add_choice(
                PICK_OUTPUT,
                state,
                last_box,
                (state.compute_pick_features(&picks), target_index),
            );
        }
        Some(picks[target_index])
    }

    /// A choice that is made from the latest step.
    fn add_choice(
        &mut self,
        output: usize,
        state: &DecodingState,
        known: PartialRect,
        features: (SparseFeatures, usize),
    ) {
        let choices = &mut self.choices[output];
        choices.steps.push(self.steps.token_indices.len() as u32 - 1);
        choices.known.push_partial_rect(state.prompt, known);
        choices.features.push(features);
    }

    /// The mean cross-entropy of its choices.
    pub fn compute_loss(self, network: &Network, dropout_rng: &mut DropoutRng) -> Result<Tensor> {
        let memory = network.encode(self.tokens, &self.visible, dropout_rng)?;
        let rows =
            network.decode(&memory, self.steps, &mut KeyValueCache::default(), dropout_rng)?;
        let (mut totals, mut count) = (Vec::new(), 0);
        let outputs = network.outputs.iter().zip(self.choices);
        for (output, choices) in outputs.filter(|(_, choices)| !choices.features.is_empty()) {
            let rows =
                output.apply(&select_rows(&rows, &choices.steps)?, choices.known, dropout_rng)?;
            totals.push(compute_cross_entropy(&rows, &output.feature_weights, &choices.features)?);
            count += choices.features.len();
        }
        Tensor::cat(&totals, 0)?.sum_all()? / count as f64
    }
}

/// The ground-truth picks in order, each with its box.
fn list_targets(prompt: &Prompt, ground_truth: &[(Kind, Rect)]) -> Vec<(Pick, Rect)> {
    let open = prompt.slots.iter().enumerate().filter(|(_, slot)| slot.is_open());
    let mut targets: Vec<_> =
        open.map(|(index, s)| (Pick::Slot(index), ground_truth[s.child].1)).collect();
    if !prompt.ordered {
        targets.sort_by_key(|(_, rect)| (rect.y, rect.x));
    }
    let given_count = prompt.slots.iter().map(|slot| slot.child + 1).max().unwrap_or_default();
    targets.extend(ground_truth[given_count..].iter().filter_map(|(kind, rect)| {
        Some((Pick::New(prompt.addable.iter().position(|(other, _)| *other == kind)?), *rect))
    }));
    targets
}
