//! The part of its box that a control paints.

use reglet_layout::{Alignment, Insets, Length, Point, Size};
use reglet_text::TextExtent;

use super::roles::Role;
use super::text::{FontMetrics, LINE_HEIGHT};
use crate::rc::classes::WindowClass;
use crate::rc::styles::*;
use crate::rc::syntax::Control;

/// Makes one unit of shared border no overlap.
const BORDER_INSET: Length = Length::from_hundredths(50);
/// The space above the capital letters of a line.
const INTERNAL_LEADING: Length = Length::from_hundredths(150);
/// The space below the baseline, which only descenders use.
const DESCENT: Length = Length::from_hundredths(150);
/// A group box draws its top edge through the middle of its caption.
const GROUP_TOP_INSET: Length = Length::from_units(4);
/// In pixels.
const SMALL_ICON_SIZE: f32 = 16.0;
const LIST_BORDER_HEIGHT: Length = Length::from_units(2);
/// A tab control with no space for a page is a row of tabs, and the page covers its border.
const TAB_ROW_HEIGHT: Length = Length::from_units(12);
const FRAME_WIDTH: Length = Length::from_units(2);
const LINE_THICKNESS: Length = Length::from_units(1);
/// A check box's square, with the gap before its text.
const CHECK_MARK_WIDTH: f32 = 11.0;
/// The least that a label shows when the program supplies its text: about two characters.
const RUNTIME_TEXT_EXTENT: TextExtent =
    TextExtent { width: 8.0, height: LINE_HEIGHT, line_count: 1 };

/// `text` is the displayed caption, if it is known.
pub fn compute_insets(
    control: &Control,
    role: Role,
    text: Option<&str>,
    size: Size,
    metrics: &FontMetrics,
) -> Insets {
    let none = Insets::default();
    let content = match role {
        Role::Label | Role::Link if !has_border(control) => {
            compute_label_insets(control, role, text, size, metrics)
        }
        Role::Checkbox | Role::Radio
            if control.style & (BS_PUSHLIKE | BS_ICON | BS_BITMAP) == 0 =>
        {
            compute_toggle_insets(control.style, text.unwrap_or_default(), size, metrics)
        }
        // The control takes the size of its icon, so only that of a small icon is certain.
        Role::Icon => {
            let alignment = if control.style & SS_CENTERIMAGE != 0 {
                Alignment::Centre
            } else {
                Alignment::Start
            };
            let [width, height] = metrics.convert_square(SMALL_ICON_SIZE);
            TextExtent { width, height, line_count: 0 }.compute_insets(size, alignment, alignment)
        }
        _ if is_rounded_to_items(control) => {
            let remainder = size.h - LIST_BORDER_HEIGHT;
            Insets {
                bottom: remainder - remainder.round_down_to(Length::from_units(LINE_HEIGHT as i64)),
                ..none
            }
        }
        Role::Tabs if size.h < TAB_ROW_HEIGHT * 2 => {
            Insets { bottom: size.h - TAB_ROW_HEIGHT, ..none }
        }
        Role::Group => Insets { top: GROUP_TOP_INSET, ..none },
        Role::HorizontalLine => Insets { bottom: size.h - LINE_THICKNESS, ..none },
        Role::VerticalLine => Insets { right: size.w - LINE_THICKNESS, ..none },
        _ => none,
    };
    // A line keeps half of its thickness.
    let [x_inset, y_inset] =
        [size.w - content.left - content.right, size.h - content.top - content.bottom]
            .map(|extent| BORDER_INSET.min(extent / 4).max(Length::ZERO));
    Insets {
        left: content.left.max(x_inset),
        top: content.top.max(y_inset),
        right: content.right.max(x_inset),
        bottom: content.bottom.max(y_inset),
    }
}

/// The first point of a container that is clear of its border and of its caption or tabs.
pub fn get_content_origin(role: Role) -> Point {
    match role {
        Role::Group => Point { x: FRAME_WIDTH, y: GROUP_TOP_INSET * 2 },
        Role::Tabs => Point { x: FRAME_WIDTH, y: TAB_ROW_HEIGHT + FRAME_WIDTH },
        _ => Point::ORIGIN,
    }
}

/// Whether it is a list box that shrinks to a whole number of one-line items.
fn is_rounded_to_items(control: &Control) -> bool {
    let exact_styles = LBS_NOINTEGRALHEIGHT | LBS_OWNERDRAWFIXED | LBS_OWNERDRAWVARIABLE;
    control.class == WindowClass::ListBox
        && control.style & exact_styles == 0
        && control.coordinates[3].is_some_and(|height| height.value as f32 > 2.0 * LINE_HEIGHT)
}

pub fn has_border(control: &Control) -> bool {
    let edges = WS_EX_CLIENTEDGE | WS_EX_STATICEDGE | WS_EX_DLGMODALFRAME;
    control.style & (WS_BORDER | SS_SUNKEN) != 0 || control.extended_style & edges != 0
}

fn compute_label_insets(
    control: &Control,
    role: Role,
    text: Option<&str>,
    size: Size,
    metrics: &FontMetrics,
) -> Insets {
    let style = match role {
        Role::Link if control.style & LWS_RIGHT != 0 => SS_RIGHT,
        Role::Link => SS_LEFT,
        _ => control.style,
    };
    let wraps = style & SS_TYPEMASK <= SS_RIGHT && style & (SS_CENTERIMAGE | SS_WORDELLIPSIS) == 0;
    let extent = match text.filter(|text| !text.trim().is_empty()) {
        Some(text) => metrics.measure_text(text, wraps.then_some(size.w)),
        None if text.is_some() && control.identifier.is_placeholder() => TextExtent::default(),
        None => RUNTIME_TEXT_EXTENT,
    };
    let horizontal = match style & SS_TYPEMASK {
        _ if control.extended_style & WS_EX_RIGHT != 0 => Alignment::End,
        SS_CENTER => Alignment::Centre,
        SS_RIGHT => Alignment::End,
        _ => Alignment::Start,
    };
    let vertical = if style & SS_CENTERIMAGE != 0 { Alignment::Centre } else { Alignment::Start };
    shrink_to_glyphs(extent.compute_insets(size, horizontal, vertical))
}

fn compute_toggle_insets(style: u32, text: &str, size: Size, metrics: &FontMetrics) -> Insets {
    let max_width = size.w - Length::from_units(CHECK_MARK_WIDTH as i64);
    let text = metrics.measure_text(text, (style & BS_MULTILINE != 0).then_some(max_width));
    // With the square and the text at opposite ends, the whole width is in use.
    let is_spread = style & (BS_LEFTTEXT | BS_RIGHT) != 0;
    let width = if is_spread { size.w.to_f32() } else { CHECK_MARK_WIDTH + text.width };
    let vertical = match style & BS_VCENTER {
        BS_TOP => Alignment::Start,
        BS_BOTTOM => Alignment::End,
        _ => Alignment::Centre,
    };
    let extent = TextExtent { width, height: text.height.max(LINE_HEIGHT), ..text };
    let insets = extent.compute_insets(size, Alignment::Start, vertical);
    Insets { top: insets.top + BORDER_INSET, bottom: insets.bottom + BORDER_INSET, ..insets }
}

fn shrink_to_glyphs(insets: Insets) -> Insets {
    Insets { top: insets.top + INTERNAL_LEADING, bottom: insets.bottom + DESCENT, ..insets }
}
