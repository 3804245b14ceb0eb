//! The input and the output of generation.

use reglet_layout::{Block, Kind, Length, Rect};

/// The maximum number of components that the model places, or attends to, in one block.
pub const MAX_COMPONENTS: usize = 32;

/// What to generate in one block. The fields that its children lack select the task.
#[derive(Clone, Copy)]
pub struct GenerationRequest<'a> {
    pub block: Block<'a>,
    pub goal: Goal,
    /// The project's types, most frequent first. They condition the style, and only they and the
    /// block's own types are added.
    pub kinds: &'a [Kind],
    /// Whether the children are written in reading order.
    pub ordered: bool,
    pub grid: Option<Length>,
    /// Whether decoding satisfies relations, stays on the canvas and avoids overlaps.
    pub restricted: bool,
    /// The number of sampled layouts, of which the most typical is returned. Refinement samples
    /// one.
    pub sample_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Every missing size and position. Given numbers are kept.
    Fill,
    /// Fill, then add at least one component if one fits.
    More,
    /// Fill, then add components until the model predicts the end.
    Finish,
    /// Align every visible box that is not an overlay.
    Refine,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GeneratedLayout {
    /// One per child. `None` for a child with a syntax error.
    pub rects: Vec<Option<Rect>>,
    pub added: Vec<(Kind, Rect)>,
    /// The number of boxes for which no valid position was found.
    pub invalid: usize,
    /// The mean over the decoded fields.
    pub log_probability: f32,
}

impl<'a> GenerationRequest<'a> {
    pub fn new(block: Block<'a>, goal: Goal) -> Self {
        Self {
            block,
            goal,
            kinds: &[],
            ordered: true,
            grid: None,
            restricted: true,
            sample_count: 8,
        }
    }
}

impl Goal {
    pub(super) fn adds_components(self) -> bool {
        matches!(self, Self::More | Self::Finish)
    }
}
