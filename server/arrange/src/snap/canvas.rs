//! Snaps bars to the canvas's edges. For any other box, the distance to an edge is a margin.

use reglet_layout::{Axis, Length};

use super::snapper::EdgeSnapper;

/// A bar is a box that covers the canvas's width or height.
pub fn snap_bars(snapper: &mut EdgeSnapper) {
    let Some(canvas) = snapper.canvas else { return };
    let is_near_zero = |length: Length| length.abs() <= snapper.tolerance / 2;
    for item in snapper.items.iter_mut().filter(|item| item.is_solid) {
        let spans = Axis::BOTH.map(|axis| is_near_zero(canvas.on(axis) - item.extent(axis)));
        for axis in Axis::BOTH.into_iter().filter(|_| spans.contains(&true)) {
            let edge = canvas.on(axis);
            if spans[axis as usize] {
                item.set_extent(axis, edge);
            }
            let mut starts = [Length::ZERO, edge - item.extent(axis)].into_iter();
            if let Some(start) = starts.find(|&start| is_near_zero(start - item.start(axis))) {
                item.set_start(axis, start);
                item.is_docked[axis as usize] = true;
            }
        }
    }
}
