//! What Phoebus paints for a widget.

use std::borrow::Cow;

use reglet_layout::{Alignment, Length, Point, Size};
use reglet_text::Font;

use super::widget_type::Paint;
use crate::xml::ElementExt;
use crate::xml::widgets::{Appearance, Properties, TextStyle, UNKNOWN_TEXT};

pub(super) const DEFAULT_FONT: Font = Font { size: 14.0, is_bold: false };

/// In the order of the ordinals in `<style>`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GroupStyle {
    GroupBox,
    TitleBar,
    Line,
    None,
}

impl GroupStyle {
    pub fn from_properties(properties: &Properties) -> Self {
        match properties.find_number("style") {
            Some(1) => Self::TitleBar,
            Some(2) => Self::Line,
            Some(3) => Self::None,
            _ => Self::GroupBox,
        }
    }

    pub fn has_title(self) -> bool {
        matches!(self, Self::GroupBox | Self::TitleBar)
    }

    /// Where the children's coordinates count from, as in Phoebus's `GroupRepresentation`.
    pub fn compute_origin(self, font: Font) -> Point {
        let title_height = 2 + (1.2 * f64::from(font.size)) as i64;
        let [x, y] = match self {
            Self::GroupBox => [title_height; 2],
            Self::TitleBar => [1, title_height + 1],
            Self::Line => [1, 1],
            Self::None => [0, 0],
        };
        Point { x: Length::from_units(x), y: Length::from_units(y) }
    }
}

pub(super) fn read_font(properties: &Properties) -> Font {
    let font = properties.find("font").and_then(|property| property.find_child("font"));
    let Some(font) = font else { return DEFAULT_FONT };
    let size = font.attribute("size").and_then(|size| size.parse().ok());
    Font {
        size: size.filter(|size| (0.0..1000.0).contains(size)).unwrap_or(DEFAULT_FONT.size),
        is_bold: font.attribute("style").is_some_and(|style| style.starts_with("BOLD")),
    }
}

pub(super) fn compute_appearance(
    paint: Paint,
    properties: &Properties,
    text: &str,
    size: Size,
) -> Appearance {
    let is_opaque = || is_opaque(properties, paint != Paint::Label);
    let create_text = |text: &str, alignments| {
        Appearance::from_text(&replace_macros(text), size, read_text_style(properties, alignments))
    };
    match paint {
        Paint::Label | Paint::Value => {
            let text = if paint == Paint::Value { UNKNOWN_TEXT } else { text };
            create_text(text, [Alignment::Start; 2]).with_background(size, is_opaque())
        }
        // Without text, a button is a click target over or under other widgets.
        Paint::Button if !is_opaque() => create_text(text, [Alignment::Centre; 2]),
        // With no data source, a table is an empty frame.
        Paint::Table
            if ["pv_name", "scripts"].iter().all(|name| properties.find_text(name).is_none()) =>
        {
            Appearance::from_fill(size)
        }
        Paint::Button if properties.find_text("text") == Some("") => Appearance::from_fill(size),
        Paint::Button => Appearance::from_button(create_text(text, [Alignment::Centre; 2]), size),
        Paint::Control | Paint::Table => Appearance::from_control(size),
        Paint::Toggle => {
            Appearance::from_toggle(&replace_macros(text), size, read_font(properties))
        }
        Paint::Backdrop => Appearance::from_backdrop(size),
        Paint::Rectangle if is_opaque() => Appearance::from_fill(size),
        Paint::Ellipse if is_opaque() => Appearance::from_ellipse(size),
        Paint::Rectangle | Paint::Ellipse | Paint::Graphic => Appearance::default(),
        Paint::External => Appearance::from_external_content(size),
        Paint::Group => {
            let style = GroupStyle::from_properties(properties);
            let is_boundless = style == GroupStyle::None;
            Appearance { is_boundless, ..Appearance::default() }.with_background(size, is_opaque())
        }
    }
}

/// Whether the background hides what is below it.
fn is_opaque(properties: &Properties, is_opaque_by_default: bool) -> bool {
    let get_alpha = || -> Option<u8> {
        let color = properties.find("background_color")?.find_child("color")?;
        color.attribute("alpha")?.parse().ok()
    };
    properties
        .find_bool("transparent")
        .map_or(is_opaque_by_default, |is_transparent| !is_transparent)
        && get_alpha().is_none_or(|alpha| alpha == u8::MAX)
}

fn read_text_style(properties: &Properties, [horizontal, vertical]: [Alignment; 2]) -> TextStyle {
    let find_alignment =
        |name| Alignment::ALL.get(usize::from(properties.find_number(name)?)).copied();
    TextStyle {
        font: read_font(properties),
        horizontal: find_alignment("horizontal_alignment").unwrap_or(horizontal),
        vertical: find_alignment("vertical_alignment").unwrap_or(vertical),
        wraps: properties.find_bool("wrap_words").unwrap_or(true),
        quarter_turn_count: properties.find_number("rotation_step").unwrap_or(0).into(),
    }
}

/// `text` with a short value for each `$(NAME)` and `${NAME}`.
fn replace_macros(text: &str) -> Cow<'_, str> {
    let Some((before, after)) = text.split_once('$') else { return text.into() };
    let mut replaced = before.to_owned();
    for part in after.split('$') {
        match part.strip_prefix(['(', '{']).and_then(|name| name.split_once([')', '}'])) {
            Some((_, rest)) => replaced.extend([UNKNOWN_TEXT, rest]),
            None => replaced.extend(["$", part]),
        }
    }
    replaced.into()
}
