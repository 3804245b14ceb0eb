//! Which part of a widget carries information, and which part hides the widgets below it.

use reglet_layout::{Alignment, Insets, Length, Point, Rect, Size};
use reglet_text::{Font, measure_width, measure_wrapped};

use crate::units::round_rect;

/// Stands in for a value that is known only at run time. Few values are narrower.
pub(crate) const UNKNOWN_TEXT: &str = "000";

/// A control's border and padding, horizontally and vertically, which carry no information.
const CONTROL_PADDING: Size = Size::from_units(5, 3);
/// The outermost pixels, which a neighbour may share.
const SHARED_BORDER: Size = Size::from_units(1, 1);
/// The uncertainty of each end of a line of text.
const TEXT_TOLERANCE: Length = Length::from_units(2);
/// The part of a line above the capitals, and the part below the baseline, in ems.
const LINE_PADDING: f64 = 0.2;

/// Rectangles are relative to the widget's top-left corner. The default has no content and covers
/// nothing, like an outline.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Appearance {
    /// What a user must be able to see, apart from the children.
    pub content: Option<Rect>,
    /// What hides earlier widgets. It contains `content`.
    pub cover: Option<Rect>,
    /// Smaller widgets that lie inside it annotate it, as a caption does a plot.
    pub is_backdrop: bool,
    /// The part of a backdrop that no annotation may cover.
    pub caption: Option<Rect>,
    /// Smaller widgets below it may show through.
    pub may_have_gaps: bool,
    /// It has no visible edge, and its children are displayed outside it too.
    pub is_boundless: bool,
    /// Its tool adds scroll bars when children pass its right or bottom edge.
    pub has_scroll_bars: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub font: Font,
    pub horizontal: Alignment,
    pub vertical: Alignment,
    pub wraps: bool,
    /// Counter-clockwise.
    pub quarter_turn_count: usize,
}

impl Appearance {
    /// An opaque control.
    pub fn from_control(size: Size) -> Self {
        Self { content: Some(shrink_box(size, CONTROL_PADDING)), ..Self::from_fill(size) }
    }

    /// An opaque plot or indicator.
    pub fn from_backdrop(size: Size) -> Self {
        Self { is_backdrop: true, ..Self::from_control(size) }
    }

    /// An opaque button, which may carry an indicator beside its `text`.
    pub fn from_button(text: Self, size: Size) -> Self {
        Self { caption: text.content, ..Self::from_backdrop(size) }
    }

    /// A filled rectangle.
    pub fn from_fill(size: Size) -> Self {
        Self { cover: Some(shrink_box(size, SHARED_BORDER)), ..Self::default() }
    }

    /// A filled ellipse, which covers the rectangle inscribed in it.
    pub fn from_ellipse(size: Size) -> Self {
        Self { cover: Some(round_to_pixels(scale_box(size, 70))), ..Self::default() }
    }

    /// A widget whose painted part is defined elsewhere. Only its middle is assumed to be in use.
    pub fn from_external_content(size: Size) -> Self {
        Self {
            is_backdrop: true,
            may_have_gaps: true,
            ..Self::from_content(Some(scale_box(size, 50)))
        }
    }

    /// Text on a transparent background.
    pub fn from_text(text: &str, size: Size, style: TextStyle) -> Self {
        // Other widgets may fill its blank lines.
        let has_gaps = text.lines().any(|line| line.trim().is_empty());
        let appearance = Self::from_content(compute_text_rect(text, size, style));
        Self { is_backdrop: has_gaps, may_have_gaps: has_gaps, ..appearance }
    }

    /// The indicator of a check box or radio button, followed by `text`.
    pub fn from_toggle(text: &str, size: Size, font: Font) -> Self {
        const INDICATOR: Size = Size::from_units(18, 12);
        let text_width = Length::from_f64(measure_width(text, font).into());
        let w = (INDICATOR.w + text_width.unwrap_or(size.w)).min(size.w);
        let (x, h) = (TEXT_TOLERANCE.min(w / 4), INDICATOR.h.min(size.h));
        Self::from_content(Some(Rect { x, y: (size.h - h) / 2, w: w - x * 2, h }))
    }

    /// The same content, on a filled background if `is_opaque`.
    pub fn with_background(self, size: Size, is_opaque: bool) -> Self {
        let Some(fill) = Self::from_fill(size).cover.filter(|_| is_opaque) else { return self };
        let cover = Some(self.cover.map_or(fill, |cover| cover.union(fill)));
        Self { cover, may_have_gaps: false, ..self }
    }

    fn from_content(content: Option<Rect>) -> Self {
        let content = content.map(round_to_pixels);
        Self { content, cover: content, ..Self::default() }
    }
}

/// A box of `size` without `margin`, of which at least the middle half remains.
fn shrink_box(size: Size, margin: Size) -> Rect {
    let (x, y) = (margin.w.min(size.w / 4), margin.h.min(size.h / 4));
    round_to_pixels(Rect { x, y, w: size.w - x * 2, h: size.h - y * 2 })
}

/// Diagnostics state the size of an overlap, which is no more precise than a pixel.
fn round_to_pixels(rect: Rect) -> Rect {
    let [x, y, w, h] = round_rect(rect);
    Rect::from_units(x, y, w, h)
}

fn scale_box(size: Size, percent: i64) -> Rect {
    let (w, h) = (size.w * percent / 100, size.h * percent / 100);
    Rect { x: (size.w - w) / 2, y: (size.h - h) / 2, w, h }
}

/// The bounding box of the glyphs, clipped to `size`.
fn compute_text_rect(text: &str, size: Size, style: TextStyle) -> Option<Rect> {
    let is_upright = style.quarter_turn_count.is_multiple_of(2);
    let text_box = if is_upright { size } else { Size { w: size.h, h: size.w } };
    let max_width = if style.wraps { text_box.w.to_f32() } else { f32::INFINITY };
    let mut extent = measure_wrapped(text, style.font, max_width);
    if extent.line_count > 1 {
        // The mean width, since a neighbour may use the space beside a short line.
        let total_width: f32 = text.lines().map(|line| measure_width(line, style.font)).sum();
        extent.width = extent.width.min(total_width / extent.line_count as f32);
    }
    let tolerance =
        Length::from_f64(f64::from(extent.width) / 4.0)?.min(TEXT_TOLERANCE).min(text_box.w / 4);
    let insets = extent.compute_insets(text_box, style.horizontal, style.vertical);
    let padding = Length::from_f64(f64::from(style.font.size) * LINE_PADDING)?.min(text_box.h / 4);
    let mut sides = [
        insets.left + tolerance,
        insets.top + padding,
        insets.right + tolerance,
        insets.bottom + padding,
    ];
    sides.rotate_left(style.quarter_turn_count % 4);
    let [left, top, right, bottom] = sides;
    let rect = Insets { left, top, right, bottom }.shrink(Rect::new(Point::ORIGIN, size));
    (rect.size().area() > 0).then_some(rect)
}
