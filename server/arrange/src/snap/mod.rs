//! Makes nearly equal edges, sizes and gaps equal. The result is not checked for validity.

mod alignment;
mod canvas;
mod cells;
mod clusters;
mod extents;
mod snapper;
mod spacing;

use reglet_layout::{Axis, Rect};

pub use self::cells::snap_to_cells;
pub use self::snapper::{EdgeSnapper, SnapItem};

/// Returns the snapped box of each of `snapper.items`.
pub fn snap_edges(mut snapper: EdgeSnapper) -> Vec<Rect> {
    canvas::snap_bars(&mut snapper);
    for axis in Axis::BOTH {
        extents::equalize_extents(&mut snapper, axis);
        alignment::align_starts(&mut snapper, axis);
        alignment::align_groups(&mut snapper, axis);
    }
    for axis in Axis::BOTH {
        spacing::equalize_gaps(&mut snapper, axis);
        extents::align_ends(&mut snapper, axis);
    }
    snapper.items.iter().map(|item| item.rect).collect()
}
