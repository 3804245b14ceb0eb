//! Snaps a dashboard's panels to whole cells.

use reglet_layout::{Axis, Length, Rect, Size};
use rustc_hash::FxHashSet;

const CELL: Length = Length::from_units(1);
/// A shorter panel is only rounded, since one cell is too large a share of it.
const MIN_STRETCHED_EXTENT: Length = Length::from_units(6);

/// Rounds every number. Panels tile the canvas, so an end that is one cell from another panel's
/// start or from the edge of `canvas` moves there, unless the panel is a square.
pub fn snap_to_cells(rects: impl Iterator<Item = Rect>, canvas: Option<Size>) -> Vec<Rect> {
    let rects: Vec<Rect> = rects.collect();
    let round_start = |rect: Rect, axis| rect.start(axis).round_to(CELL);
    let guides = Axis::BOTH.map(|axis| {
        let starts = rects.iter().map(|&rect| round_start(rect, axis));
        starts.chain(canvas.map(|size| size.on(axis))).collect::<FxHashSet<_>>()
    });
    let snap_rect = |&rect: &Rect| {
        let [(x, w), (y, h)] = Axis::BOTH.map(|axis| {
            let (start, extent) = (round_start(rect, axis), rect.size().on(axis).round_to(CELL));
            let can_stretch = extent >= MIN_STRETCHED_EXTENT && rect.w != rect.h;
            let ends_on_guide =
                |&extent: &Length| guides[axis as usize].contains(&(start + extent));
            let snapped = [extent, extent - CELL, extent + CELL].into_iter().find(ends_on_guide);
            (start, snapped.filter(|_| can_stretch).unwrap_or(extent).max(CELL))
        });
        Rect { x, y, w, h }
    };
    rects.iter().map(snap_rect).collect()
}
