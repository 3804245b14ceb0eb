//! Validates changes, and groups them by grid.

use reglet_layout::{Change, Component, ComputedFields, Insertion, Length, NodeId, Rect};
use reglet_source::{Document, UnsupportedChange};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::editing::check_computed_fields;
use crate::grafana::grid::{DEFAULT_FIELDS, Placement, PlannedItem, ROW_HEADER, plan_placements};
use crate::grafana::model::{Grid, GridItem, GridKind, ScreenSource};
use crate::units::round_rect;

/// The cause of every refused edit to `rows` with `span`, or to a v2alpha1 `GridLayoutRow`.
const OLD_ROWS_MESSAGE: &str = "rows from an older Grafana schema are read-only; save the dashboard with a current version of Grafana first";

/// The changes to one grid. Indices refer to its items.
pub struct GridRequest<'a> {
    pub screen: &'a ScreenSource,
    pub grid: &'a Grid,
    /// Relative to the grid.
    pub rects: FxHashMap<usize, Rect>,
    pub removed: FxHashSet<usize>,
    /// Sorted by index.
    pub new_items: Vec<NewItem<'a>>,
}

pub struct NewItem<'a> {
    /// The index of the item that it precedes.
    pub index: usize,
    pub component: &'a Component,
    /// The item that it duplicates.
    pub template: Option<&'a GridItem>,
    pub placement: Placement,
}

/// The placements after a request.
pub struct GridPlan {
    /// With their indices, without the removed items.
    pub existing: Vec<(usize, Placement)>,
    /// Parallel to `new_items`.
    pub inserted: Vec<Placement>,
}

/// The index of the grid that `change` edits, or `None` if it changes nothing.
pub fn select_grid(
    document: &Document,
    screen: &ScreenSource,
    change: &Change,
) -> Result<Option<usize>, UnsupportedChange> {
    let refuse = |message: &str| Err(UnsupportedChange(message.into()));
    match (change, change.node().and_then(|node| screen.find_item(node))) {
        (Change::SetRect(..) | Change::Remove(_), Some((grid_index, _))) => Ok(Some(grid_index)),
        (Change::SetRect(node, rect), None) => match get_component(document, *node).size {
            size if size == Some(rect.size()) => Ok(None),
            _ => refuse("a dashboard has no size to set: it is 24 columns wide, and scrolls"),
        },
        (Change::Remove(_), None) => refuse("a dashboard, tab or collapsed row cannot be removed"),
        (Change::Insert(_), Some(_)) => refuse(
            "a panel or row header has no children; use `--after`, or `--screen` for a collapsed row",
        ),
        (Change::Insert(insertion), None) => match find_insertion_grid(screen, insertion) {
            None if screen.grids.iter().any(Grid::has_old_rows) => refuse(OLD_ROWS_MESSAGE),
            None => refuse(
                "this screen has no `panels` or `items` array to insert into; save the dashboard with a current version of Grafana first",
            ),
            grid_index => Ok(grid_index),
        },
        _ => Err(UnsupportedChange::from_change(document, change)),
    }
}

/// The last grid that starts before the new component, else the first.
fn find_insertion_grid(screen: &ScreenSource, insertion: &Insertion) -> Option<usize> {
    let starts_before = |grid: &Grid| match insertion.component.position {
        Some(position) => grid.top <= position.y,
        None => grid.first_child_index <= insertion.index,
    };
    let mut indices = (0..screen.grids.len()).filter(|&index| screen.grids[index].owner.is_some());
    indices.clone().rfind(|&index| starts_before(&screen.grids[index])).or(indices.next())
}

fn get_component(document: &Document, node: NodeId) -> &Component {
    document.find_node(node).expect("a change refers to a node of its document")
}

impl<'a> GridRequest<'a> {
    pub fn new(screen: &'a ScreenSource, grid_index: usize) -> Self {
        let (rects, removed, new_items) = Default::default();
        Self { screen, grid: &screen.grids[grid_index], rects, removed, new_items }
    }

