//! The text that controls display, and its extent in dialog units.

use std::borrow::Cow;

use reglet_layout::Length;
use reglet_text::{Font, TextExtent, measure_width, measure_wrapped, strip_access_key};

use super::roles::Role;
use crate::rc::styles::SS_NOPREFIX;
use crate::rc::syntax::{Control, DialogFont};

/// Windows derives the horizontal base unit from the average width of these letters.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// Real fonts can be this much narrower than the bundled metrics, and an overlap must be certain.
const MIN_WIDTH_RATIO: f32 = 0.92;
pub const LINE_HEIGHT: f32 = 8.0;

/// Converts pixels to the dialog units of one font.
pub struct FontMetrics {
    font: Font,
    units_per_pixel: [f32; 2],
}

impl FontMetrics {
    pub fn new(dialog_font: &DialogFont) -> Self {
        let font =
            Font::from_points(dialog_font.point_size.clamp(4, 72) as f32, dialog_font.is_bold);
        let average_width = measure_width(ALPHABET, font) / ALPHABET.len() as f32;
        let line_height = match dialog_font.face.starts_with("Segoe UI") {
            true => font.size * 1.25,
            false => font.line_height().ceil(),
        };
        Self { font, units_per_pixel: [4.0 / average_width, LINE_HEIGHT / line_height] }
    }

    /// The extent of `text` when wrapped to `max_width`, if there is one.
    pub fn measure_text(&self, text: &str, max_width: Option<Length>) -> TextExtent {
        let scale = self.units_per_pixel[0] * MIN_WIDTH_RATIO;
        let max_width = max_width.map_or(f32::INFINITY, |width| width.to_f32() / scale);
        let extent = measure_wrapped(text, self.font, max_width);
        extent.scale(scale, LINE_HEIGHT / self.font.line_height())
    }

    /// The font, with its size in horizontal dialog units.
    pub fn get_font_in_units(&self) -> Font {
        Font { size: self.font.size * self.units_per_pixel[0], ..self.font }
    }

    /// Whether it has the 8 points at which measurements were compared with drawn dialogs.
    pub fn is_calibrated(&self) -> bool {
        self.font.size <= Font::from_points(8.0, false).size
    }

    /// The width and height of a square whose side is `pixel_count`.
    pub fn convert_square(&self, pixel_count: f32) -> [f32; 2] {
        self.units_per_pixel.map(|scale| pixel_count * scale)
    }
}

/// The caption without its access key marker or link markup. `None` if it is unknown.
pub fn get_displayed_text(control: &Control, role: Role) -> Option<Cow<'_, str>> {
    let caption = control.caption.as_deref().filter(|_| role.displays_caption())?;
    Some(match role {
        Role::Link => strip_access_key(&strip_link_markup(caption)).into_owned().into(),
        Role::Label if control.style & SS_NOPREFIX != 0 => caption.into(),
        _ => strip_access_key(caption),
    })
}

/// Removes the `<a …>` and `</a>` tags of a `SysLink`. Any other `<` is text.
fn strip_link_markup(caption: &str) -> String {
    let mut parts = caption.split('<');
    let mut text = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let is_anchor = |tag: &str| matches!(tag.split(' ').next(), Some("a" | "A" | "/a" | "/A"));
        match part.split_once('>').filter(|(tag, _)| is_anchor(tag)) {
            Some((_, after_tag)) => text.push_str(after_tag),
            None => text.extend(["<", part]),
        }
    }
    text
}
