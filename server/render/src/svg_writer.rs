//! SVG elements. Colours are left to the classes of `wireframe.css`.

use std::fmt::{self, Write};

use reglet_layout::Length;

use crate::Area;
use crate::text::{self, Escaped};

/// A number of pixels, written to a tenth.
pub(crate) struct Px(pub f64);

impl fmt::Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Length::from_hundredths((self.0 * 10.0).round() as i64 * 10).fmt(f)
    }
}

/// A font size, and the CSS classes of the text. `centre` among them centres the text.
#[derive(Clone, Copy)]
pub(crate) struct Font(pub f64, pub &'static str);

#[derive(Default)]
pub(crate) struct SvgWriter(pub String);

impl SvgWriter {
    /// Makes `write!` work, with no error to handle.
    pub fn write_fmt(&mut self, markup: fmt::Arguments) {
        self.0.write_fmt(markup).expect("writing to a `String` cannot fail");
    }

    pub fn draw_rect(&mut self, class: &str, area: Area, radius: f64) {
        let (x, y, w, h) = (Px(area.x), Px(area.y), Px(area.w), Px(area.h));
        let radius = Px(radius.min(area.min_side() / 2.0));
        write!(self, r#"<rect class="{class}" x="{x}" y="{y}" width="{w}" height="{h}""#);
        write!(self, r#" rx="{radius}"/>"#);
    }

    /// A rectangle whose one-pixel outline stays inside `area`.
    pub fn draw_outlined(&mut self, class: &str, area: Area, radius: f64) {
        self.draw_rect(class, area.inset(0.5, 0.5), radius);
    }

    pub fn draw_pill(&mut self, class: &str, area: Area) {
        self.draw_rect(class, area, f64::MAX);
    }

    pub fn draw_circle(&mut self, class: &str, (x, y): (f64, f64), radius: f64) {
        let (x, y, radius) = (Px(x), Px(y), Px(radius));
        write!(self, r#"<circle class="{class}" cx="{x}" cy="{y}" r="{radius}"/>"#);
    }

    pub fn draw_line(&mut self, class: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        self.draw_lines(class, [points]);
    }

    /// Many runs of points as one element.
    pub fn draw_lines<Run: IntoIterator<Item = (f64, f64)>>(
        &mut self,
        class: &str,
        runs: impl IntoIterator<Item = Run>,
    ) {
        write!(self, r#"<path class="{class}" d=""#);
        for (n, (x, y)) in runs.into_iter().flat_map(|run| run.into_iter().enumerate()) {
            write!(self, "{}{} {}", if n == 0 { 'M' } else { 'L' }, Px(x), Px(y));
        }
        write!(self, r#""/>"#);
    }

    /// A shape given in fractions of `area`.
    pub fn draw_glyph(&mut self, class: &str, area: Area, points: &[(f64, f64)]) {
        self.draw_line(class, points.iter().map(|&(across, down)| area.at(across, down)));
    }

    /// Round-ended bars, `thickness` thick, along the middle of each area: placeholder text.
    pub fn draw_bars(
        &mut self,
        class: &str,
        thickness: f64,
        areas: impl IntoIterator<Item = Area>,
    ) {
        write!(self, r#"<g stroke-width="{}">"#, Px(thickness));
        let ends = |bar: Area| [bar.at(0.0, 0.5), bar.at(1.0, 0.5)];
        self.draw_lines(class, areas.into_iter().map(|bar| ends(bar.inset(thickness / 2.0, 0.0))));
        write!(self, "</g>");
    }

    /// Part of a ring, between two fractions of a clockwise turn from the top.
    pub fn draw_arc(&mut self, class: &str, ring: Area, thickness: f64, turns: (f64, f64)) {
        let ((x, y), radius) = (ring.centre(), (ring.min_side() - thickness) / 2.0);
        let point = |turn: f64| {
            let (sin, cos) = (turn * std::f64::consts::TAU).sin_cos();
            format!("{} {}", Px(x + radius * sin), Px(y - radius * cos))
        };
        let (from, to, long) = (point(turns.0), point(turns.1), u8::from(turns.1 - turns.0 > 0.5));
        let (radius, thickness) = (Px(radius), Px(thickness));
        write!(self, r#"<path class="{class}" stroke-width="{thickness}""#);
        write!(self, r#" d="M{from}A{radius} {radius} 0 {long} 1 {to}"/>"#);
    }

    /// One line in the middle of `area`, shrunk or truncated to fit its width.
    pub fn draw_text(&mut self, area: Area, content: &str, Font(size, class): Font) {
        let width = area.w / if class.contains("bold") { 1.07 } else { 1.0 };
        let (size, fitted) = text::fit(content, size, width);
        if fitted.is_empty() {
            return;
        }
        let (x, middle) = area.at(if class.contains("centre") { 0.5 } else { 0.0 }, 0.5);
        let (x, y, size) = (Px(x), Px(middle + size * 0.35), Px(size));
        write!(self, r#"<text class="{class}" x="{x}" y="{y}" font-size="{size}""#);
        if fitted != content {
            // The preview shows the full text, at the size that fits, once the zoom makes it legible.
            let full_size = width / text::measure_ems(content);
            write!(self, r#" data-full="{}" data-full-size="{full_size:.2}""#, Escaped(content));
        }
        write!(self, ">{}</text>", Escaped(&fitted));
    }

    /// Wraps text from the top of `area`, in the largest font size at which it fits. A single line
    /// in a low area is centred vertically.
    pub fn draw_paragraph(&mut self, area: Area, content: &str, Font(max_size, class): Font) {
        let wrap_at = |size: f64| {
            let rows: Vec<_> = area.rows(size * if size > 12.0 { 1.3 } else { 1.15 }).collect();
            (size, text::wrap(content, area.w / size, rows.len()), rows)
        };
        let mut layouts =
            [max_size, 12.0, 11.0, 10.0].into_iter().map(|size| wrap_at(size.min(max_size)));
        let fitting = layouts.find(|(size, lines, _)| {
            lines.iter().all(|line| text::measure_ems(line) * size <= area.w + 0.01)
        });
        let (size, lines, rows) = fitting.unwrap_or_else(|| wrap_at(max_size.min(11.0)));
        if lines.len() == 1 && rows.len() <= 2 {
            return self.draw_text(area, content, Font(max_size, class));
        }
        rows.into_iter()
            .zip(lines)
            .for_each(|(row, line)| self.draw_text(row, line, Font(size, class)));
    }

    /// Draws only what falls inside `clip`. Unlike a clip path, an inner `svg` needs no id.
    pub fn draw_clipped(&mut self, clip: Area, draw: impl FnOnce(&mut Self)) {
        let (x, y, w, h) = (Px(clip.x), Px(clip.y), Px(clip.w), Px(clip.h));
        write!(self, r#"<svg x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}">"#);
        draw(self);
        write!(self, "</svg>");
    }
}
