//! Diagnostics and suggestions, drawn over a scene.

use reglet_layout::{Block, Component, NodeId, Rect, Side};

use crate::svg_writer::{Font, SvgWriter};
use crate::{Area, Scene, SceneNode, shapes};

#[derive(Default)]
pub struct Annotations {
    pub diagnostics: Vec<DiagnosticOverlay>,
    /// Numbered from 1, in this order.
    pub suggestions: Vec<SuggestionOverlay>,
}

/// A diagnostic, drawn on its node if it has one.
pub struct DiagnosticOverlay {
    pub node: Option<NodeId>,
    /// From 0.
    pub line: u32,
    pub severity: Severity,
    pub message: String,
    pub highlight: Highlight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

/// Which part of a component a diagnostic marks.
pub enum Highlight {
    /// Its intersection with these components.
    Overlap(Vec<NodeId>),
    Overhang,
    Whole,
}

/// A suggested position.
pub struct SuggestionOverlay {
    /// The block that it goes in.
    pub parent: NodeId,
    pub component: Component,
    pub rect: Rect,
    /// The best suggestion is drawn as the component itself, and the others as outlines.
    pub is_best: bool,
    pub confidence: f32,
    pub reason: String,
}

impl Scene<'_> {
    /// Empty if the component is not visible.
    pub fn render_diagnostic(&self, diagnostic: &DiagnosticOverlay) -> String {
        let mut writer = SvgWriter::default();
        let Some(placed) = diagnostic.node.and_then(|node| self.find(node)) else {
            return writer.0;
        };
        let colour = diagnostic.severity.name();
        placed.draw_with_clip(&mut writer, |writer| {
            let dashes = if diagnostic.severity == Severity::Hint { " dashed" } else { "" };
            let area = self.scale.remove_gutter(placed.area);
            writer.draw_rect(&format!("outline in-{colour}{dashes}"), area, 3.0);
            for area in self.compute_highlighted_areas(placed, &diagnostic.highlight) {
                // The backdrop gives the hatching contrast on a saturated fill.
                writer.draw_rect("paper faded", area, 0.0);
                writer.draw_rect(&format!("{colour} wash"), area, 0.0);
                writer.draw_lines(&format!("ring in-{colour}"), compute_hatching(area));
            }
        });
        writer.0
    }

    fn compute_highlighted_areas(&self, placed: &SceneNode, highlight: &Highlight) -> Vec<Area> {
        match highlight {
            Highlight::Overlap(nodes) => {
                let others = nodes.iter().filter_map(|&node| self.find(node));
                others.map(|other| other.area.intersection(placed.area)).collect()
            }
            Highlight::Overhang => {
                let parent = Block::find_parent_block(self.screen, placed.component.id);
                let sides =
                    parent.into_iter().flat_map(|(block, _)| block.overhangs(placed.component));
                let strip = |(side, by)| {
                    let (area, (x, y)) = (placed.area, self.scale.point(by, by));
                    match side {
                        Side::Left => area.split_left(x).0,
                        Side::Top => area.split_top(y).0,
                        Side::Right => area.split_left(area.w - x).1,
                        Side::Bottom => area.split_top(area.h - y).1,
                    }
                };
                sides.map(strip).collect()
            }
            Highlight::Whole => Vec::new(),
        }
    }

    /// The suggestion without its number. Empty if its parent is unplaced.
    pub fn render_suggestion(&self, suggestion: &SuggestionOverlay) -> String {
        let mut writer = SvgWriter::default();
        let Some(area) = self.compute_area_in(suggestion.parent, suggestion.rect) else {
            return writer.0;
        };
        if suggestion.is_best {
            write!(writer, r#"<g class="faded">"#);
            self.draw_suggested_component(&mut writer, &suggestion.component, area);
            write!(writer, "</g>");
        }
        let class = if suggestion.is_best { "ghost haze" } else { "ring faded" };
        writer.draw_rect(&format!("{class} in-ghost dashed"), self.scale.remove_gutter(area), 4.0);
        writer.0
    }

    fn draw_suggested_component(&self, writer: &mut SvgWriter, component: &Component, area: Area) {
        shapes::draw(writer, component, 0, area, self.scale);
        for child in &component.children {
            if let Some(inner) = child.rect().map(|rect| self.scale.area(rect)) {
                self.draw_suggested_component(
                    writer,
                    child,
                    Area { x: area.x + inner.x, y: area.y + inner.y, ..inner },
                );
            }
        }
    }
}

/// A numbered or lettered disc.
pub(crate) fn draw_badge(writer: &mut SvgWriter, colour: &str, (x, y): (f64, f64), symbol: &str) {
    writer.draw_circle(colour, (x, y), 9.0);
    writer.draw_text(
        Area::new(x - 8.0, y - 8.0, 16.0, 16.0),
        symbol,
        Font(11.0, "inverse bold centre"),
    );
}

/// Diagonal strokes across `area`.
fn compute_hatching(area: Area) -> impl Iterator<Item = [(f64, f64); 2]> {
    let step = ((area.w + area.h) / 200.0).max(7.0);
    (1..=((area.w + area.h) / step) as u32).map(move |n| {
        let distance = f64::from(n) * step;
        let (across, down) = (distance.min(area.w), distance.min(area.h));
        [(area.x + across, area.y + distance - across), (area.x + distance - down, area.y + down)]
    })
}
