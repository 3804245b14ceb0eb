//! Chooses the coordinates to write, so that an edit displays as requested and adds no issue.

use std::mem::discriminant;

use reglet_layout::{Length, Rect};

use super::compaction::CompactionLimitError;
use super::layout::{GridLayout, PositionIssue};
use super::placement::{COLUMN_COUNT, Placement, get_columns};

/// A panel or row header of the edited grid.
pub struct PlannedItem<'a> {
    pub placement: Placement,
    /// Before the edit. `None` if it was unplaced or is new.
    pub displayed: Option<Rect>,
    pub issue: Option<&'a PositionIssue>,
    /// Relative to the grid's top edge, and within its columns.
    pub requested: Option<Rect>,
}

/// The new placement of each of `items`. `origin` is the stated `y` of the grid's top edge.
pub fn plan_placements(
    items: &[PlannedItem],
    origin: Length,
    is_collapsed_row: bool,
) -> Result<Vec<Placement>, CompactionLimitError> {
    // Writes `rects` to the requested items, and to the others that `is_written` selects.
    let write_rects = |rects: &[Option<Rect>], is_written: fn(&PlannedItem, Rect) -> bool| {
        let write_rect = |(item, rect): (&PlannedItem, &Option<Rect>)| match *rect {
            _ if item.placement.computed_fields.y => item.placement,
            Some(rect) if item.requested.is_some() => {
                item.placement.with_rect(rect).with_y(origin + rect.y)
            }
            Some(rect) if is_written(item, rect) => item.placement.with_y(origin + rect.y),
            _ => item.placement,
        };
        Vec::from_iter(items.iter().zip(rects).map(write_rect))
    };
    let separated = write_rects(&separate_rects(items), |_, _| true);
    let target = GridLayout::compute(&separated, is_collapsed_row)?.rects;

    // A stale `y` can stay as it is, unless it reorders the panels around the written ones.
    let minimal = write_rects(&target, |item, rect| item.displayed != Some(rect));
    let layout = GridLayout::compute(&minimal, is_collapsed_row)?;
    let is_known = |(index, issue): &(usize, PositionIssue)| {
        let item = &items[*index];
        item.requested.is_none() && item.issue.map(discriminant) == Some(discriminant(issue))
    };
    let is_sufficient = layout.rects == target && layout.issues.iter().all(is_known);
    Ok(if is_sufficient { minimal } else { write_rects(&target, |_, _| true) })
}

/// The requested boxes, and the other displayed ones moved off them.
fn separate_rects(items: &[PlannedItem]) -> Vec<Option<Rect>> {
    let mut rects = Vec::from_iter(items.iter().map(|item| item.requested.or(item.displayed)));
    let is_pinned = |index: usize| rects[index] != items[index].displayed;
    let placed = (0..items.len()).filter_map(|index| Some((index, rects[index]?)));
    let (pinned, mut others): (Vec<_>, Vec<_>) = placed.partition(|&(index, _)| is_pinned(index));
    let find_collision =
        |rect: Rect| pinned.iter().map(|&(_, other)| other).find(|other| other.overlaps(rect));
    others.sort_by_key(|&(_, rect)| rect.y);
    let mut column_bottoms = [Length::ZERO; COLUMN_COUNT as usize];
    for (index, mut rect) in others {
        let columns = &mut column_bottoms[get_columns(rect)];
        let min_y = columns.iter().copied().max().unwrap_or_default();
        rect.y = rect.y.max(min_y);
        // A panel that is dragged down onto this one swaps with it, as in Grafana's editor.
        let swapped = find_collision(rect).map(|other| Rect { y: other.y - rect.h, ..rect });
        rect = swapped.filter(|&up| up.y >= min_y && find_collision(up).is_none()).unwrap_or(rect);
        while let Some(other) = find_collision(rect) {
            rect.y = other.bottom();
        }
        columns.fill(rect.bottom());
        rects[index] = Some(rect);
    }
    rects
}
