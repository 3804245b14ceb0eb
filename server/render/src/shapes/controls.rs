//! Interactive controls.

use super::ShapePainter;
use crate::Area;
use crate::shape_kind::{Emphasis, ShapeKind};
use crate::svg_writer::Font;

pub(super) const CHEVRON_DOWN: [(f64, f64); 3] = [(0.1, 0.3), (0.5, 0.7), (0.9, 0.3)];

impl ShapePainter<'_> {
    /// Draws a button's face, and returns the classes for its text and for placeholder text.
    pub(super) fn draw_button_face(&mut self) -> (&'static str, &'static str) {
        let (face, text, placeholder_class) = match self.emphasis {
            Emphasis::Primary => ("accent in-accent", "inverse bold centre", "words in-inverse"),
            Emphasis::Danger => ("error in-error", "inverse bold centre", "words in-inverse"),
            Emphasis::Quiet => ("frame", "muted bold centre", "words"),
            Emphasis::Plain => ("key", "ink bold centre", "words in-muted"),
        };
        self.writer.draw_outlined(face, self.area, self.radius());
        (text, placeholder_class)
    }

    pub(super) fn draw_button(&mut self) {
        let (text, placeholder_class) = self.draw_button_face();
        self.draw_caption_line(self.area.inset(4.0, 0.0), text, placeholder_class);
    }

    fn draw_field_face(&mut self) {
        let class = if self.emphasis == Emphasis::Danger { "box in-error" } else { "box" };
        self.writer.draw_outlined(class, self.area, self.radius());
    }

    pub(super) fn draw_field(&mut self, shape_kind: ShapeKind) {
        self.draw_field_face();
        let mut inside = self.apply_padding(self.area);
        let side = (self.area.h * 0.4).min(11.0).min(inside.w / 2.0);
        if shape_kind == ShapeKind::Search {
            let (start, rest) = inside.split_left(side * 2.0);
            let lens = start.split_left(side * 1.2).0.square(side * 1.2);
            self.writer.draw_circle("icon", lens.at(0.42, 0.42), lens.w * 0.38);
            self.writer.draw_glyph("icon", lens, &[(0.7, 0.7), (1.0, 1.0)]);
            inside = rest;
        } else if shape_kind != ShapeKind::Input {
            let (rest, end) = inside.split_left(inside.w - side);
            self.draw_arrows(shape_kind, end.square(side));
            inside = rest.split_left(rest.w - 4.0).0;
        }
        let class = if shape_kind == ShapeKind::Select { "ink" } else { "muted" };
        match self.caption() {
            Some(caption) => {
                self.writer.draw_text(inside, caption, Font(self.compute_font_size(), class))
            }
            None if shape_kind == ShapeKind::Input => {
                self.writer.draw_glyph("divider", inside, &[(0.0, 0.27), (0.0, 0.73)])
            }
            None => self.draw_caption_line(inside, class, "words in-soft"),
        }
    }

    fn draw_arrows(&mut self, shape_kind: ShapeKind, area: Area) {
        if shape_kind == ShapeKind::Select {
            return self.writer.draw_glyph("icon", area, &CHEVRON_DOWN);
        }
        self.writer.draw_glyph("icon", area, &[(0.2, 0.25), (0.5, -0.05), (0.8, 0.25)]);
        self.writer.draw_glyph("icon", area, &[(0.2, 0.75), (0.5, 1.05), (0.8, 0.75)]);
    }

    pub(super) fn draw_textarea(&mut self) {
        self.draw_field_face();
        if let Some(caption) = self.caption() {
            let font = Font(self.compute_font_size(), "muted");
            self.writer.draw_paragraph(self.area.inset(12.0, 10.0), caption, font);
        }
        let inside = self.area.inset(4.0, 4.0);
        let side = inside.min_side().min(7.0);
        let grip = Area::new(inside.right() - side, inside.bottom() - side, side, side);
        let strokes = [0.0, 0.55].map(|from| [grip.at(from, 1.0), grip.at(1.0, from)]);
        self.writer.draw_lines("divider", strokes);
    }

    /// A checkbox, radio button or switch, and its caption beside it.
    pub(super) fn draw_toggle(&mut self, shape_kind: ShapeKind) {
        let ratio = if shape_kind == ShapeKind::Switch { 1.75 } else { 1.0 };
        let max_height = if shape_kind == ShapeKind::Switch { 22.0 } else { 17.0 };
        let h = (self.area.h * 0.85).min(max_height).min(self.area.w / ratio);
        let (start, rest) = self.area.split_left(h * ratio);
        let has_caption = rest.w > if self.label().is_some() { 12.0 } else { 32.0 };
        let mark = if has_caption { start } else { self.area }.centred(h * ratio, h);
        let is_on = self.emphasis == Emphasis::Primary;
        match shape_kind {
            ShapeKind::Switch => {
                self.writer.draw_pill(if is_on { "accent" } else { "solid" }, mark);
                let knob = mark.at(if is_on { 0.71 } else { 0.29 }, 0.5);
                self.writer.draw_circle("inverse", knob, h * 0.38);
            }
            ShapeKind::Radio => {
                self.writer.draw_circle("box", mark.centre(), h / 2.0 - 0.5_f64.min(h / 4.0));
                if is_on {
                    self.writer.draw_circle("accent", mark.centre(), h * 0.25);
                }
            }
            _ if is_on => {
                self.writer.draw_outlined("accent", mark, h * 0.2);
                self.writer.draw_glyph(
                    "icon in-inverse",
                    mark,
                    &[(0.27, 0.52), (0.44, 0.69), (0.74, 0.33)],
                );
            }
            _ => self.writer.draw_outlined("box", mark, h * 0.2),
        }
        if has_caption {
            self.draw_caption_line(rest.split_left((h * 0.4).min(7.0)).1, "ink", "words");
        }
    }

    /// A slider or a progress bar, along the longer side.
    pub(super) fn draw_track(&mut self, shape_kind: ShapeKind) {
        let (area, fraction) = (self.area, self.next_random(0.35, 0.7));
        let thickness = if shape_kind == ShapeKind::Slider { 4.0 } else { 10.0 };
        let (track, filled, knob) = if area.w >= area.h {
            let track = area.centred(area.w, thickness);
            (track, track.split_left(track.w * fraction).0, track.at(fraction, 0.5))
        } else {
            let track = area.centred(thickness, area.h);
            (track, track.split_top(track.h * fraction).1, track.at(0.5, fraction))
        };
        self.writer.draw_pill("soft", track);
        self.writer.draw_pill("accent", filled);
        if shape_kind == ShapeKind::Slider {
            self.writer.draw_circle("box", knob, (area.min_side() * 0.42).min(8.0));
        }
    }

    pub(super) fn draw_badge(&mut self) {
        let (face, text) = match self.emphasis {
            Emphasis::Primary => ("accent", "inverse bold centre"),
            Emphasis::Danger => ("error", "inverse bold centre"),
            Emphasis::Quiet => ("soft", "muted bold centre"),
            Emphasis::Plain => ("tint in-half", "accent bold centre"),
        };
        self.writer.draw_pill(face, self.area.inset(0.5, 0.5));
        if let Some(caption) = self.label().or(self.caption().filter(|_| self.area.w > 40.0)) {
            self.writer.draw_text(
                self.area.inset(4.0, 0.0),
                caption,
                Font(self.compute_font_size().min(12.0), text),
            );
        }
    }

    pub(super) fn draw_pager(&mut self) {
        for (n, cell) in self.area.centred(96.0, 12.0).columns(5).enumerate() {
            let class = if n == 0 { "accent" } else { "solid" };
            self.writer.draw_circle(class, cell.centre(), cell.min_side() * 0.32);
        }
    }
}
