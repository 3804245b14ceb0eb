//! Transfers the offset between two placed components to the subject and an anchor.

use reglet_layout::Alignment::{Centre, End, Start};
use reglet_layout::{Alignment, Axis, Length, Rect};

use crate::query::Query;

/// One interpretation of a relative position on an axis: a line of the component is at a fixed
/// offset from a line of the reference.
#[derive(Clone, Copy)]
pub(crate) struct OffsetHypothesis {
    reference_line: Alignment,
    /// From the reference's line to the subject's start.
    offset: Length,
}

impl OffsetHypothesis {
    /// The most probable interpretation, since two boxes do not determine one.
    pub fn infer(query: &Query, axis: Axis, component: Rect, reference: Rect) -> Self {
        let compute_offset = |subject_line, reference_line| {
            component.compute_alignment_coordinate(axis, subject_line)
                - reference.compute_alignment_coordinate(axis, reference_line)
        };
        let is_flush = |line| compute_offset(line, line) == Length::ZERO;
        let (subject_line, reference_line) = match (is_flush(Start), is_flush(End)) {
            (true, _) => (Start, Start),
            (false, true) => (End, End),
            _ if compute_offset(Start, End) >= Length::ZERO => (Start, End),
            _ if compute_offset(End, Start) <= Length::ZERO => (End, Start),
            _ if compute_offset(Centre, Centre).abs() * 2 <= query.quantum => (Centre, Centre),
            _ => (Start, Start),
        };
        let offset =
            compute_offset(subject_line, reference_line) - subject_line.offset(query.extent(axis));
        Self { reference_line, offset }
    }

    /// The subject's start coordinate at this offset from `anchor`.
    #[inline]
    pub fn apply(self, query: &Query, axis: Axis, anchor: Rect) -> Length {
        let start = anchor.compute_alignment_coordinate(axis, self.reference_line) + self.offset;
        let start =
            if self.reference_line == Centre { start.round_down_to(query.quantum) } else { start };
        query.region.snap(axis, start)
    }
}

/// The subject's start coordinates that keep the near and the far margin that `component` has in a
/// parent of extent `parent`.
pub(crate) fn transfer_margins(
    query: &Query,
    axis: Axis,
    component: Rect,
    parent: Length,
) -> [Length; 2] {
    let far_margin = parent - component.end(axis);
    let from_far_edge = query.context.canvas.on(axis) - far_margin - query.extent(axis);
    [component.start(axis), from_far_edge].map(|start| query.region.snap(axis, start))
}
