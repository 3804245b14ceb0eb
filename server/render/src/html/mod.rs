//! An HTML page of absolutely positioned elements.

mod controls;

use std::collections::HashSet;

use reglet_layout::{Component, Screen};

use self::controls::{Control, find_labelled_field};
use crate::shape_kind::ShapeKind;
use crate::svg_writer::{Px, SvgWriter};
use crate::text::Escaped;
use crate::{Area, Scale, Theme, shapes};

const PAGE_CSS: &str = include_str!("page.css");

/// One file with no scripts, which loads nothing.
pub fn render_html(screen: &Screen, theme: Theme) -> String {
    let mut page = HtmlWriter { writer: SvgWriter::default(), scale: Scale::from_screen(screen) };
    let title = Escaped(screen.label.as_deref().unwrap_or(screen.title()));
    let (colours, scheme) =
        (theme.variables(), if theme == Theme::Dark { "dark" } else { "light" });
    let wireframe = theme.wireframe_style();
    let size = screen.size.unwrap_or_default();
    let (w, h) = page.scale.point(size.w, size.h);
    let (w, h, overflow) = (Px(w), Px(h), get_overflow_style(screen));
    writeln!(
        page.writer,
        r#"<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width={w}">
<title>{title}</title>
<style>
:root {{ {colours} color-scheme: {scheme}; }}
{PAGE_CSS}{wireframe}
</style>
</head>
<body>
<main style="width:{w}px;height:{h}px{overflow}">"#
    );
    page.write_children(screen, (0.0, 0.0));
    writeln!(page.writer, "</main>\n</body>\n</html>");
    page.writer.0
}

fn get_overflow_style(block: &Component) -> &'static str {
    match (block.flags.scroll_x, block.flags.scroll) {
        (true, true) => ";overflow:auto",
        (true, false) => ";overflow:auto hidden",
        (false, true) => ";overflow:hidden auto",
        (false, false) => "",
    }
}

struct HtmlWriter {
    writer: SvgWriter,
    scale: Scale,
}

impl HtmlWriter {
    /// `gutter` is how far the parent's element lies inside its box.
    fn write_children(&mut self, parent: &Component, gutter: (f64, f64)) {
        let siblings = &parent.children;
        let fields: Vec<_> =
            (0..siblings.len()).map(|index| find_labelled_field(siblings, index)).collect();
        let labelled: HashSet<_> = fields.iter().flatten().map(|field| field.id).collect();
        for (index, child) in siblings.iter().enumerate() {
            let Some(rect) = child.rect() else { continue };
            let outer = self.scale.area(rect);
            let area = self.scale.remove_gutter(outer);
            let (x, y, w, h) =
                (Px(area.x - gutter.0), Px(area.y - gutter.1), Px(area.w), Px(area.h));
            let mut attributes = format!(r#"data-type="{}""#, Escaped(child.kind.as_str()));
            if let Some(name) = &child.name {
                attributes += &format!(r#" data-name="{}""#, Escaped(name.as_str()));
            }
            if child.is_hidden {
                attributes += " hidden";
            }
            let overflow = get_overflow_style(child);
            attributes +=
                &format!(r#" style="left:{x}px;top:{y}px;width:{w}px;height:{h}px{overflow}""#);
            let shape_kind = ShapeKind::from_component(child).refine_by_size(child, area.w, area.h);
            let is_plain = child.children.is_empty()
                && !(self.scale.has_gutters && shape_kind == ShapeKind::Text);
            let (labelled_field, is_labelled) = (fields[index], labelled.contains(&child.id));
            let control =
                Control { component: child, shape_kind, parent, labelled_field, is_labelled };
            match is_plain.then(|| control.render(&attributes)).flatten() {
                Some(element) => writeln!(self.writer, "{element}"),
                None => self.write_wireframe(child, index, shape_kind, outer, &attributes),
            }
        }
    }

    /// A container, picture or chart: an element with the wireframe's own drawing behind it.
    fn write_wireframe(
        &mut self,
        component: &Component,
        index: usize,
        shape_kind: ShapeKind,
        outer: Area,
        attributes: &str,
    ) {
        let tag = match shape_kind {
            ShapeKind::Bar if component.kind.as_str().contains("nav") => "nav",
            ShapeKind::Sidebar => "aside",
            ShapeKind::Card | ShapeKind::Group | ShapeKind::Dialog => "section",
            ShapeKind::Image
            | ShapeKind::Video
            | ShapeKind::Map
            | ShapeKind::LineChart
            | ShapeKind::BarChart => "figure",
            ShapeKind::BarGauge | ShapeKind::Pie | ShapeKind::Gauge | ShapeKind::Heatmap => {
                "figure"
            }
            _ => "div",
        };
        let area = self.scale.remove_gutter(outer);
        let (x, y, w, h) = (Px(area.x), Px(area.y), Px(area.w), Px(area.h));
        write!(
            self.writer,
            r#"<{tag} {attributes}><svg class="reglet" viewBox="{x} {y} {w} {h}">"#
        );
        shapes::draw(&mut self.writer, component, index, outer, self.scale);
        writeln!(self.writer, "</svg>");
        self.write_children(component, (area.x - outer.x, area.y - outer.y));
        writeln!(self.writer, "</{tag}>");
    }
}
