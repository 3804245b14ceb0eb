//! Snaps widths and heights.

use reglet_layout::Axis;

use super::snapper::{EdgeSnapper, SnapItem};

/// Snaps each extent to the catalogue's or the grid, then to the similar extents of its type.
pub fn equalize_extents(snapper: &mut EdgeSnapper, axis: Axis) {
    for index in 0..snapper.items.len() {
        let max_change = snapper.compute_tolerance(&snapper.items[index], axis) * 2 / 3;
        let item = &mut snapper.items[index];
        let declared = item.declared_size.map(|size| size.on(axis));
        let on_grid = snapper.grid.map(|grid| item.extent(axis).round_to(grid));
        let mut targets = declared.into_iter().chain(on_grid);
        let nearby = targets.find(|&to| (to - item.extent(axis)).abs() <= max_change);
        if let Some(extent) = nearby.filter(|_| !item.is_docked[axis as usize]) {
            item.set_extent(axis, extent);
        }
    }
    let get_extent = |item: &SnapItem| Some((item.kind.clone(), item.extent(axis)));
    for (index, extent) in snapper.find_common_values(axis, get_extent) {
        snapper.items[index].set_extent(axis, extent);
    }
}

/// Resizes long boxes that end near each other to end at one coordinate.
pub fn align_ends(snapper: &mut EdgeSnapper, axis: Axis) {
    let tolerance = snapper.tolerance;
    let is_long = |item: &SnapItem| item.extent(axis) > tolerance * 8 && !item.is_text;
    let ends =
        snapper.find_common_values(axis, |item| is_long(item).then(|| ((), item.rect.end(axis))));
    for (index, end) in ends {
        let item = &mut snapper.items[index];
        item.set_extent(axis, end - item.start(axis));
    }
}
