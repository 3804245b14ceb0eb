//! What Qt paints for a widget.

use reglet_layout::{Alignment, Size};
use reglet_text::Font;

use super::widget::Widget;
use super::widget_class::Role;
use crate::xml::widgets::{Appearance, TextStyle, UNKNOWN_TEXT};
use crate::xml::{Element, ElementExt};

/// Whether it is invisible at first, or a channel or rule decides if and where it is shown.
pub(super) fn is_conditional(widget: &Widget) -> bool {
    let has_pydm_rule = widget.properties.find_text("rules").is_some_and(|rules| {
        ["\"Visible\"", "\"Opacity\"", "\"Position - "].iter().any(|name| rules.contains(name))
    });
    has_pydm_rule
        || widget.properties.find_bool("visible") == Some(false)
        || matches!(widget.find_enumerator("visibility"), Some("IfNotZero" | "IfZero" | "Calc"))
}

pub(super) fn compute_appearance(widget: &Widget, text: &str, size: Size) -> Appearance {
    let create_text = |text, style| {
        Appearance::from_text(text, size, style).with_background(size, is_opaque(widget))
    };
    match widget.class.role {
        Role::Label => create_text(text, read_text_style(widget)),
        Role::ScaledLabel => {
            let font = Font { size: (size.h.to_f32() * 0.7).min(widget.font.size), ..widget.font };
            create_text(text, TextStyle { font, ..read_text_style(widget) })
        }
        Role::Value => create_text(UNKNOWN_TEXT, read_text_style(widget)),
        // A click target over other widgets.
        Role::Button if is_invisible_button(widget, text) => Appearance::default(),
        Role::Button => {
            let (horizontal, vertical) = (Alignment::Centre, Alignment::Centre);
            let style = TextStyle { horizontal, vertical, ..read_text_style(widget) };
            Appearance::from_button(Appearance::from_text(text, size, style), size)
        }
        Role::Control => Appearance::from_control(size),
        Role::Toggle => Appearance::from_toggle(text, size, widget.font),
        Role::Backdrop | Role::Tabs | Role::ScrollArea => Appearance::from_backdrop(size),
        Role::Shape => compute_shape_appearance(widget, size),
        Role::Line => Appearance::default(),
        Role::External | Role::Stack | Role::Managed | Role::MainWindow => {
            Appearance::from_external_content(size)
        }
        // A layout spreads its children over an unknown part of the box.
        Role::Container | Role::GroupBox if widget.has_layout => {
            Appearance::from_external_content(size)
        }
        Role::Container => Appearance::default().with_background(size, is_opaque(widget)),
        Role::GroupBox => {
            create_text(text, TextStyle { vertical: Alignment::Start, ..read_text_style(widget) })
        }
    }
}

fn is_invisible_button(widget: &Widget, text: &str) -> bool {
    let is_flat = widget.properties.find_bool("flat") == Some(true)
        || find_background_style(widget).is_some_and(is_translucent);
    widget.find_enumerator("stackingMode") == Some("Hidden")
        || is_flat && text.is_empty() && widget.properties.find("icon").is_none()
}

fn compute_shape_appearance(widget: &Widget, size: Size) -> Appearance {
    let is_filled = match widget.properties.find("brush") {
        Some(brush) => {
            let alpha = brush.find_child("color").and_then(|color| color.attribute("alpha"));
            brush.attribute("brushstyle") == Some("SolidPattern")
                && alpha.is_none_or(|a| a == "255")
        }
        None => widget.find_enumerator("fillstyle") == Some("Filled"),
    };
    let is_rotated =
        widget.properties.find_text("rotation").is_some_and(|angle| angle.parse() != Ok(0.0));
    match (widget.class.kind, widget.find_enumerator("form")) {
        _ if !is_filled || is_rotated => Appearance::default(),
        ("ellipse", _) | (_, Some("Circle")) => Appearance::from_ellipse(size),
        (_, None | Some("Rectangle")) => Appearance::from_fill(size),
        _ => Appearance::default(),
    }
}

/// Whether a label or container fills its background.
fn is_opaque(widget: &Widget) -> bool {
    let is_solid = |color: Element| color.attribute("alpha").is_none_or(|a| a == "255");
    widget.properties.find_bool("autoFillBackground") == Some(true)
        || find_background_style(widget).is_some_and(|value| !is_translucent(value))
        || widget.class.role != Role::Container
            && widget.properties.find("background").is_some_and(is_solid)
}

/// The background in a style sheet that has no selectors, and so applies to the widget itself.
fn find_background_style<'a>(widget: &Widget<'a>) -> Option<&'a str> {
    let sheet = widget.properties.find_text("styleSheet").filter(|sheet| !sheet.contains('{'))?;
    let declarations = sheet.split(';').filter_map(|declaration| declaration.split_once(':'));
    let mut backgrounds =
        declarations.filter(|(name, _)| matches!(name.trim(), "background" | "background-color"));
    backgrounds.next_back().map(|(_, value)| value.trim())
}

fn is_translucent(color: &str) -> bool {
    matches!(color, "transparent" | "none") || color.contains("rgba") && !color.ends_with("255)")
}

fn read_text_style(widget: &Widget) -> TextStyle {
    let flags = widget.properties.find_text("alignment").unwrap_or("AlignVCenter");
    let select = |centre, end| match () {
        () if flags.contains(centre) || flags.contains("AlignCenter") => Alignment::Centre,
        () if flags.contains(end) => Alignment::End,
        () => Alignment::Start,
    };
    TextStyle {
        font: widget.font,
        horizontal: select("AlignHCenter", "AlignRight"),
        vertical: select("AlignVCenter", "AlignBottom"),
        wraps: widget.properties.find_bool("wordWrap") == Some(true),
        quarter_turn_count: 0,
    }
}
