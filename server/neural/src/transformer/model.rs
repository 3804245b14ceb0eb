//! The Transformer as a trainable [`Model`].

use candle_core::Tensor;
use candle_nn::VarBuilder;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::network::{Architecture, Network};
use super::training_batch::TrainingBatch;
use super::vocabulary::{MAX_KNOWN_KINDS, Vocabulary};
use crate::{Examples, Format, Model};

pub struct Transformer {
    pub(super) network: Network,
    pub(super) vocabulary: Vocabulary,
}

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub(super) shape: Architecture,
    pub(super) kinds: Vec<String>,
}

impl Model for Transformer {
    const FORMAT: Format = Format { model: "transformer", version: 1 };
    const BUILT_IN: &[u8] = include_bytes!("../../weights/transformer.safetensors");
    const LEARNING_RATE: f64 = 4e-3;
    const BATCHES: u64 = 16;

    type Settings = Settings;

    fn create_settings(examples: &Examples, inherited: Option<Settings>) -> Settings {
        let fresh = Settings { shape: Architecture::STANDARD, kinds: Vec::new() };
        let mut settings = inherited.unwrap_or(fresh);
        examples.extend_vocabulary(&mut settings.kinds, MAX_KNOWN_KINDS);
        settings
    }

    fn build(settings: &Settings, source: VarBuilder) -> candle_core::Result<Self> {
        let vocabulary = Vocabulary::new(&settings.kinds);
        Ok(Self { network: Network::build(settings.shape, source)?, vocabulary })
    }

    fn is_hidden(name: &str) -> bool {
        !["input", "known", "worths"].iter().any(|outer| name.ends_with(outer))
    }

    fn compute_loss(&self, examples: &Examples, rng: &mut Rng) -> candle_core::Result<Tensor> {
        let batch = TrainingBatch::sample(examples, &self.vocabulary, rng);
        batch.compute_loss(&self.network, &mut examples.is_training.then_some(rng))
    }
}
