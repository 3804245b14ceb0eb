use reglet_layout::{Length, Rect, RectIndex};

use super::compaction::{CompactionLimitError, compact};
use super::displacement::find_visible_displacements;
use super::placement::Placement;

/// How Grafana displays a grid. Indices refer to its placements.
#[derive(Default)]
pub struct GridLayout {
    /// The stated `y` of the grid's top edge.
    pub origin: Length,
    /// `None` for an unplaced panel.
    pub rects: Vec<Option<Rect>>,
    /// Sorted by index.
    pub issues: Vec<(usize, PositionIssue)>,
    pub height: Length,
}

pub enum PositionIssue {
    Stale,
    /// With the indices of the panels that its stated box overlaps.
    Displaced(Vec<usize>),
}

impl GridLayout {
    /// If `is_collapsed_row`, the topmost panel is the origin: Grafana translates the panels when
    /// it expands the row.
    pub fn compute(
        placements: &[Placement],
        is_collapsed_row: bool,
    ) -> Result<Self, CompactionLimitError> {
        let placed = placements.iter().filter(|placement| placement.has_position);
        let top = placed.map(|placement| placement.rect.y).min();
        let origin = top.filter(|_| is_collapsed_row).unwrap_or_default();
        let get_stated_rect = |index: usize| {
            let rect = placements[index].rect;
            Rect { y: rect.y - origin, ..rect }
        };
        let mut order = select_compacted_indices(placements);
        order.sort_by_key(|&index| {
            let Placement { rect, unclamped_x, .. } = placements[index];
            (rect.y, rect.x, unclamped_x, index)
        });
        let stated = Vec::from_iter(order.iter().map(|&index| get_stated_rect(index)));
        let mut displayed = stated.clone();
        compact(&mut displayed)?;

        let height = displayed.iter().map(|rect| rect.bottom()).max().unwrap_or_default();
        let mut layout =
            Self { origin, height, rects: vec![None; placements.len()], issues: Vec::new() };
        for (&index, &rect) in order.iter().zip(&displayed) {
            layout.rects[index] = placements[index].has_position.then_some(rect);
        }
        if stated != displayed {
            layout.issues = find_issues(placements, &order, &stated, &displayed);
        }
        Ok(layout)
    }
}

/// The placed panels, and each unplaced one whose default box is free: a generator that omits zero
/// coordinates has reserved that box. Any other unplaced panel moves nothing until it is placed.
fn select_compacted_indices(placements: &[Placement]) -> Vec<usize> {
    let (mut selected, unplaced): (Vec<_>, Vec<_>) =
        (0..placements.len()).partition(|&index| placements[index].has_position);
    if !unplaced.is_empty() {
        let rects = selected.iter().chain(&unplaced).map(|&index| placements[index].rect);
        let rect_index = RectIndex::new(rects.enumerate());
        let is_free = |&(rank, index): &(usize, usize)| {
            !rect_index.any_overlap(placements[index].rect, rank, |_, _| true)
        };
        selected.extend((selected.len()..).zip(unplaced).filter(is_free).map(|(_, index)| index));
    }
    selected
}

/// `stated` and `displayed` are parallel to `order`.
fn find_issues(
    placements: &[Placement],
    order: &[usize],
    stated: &[Rect],
    displayed: &[Rect],
) -> Vec<(usize, PositionIssue)> {
    let moved = (0..order.len()).filter(|&rank| {
        let placement = placements[order[rank]];
        let is_reportable = !placement.has_invalid_value && !placement.computed_fields.y;
        placement.has_position && is_reportable && stated[rank] != displayed[rank]
    });
    let is_row_header = |rank: usize| placements[order[rank]].is_row_header();
    let displacements = find_visible_displacements(stated, displayed, moved.clone(), is_row_header);
    let mut issues = Vec::from_iter(displacements.into_iter().map(|(rank, overlapped)| {
        let mut overlapped = Vec::from_iter(overlapped.into_iter().map(|rank| order[rank]));
        overlapped.sort_unstable();
        (order[rank], PositionIssue::Displaced(overlapped))
    }));
    // Until overlaps are fixed and all panels are placed, the displayed positions are not final.
    if issues.is_empty() && placements.iter().all(|placement| placement.has_position) {
        issues.extend(moved.map(|rank| (order[rank], PositionIssue::Stale)));
    }
    issues.sort_by_key(|&(index, _)| index);
    issues
}