    /// [`select_grid`] selected this grid for `change`.
    pub fn add_change(
        &mut self,
        document: &Document,
        change: &'a Change,
    ) -> Result<(), UnsupportedChange> {
        let get_index =
            |node: NodeId| node.index() - self.screen.id.index() - 1 - self.grid.first_child_index;
        match *change {
            Change::SetRect(node, rect) => {
                let (index, component) = (get_index(node), get_component(document, node));
                let computed = component.computed_fields;
                if computed.y && self.grid.has_old_rows() && component.rect() != Some(rect) {
                    return Err(UnsupportedChange(OLD_ROWS_MESSAGE.into()));
                }
                let cause = match (computed.y, computed.h) {
                    (true, _) => "the rows or the auto grid around it",
                    (false, true) => "the grid: a row header is 24x1",
                    (false, false) => "its `repeat`, which spans the grid",
                };
                check_computed_fields(component, rect, cause)?;
                if !computed.y {
                    self.rects.insert(index, self.convert_rect(rect, computed).rect);
                }
            }
            Change::Remove(node) => {
                if self.grid.items[get_index(node)].removable_span.is_none() {
                    let component = get_component(document, node);
                    return Err(UnsupportedChange(format!(
                        "{component} can only be removed in Grafana, since it is a row with contents or part of a row from an older schema"
                    )));
                }
                self.removed.insert(get_index(node));
            }
            Change::Insert(ref insertion) => self.add_insertion(insertion)?,
            _ => unreachable!("`select_grid` refuses other changes"),
        }
        Ok(())
    }

    fn add_insertion(&mut self, insertion: &'a Insertion) -> Result<(), UnsupportedChange> {
        let Insertion { index, component, template, .. } = insertion;
        let is_row = component.kind.as_str() == "row";
        if is_row && self.grid.kind != GridKind::Classic {
            return Err(UnsupportedChange(
                "a row can only be added to the top level of a classic dashboard".into(),
            ));
        }
        let template = template.and_then(|node| {
            let (grid_index, item_index) = self.screen.find_item(node)?;
            let grid = &self.screen.grids[grid_index];
            let item =
                grid.items.get(item_index).filter(|_| grid.kind == self.grid.kind && !is_row)?;
            item.removable_span.map(|_| item)
        });
        let computed = match template {
            _ if is_row => ROW_HEADER,
            _ if self.grid.kind == GridKind::Auto => ComputedFields::ALL,
            Some(template) => template.placement.computed_fields,
            None => ComputedFields::NONE,
        };
        let [_, _, w, h] = DEFAULT_FIELDS;
        let size = component.size.unwrap_or(Rect::from_units(0, 0, w, h).size());
        let rect = Rect::new(component.position.unwrap_or_default(), size);
        let placement = Placement {
            has_position: component.position.is_some(),
            ..self.convert_rect(rect, computed)
        };
        let index = index.saturating_sub(self.grid.first_child_index).min(self.grid.items.len());
        let rank = self.new_items.partition_point(|other| other.index <= index);
        self.new_items.insert(rank, NewItem { index, component, template, placement });
        Ok(())
    }

    /// From the screen's coordinates to whole cells inside the grid.
    fn convert_rect(&self, rect: Rect, computed: ComputedFields) -> Placement {
        let [x, y, w, h] =
            round_rect(Rect { y: (rect.y - self.grid.top).max(Length::ZERO), ..rect });
        Placement::new([x.max(0), y, w, if computed.h { 1 } else { h }], computed)
    }

    pub fn compute_plan(&self) -> Result<GridPlan, UnsupportedChange> {
        let Grid { items, layout, kind, .. } = self.grid;
        let kept = Vec::from_iter((0..items.len()).filter(|index| !self.removed.contains(index)));
        let existing = kept.iter().map(|&index| {
            let issue = layout.issues.binary_search_by_key(&index, |&(index, _)| index).ok();
            PlannedItem {
                placement: items[index].placement,
                displayed: layout.rects[index],
                issue: issue.map(|rank| &layout.issues[rank].1),
                requested: self.rects.get(&index).copied(),
            }
        });
        let inserted = self.new_items.iter().map(|&NewItem { placement, .. }| {
            let requested = placement.has_position.then_some(placement.rect);
            PlannedItem { placement, displayed: None, issue: None, requested }
        });
        let planned = Vec::from_iter(existing.chain(inserted));
        let mut placements =
            plan_placements(&planned, layout.origin, *kind == GridKind::CollapsedRow)?;
        let inserted = placements.split_off(kept.len());
        Ok(GridPlan { existing: kept.into_iter().zip(placements).collect(), inserted })
    }
}
