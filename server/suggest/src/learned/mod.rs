//! Converts a query to the inputs of the placement network, and its outputs to positions.

mod candidate_inputs;
mod candidates;
mod features;
mod flow;
mod inference;
mod lines;
mod training;
mod vote_inputs;

use reglet_layout::{Axis, Length, Point};

use self::features::{Element, Scale};
pub(crate) use self::inference::{EncodedQuery, Vote};
use self::lines::Lines;
pub use self::training::{TrainingQuery, compute_placement_loss};
use crate::query::Query;

/// A finer common divisor results from rounding, not from a grid.
const MIN_STEP: Length = Length::from_hundredths(25);

/// The geometry behind the indices in one query's inputs.
struct QueryGeometry<'a> {
    query: &'a Query<'a>,
    scale: Scale,
    /// The parent, then the siblings in reading order.
    anchors: Vec<Element>,
    lines: [Lines<'a>; 2],
    /// By pair: an index into the query's examples.
    pair_examples: Vec<usize>,
}

impl<'a> QueryGeometry<'a> {
    fn new(query: &'a Query<'a>) -> Self {
        let (context, parent) = (query.context, query.context.block.parent);
        let step = if query.quantum < MIN_STEP { Length::from_units(1) } else { query.quantum };
        let scale = Scale {
            unit: query.unit.min(context.canvas.w.to_f32() / 8.0).max(0.01),
            step,
            is_scrollable: parent.flags.scroll || parent.flags.scroll_x,
        };
        let mut anchors =
            vec![Element::from_parent(crate::similarity::hash(&parent.kind), context.canvas)];
        anchors.extend(
            (0..context.anchors.len()).map(|index| Element::from_sibling(&context.anchors, index)),
        );
        let lines = Axis::BOTH.map(|axis| Lines::new(&query.region, axis, step));
        Self { query, scale, anchors, lines, pair_examples: Vec::new() }
    }

    fn find_lines(&self, position: Point) -> [u32; 2] {
        Axis::BOTH.map(|axis| self.lines[axis as usize].find_index(position.on(axis)))
    }
}
