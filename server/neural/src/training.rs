//! A training run that can be checkpointed after any step and resumed.

use std::time::Instant;

use candle_core::DType;
use fastrand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Examples, Model, Optimiser, Parameters, Result, Weights, compute_rate_factor};

const WEIGHT_DECAY: f32 = 0.1;
/// Scales the model's learning rate when fine-tuning.
const FINE_TUNING_RATE_FACTOR: f64 = 0.2;
const VALIDATION_BATCHES: u64 = 64;
/// Prefixes the names of the best weights in a checkpoint.
const BEST_PREFIX: &str = "best:";

/// A run ends after this many steps or seconds, whichever comes first.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TrainingConfig {
    pub steps: u64,
    pub seconds: Option<f64>,
    pub seed: u64,
}

/// The state of a run, other than its tensors.
#[derive(Serialize, Deserialize)]
struct CheckpointMetadata<S> {
    settings: S,
    #[serde(rename = "plan")]
    config: TrainingConfig,
    peak_rate: f64,
    steps: u64,
    seconds: f64,
    best_loss: Option<f32>,
}

pub struct Training<'a, M: Model> {
    /// For training, and for validation. Neither is empty.
    examples: &'a [Examples; 2],
    model: M,
    parameters: Parameters,
    optimiser: Optimiser,
    metadata: CheckpointMetadata<M::Settings>,
    best_weights: Weights,
}

impl<'a, M: Model> Training<'a, M> {
    /// Fine-tunes the model in the file `base`, or starts from random weights.
    pub fn start(
        examples: &'a [Examples; 2],
        base: Option<&[u8]>,
        config: TrainingConfig,
    ) -> Result<Self> {
        let base = base.map(|file| Weights::decode(file, M::FORMAT)).transpose()?;
        let peak_rate =
            M::LEARNING_RATE * if base.is_some() { FINE_TUNING_RATE_FACTOR } else { 1.0 };
        let (weights, inherited) = base.unzip();
        let settings = M::create_settings(&examples[0], inherited);
        let metadata = CheckpointMetadata {
            settings,
            config,
            peak_rate,
            steps: 0,
            seconds: 0.0,
            best_loss: None,
        };
        Self::new(examples, &weights.unwrap_or_default(), metadata)
    }

    pub fn resume(examples: &'a [Examples; 2], checkpoint: &[u8]) -> Result<Self> {
        let (weights, metadata) = Weights::decode(checkpoint, M::FORMAT)?;
        let mut training = Self::new(examples, &weights, metadata)?;
        training.optimiser.resume(&weights, training.metadata.steps)?;
        let best_weights = weights.0.into_iter();
        training.best_weights.0.extend(
            best_weights.filter_map(|(name, t)| Some((name.strip_prefix(BEST_PREFIX)?.into(), t))),
        );
        Ok(training)
    }

    fn new(
        examples: &'a [Examples; 2],
        start: &Weights,
        metadata: CheckpointMetadata<M::Settings>,
    ) -> Result<Self> {
        let (model, parameters) = Parameters::build(start, metadata.config.seed, |source| {
            M::build(&metadata.settings, source)
        })?;
        let (optimiser, best_weights) = (
            Optimiser::new(&parameters, WEIGHT_DECAY).with_muon(M::is_hidden),
            parameters.copy_weights()?,
        );
        Ok(Self { examples, model, parameters, optimiser, metadata, best_weights })
    }

    pub fn steps(&self) -> u64 {
        self.metadata.steps
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let CheckpointMetadata { config, steps, seconds, .. } = self.metadata;
        let by_time = config.seconds.map_or(0.0, |limit| seconds / limit);
        (steps as f64 / config.steps as f64).max(by_time).min(1.0)
    }

    /// Returns the training loss.
    pub fn step(&mut self) -> Result<f32> {
        let (start_time, rate) =
            (Instant::now(), self.metadata.peak_rate * compute_rate_factor(self.progress()));
        let step_seed = Rng::with_seed(self.metadata.config.seed).u64(..) ^ self.metadata.steps;
        let mut rng = Rng::with_seed(step_seed);
        let seeds: Vec<u64> = (0..M::BATCHES).map(|_| rng.u64(..)).collect();
        let (model, examples) = (&self.model, &self.examples[0]);
        let loss = |&seed: &u64| model.compute_loss(examples, &mut Rng::with_seed(seed));
        let loss = self.optimiser.step(&seeds, rate, loss)?;
        self.metadata.steps += 1;
        self.metadata.seconds += start_time.elapsed().as_secs_f64();
        Ok(loss)
    }

    /// Returns the loss on a fixed set of validation batches, and keeps the weights if it is the
    /// lowest.
    pub fn validate(&mut self) -> Result<f32> {
        let weights = self.parameters.copy_weights()?;
        let model = weights.build(|source| M::build(&self.metadata.settings, source))?;
        let examples = &self.examples[1];
        let batches = VALIDATION_BATCHES.min(examples.count() as u64);
        let compute_loss =
            |seed| model.compute_loss(examples, &mut Rng::with_seed(seed))?.to_scalar::<f32>();
        let losses: Result<Vec<f32>, _> = (0..batches).into_par_iter().map(compute_loss).collect();
        let loss = losses?.iter().sum::<f32>() / batches as f32;
        if self.metadata.best_loss.is_none_or(|best_loss| loss < best_loss) {
            (self.metadata.best_loss, self.best_weights) = (Some(loss), weights);
        }
        Ok(loss)
    }

    pub fn best_loss(&self) -> Option<f32> {
        self.metadata.best_loss
    }

    /// The model file with the lowest validation loss.
    pub fn encode_best_model(&self) -> Result<Vec<u8>> {
        self.best_weights.encode(M::FORMAT, &self.metadata.settings, DType::F16)
    }

    pub fn encode_checkpoint(&self) -> Result<Vec<u8>> {
        let mut tensors = self.parameters.copy_weights()?;
        tensors.0.extend(self.optimiser.export_state()?.0);
        tensors.0.extend(
            self.best_weights.0.iter().map(|(name, t)| (format!("{BEST_PREFIX}{name}"), t.clone())),
        );
        tensors.encode(M::FORMAT, &self.metadata, DType::F32)
    }
}
