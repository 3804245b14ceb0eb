//! The default position, for a project with no library: below the previous sibling.

use reglet_layout::{Axis, Length, Point};

use crate::query::Query;
use crate::{IndexedComponent, retrieval};

/// Whether the ranker's best `confidence` is so low that the default position should go first.
pub(crate) fn is_preferred(query: &Query, confidence: f32) -> bool {
    confidence < if query.context.anchors.len() <= 2 { 0.2 } else { 0.05 }
}

/// Below the sibling that the subject names or follows, else at the parent's margins. `None` if
/// that is invalid, or if retrieval found blocks to learn from.
pub(crate) fn find_stacked_position(query: &Query) -> Option<Point> {
    let retrieved = retrieval::list_source_blocks(&query.examples, usize::MAX);
    if retrieved.iter().filter(|block| block.components.len() > 2).count() > 1 {
        return None;
    }
    let (context, default_gap) = (query.context, query.compute_default_gap());
    let touches_sibling_above = |anchor: &IndexedComponent| {
        anchor.links().any(|link| context.anchors[link].rect.bottom() == anchor.rect.y)
    };
    let gap = match context.block.find_common_gap(Axis::Y) {
        Length::ZERO if !context.anchors.iter().any(touches_sibling_above) => default_gap,
        gap => gap.min(default_gap * 2),
    };
    let above = context.references[2]
        .or(context.references[0])
        .map(|reference_index| context.anchors[reference_index].rect);
    let margin = default_gap * 2;
    let target = Point {
        x: above.filter(|above| above.w < context.canvas.w).map_or(margin, |above| above.x),
        y: above.map_or(margin, |above| above.bottom() + gap),
    };
    let [x, y] = Axis::BOTH.map(|axis| query.region.find_first_coordinate(axis, target.on(axis)));
    Some(Point { x, y }).filter(|&position| query.region.allows(position))
}
