//! Indexes screens, and ranks placements for components.
//!
//! A query retrieves similar components from the [`Library`] (`retrieval`). A network weighs
//! their votes for positions, and ranks the valid ones (`learned`, `ranking`). `shapes` ranks types
//! and sizes, and `knn` is the sequence alignment of `--engine knn`.

mod block_context;
mod defaults;
mod diversity;
mod fallback;
mod feasible_region;
mod knn;
mod learned;
mod library;
mod placement;
mod prediction;
mod query;
mod ranking;
mod reason;
mod retrieval;
mod screen_completion;
mod shapes;
mod similarity;
mod sizing;
mod stacking;
mod suggester;
mod suggestion;
mod text_descriptor;
mod top_k;
mod training_samples;

pub use learned::{TrainingQuery, compute_placement_loss};
pub use library::{IndexedBlock, IndexedComponent, IndexedFile, KindUsage, Library};
pub use screen_completion::MAX_UNPLACED_COMPONENTS;
pub use suggester::Suggester;
pub use suggestion::{ComponentSuggestions, Engine, Prediction, Source, Suggestion};
pub use training_samples::TrainingSample;
