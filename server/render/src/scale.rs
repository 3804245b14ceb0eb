use reglet_layout::{Length, Rect, Screen, Size, Units};

use crate::Area;
use crate::shape_kind::ShapeKind;

const DASHBOARD_WIDTH: f64 = 1200.0;

/// Pixels per unit. For a screen in pixels, it is inferred from the controls' heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub x: f64,
    pub y: f64,
    /// Dashboard cells touch, and are drawn with a gutter between them.
    pub has_gutters: bool,
}

impl Scale {
    pub fn from_screen(screen: &Screen) -> Self {
        let size = screen.size.unwrap_or(Size::from_units(1280, 800));
        let (w, h) = (size.w.to_f64(), size.h.to_f64());
        if screen.units == Units::GridCells {
            let x = DASHBOARD_WIDTH / w;
            return Self { x, y: x * 0.75, has_gutters: true };
        }
        if infer_units(screen) == Units::DialogUnits {
            let [x, y] = Units::DIALOG_UNIT_SIZE;
            return Self { x, y, has_gutters: false };
        }
        let zoom = match compute_median_control_height(screen) {
            Some(100.0..) if w >= 1000.0 && h > w => 1.0 / 3.0,
            Some(72.0..) if w >= 600.0 && h > w => 0.5,
            Some(_) => 1.0,
            None => (640.0 / w.max(h)).floor().max(1.0),
        };
        Self { x: zoom, y: zoom, has_gutters: false }
    }

    pub(crate) fn area(self, rect: Rect) -> Area {
        let (x, y) = self.point(rect.x, rect.y);
        let (w, h) = self.point(rect.w, rect.h);
        Area::new(x, y, w, h)
    }

    pub(crate) fn point(self, x: Length, y: Length) -> (f64, f64) {
        (x.to_f64() * self.x, y.to_f64() * self.y)
    }

    /// The part of a component's box that is drawn on.
    pub(crate) fn remove_gutter(self, area: Area) -> Area {
        if self.has_gutters { area.inset(4.0, 4.0) } else { area }
    }
}

/// The screen's units, or dialog units if it is small and its controls are too low for pixels.
pub fn infer_units(screen: &Screen) -> Units {
    let is_small = screen.size.is_some_and(|size| size.w <= Length::from_units(800));
    let has_low_controls =
        || compute_median_control_height(screen).is_some_and(|height| height <= 16.0);
    if screen.units == Units::Pixels && is_small && has_low_controls() {
        Units::DialogUnits
    } else {
        screen.units
    }
}

/// The median height of a one-line control: 14 in dialog units, 140 on a dense phone screen.
fn compute_median_control_height(screen: &Screen) -> Option<f64> {
    let height = |component: &Screen| {
        let height_ratio = match ShapeKind::from_component(component) {
            ShapeKind::Button | ShapeKind::Input | ShapeKind::Select | ShapeKind::Spinner => 1.0,
            ShapeKind::Checkbox | ShapeKind::Radio | ShapeKind::Switch | ShapeKind::Icon => 0.7,
            ShapeKind::Label => 0.6,
            _ => return None,
        };
        Some(component.size?.h.to_f64() / height_ratio)
    };
    let mut heights: Vec<_> = screen.walk().filter_map(height).collect();
    let middle = heights.len().checked_sub(1)? / 2;
    Some(*heights.select_nth_unstable_by(middle, f64::total_cmp).1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(size: &str, component: &str, expected: (f64, f64)) {
        let text = format!("screen s {size} {{\n{component} at 0,0\n}}");
        let scale = Scale::from_screen(&reglet_syntax::parse(&text).screens()[0]);
        assert_eq!((scale.x, scale.y), expected, "{size}");
    }

    #[test]
    fn infers_the_scale() {
        check("1280x800", "button 120x40", (1.0, 1.0));
        check("484x144", "input 200x20", (1.0, 1.0));
        check("195x93", "button 50x14", (1.5, 1.625));
        check("24x32", "graph 12x8", (50.0, 37.5));
        check("750x1334", "button 400x88", (0.5, 0.5));
        check("127x127", "figure 50x50", (5.0, 5.0));
    }

    #[test]
    fn dialog_units_are_taller_than_wide() {
        let scale = Scale::from_screen(&Screen { units: Units::DialogUnits, ..Screen::default() });
        assert_eq!((scale.x * 4.0, scale.y * 8.0), (6.0, 13.0));
    }
}
