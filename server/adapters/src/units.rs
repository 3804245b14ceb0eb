//! Rounding to whole units, and conversion between units for export.

use reglet_layout::{
    Component, Length, Point, Rect, Screen, Size, Units, WidgetCategory, WidgetKind,
};

use crate::grafana::{COLUMN_COUNT, ROW_HEIGHT_PIXELS};

/// The width in pixels of a dashboard that is exported to a format with pixels.
const GRID_WIDTH: f64 = 1440.0;

/// The nearest whole number of units.
pub(crate) fn round_length(length: Length) -> i64 {
    length.round_to(Length::from_units(1)).hundredths() / 100
}

/// `[x, y, w, h]` in whole units. The edges are rounded, so that adjacent boxes stay adjacent.
pub(crate) fn round_rect(rect: Rect) -> [i64; 4] {
    let [x, y, right, bottom] = [rect.x, rect.y, rect.right(), rect.bottom()].map(round_length);
    [x, y, right - x, bottom - y]
}

/// A copy of `screen` in whole `units`, in which every box is at least 1 by 1. In grid cells it is
/// 24 wide. Only containers have children.
pub(crate) fn convert_screen(screen: &Screen, units: Units) -> Screen {
    let width = screen.size.map_or(0.0, |size| size.w.to_f64()).max(1.0);
    let get_unit_size = |units, column_width| match units {
        Units::Pixels => [1.0, 1.0],
        Units::DialogUnits => Units::DIALOG_UNIT_SIZE,
        Units::GridCells => [column_width, ROW_HEIGHT_PIXELS],
    };
    let from = get_unit_size(screen.units, GRID_WIDTH / width);
    let to = get_unit_size(units, width * from[0] / COLUMN_COUNT as f64);
    let mut converted = Screen { units, ..screen.clone() };
    scale_component(&mut converted, Point::ORIGIN, [from[0] / to[0], from[1] / to[1]]);
    flatten_controls(&mut converted, units != Units::GridCells);
    converted
}

/// A native control cannot have children, so they follow it as siblings, or are left out.
fn flatten_controls(parent: &mut Component, keeps_children: bool) {
    use WidgetCategory::{Button, Input, Text, Toggle};
    for mut child in std::mem::take(&mut parent.children) {
        flatten_controls(&mut child, keeps_children);
        let category = WidgetKind::from_kind(&child.kind).map(WidgetKind::category);
        let is_control = matches!(category, Some(Button | Input | Text | Toggle));
        let mut contents = if is_control { std::mem::take(&mut child.children) } else { vec![] };
        for inner in &mut contents {
            inner.position = inner.position.zip(child.position).map(|(own, outer)| own + outer);
            inner.is_hidden |= child.is_hidden;
        }
        parent.children.push(child);
        parent.children.extend(contents.into_iter().filter(|_| keeps_children));
    }
}

/// Rounds absolute edges, so that a child that fits its parent still does. `origin` is unscaled.
fn scale_component(component: &mut Component, origin: Point, factors: [f64; 2]) {
    let scale =
        |length: Length, factor: f64| Length::from_units((length.to_f64() * factor).round() as i64);
    let scale_point = |p: Point| Point { x: scale(p.x, factors[0]), y: scale(p.y, factors[1]) };
    let start = origin + component.position.unwrap_or_default();
    component.position = component.position.map(|_| scale_point(start) - scale_point(origin));
    component.size = component.size.map(|Size { w, h }| {
        let extent = scale_point(start + Point { x: w, y: h }) - scale_point(start);
        Size { w: extent.x.max(Length::from_units(1)), h: extent.y.max(Length::from_units(1)) }
    });
    component.children.iter_mut().for_each(|child| scale_component(child, start, factors));
}
