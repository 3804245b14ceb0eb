//! What one parse keeps for editing. Spans refer to the JSON text of the dashboard's payload.

use std::sync::Arc;

use reglet_layout::{Length, NodeId};
use reglet_source::Span;

use super::grid::{GridLayout, Placement};
use super::json::Payload;

pub struct DashboardSource {
    pub payload: Arc<Payload>,
    /// The object that has `panels`, or `elements` and `layout`.
    pub span: Span,
}

pub struct ScreenSource {
    pub id: NodeId,
    pub dashboard: Arc<DashboardSource>,
    /// From top to bottom. Their items are the screen's children.
    pub grids: Vec<Grid>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridKind {
    /// A classic dashboard's `panels`.
    Classic,
    /// The `panels` of a classic collapsed row.
    CollapsedRow,
    /// A v2 `GridLayout`.
    V2,
    /// A v2 `AutoGridLayout`.
    Auto,
    /// A row header outside any grid, or a collapsed row from before Grafana 5.
    Computed,
}

pub struct Grid {
    pub kind: GridKind,
    /// The object whose array holds the items, if items can be inserted.
    pub owner: Option<Span>,
    /// The index of its first item among the screen's children.
    pub first_child_index: usize,
    /// In the screen.
    pub top: Length,
    pub items: Vec<GridItem>,
    pub layout: GridLayout,
}

pub struct GridItem {
    pub placement: Placement,
    /// Its object, if it is directly in the grid's array and removing it loses no other panel.
    pub removable_span: Option<Span>,
    /// The object that has its coordinates, or else the panel that lacks a `gridPos`.
    pub geometry_span: Span,
    pub lacks_grid_pos: bool,
    /// From `x` to `y`.
    pub position_span: Option<Span>,
}

impl GridKind {
    pub fn is_classic(self) -> bool {
        matches!(self, Self::Classic | Self::CollapsedRow)
    }

    pub fn get_array_key(self) -> &'static str {
        if self.is_classic() { "panels" } else { "items" }
    }

    pub fn get_field_names(self) -> [&'static str; 4] {
        if self.is_classic() { ["x", "y", "w", "h"] } else { ["x", "y", "width", "height"] }
    }
}

impl Grid {
    /// Whether it has items of `rows` from before Grafana 5, or of a v2alpha1 `GridLayoutRow`.
    pub fn has_old_rows(&self) -> bool {
        let is_computed = |item: &GridItem| item.placement.computed_fields.y;
        matches!(self.kind, GridKind::Classic | GridKind::V2) && self.items.iter().any(is_computed)
    }
}

impl ScreenSource {
    /// The index of the grid that holds the child `node`, and of its item there.
    pub fn find_item(&self, node: NodeId) -> Option<(usize, usize)> {
        let child_index = node.index().checked_sub(self.id.index() + 1)?;
        let count = self.grids.partition_point(|grid| grid.first_child_index <= child_index);
        Some((count - 1, child_index - self.grids[count - 1].first_child_index))
    }
}
