//! The positions at which a grid without gaps, such as a dashboard's, would put the subject.

use reglet_layout::{Axis, Length, Point};

use crate::query::Query;

/// The first valid position in reading order: after the last anchor, and anywhere.
pub(super) fn find_flow_positions(query: &Query) -> [Option<Point>; 2] {
    let anchors = &query.context.anchors;
    let last = anchors.last().map_or(Point::ORIGIN, |last| last.rect.position());
    let [xs, ys] = Axis::BOTH.map(|axis| {
        let starts =
            anchors.iter().map(|anchor| anchor.rect.end(axis)).chain([Length::ZERO, last.on(axis)]);
        let mut starts: Vec<_> =
            starts.map(|start| query.region.find_first_coordinate(axis, start)).collect();
        starts.sort_unstable();
        starts.dedup();
        starts
    });
    [last, Point::ORIGIN].map(|from| {
        let rows = ys.iter().filter(|&&y| y >= from.y);
        rows.flat_map(|&y| xs.iter().map(move |&x| Point { x, y }))
            .find(|&at| (at.y > from.y || at.x >= from.x) && query.region.allows(at))
    })
}
