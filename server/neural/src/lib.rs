//! The ranker, Transformer and graph network, and their training.

mod checksum;
mod error;
mod examples;
pub mod graph;
mod kernels;
mod model;
mod models;
mod optimiser;
mod parameters;
pub mod placement;
pub mod ranker;
mod training;
pub mod transformer;
mod weights;

pub use error::{Error, Result};
pub use examples::{Example, Examples, list_kinds_by_frequency};
pub use model::Model;
pub use models::{ModelError, Models};
pub use optimiser::{Optimiser, compute_rate_factor};
pub use parameters::{Parameters, sample_normal};
pub use training::{Training, TrainingConfig};
pub use weights::{Format, Weights};
