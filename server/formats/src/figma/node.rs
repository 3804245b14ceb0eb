use reglet_layout::{Alignment, Flags, Rect, naming};
use serde::Deserialize;

use super::rotation::resolve_frame;
use super::style::{Constraints, Size, TypeStyle, list_visible_paints};
use crate::bounded_list::BoundedList;
use crate::drawing::{Layer, Paint, Shape};
use crate::geometry::{Bounds, Transform};
use crate::lazy_value::LazyValue;
use crate::outline::{Contour, Outline};

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
pub(super) struct Node<'a> {
    pub r#type: LazyValue<'a>,
    pub name: LazyValue<'a>,
    visible: Option<bool>,
    opacity: Option<f64>,
    /// Of the rotated node.
    pub absolute_bounding_box: Option<Bounds>,
    /// Of what is painted, such as the glyphs of a text.
    absolute_render_bounds: Option<Bounds>,
    /// In radians, clockwise.
    rotation: LazyValue<'a>,
    /// Present only if the request had `geometry=paths`, as is `size`.
    relative_transform: LazyValue<'a>,
    size: LazyValue<'a>,
    corner_radius: LazyValue<'a>,
    pub is_mask: LazyValue<'a>,
    pub clips_content: LazyValue<'a>,
    fills: LazyValue<'a>,
    /// The fills of a frame in old files.
    background: LazyValue<'a>,
    strokes: LazyValue<'a>,
    effects: LazyValue<'a>,
    characters: LazyValue<'a>,
    style: LazyValue<'a>,
    pub component_id: LazyValue<'a>,
    overflow_direction: LazyValue<'a>,
    scroll_behavior: LazyValue<'a>,
    /// The predecessor of `scroll_behavior`.
    is_fixed: LazyValue<'a>,
    constraints: LazyValue<'a>,
    layout_mode: LazyValue<'a>,
    layout_positioning: LazyValue<'a>,
    pub item_spacing: LazyValue<'a>,
    pub item_reverse_z_index: LazyValue<'a>,
    pub children: BoundedList<Node<'a>>,
}

impl Node<'_> {
    /// Its children if its type is `wrapper_type`, else itself.
    pub fn unwrap_children(&self, wrapper_type: &str) -> &[Self] {
        if self.r#type.to_text() == wrapper_type {
            &self.children
        } else {
            std::slice::from_ref(self)
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.visible == Some(false) || self.opacity == Some(0.0)
    }

    pub fn has_auto_layout(&self) -> bool {
        !matches!(&*self.layout_mode.to_text(), "" | "NONE")
    }

    pub fn has_custom_constraints(&self) -> bool {
        self.constraints.parse::<Constraints>().is_some_and(|own| !own.is_default())
    }

    /// Whether its style is present, and paints nothing.
    pub fn is_unpainted(&self) -> bool {
        self.get_fills().is_array() && self.compute_paint() == Paint::None
    }

    /// Its rotation and reflection relative to its parent.
    pub fn compute_orientation(&self) -> Transform {
        match self.relative_transform.parse::<[[f64; 3]; 2]>() {
            Some([[a, c, _], [b, d, _]]) => Transform([[a, b], [c, d], [0.0; 2]]),
            None => {
                let radians = self.rotation.to_number().unwrap_or_default();
                Transform::from_frame(Bounds::default(), radians, [false; 2])
            }
        }
    }

    /// The layer that it is inside a screen, without children. `orientation` is on the page.
    pub fn to_layer(&self, rect: Rect, orientation: Transform) -> Layer {
        let overflow = self.overflow_direction.to_text();
        let style: TypeStyle = self.style.parse().unwrap_or_default();
        let paint = self.compute_paint();
        let shape = self.classify_shape(paint, rect);
        let is_container =
            matches!(shape, Shape::Group | Shape::Frame) || !self.children.is_empty();
        Layer {
            name: self.name.to_text().into(),
            text: naming::create_label(&self.characters.to_text()),
            rect,
            paint: if paint == Paint::None && !is_container { Paint::StrokeOnly } else { paint },
            outline: self.compute_outline(&style, orientation).map(Box::new),
            is_text_left_aligned: style.get_alignments()[0] == Some(Alignment::Start),
            flags: Flags {
                overlay: self.layout_positioning.to_text() == "ABSOLUTE"
                    || self.scroll_behavior.to_text() == "FIXED"
                    || self.is_fixed.is_truthy(),
                scroll: overflow.contains("VERTICAL"),
                scroll_x: overflow.contains("HORIZONTAL"),
            },
            shape,
            ..Layer::default()
        }
    }

    fn get_fills(&self) -> LazyValue<'_> {
        if self.fills.is_array() { self.fills } else { self.background }
    }

    fn compute_paint(&self) -> Paint {
        let fills = list_visible_paints(self.get_fills());
        let opacity = fills.iter().map(|fill| fill.compute_opacity()).fold(0.0, f64::max);
        // A group's effects follow the outlines of its children.
        let effects = if self.children.is_empty() { self.effects } else { LazyValue::default() };
        let has_stroke =
            [self.strokes, effects].iter().any(|&all| !list_visible_paints(all).is_empty());
        Paint::from_style(opacity * self.opacity.unwrap_or(1.0), has_stroke)
    }

    fn classify_shape(&self, paint: Paint, rect: Rect) -> Shape {
        let has_image_fill = || list_visible_paints(self.fills).iter().any(|fill| fill.is_image());
        match &*self.r#type.to_text() {
            "SECTION" => Shape::Section,
            "TEXT" | "TEXT_PATH" => Shape::Text,
            "STICKY" => Shape::from_kind("note"),
            "TABLE" => Shape::from_kind("table"),
            _ if has_image_fill() => Shape::Image,
            "FRAME" if paint != Paint::None => Shape::Frame,
            "FRAME" | "GROUP" | "TRANSFORM_GROUP" => Shape::Group,
            "ELLIPSE" => Shape::Ellipse,
            "LINE" => Shape::Stroke.detect_line(rect),
            "VECTOR" | "STAR" | "REGULAR_POLYGON" | "BOOLEAN_OPERATION" => {
                Shape::Path.detect_line(rect)
            }
            _ => Shape::Rectangle,
        }
    }

    fn compute_outline(&self, style: &TypeStyle, orientation: Transform) -> Option<Outline> {
        let bounding_box = self.absolute_bounding_box?;
        bounding_box.to_rect()?;
        let size = self.size.parse::<Size>().map(|size| [size.x, size.y]);
        let (transform, mut bounds) = resolve_frame(bounding_box, orientation, size);
        let contour = match &*self.r#type.to_text() {
            "ELLIPSE" | "STAR" | "REGULAR_POLYGON" => Contour::Ellipse,
            "TEXT" if let Some(glyphs) = self.absolute_render_bounds => {
                return Some(Outline::from_bounds(glyphs));
            }
            "TEXT" => {
                let layout = style.to_text_layout()?;
                bounds = layout.compute_glyph_bounds(&self.characters.to_text(), bounds);
                Contour::RECTANGLE
            }
            _ => {
                Contour::Rectangle { corner_radius: self.corner_radius.to_number().unwrap_or(0.0) }
            }
        };
        Some(Outline { contour, bounds, transform })
    }
}
