//! The inputs of one query. They hold features and indices, but no geometry.

use std::ops::Range;

/// The number of rows in the embedding table of types and words.
pub const TOKEN_COUNT: u32 = 640;
/// Each transfer gives this many lines on each axis: by equal starts, equal ends and an equal gap.
pub const HYPOTHESIS_COUNT: usize = 3;
/// The prior predicts offsets of up to this many steps from each of an anchor's base coordinates.
pub const MAX_PRIOR_OFFSET: usize = 32;
pub const PRIOR_BASE_COUNT: usize = 5;
/// The number of prior logits of one anchor, for both axes.
pub const PRIOR_WIDTH: usize = 2 * PRIOR_BASE_COUNT * (2 * MAX_PRIOR_OFFSET + 1);
/// The line index of every coordinate outside the feasible region.
pub const INVALID_LINE: u32 = 0;
/// The line index of every coordinate without a vote.
pub const UNVOTED_LINE: u32 = 1;

pub(super) const SUBJECT_WIDTH: usize = 30;
pub(super) const ANCHOR_WIDTH: usize = 70;
pub(super) const ANCHOR_EDGE_WIDTH: usize = 38;
pub(super) const PAIR_WIDTH: usize = 98;
pub(super) const TRANSFER_WIDTH: usize = 16;
pub(super) const CANDIDATE_EDGE_WIDTH: usize = 30;
pub(super) const CANDIDATE_WIDTH: usize = 50;

/// A row-major feature matrix.
#[derive(Default)]
pub struct Rows<const WIDTH: usize>(pub(super) Vec<f32>);

impl<const WIDTH: usize> Rows<WIDTH> {
    /// Appends the concatenation of `parts` as one row.
    #[inline]
    pub fn push_row(&mut self, parts: &[&[f32]]) {
        assert_eq!(parts.iter().map(|part| part.len()).sum::<usize>(), WIDTH);
        parts.iter().for_each(|part| self.0.extend_from_slice(part));
    }

    pub fn count_rows(&self) -> usize {
        self.0.len() / WIDTH
    }
}

/// Edges from anchors, grouped by their destination.
#[derive(Default)]
pub struct Edges<const WIDTH: usize> {
    pub(super) features: Rows<WIDTH>,
    pub(super) anchors: Vec<u32>,
    pub(super) segments: Vec<Range<usize>>,
}

impl<const WIDTH: usize> Edges<WIDTH> {
    #[inline]
    pub fn push_edge(&mut self, anchor: usize, features: &[&[f32]]) {
        self.features.push_row(features);
        self.anchors.push(anchor as u32);
    }

    /// Assigns the edges since the previous call to the next destination.
    pub fn finish_segment(&mut self) {
        let start = self.segments.last().map_or(0, |segment| segment.end);
        self.segments.push(start..self.anchors.len());
    }
}

pub struct Transfer {
    pub anchor: u16,
    pub pair: u16,
    /// The similarity of the anchor to the pair's neighbour.
    pub features: [f32; TRANSFER_WIDTH],
    /// Line indices, by axis.
    pub lines: [[u32; HYPOTHESIS_COUNT]; 2],
}

pub struct PriorEntry {
    /// An index into the anchors' concatenated prior logits.
    pub logit: u32,
    pub line: u32,
}

/// Anchor 0 is the parent.
#[derive(Default)]
pub struct VoteInputs {
    pub subject: Rows<SUBJECT_WIDTH>,
    pub subject_tokens: [u32; 3],
    pub anchors: Rows<ANCHOR_WIDTH>,
    pub anchor_tokens: Vec<[u32; 3]>,
    pub anchor_edges: Edges<ANCHOR_EDGE_WIDTH>,
    pub pairs: Rows<PAIR_WIDTH>,
    pub transfers: Vec<Transfer>,
    pub prior_entries: [Vec<PriorEntry>; 2],
    /// Including [`INVALID_LINE`] and [`UNVOTED_LINE`].
    pub line_counts: [usize; 2],
}

#[derive(Default)]
pub struct CandidateInputs {
    /// Each candidate's line index on each axis.
    pub lines: Vec<[u32; 2]>,
    pub features: Rows<CANDIDATE_WIDTH>,
    pub edges: Edges<CANDIDATE_EDGE_WIDTH>,
}
