//! Containers.

use reglet_layout::{Component, Length};

use super::ShapePainter;
use super::controls::CHEVRON_DOWN;
use crate::shape_kind::{Emphasis, ShapeKind};
use crate::svg_writer::Font;
use crate::{Area, text};

/// Whether `component` is a tab control whose children are pages below its tab strip. The strip
/// shows their captions, so a page draws nothing of its own.
pub(crate) fn has_tab_pages(component: &Component) -> bool {
    let is_page = |child: &Component| {
        child.rect().zip(component.size).is_some_and(|(page, size)| {
            page.y >= Length::from_units(12) && page.w * 2 > size.w && page.h * 2 > size.h
        })
    };
    component.children.iter().all(is_page)
        && ShapeKind::from_component(component) == ShapeKind::Tabs
}

impl<'a> ShapePainter<'a> {
    /// The background of a container, and its caption if its children do not cover it.
    pub(super) fn draw_container(&mut self, shape_kind: ShapeKind) {
        let (area, radius) = (self.area, (self.area.min_side() * 0.16).min(8.0));
        match shape_kind {
            ShapeKind::Button => drop(self.draw_button_face()),
            ShapeKind::Dialog => {
                for spread in [1.0, 3.0, 5.0, 8.0, 11.0] {
                    let shadow = Area { y: area.y + spread * 0.6, ..area }.expand(spread);
                    self.writer.draw_rect("shadow", shadow, radius + spread);
                }
                self.writer.draw_outlined("box", area, radius);
            }
            ShapeKind::Bar | ShapeKind::Sidebar => self.writer.draw_outlined("band", area, 0.0),
            ShapeKind::Image | ShapeKind::Video | ShapeKind::Map => {
                self.writer.draw_outlined("band", area, radius)
            }
            ShapeKind::Notice if self.emphasis == Emphasis::Danger => {
                self.writer.draw_outlined("error haze in-error", area, radius);
            }
            ShapeKind::Notice => self.writer.draw_outlined("tint in-half", area, radius),
            ShapeKind::Item if self.emphasis == Emphasis::Primary => {
                self.writer.draw_rect("tint", area, radius)
            }
            ShapeKind::Group
            | ShapeKind::Item
            | ShapeKind::Section
            | ShapeKind::Text
            | ShapeKind::Label
            | ShapeKind::Title => {
                self.writer.draw_outlined("frame", area, radius.min(4.0));
            }
            ShapeKind::Unknown if self.component.children.is_empty() => return self.draw_unknown(),
            ShapeKind::Input | ShapeKind::Search | ShapeKind::Select => {
                self.writer.draw_outlined("box", area, radius)
            }
            _ => self.writer.draw_outlined("card", area, radius),
        }
        self.draw_container_caption(shape_kind);
    }

    fn draw_container_caption(&mut self, shape_kind: ShapeKind) {
        let (caption, class) = match self.label() {
            Some(label) if matches!(shape_kind, ShapeKind::Item | ShapeKind::Notice) => {
                (label, "ink")
            }
            Some(label) => (label, "ink bold"),
            None if self.component.children.is_empty() && shape_kind != ShapeKind::Group => {
                (self.caption_or_type(), "muted")
            }
            None => return,
        };
        let is_strip = self.area.h <= 72.0 && shape_kind != ShapeKind::Group;
        let row = if is_strip { self.area } else { self.area.split_top(44.0).0 };
        let font = Font(self.compute_font_size(), class);
        let row = row.inset(16.0, 0.0);
        let caption_area =
            row.split_left(text::measure_ems(caption) * font.0 * 1.1).0.centred(f64::MAX, font.0);
        if !self.children.iter().any(|child| !child.intersection(caption_area).is_empty()) {
            return self.writer.draw_text(row, caption, font);
        }
        if shape_kind == ShapeKind::Group {
            // As on a fieldset, it stands on the top edge.
            let w = (text::measure_ems(caption) * 11.0 + 8.0).min(self.area.w - 16.0);
            let legend = Area::new(self.area.x + 8.0, self.area.y - 6.0, w, 13.0);
            self.writer.draw_rect("paper", legend, 3.0);
            self.writer.draw_text(legend.inset(3.0, 0.0), caption, Font(11.0, "muted"));
        }
    }

    /// Draws a type that has no shape as a box with its type name.
    fn draw_unknown(&mut self) {
        self.writer.draw_outlined("plain", self.area, self.radius());
        let (inside, size) = (self.area.inset(4.0, 0.0), self.compute_font_size());
        let kind = self.component.kind.as_str();
        match self.caption() {
            Some(caption) if inside.h >= 48.0 => {
                let (upper, lower) = inside.centred(inside.w, 36.0).split_top(20.0);
                self.writer.draw_text(upper, caption, Font(size, "ink centre"));
                self.writer.draw_text(lower, kind, Font(11.0, "muted centre"));
            }
            Some(caption) => self.writer.draw_text(inside, caption, Font(size, "ink centre")),
            None => self.writer.draw_text(inside, kind, Font(size.min(12.0), "muted centre")),
        }
    }

    /// The pages name the tabs, else a label such as `Profile | Billing` or `Profile, Billing`.
    fn list_tab_names(&self) -> Vec<&'a str> {
        let pages = &self.component.children;
        match self.label() {
            None if !pages.is_empty() => {
                pages.iter().map(|page| page.label.as_deref().unwrap_or(page.title())).collect()
            }
            label => label.unwrap_or("||").split(['|', ',']).map(str::trim).collect(),
        }
    }

    pub(super) fn draw_tabs(&mut self) {
        let is_strip = self.area.h <= 64.0;
        let page_top = self
            .component
            .children
            .iter()
            .filter_map(|page| Some(page.position?.y.to_f64()))
            .fold(34.0, f64::min);
        let strip = if is_strip { self.area } else { self.area.split_top(page_top).0 };
        if !is_strip {
            self.writer.draw_outlined("frame", self.area, self.radius());
        }
        self.writer.draw_glyph("rule", strip.inset(0.0, 0.5), &[(0.0, 1.0), (1.0, 1.0)]);
        let (size, mut rest) = (self.compute_font_size().min(strip.h * 0.55), strip);
        for (n, name) in self.list_tab_names().into_iter().enumerate() {
            let tab;
            let width = if name.is_empty() { 44.0 } else { text::measure_ems(name) * size * 1.1 };
            (tab, rest) = rest.split_left(width + 28.0);
            if tab.w < 16.0 {
                break;
            }
            let class = if n == 0 { "accent bold centre" } else { "muted centre" };
            match name {
                "" => self.writer.draw_bars("words", size * 0.45, [tab.inset(14.0, 0.0)]),
                _ => self.writer.draw_text(tab, name, Font(size, class)),
            }
            if n == 0 {
                self.writer.draw_rect("accent", tab.split_top(tab.h - 2.0).1, 1.0);
            }
        }
    }

    /// The header of a collapsible section, such as a dashboard's row.
    pub(super) fn draw_section(&mut self) {
        self.writer.draw_outlined("band", self.area, self.radius());
        let (start, rest) = self.area.split_left(self.area.h.min(32.0));
        self.writer.draw_glyph("icon", start.square(start.h.min(24.0) * 0.42), &CHEVRON_DOWN);
        self.draw_caption_line(rest, "ink bold", "words");
    }
}
