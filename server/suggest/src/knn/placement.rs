//! Transfers the relations between a counterpart and its neighbours to the subject.

use reglet_layout::{Alignment as AlignmentLine, Axis, Length, Point, Side};

use super::alignment::Alignment;
use super::offset_transfer::{OffsetHypothesis, transfer_margins};
use crate::IndexedBlock;
use crate::library::{compute_distance, find_neighbours};
use crate::query::Query;

/// A start on one axis, and the anchor that it is measured from.
type AxisConstraint = (Length, Option<usize>);

/// Prefers relations to the nearest neighbours, and relaxes them until the position is valid.
pub(super) fn transfer_position(
    query: &Query,
    block: &IndexedBlock,
    alignment: &Alignment,
) -> Option<(Point, Option<usize>)> {
    let rect = block.components[alignment.counterpart].rect;
    let adjacent = find_neighbours(&block.components, rect);
    let mapped = |side: Side| {
        let component = adjacent[side as usize]?;
        Some((
            side,
            component,
            alignment.components.iter().position(|&mapped| mapped == Some(component))?,
        ))
    };
    let mut neighbours: Vec<_> = Side::ALL.into_iter().filter_map(mapped).collect();
    neighbours
        .sort_by_key(|&(_, component, _)| compute_distance(rect, block.components[component].rect));

    let [xs, ys] = Axis::BOTH.map(|axis| {
        let to_constraint = |&(side, component, anchor): &(Side, usize, usize)| {
            let theirs = block.components[component].rect;
            let is_aligned = AlignmentLine::ALL.iter().any(|&l| {
                rect.compute_alignment_coordinate(axis, l)
                    == theirs.compute_alignment_coordinate(axis, l)
            });
            let hypothesis = OffsetHypothesis::infer(query, axis, rect, theirs);
            let start = hypothesis.apply(query, axis, query.context.anchors[anchor].rect);
            (side.axis() == axis || is_aligned).then_some((start, Some(anchor)))
        };
        let mut constraints: Vec<AxisConstraint> =
            neighbours.iter().filter_map(to_constraint).collect();
        let parent = block.canvas.on(axis);
        let mut edges = transfer_margins(query, axis, rect, parent);
        if parent - rect.end(axis) < rect.start(axis) {
            edges.reverse();
        }
        constraints.extend(edges.map(|start| (start, None)));
        constraints
    });
    let mut relaxations: Vec<_> =
        (0..xs.len()).flat_map(|x| (0..ys.len()).map(move |y| (x, y))).collect();
    relaxations.sort_by_key(|&(x, y)| x + y);
    let to_placement =
        |(x, y): (usize, usize)| (Point { x: xs[x].0, y: ys[y].0 }, ys[y].1.or(xs[x].1));
    relaxations.into_iter().map(to_placement).find(|&(position, _)| query.region.allows(position))
}
