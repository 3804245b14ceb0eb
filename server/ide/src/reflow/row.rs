//! Rows of siblings, and the position that follows one in reading order.

use reglet_layout::{
    Axis, Block, Component, Length, PlacementConstraints, Point, Rect, Size, Units, WidgetCategory,
    WidgetKind,
};

use super::gap::round_up;

fn get_category(component: &Component) -> Option<WidgetCategory> {
    WidgetKind::from_kind(&component.kind).map(|kind| kind.category())
}

/// The children of `block` that are level with `rect` and of a similar height, from the left.
fn list_row<'a>(block: &Block<'a>, rect: Rect) -> Vec<(&'a Component, Rect)> {
    let placed = block.children().iter().filter_map(|child| Some((child, child.solid_rect()?)));
    let is_level =
        |other: Rect| other.compute_overlap_length(rect, Axis::Y) * 3 > other.h.max(rect.h);
    let mut row: Vec<_> = placed.filter(|&(_, other)| is_level(other)).collect();
    row.sort_by_key(|(_, other)| other.x);
    row
}

/// The index of the lowest child, other than the buttons of a bottom row.
pub(crate) fn find_last_content(block: &Block) -> Option<usize> {
    let children = block.children().iter().enumerate();
    let placed = children.filter_map(|(index, child)| Some((index, child.solid_rect()?)));
    let (lowest, bottom_rect) = placed.clone().max_by_key(|(_, rect)| rect.bottom())?;
    let is_button_row = list_row(block, bottom_rect)
        .iter()
        .all(|(child, _)| get_category(child) == Some(WidgetCategory::Button));
    let above = placed.filter(|(_, rect)| is_button_row && rect.bottom() <= bottom_rect.y);
    Some(above.max_by_key(|(_, rect)| rect.bottom()).map_or(lowest, |(index, _)| index))
}

/// The free position right of `previous`, if `component` continues its row: a panel after a panel,
/// a button after a button, or a field after its label.
pub(crate) fn find_position_in_row(
    block: &Block,
    previous: &Component,
    component: &Component,
    size: Size,
) -> Option<Point> {
    use WidgetCategory::{Button, Input, Text};
    let (rect, is_grid) = (previous.rect()?, block.screen.units == Units::GridCells);
    let row = list_row(block, rect);
    let continues_row = match (get_category(previous), get_category(component)) {
        (Some(Button), Some(Button)) => row.len() > 1,
        categories => is_grid || categories == (Some(Text), Some(Input)),
    };
    let row_gap = row
        .windows(2)
        .map(|pair| pair[1].1.x - pair[0].1.right())
        .filter(|&gap| gap >= Length::ZERO)
        .min();
    let position = Point {
        x: rect.right() + row_gap.unwrap_or_else(|| block.find_common_gap(Axis::X)),
        y: rect.y,
    };
    (continues_row && PlacementConstraints::new(block, component).allows(Rect::new(position, size)))
        .then_some(position)
}

/// The position of `component` in a new row below that of `previous`, and the old row's bottom.
pub(crate) fn compute_position_below_row(
    block: &Block,
    previous: &Component,
    component: &Component,
    size: Size,
    grid: Option<Length>,
) -> Option<(Point, Length)> {
    let rect = previous.rect()?;
    let row = list_row(block, rect);
    let bottom = row.iter().map(|(_, other)| other.bottom()).fold(rect.bottom(), Length::max);
    let similar = row.iter().filter(|(other, _)| get_category(other) == get_category(component));
    let column = similar.min_by_key(|(_, other)| (other.x - rect.x).abs()).or(row.first());
    let range = block.parent.interior().compute_position_range(size).x;
    let x = column.map_or(rect.x, |(_, other)| other.x).min(range.max);
    Some((Point { x, y: round_up(bottom + block.find_common_gap(Axis::Y), grid) }, bottom))
}
