//! Interprets a cell's style.

use reglet_layout::{Alignment, Kind, naming};

use super::label::find_max_font_size;
use crate::drawing::{Paint, Shape, TextLayout, find_widget};
use crate::geometry::{Bounds, Transform};
use crate::outline::Contour;

const DEFAULT_FONT_SIZE: f64 = 12.0;
const LINE_HEIGHT: f64 = 1.2;

/// `name;key=value;key=value`
#[derive(Clone, Copy)]
pub(super) struct Style<'a>(pub &'a str);

impl<'a> Style<'a> {
    /// Empty if `key` is absent.
    pub fn get(self, key: &str) -> &'a str {
        let match_entry = |entry: &'a str| entry.strip_prefix(key)?.strip_prefix('=');
        self.0.rsplit(';').find_map(match_entry).unwrap_or_default()
    }

    fn get_number(self, key: &str, default: f64) -> f64 {
        self.get(key).parse().unwrap_or(default)
    }

    /// Such as `ellipse` or `mxgraph.mockup.forms.comboBox`.
    pub fn get_shape_name(self) -> &'a str {
        match self.get("shape") {
            "" => self.0.split(';').find(|entry| !entry.contains('=')).unwrap_or_default(),
            name => name,
        }
    }

    /// The last segment of the shape's name.
    fn get_base_name(self) -> &'a str {
        self.get_shape_name().rsplit('.').next().unwrap_or_default()
    }

    pub fn is_table(self) -> bool {
        self.get_shape_name() == "table" || self.get("childLayout") == "tableLayout"
    }

    pub fn is_line(self) -> bool {
        self.get_base_name() == "line"
    }

    pub fn is_html(self) -> bool {
        self.get("html") == "1" || self.get("whiteSpace") == "wrap"
    }

    pub fn is_label_hidden(self) -> bool {
        self.get("noLabel") == "1"
            || self.get("textOpacity") == "0"
            || self.get("fontColor") == "none"
    }

    pub fn classify_shape(self, is_icon_sized: bool) -> Shape {
        let (full_name, name) = (self.get_shape_name(), self.get_base_name());
        let create_icon = || Shape::Typed(Kind::new("icon"), naming::create_variant(name));
        match name {
            _ if self.is_table() => Shape::from_kind("table"),
            _ if full_name.contains(".icons.") => create_icon(),
            "browserWindow" | "window" | "phone" | "phone2" | "tab2" | "iPhone" | "iPad" => {
                Shape::Frame
            }
            "group" => Shape::Group,
            "text" | "anchor" | "edgeLabel" => Shape::Text,
            "line" => Shape::Line,
            "image" => Shape::Image,
            "ellipse" | "doubleEllipse" => Shape::Ellipse,
            "" | "rect" | "rrect" | "rectangle" | "label" | "partialRectangle" | "marginRect"
            | "marginRect2" | "uRect" | "swimlane" | "topButton" | "bottomButton"
            | "leftButton" | "rightButton" => Shape::Rectangle,
            _ => match find_widget(&naming::split_words(name.trim_end_matches(char::is_numeric))) {
                Some((widget, _)) => Shape::from_kind(widget.name()),
                None if is_icon_sized && full_name.contains('.') => create_icon(),
                None if full_name.starts_with("mxgraph.mockup.") => {
                    Shape::Typed(naming::create_kind(name, "shape"), None)
                }
                None => Shape::Path,
            },
        }
    }

    /// `opacity` applies to the shape, and not to its label.
    pub fn compute_paint(self, shape: &Shape) -> Paint {
        let compute_opacity = |color_key, opacity_key| match self.get(color_key) {
            "none" => 0.0,
            "" if matches!(shape, Shape::Group | Shape::Text) => 0.0,
            _ => self.get_number("opacity", 100.0) * self.get_number(opacity_key, 100.0) / 1e4,
        };
        // Images and stencils have colours of their own.
        let has_content = matches!(shape, Shape::Image | Shape::Typed(..) | Shape::Frame)
            || !self.get("image").is_empty();
        let has_stroke = compute_opacity("strokeColor", "strokeOpacity") > 0.0
            || has_content && self.get("opacity") != "0";
        // Only the title bar of a swimlane has the `fillColor`.
        let is_unfilled_swimlane = self.get_base_name() == "swimlane"
            && matches!(self.get("swimlaneFillColor"), "" | "none");
        match Paint::from_style(compute_opacity("fillColor", "fillOpacity"), has_stroke) {
            Paint::Opaque | Paint::Translucent if is_unfilled_swimlane => Paint::StrokeOnly,
            paint => paint,
        }
    }

    pub fn get_contour(self, frame: Bounds) -> Contour {
        match (self.get_base_name(), self.get("direction")) {
            ("ellipse" | "doubleEllipse" | "cloud" | "hexagon", _) => Contour::Ellipse,
            ("rhombus", _) => Contour::DIAMOND,
            ("triangle", "north") => Contour::UPWARD_TRIANGLE,
            ("triangle", "south") => Contour::Polygon(&[[0.0, 0.0], [1.0, 0.0], [0.5, 1.0]]),
            ("triangle", "west") => Contour::Polygon(&[[1.0, 0.0], [1.0, 1.0], [0.0, 0.5]]),
            ("triangle", _) => Contour::Polygon(&[[0.0, 0.0], [1.0, 0.5], [0.0, 1.0]]),
            _ if self.get("rounded") != "1" => Contour::RECTANGLE,
            _ => Contour::Rectangle {
                corner_radius: match self.get("absoluteArcSize") {
                    "1" => self.get_number("arcSize", 20.0) / 2.0,
                    _ => frame.width.min(frame.height) * self.get_number("arcSize", 15.0) / 100.0,
                },
            },
        }
    }

    /// draw.io flips a shape first, and then rotates it.
    pub fn compute_transform(self, frame: Bounds) -> Transform {
        let flips = ["flipH", "flipV"].map(|key| self.get(key) == "1");
        Transform::from_frame(frame, self.get_number("rotation", 0.0).to_radians(), [false; 2])
            .compose(Transform::from_frame(frame.move_to_origin(), 0.0, flips))
    }

    /// The part of `frame` that `text` covers. `value` is the same text with its markup.
    pub fn compute_glyph_bounds(self, text: &str, value: &str, frame: Bounds) -> Bounds {
        let inline_font_size = find_max_font_size(value).filter(|_| self.get("horizontal") != "0");
        let Some(inline_font_size) = inline_font_size else { return frame };
        let font_size = self.get_number("fontSize", DEFAULT_FONT_SIZE).max(inline_font_size);
        let get_alignment = |key| match self.get(key) {
            "left" | "top" => Alignment::Start,
            "right" | "bottom" => Alignment::End,
            "" if self.get_shape_name() == "text" => Alignment::Start,
            _ => Alignment::Centre,
        };
        let layout = TextLayout {
            font_size,
            is_bold: self.get_number("fontStyle", 0.0) % 2.0 == 1.0 || value.contains("<b>"),
            line_height: font_size * LINE_HEIGHT,
            wraps: self.get("whiteSpace") == "wrap",
            alignments: ["align", "verticalAlign"].map(get_alignment),
        };
        let [left, top, right, bottom] =
            ["spacingLeft", "spacingTop", "spacingRight", "spacingBottom"]
                .map(|key| self.get_number("spacing", 2.0) + self.get_number(key, 0.0));
        let (width, height) = (frame.width - left - right, frame.height - top - bottom);
        layout.compute_glyph_bounds(
            text,
            Bounds { x: frame.x + left, y: frame.y + top, width, height },
        )
    }
}
