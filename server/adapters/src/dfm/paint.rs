//! The part of its box that a control paints.

use reglet_layout::{Alignment, Insets, Length, Point, Size};
use reglet_text::{Font, TextExtent, measure_wrapped};

use super::classes::Role;
use super::control::Control;
use super::form::Key;

/// Tahoma and MS Sans Serif at 8 points: the smallest default font of either library.
pub(super) const DEFAULT_FONT: Font = Font { size: 11.0, is_bold: false };
/// The measured font is Arial's equivalent, and the usual dialog fonts can be this much narrower.
const MIN_WIDTH_RATIO: f32 = 0.93;
/// The side of a check box's square, and the gap after it.
const TOGGLE_SIZE: f32 = 13.0;
const TOGGLE_GAP: f32 = 3.0;
/// A control's 3D border, which has no content.
const BORDER_WIDTH: i64 = 2;
/// Around a track bar's channel and thumb.
const SLIDER_MARGIN: i64 = 8;

pub(super) fn resolve_font(control: &Control, parent_font: Font) -> Font {
    // A positive height includes the internal leading.
    let size = control.find_integer(Key::FontHeight).filter(|&height| height != 0);
    let size = size.map(|height| if height < 0 { -(height as f32) } else { height as f32 * 0.8 });
    Font {
        size: size.unwrap_or(parent_font.size),
        is_bold: control.find_membership(Key::FontStyle, "fsBold").unwrap_or(parent_font.is_bold),
    }
}

/// The top-left corner of the space inside a group box's frame, below its caption.
pub(super) fn compute_group_interior(font: Font) -> Point {
    let border = Length::from_units(BORDER_WIDTH);
    let caption_height = Length::from_f64(font.line_height().round().into()).unwrap_or_default();
    Point { x: border, y: caption_height + border }
}

/// `text` is the caption as displayed. If `fits_text`, the box was measured from it.
pub(super) fn compute_insets(
    control: &Control,
    role: Role,
    size: Size,
    text: &str,
    font: Font,
    fits_text: bool,
) -> Insets {
    // A row of dots or underscores leads the eye, and other text may cover part of it.
    let is_leader = text.len() > 3 && text.bytes().all(|byte| b"._- ".contains(&byte));
    let text = if is_leader { "" } else { text };
    let measure_text = || {
        let wraps = control.has_value(Key::WordWrap, "True");
        measure_wrapped(text, font, if wraps { size.w.to_f32() } else { f32::INFINITY })
            .scale(MIN_WIDTH_RATIO, 1.0)
    };
    let select_alignment = |key, centre, end| match control.find_value(key) {
        Some(value) if value.eq_ignore_ascii_case(centre) => Alignment::Centre,
        Some(value) if value.eq_ignore_ascii_case(end) => Alignment::End,
        _ => Alignment::Start,
    };
    let mut insets = match role {
        Role::Label => {
            let horizontal = select_alignment(Key::Alignment, "taCenter", "taRightJustify");
            let vertical = select_alignment(Key::Layout, "tlCenter", "tlBottom");
            let text = measure_text();
            let height = if fits_text { size.h.to_f32() } else { text.height };
            TextExtent { height, ..text }.compute_insets(size, horizontal, vertical)
        }
        // With `taLeftJustify`, the text and the square are at opposite ends.
        Role::Toggle if !control.has_value(Key::Alignment, "taLeftJustify") => {
            let text = measure_text();
            let width = TOGGLE_SIZE + if text.width > 0.0 { TOGGLE_GAP + text.width } else { 0.0 };
            let extent = TextExtent { width, height: text.height.max(TOGGLE_SIZE), ..text };
            extent.compute_insets(size, Alignment::Start, Alignment::Centre)
        }
        _ => Insets::default(),
    };
    if role == Role::Label {
        // The space above a line's capitals and below its baseline. The box of an auto-sized line
        // shows the font of the system that saved the form.
        let line_height =
            if fits_text && !text.contains('\n') { size.h.to_f32() } else { font.line_height() };
        let leading = Length::from_f64(f64::from(line_height) / 5.0).unwrap_or_default();
        (insets.top, insets.bottom) = (insets.top + leading, insets.bottom + leading);
    }
    let border =
        Length::from_units(if role == Role::Slider { SLIDER_MARGIN } else { BORDER_WIDTH });
    let (x, y) = (border.min(size.w / 4), border.min(size.h / 4));
    let [left, top, right, bottom] =
        [insets.left.max(x), insets.top.max(y), insets.right.max(x), insets.bottom.max(y)]
            .map(|inset| inset.round_to(Length::from_units(1)));
    Insets { left, top, right, bottom }
}
