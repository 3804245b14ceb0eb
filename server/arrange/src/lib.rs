//! Arranges and tidies whole screens.
//!
//! `arrange` processes one block at a time, from the screen down. Several sources each generate a
//! candidate layout of the block, a solver makes each valid, and the one of lowest cost is used.

mod arrange;
mod candidates;
mod completion;
mod conflict;
mod context;
mod cost;
mod geometry;
mod measure;
mod options;
mod problem;
mod reading_order;
mod role;
mod rows;
mod snap;
mod solve;
mod style;
mod tidy;

pub use arrange::arrange;
pub use conflict::Conflict;
pub use options::{HintProvider, Options};
pub use problem::MAX_UNPLACED;
pub use tidy::tidy;
