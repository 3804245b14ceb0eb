//! How Windows Forms lays out the text of a control that does not size itself.

use reglet_layout::{Caption, Size, Wrapping};
use reglet_text::{Font, Typeface, find_overflow};

use crate::winforms::classes::Role;
use crate::winforms::code_behind::RuntimeChange;
use crate::winforms::form::Control;

/// Hinting and the usual dialog fonts make text narrower than measured by up to this fraction.
const TOLERANCE: f32 = 0.08;
/// In ems: the blank space that GDI leaves on both sides of the text together.
const TEXT_PADDING: f32 = 0.5;
/// In pixels.
const BUTTON_BORDER: f32 = 4.0;
const TOGGLE_WIDTH: f32 = 13.0;

/// `text` is the displayed text. `get_change` reads the code-behind, so it is called only if needed.
pub fn create_caption(
    control: &Control,
    text: &str,
    size: Size,
    font: Font,
    get_change: impl FnOnce() -> RuntimeChange,
) -> Option<Caption> {
    let properties = &control.properties;
    let decoration_width = match control.class.role {
        Role::Label => 0.0,
        Role::Button => BUTTON_BORDER,
        Role::Toggle if properties.has_border => BUTTON_BORDER,
        Role::Toggle => TOGGLE_WIDTH,
        _ => return None,
    };
    // The designer's default text is the control's name. One or two characters are a symbol.
    let is_sample = text == control.name || text.chars().nth(2).is_none();
    if is_sample || properties.auto_size == Some(true) || properties.has_auto_ellipsis {
        return None;
    }
    let [left, top, right, bottom] = properties.padding.unwrap_or_default().map(|side| side as f32);
    let mut caption = Caption {
        text: text.into(),
        font_size: font.size,
        line_height: font.line_height(),
        is_bold: font.is_bold,
        padding: [left + right + decoration_width + font.size * TEXT_PADDING, top + bottom],
        wrapping: Wrapping::Characters,
        tolerance: TOLERANCE,
        // A derived class may size or paint itself, and an image may stand for the text.
        is_certain: control.class.default_size.is_some() && !properties.has_image,
    };
    if caption.is_certain && find_overflow(&caption, size, &Typeface::Bundled, 1.0).is_some() {
        let change = get_change();
        caption.is_certain = !(change.text || change.width || change.height);
    }
    Some(caption)
}
