//! The part of its box that a control paints with something other than the background.

use std::borrow::Cow;

use reglet_layout::{Alignment, Insets, Length, Point, Rect, Size};
use reglet_text::{Font, measure_wrapped, strip_access_key};

use crate::tree::Node;
use crate::winforms::classes::Role;
use crate::winforms::form::{Control, NodeData};
use crate::winforms::properties::Properties;

/// Two borders may share this many pixels each.
pub const BORDER_INSET: Length = Length::from_units(1);
/// A check box's square, with the gap after it.
const GLYPH_WIDTH: f32 = 14.0;
/// In ems. GDI leaves this much blank around a label's glyphs: 3 pixels in the default font.
const TEXT_MARGIN: f32 = 0.28;
/// The bounds of the part that is assumed to be painted, where the content is unknown.
const MAX_CUSTOM_MARGIN: Length = Length::from_units(16);
const MAX_CUSTOM_CONTENT: Length = Length::from_units(128);
/// The default `Padding` of a group box.
const GROUP_PADDING: Length = Length::from_units(3);
/// The frame around a tab control's pages.
const TAB_FRAME_WIDTH: Length = Length::from_units(3);
/// A track bar is 45 pixels thick, of which the thumb and the ticks take this many.
const SLIDER_THICKNESS: Length = Length::from_units(26);

/// The designer records pixels at the resolution of the machine that saved the form.
#[derive(Clone, Copy)]
pub struct FontScale {
    pub form_font: Font,
    dpi_factor: f32,
}

impl FontScale {
    pub fn new(form: &Properties) -> Self {
        let font = form.font.unwrap_or(Font::from_points(8.25, false));
        let factor = match form.auto_scale_dimensions.map(|[_, height]| height.to_f32()) {
            Some(dpi @ 90.0..) => dpi / 96.0,
            // The line height of the form's font: 13 pixels at 11 per em.
            Some(line_height) => line_height * 11.0 / 13.0 / font.size,
            None => 1.0,
        };
        // Windows scales in steps of 25%.
        let dpi_factor = (((factor + 0.05) * 4.0).floor() / 4.0).clamp(1.0, 5.0);
        Self { form_font: Font { size: font.size * dpi_factor, ..font }, dpi_factor }
    }

    /// A control without a font has its parent's.
    pub fn resolve_font(self, properties: &Properties, parent_font: Font) -> Font {
        properties
            .font
            .map_or(parent_font, |font| Font { size: font.size * self.dpi_factor, ..font })
    }
}

/// Empty for the classes that do not show `Text`, which the designer fills with their names.
pub fn get_displayed_text(control: &Control) -> Cow<'_, str> {
    let text = control.properties.text.as_deref().unwrap_or_default();
    match control.class.role {
        Role::Strip | Role::SplitContainer => "".into(),
        role if role.has_access_key() && !control.properties.has_literal_ampersands => {
            strip_access_key(text)
        }
        _ => text.into(),
    }
}

pub fn compute_insets(
    control: &Control,
    text: &str,
    size: Size,
    font: Font,
    children: &[Node<NodeData>],
) -> Insets {
    let border = Insets::uniform(BORDER_INSET);
    // An image often has blank margins, and an empty panel is filled at run time.
    let has_unknown_content = control.class.kind == "custom"
        || matches!(
            control.class.role,
            Role::Strip | Role::Picture | Role::Panel | Role::LayoutPanel
        );
    let trim_slider = |extent: Length| (extent - SLIDER_THICKNESS).max(BORDER_INSET);
    match control.class.role {
        Role::Slider if size.w > size.h => Insets { bottom: trim_slider(size.h), ..border },
        Role::Slider => Insets { right: trim_slider(size.w), ..border },
        Role::GroupBox => {
            let top = Length::from_units(if text.is_empty() { 7 } else { 3 });
            Insets { top, bottom: Length::from_units(2), ..border }
        }
        // Only the part near its top left is assumed to have content.
        _ if has_unknown_content && children.is_empty() && !control.properties.has_border => {
            let [x, y] = [size.w, size.h].map(|extent| (extent / 4).min(MAX_CUSTOM_MARGIN));
            let [w, h] = [size.w, size.h].map(|extent| (extent / 2).min(MAX_CUSTOM_CONTENT));
            compute_margins(size, Rect { x, y, w, h })
        }
        _ if control.properties.has_border || control.properties.has_background => border,
        Role::TabControl => Insets::uniform(TAB_FRAME_WIDTH),
        Role::Label | Role::Toggle => compute_text_insets(control, text, size, font),
        Role::Panel | Role::LayoutPanel => {
            let rects = children.iter().filter_map(|child| child.component.painted_rect());
            rects.reduce(Rect::union).map_or(border, |content| compute_margins(size, content))
        }
        _ => border,
    }
}

/// Keeps the children that an edit places off a group box's caption and frame.
pub fn compute_content_origin(control: &Control, font: Font) -> Point {
    match control.class.role {
        Role::GroupBox => Point {
            x: GROUP_PADDING,
            y: GROUP_PADDING + Length::from_units(font.line_height().ceil() as i64),
        },
        _ => Point::ORIGIN,
    }
}

/// The insets that leave `content` of a box of `size`, in whole pixels, and no less than the border's.
pub fn compute_margins(size: Size, content: Rect) -> Insets {
    let margins = [content.x, content.y, size.w - content.right(), size.h - content.bottom()];
    let [left, top, right, bottom] =
        margins.map(|margin| margin.round_up_to(Length::from_units(1)).max(BORDER_INSET));
    Insets { left, top, right, bottom }
}

fn compute_text_insets(control: &Control, text: &str, size: Size, font: Font) -> Insets {
    let (properties, is_toggle) = (&control.properties, control.class.role == Role::Toggle);
    let padding = properties.padding.unwrap_or_default();
    let margin = if is_toggle { 2.0 } else { (font.size * TEXT_MARGIN).round() };
    let [left, top, right, bottom] = padding.map(|side| Length::from_units(side + margin as i64));
    let content = Insets { left, top, right, bottom }.shrink(Rect::new(Point::ORIGIN, size));
    if content.size().area() == 0 {
        return Insets::uniform(BORDER_INSET);
    }
    let glyph_width = if is_toggle { GLYPH_WIDTH } else { 0.0 };
    // A label without text gets it at run time. One character is the least that it then shows.
    let text = if text.trim().is_empty() && !is_toggle { "M" } else { text.trim_end() };
    let mut extent = measure_wrapped(text, font, content.w.to_f32() - glyph_width);
    extent.width += glyph_width;
    extent.height = extent.height.max(font.line_height()) - 2.0 * margin;
    let default_vertical = if is_toggle { Alignment::Centre } else { Alignment::Start };
    let [horizontal, vertical] =
        properties.text_alignment.unwrap_or([Alignment::Start, default_vertical]);
    // The square stays at its edge, wherever the text is.
    if properties.is_right_aligned || is_toggle && horizontal != Alignment::Start {
        extent.width = content.w.to_f32();
    }
    compute_margins(
        size,
        extent.compute_insets(content.size(), horizontal, vertical).shrink(content),
    )
}
