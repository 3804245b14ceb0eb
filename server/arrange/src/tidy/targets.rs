//! The boxes that one pass tries to give to the children of a block.

use reglet_layout::{Catalogue, NodeId, Rect, Screen, Units};
use rustc_hash::FxHashMap;

use super::editor::BlockEditor;
use super::noise::NoiseEstimate;
use crate::Options;
use crate::geometry::round_position;
use crate::snap::{EdgeSnapper, SnapItem, snap_edges, snap_to_cells};

pub enum TargetSource {
    /// For a rough screen of grid cells.
    WholeCells,
    /// For any other rough screen.
    Snapping(NoiseEstimate),
    Hints(FxHashMap<NodeId, Rect>),
}

impl TargetSource {
    pub fn from_screen(screen: &Screen, options: &Options) -> Self {
        match NoiseEstimate::from_screen(screen) {
            Some(_) if screen.units == Units::GridCells => Self::WholeCells,
            Some(noise) => Self::Snapping(noise),
            None => Self::Hints((options.find_hints)(screen).into_iter().collect()),
        }
    }

    /// The index and target box of each placed child, with its position on the grid.
    pub fn list_targets(&self, editor: &BlockEditor, catalogue: &Catalogue) -> Vec<(usize, Rect)> {
        let children = &editor.parent.children;
        let placed: Vec<(usize, Rect)> =
            children.iter().enumerate().filter_map(|(n, child)| Some((n, child.rect()?))).collect();
        let rects: Vec<Rect> = match self {
            Self::WholeCells => {
                snap_to_cells(placed.iter().map(|&(_, rect)| rect), editor.parent.size)
            }
            Self::Snapping(noise) => snap_children(editor, &placed, *noise, catalogue),
            Self::Hints(hints) => placed
                .iter()
                .map(|(n, rect)| *hints.get(&children[*n].id).unwrap_or(rect))
                .collect(),
        };
        let on_grid = rects.into_iter().map(|rect| round_position(rect, editor.grid));
        placed.iter().map(|&(index, _)| index).zip(on_grid).collect()
    }
}

fn snap_children(
    editor: &BlockEditor,
    placed: &[(usize, Rect)],
    noise: NoiseEstimate,
    catalogue: &Catalogue,
) -> Vec<Rect> {
    let create_item = |&(index, rect): &(usize, Rect)| {
        let child = &editor.parent.children[index];
        let mut item = SnapItem::new(child, rect);
        item.declared_size = catalogue.get(&child.kind).and_then(|entry| entry.size);
        if editor.is_pinned(index) {
            item.lock_position();
        }
        // The axes snap independently, which would distort a square or a circle.
        if editor.is_pinned(index) || !noise.has_noisy_sizes || rect.w == rect.h {
            item.lock_size();
        }
        item
    };
    let (items, canvas) = (placed.iter().map(create_item).collect(), editor.parent.size);
    snap_edges(EdgeSnapper { items, canvas, grid: editor.grid, tolerance: noise.tolerance })
}
