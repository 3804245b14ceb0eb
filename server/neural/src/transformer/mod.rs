//! One encoder-decoder Transformer for every task.
//!
//! The encoder reads a block as a `prompt` of constraints. The decoder takes one step per
//! component: it selects the next component, then its width, left, top and height. Each choice is
//! scored through sparse features (`field_features`, `selection`), and limited by `restriction`.

mod beam_search;
mod consensus;
mod decoder;
mod field_features;
mod layers;
mod model;
mod network;
mod prompt;
mod quantizer;
mod request;
mod restriction;
mod sampler;
mod search;
mod selection;
mod snap_targets;
mod state;
mod task;
mod task_sampling;
#[cfg(test)]
mod tests;
mod tokens;
mod training_batch;
mod vocabulary;
mod working_block;

pub use model::Transformer;
pub use request::{GeneratedLayout, GenerationRequest, Goal, MAX_COMPONENTS};
pub use task::{Query, Task};
