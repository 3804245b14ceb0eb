use candle_core::Tensor;
use candle_nn::VarBuilder;
use fastrand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Examples, Format, Result, Weights};

/// A model that `reglet train` can train, and whose weights a project can override.
pub trait Model: Sized + Send + Sync {
    const FORMAT: Format;
    const BUILT_IN: &[u8];
    /// The peak, when training from scratch.
    const LEARNING_RATE: f64;
    /// The number of parallel batches in one step.
    const BATCHES: u64;

    /// The hyperparameters and vocabulary that are stored with the weights.
    type Settings: Serialize + DeserializeOwned;

    /// When fine-tuning, `inherited` holds the base model's settings.
    fn create_settings(examples: &Examples, inherited: Option<Self::Settings>) -> Self::Settings;

    fn build(settings: &Self::Settings, source: VarBuilder) -> candle_core::Result<Self>;

    /// The mean loss of one random batch.
    fn compute_loss(&self, examples: &Examples, rng: &mut Rng) -> candle_core::Result<Tensor>;

    /// Whether this parameter is a matrix between hidden layers, which is trained by Muon.
    fn is_hidden(_name: &str) -> bool {
        false
    }

    fn file_name() -> String {
        format!("{}.safetensors", Self::FORMAT.model)
    }

    fn load(file: &[u8]) -> Result<Self> {
        crate::kernels::disable_matmul_threading();
        let (weights, settings) = Weights::decode(file, Self::FORMAT)?;
        weights.build(|source| Self::build(&settings, source))
    }
}
