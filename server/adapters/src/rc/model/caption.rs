//! How Windows lays out the text of a static control or a button.

use reglet_layout::{Caption, Wrapping};

use super::roles::Role;
use super::text::{FontMetrics, LINE_HEIGHT};
use crate::rc::styles::*;
use crate::rc::syntax::Control;

/// Hinting and the usual dialog fonts make text narrower than measured by up to this fraction.
const TOLERANCE: f32 = 0.08;
/// In dialog units: a push button's borders, and a check box's square with its gap.
const BUTTON_PADDING: f32 = 3.0;
const TOGGLE_PADDING: f32 = 10.0;
const MIN_VISIBLE_WIDTH: i32 = 8;

/// `text` is the displayed caption. `None` if the control draws no text, or shortens it itself.
pub fn create_caption(
    control: &Control,
    role: Role,
    text: &str,
    metrics: &FontMetrics,
) -> Option<Caption> {
    let style = control.style;
    let draws_text = style & (BS_ICON | BS_BITMAP) == 0 && style & BS_TYPEMASK != BS_OWNERDRAW;
    let (padding, wraps) = match role {
        Role::Label if style & SS_WORDELLIPSIS == 0 => {
            (0.0, style & SS_TYPEMASK <= SS_RIGHT && style & SS_CENTERIMAGE == 0)
        }
        Role::Link => (0.0, true),
        Role::Checkbox | Role::Radio if draws_text && style & BS_PUSHLIKE == 0 => {
            (TOGGLE_PADDING, style & BS_MULTILINE != 0)
        }
        Role::Button | Role::Checkbox | Role::Radio if draws_text => {
            (BUTTON_PADDING, style & BS_MULTILINE != 0)
        }
        _ => return None,
    };
    // One or two characters are a symbol.
    text.trim().chars().nth(2)?;
    // The program looks up a key such as `@LABEL_NAME`, and hides a control by giving it no width.
    let is_key = !text.contains(' ') && (text.starts_with('@') || text.contains('_'));
    if is_key || control.coordinates[2]?.value < MIN_VISIBLE_WIDTH {
        return None;
    }
    let font = metrics.get_font_in_units();
    // The program can replace the text of a static control that has an identifier.
    let is_replaceable =
        matches!(role, Role::Label | Role::Link) && !control.identifier.is_placeholder();
    Some(Caption {
        text: if wraps || role == Role::Label {
            text.into()
        } else {
            text.replace(['\r', '\n'], "").into()
        },
        font_size: font.size,
        line_height: LINE_HEIGHT,
        is_bold: font.is_bold,
        padding: [padding, 0.0],
        wrapping: if wraps { Wrapping::Words } else { Wrapping::None },
        tolerance: TOLERANCE,
        is_certain: metrics.is_calibrated()
            && !is_replaceable
            && !control.is_inactive
            && style & WS_VISIBLE != 0,
    })
}
