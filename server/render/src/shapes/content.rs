//! Text, media and collections.

use super::ShapePainter;
use crate::Area;
use crate::shape_kind::{Emphasis, ShapeKind};
use crate::svg_writer::Font;

impl ShapePainter<'_> {
    pub(super) fn draw_text(&mut self, shape_kind: ShapeKind) {
        let (area, h) = (self.area, self.area.h);
        let body = (h * 0.9).min(12.0).max((h * 0.7).min(14.0));
        let (font, placeholder_class) = match (shape_kind, self.emphasis) {
            (ShapeKind::Title, _) => {
                (Font(body.max(h * 0.68).min(34.0), "ink bold"), "words in-muted")
            }
            (ShapeKind::Link, _) => (Font(body, "accent underlined"), "words in-half"),
            (_, Emphasis::Danger) => (Font(body, "error"), "words"),
            (_, Emphasis::Quiet) => (Font(body, "muted"), "words in-soft"),
            _ => (Font(body, "ink"), "words"),
        };
        match self.caption() {
            Some(caption) if self.label().is_some() || h < 56.0 => {
                self.writer.draw_paragraph(area, caption, font);
            }
            _ => self.draw_placeholder_text(area, font.0.min(20.0), placeholder_class),
        }
    }

    /// Fills `area` with placeholder lines.
    pub(super) fn draw_placeholder_text(&mut self, area: Area, size: f64, class: &str) {
        let count = (area.h / (size * 1.15)).floor().clamp(1.0, 80.0);
        let mut rows: Vec<_> = area.rows(area.h / count).collect();
        if let [_, .., last] = &mut rows[..] {
            last.w *= self.next_random(0.4, 0.8);
        }
        self.writer.draw_bars(class, (size * 0.45).min(area.w), rows);
    }

    pub(super) fn draw_readout(&mut self) {
        self.writer.draw_rect("tint", self.area, self.radius());
        self.draw_caption_line(self.apply_padding(self.area), "accent", "words in-half");
    }

    pub(super) fn draw_led(&mut self) {
        self.writer.draw_pill("half in-accent", self.area.inset(1.0, 1.0));
    }

    pub(super) fn draw_icon(&mut self) {
        if let Some(label) = self.label().filter(|_| self.area.w > self.area.h * 2.0) {
            let (mark, rest) = self.area.split_left(self.area.h);
            self.writer.draw_rect("accent", mark.square(mark.h * 0.75), mark.h * 0.2);
            let font = Font((rest.h * 0.6).min(20.0), "ink bold");
            return self.writer.draw_text(rest.split_left(6.0).1, label, font);
        }
        self.writer.draw_rect("well", self.area, self.radius());
        let mark = self.area.square((self.area.min_side() * 0.62).min(28.0));
        self.writer.draw_rect("icon", mark, mark.w * 0.28);
        self.writer.draw_circle("muted", mark.centre(), mark.w * 0.14);
    }

    pub(super) fn draw_avatar(&mut self) {
        self.writer.draw_pill("soft", self.area);
        if self.component.kind.as_str().contains("avatar") {
            let face = self.area.square(f64::MAX);
            self.writer.draw_circle("muted faded", face.at(0.5, 0.38), face.w * 0.16);
            let (x, y) = face.at(0.25, 0.6);
            self.writer.draw_pill("muted faded", Area::new(x, y, face.w * 0.5, face.w * 0.22));
        } else if let Some(label) = self.label() {
            self.writer.draw_text(
                self.area.inset(4.0, 0.0),
                label,
                Font(self.compute_font_size(), "ink centre"),
            );
        }
    }

    pub(super) fn draw_picture(&mut self, shape_kind: ShapeKind) {
        self.writer.draw_outlined("band", self.area, self.radius());
        let caption = self.caption().filter(|_| self.area.h >= 96.0);
        let mut mark = self.area.square((self.area.min_side() * 0.5).min(56.0));
        if let Some(caption) = caption {
            mark.y -= 10.0;
            let below = Area { y: mark.bottom() + 2.0, h: 18.0, ..self.area.inset(8.0, 0.0) };
            self.writer.draw_text(below, caption, Font(12.0, "muted centre"));
        }
        self.draw_media_icon(shape_kind, mark);
    }

    pub(super) fn draw_media_icon(&mut self, shape_kind: ShapeKind, mark: Area) {
        match shape_kind {
            ShapeKind::Video => {
                self.writer.draw_glyph("solid", mark, &[(0.25, 0.15), (0.85, 0.5), (0.25, 0.85)])
            }
            ShapeKind::Map => {
                self.writer.draw_circle("solid", mark.at(0.5, 0.36), mark.w * 0.3);
                self.writer.draw_glyph("solid", mark, &[(0.245, 0.52), (0.5, 0.95), (0.755, 0.52)]);
                self.writer.draw_circle("well", mark.at(0.5, 0.36), mark.w * 0.12);
            }
            _ => {
                let hills = [(0.0, 0.85), (0.34, 0.34), (0.57, 0.67), (0.72, 0.5), (1.0, 0.85)];
                self.writer.draw_glyph("solid", mark, &hills);
                self.writer.draw_circle("solid", mark.at(0.76, 0.24), mark.w * 0.1);
            }
        }
    }

    pub(super) fn draw_divider(&mut self) {
        let is_horizontal = self.area.w >= self.area.h;
        let ends = if is_horizontal { [(0.0, 0.5), (1.0, 0.5)] } else { [(0.5, 0.0), (0.5, 1.0)] };
        self.writer.draw_glyph("divider", self.area, &ends);
    }

    /// A list, tree or table of placeholder rows, under its caption.
    pub(super) fn draw_collection(&mut self, shape_kind: ShapeKind) {
        self.writer.draw_outlined("box", self.area, self.radius());
        let mut inside = self.area.inset(1.0, 1.0);
        if let Some(caption) = self.caption() {
            let (top, rest) = inside.split_top(36.0);
            let font = Font(self.compute_font_size().min(13.0), "ink bold");
            self.writer.draw_text(top.inset(11.0, 0.0), caption, font);
            inside = rest;
        }
        self.draw_placeholder_rows(shape_kind, inside);
    }

    pub(super) fn draw_placeholder_rows(&mut self, shape_kind: ShapeKind, area: Area) {
        let count = (area.h / if area.h > 200.0 { 32.0 } else { 24.0 }).round().clamp(1.0, 80.0);
        let rows: Vec<_> = area.rows(area.h / count).collect();
        let columns =
            if shape_kind == ShapeKind::Table { (area.w / 110.0).clamp(2.0, 7.0) } else { 1.0 };
        let mut cells = Vec::new();
        for (n, row) in rows.iter().enumerate() {
            let indent = if shape_kind == ShapeKind::Tree {
                [0.0, 16.0, 32.0, 32.0, 16.0][n % 5]
            } else {
                0.0
            };
            for cell in row.inset(11.0, 0.0).split_left(indent).1.columns(columns as usize) {
                cells.push(Area { w: cell.w.min(260.0) * self.next_random(0.4, 0.8), ..cell });
            }
        }
        let thickness = (area.h * 0.3).min(5.0);
        if let (ShapeKind::Table, Some(&header)) = (shape_kind, rows.first()) {
            self.writer.draw_rect("well", header, 4.0);
            self.writer.draw_bars("words", thickness, cells.drain(..columns as usize));
        }
        if shape_kind != ShapeKind::Tree && rows.len() > 1 {
            self.writer.draw_lines(
                "rule",
                rows[1..].iter().map(|row| [row.at(0.0, 0.0), row.at(1.0, 0.0)]),
            );
        }
        self.writer.draw_bars("words in-soft", thickness, cells);
    }
}
