//! A learned kNN that predicts the position of one component.
//!
//! An *anchor* is the parent or a placed sibling. A *pair* is a retrieved example with one of its
//! neighbours. A *transfer* applies a pair's offsets to an anchor, which gives a few *lines*:
//! coordinates on one axis. Attention weighs the transfers, and a prior adds lines that need no
//! example ([`PlacementNetwork::encode`]). The caller selects candidate positions from those
//! [`Votes`], and the network scores them ([`PlacementNetwork::rank`]).

mod inputs;
mod layers;
mod loss;
mod network;
mod tally;
#[cfg(test)]
mod tests;
mod votes;

pub use self::inputs::*;
pub use self::loss::{Loss, Target};
pub use self::network::{Encoding, PlacementNetwork, Ranking};
pub use self::votes::Votes;
