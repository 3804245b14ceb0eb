use reglet_layout::{Length, Rect, naming};
use serde::Deserialize;

use crate::context::ImportContext;
use crate::drawing::{Layer, Paint, Shape, TextLayout};
use crate::geometry::{Bounds, Transform, Vector};
use crate::lazy_value::LazyValue;
use crate::outline::{Contour, Outline};
use crate::skipped::{CONNECTORS, HIDDEN_LAYERS, INVALID_BOUNDS, UNPAINTED_SHAPES};

/// A shorter line is part of a graphic.
const MIN_DIVIDER_LENGTH: Length = Length::from_units(48);
/// Excalidraw rounds a corner by a quarter of the shorter side, up to this radius.
const MAX_CORNER_RADIUS: f64 = 32.0;
const DEFAULT_LINE_HEIGHT: f64 = 1.25;

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
pub(super) struct Element<'a> {
    pub id: LazyValue<'a>,
    pub r#type: LazyValue<'a>,
    x: LazyValue<'a>,
    y: LazyValue<'a>,
    width: LazyValue<'a>,
    height: LazyValue<'a>,
    /// In radians, clockwise.
    angle: LazyValue<'a>,
    /// A line's, relative to `x` and `y`.
    points: LazyValue<'a>,
    roundness: LazyValue<'a>,
    pub is_deleted: LazyValue<'a>,
    /// In percent.
    opacity: LazyValue<'a>,
    background_color: LazyValue<'a>,
    stroke_color: LazyValue<'a>,
    /// From the innermost group outwards.
    pub group_ids: LazyValue<'a>,
    pub frame_id: LazyValue<'a>,
    /// A frame's.
    name: LazyValue<'a>,
    text: LazyValue<'a>,
    /// The text before it was wrapped.
    original_text: LazyValue<'a>,
    text_align: LazyValue<'a>,
    font_size: LazyValue<'a>,
    /// In ems.
    line_height: LazyValue<'a>,
    /// The shape whose label this text is.
    pub container_id: LazyValue<'a>,
}

impl Element<'_> {
    pub fn to_layer(&self, context: &mut ImportContext) -> Option<Layer> {
        let text = if self.original_text.is_truthy() { self.original_text } else { self.text };
        let text = naming::create_label(&text.to_text());
        let (frame, radians) = (self.compute_frame(), self.angle.to_number().unwrap_or_default());
        let transform = Transform::from_frame(frame, radians, [false; 2]);
        let frame = frame.move_to_origin();
        // Fractional coordinates are noise in a hand-drawn scene.
        let rect = transform.apply_to_bounds(frame).round_edges().to_thickened_rect();
        let category = match rect.map(|rect| (rect, self.compute_paint())) {
            _ if self.r#type.to_text() == "arrow" => CONNECTORS,
            _ if self.opacity.to_number() == Some(0.0) => HIDDEN_LAYERS,
            None => INVALID_BOUNDS,
            Some((_, Paint::None)) => UNPAINTED_SHAPES,
            Some((rect, paint)) => {
                return Some(Layer {
                    id: context.register_substring(&[self.id.as_raw(), self.r#type.as_raw()]),
                    shape: self.classify_shape(rect),
                    name: self.name.to_text().into(),
                    outline: Some(Box::new(self.compute_outline(frame, transform))),
                    is_text_left_aligned: self.text_align.to_text() == "left",
                    text,
                    rect,
                    paint,
                    ..Layer::default()
                });
            }
        };
        context.skipped.record(category, text.as_deref().unwrap_or_default());
        None
    }

    fn classify_shape(&self, rect: Rect) -> Shape {
        match &*self.r#type.to_text() {
            "frame" | "magicframe" => Shape::Frame,
            "text" => Shape::Text,
            "rectangle" => Shape::Rectangle,
            "ellipse" => Shape::Ellipse,
            "image" => Shape::Image,
            "embeddable" | "iframe" => Shape::from_kind("embed"),
            "line" | "draw" | "freedraw" if rect.w.max(rect.h) < MIN_DIVIDER_LENGTH => {
                Shape::Stroke
            }
            "line" | "draw" | "freedraw" => Shape::Stroke.detect_line(rect),
            _ => Shape::Path,
        }
    }

    fn compute_paint(&self) -> Paint {
        let is_filled = !matches!(&*self.background_color.to_text(), "transparent" | "");
        let opacity = self.opacity.to_number().unwrap_or(100.0) / 100.0;
        let has_stroke = self.stroke_color.to_text() != "transparent";
        match &*self.r#type.to_text() {
            "frame" | "magicframe" => Paint::StrokeOnly,
            "image" | "embeddable" | "iframe" => Paint::Opaque,
            _ => Paint::from_style(if is_filled { opacity } else { 0.0 }, has_stroke),
        }
    }

    /// Its box before rotation.
    fn compute_frame(&self) -> Bounds {
        let [x, y, width, height] = [self.x, self.y, self.width, self.height]
            .map(|value| value.to_number().unwrap_or_default());
        let points = self.points.parse::<Vec<Vector>>().filter(|points| !points.is_empty());
        let points = points.unwrap_or_else(|| vec![[0.0, 0.0], [width, height]]);
        Bounds::from_points(points.into_iter().map(|[dx, dy]| [x + dx, y + dy]))
    }

    fn compute_outline(&self, frame: Bounds, transform: Transform) -> Outline {
        let contour = match &*self.r#type.to_text() {
            "ellipse" => Contour::Ellipse,
            "diamond" => Contour::DIAMOND,
            "rectangle" if self.roundness.is_truthy() => Contour::Rectangle {
                corner_radius: (frame.width.min(frame.height) / 4.0).min(MAX_CORNER_RADIUS),
            },
            _ => Contour::RECTANGLE,
        };
        let line_height = self.line_height.to_number().unwrap_or(DEFAULT_LINE_HEIGHT);
        let bounds = self.font_size.to_number().map_or(frame, |font_size| {
            TextLayout::trim_leading(frame, font_size, font_size * line_height)
        });
        Outline { contour, bounds, transform }
    }
}
