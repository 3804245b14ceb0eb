//! The drawing code for each `ShapeKind`.

mod charts;
mod containers;
mod content;
mod controls;

use reglet_layout::Component;

pub(crate) use self::containers::has_tab_pages;
use crate::shape_kind::{Emphasis, ShapeKind};
use crate::svg_writer::{Font, SvgWriter};
use crate::{Area, Scale};

/// One component being drawn, without its children.
struct ShapePainter<'a> {
    writer: &'a mut SvgWriter,
    area: Area,
    component: &'a Component,
    emphasis: Emphasis,
    /// The children's areas, which its label must avoid. Empty without a label.
    children: Vec<Area>,
    /// The state of the deterministic generator of placeholder data.
    seed: u32,
}

/// `index` is its index among its siblings, which seeds the placeholder data of an unnamed component.
pub(crate) fn draw(
    writer: &mut SvgWriter,
    component: &Component,
    index: usize,
    area: Area,
    scale: Scale,
) {
    let children = component.label.iter().flat_map(|_| &component.children);
    let children = children.filter_map(|child| Some(scale.area(child.rect()?)));
    let children =
        children.map(|own| Area { x: area.x + own.x, y: area.y + own.y, ..own }).collect();
    let area = scale.remove_gutter(area);
    let name = component.name.as_ref().map(|name| name.as_str());
    let mix = |seed: u32, byte: u8| seed.wrapping_mul(31).wrapping_add(byte.into());
    let seed = name.map_or(index as u32, |name| name.bytes().fold(0, mix));
    let mut shape = ShapePainter {
        writer,
        area,
        component,
        emphasis: Emphasis::from_component(component),
        children,
        seed,
    };
    let shape_kind = ShapeKind::from_component(component).refine_by_size(component, area.w, area.h);
    if !component.children.is_empty() && !has_tab_pages(component) {
        return shape.draw_container(shape_kind);
    }
    if scale.has_gutters
        && matches!(
            shape_kind,
            ShapeKind::Text | ShapeKind::Table | ShapeKind::List | ShapeKind::Map
        )
    {
        shape.area = shape.draw_panel();
        return shape.draw_panel_content(shape_kind);
    }
    shape.draw_leaf(shape_kind);
}

impl<'a> ShapePainter<'a> {
    fn draw_leaf(&mut self, shape_kind: ShapeKind) {
        match shape_kind {
            ShapeKind::Button => self.draw_button(),
            ShapeKind::Input | ShapeKind::Search | ShapeKind::Select | ShapeKind::Spinner => {
                self.draw_field(shape_kind)
            }
            ShapeKind::Textarea => self.draw_textarea(),
            ShapeKind::Checkbox | ShapeKind::Radio | ShapeKind::Switch => {
                self.draw_toggle(shape_kind)
            }
            ShapeKind::Slider | ShapeKind::Progress => self.draw_track(shape_kind),
            ShapeKind::Badge => self.draw_badge(),
            ShapeKind::Pager => self.draw_pager(),
            ShapeKind::Title | ShapeKind::Label | ShapeKind::Text | ShapeKind::Link => {
                self.draw_text(shape_kind)
            }
            ShapeKind::Readout => self.draw_readout(),
            ShapeKind::Led => self.draw_led(),
            ShapeKind::Icon => self.draw_icon(),
            ShapeKind::Avatar => self.draw_avatar(),
            ShapeKind::Image | ShapeKind::Video | ShapeKind::Map => self.draw_picture(shape_kind),
            ShapeKind::Divider => self.draw_divider(),
            ShapeKind::List | ShapeKind::Tree | ShapeKind::Table => {
                self.draw_collection(shape_kind)
            }
            ShapeKind::Tabs => self.draw_tabs(),
            ShapeKind::Section => self.draw_section(),
            ShapeKind::LineChart
            | ShapeKind::BarChart
            | ShapeKind::BarGauge
            | ShapeKind::Heatmap => self.draw_chart(shape_kind),
            ShapeKind::Pie | ShapeKind::Gauge | ShapeKind::Stat => self.draw_chart(shape_kind),
            ShapeKind::Card | ShapeKind::Dialog | ShapeKind::Group | ShapeKind::Sidebar => {
                self.draw_container(shape_kind)
            }
            ShapeKind::Bar | ShapeKind::Item | ShapeKind::Notice | ShapeKind::Unknown => {
                self.draw_container(shape_kind)
            }
        }
    }

    fn label(&self) -> Option<&'a str> {
        self.component.label.as_deref().filter(|label| !label.trim().is_empty())
    }

    /// Its label, else its name.
    fn caption(&self) -> Option<&'a str> {
        self.label().or(self.component.name.as_ref().map(|name| name.as_str()))
    }

    fn caption_or_type(&self) -> &'a str {
        self.caption().unwrap_or(self.component.kind.as_str())
    }

    fn radius(&self) -> f64 {
        (self.area.min_side() * 0.16).min(6.0)
    }

    /// The font size for one line in a control.
    fn compute_font_size(&self) -> f64 {
        (self.area.h * 0.7).min(12.0).max((self.area.h * 0.4).min(14.0))
    }

    fn apply_padding(&self, area: Area) -> Area {
        area.inset((self.area.h * 0.3).min(12.0), 0.0)
    }

    /// Its caption on one line or, without one, a bar of class `placeholder_class`.
    fn draw_caption_line(&mut self, area: Area, class: &'static str, placeholder_class: &str) {
        let size = self.compute_font_size();
        if let Some(caption) = self.caption() {
            return self.writer.draw_text(area, caption, Font(size, class));
        }
        let w = (area.w * self.next_random(0.55, 0.8)).min(160.0);
        let bar =
            if class.contains("centre") { area.centred(w, area.h) } else { Area { w, ..area } };
        self.writer.draw_bars(placeholder_class, size * 0.45, [bar]);
    }

    fn next_random(&mut self, low: f64, high: f64) -> f64 {
        self.seed = self.seed.wrapping_add(0x9e37_79b9);
        let mixed = (self.seed ^ self.seed >> 15).wrapping_mul(0x85eb_ca6b);
        let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35);
        low + (high - low) * f64::from(mixed >> 16) / 65536.0
    }
}
