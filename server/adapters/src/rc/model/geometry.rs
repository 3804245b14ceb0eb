//! The box that Windows gives a control, which is not always the stated one.

use reglet_layout::{Component, ComputedFields, Length, Point, Rect, Size};

use super::roles::Role;
use super::text::FontMetrics;
use crate::rc::classes::WindowClass;
use crate::rc::styles::{SBS_SIZEBOX, SBS_SIZEGRIP, UDS_ALIGNLEFT, UDS_ALIGNRIGHT};
use crate::rc::syntax::{Control, Coordinate};

/// One line of text and the border.
const CLOSED_COMBO_BOX_HEIGHT: Length = Length::from_units(12);
/// In pixels.
const DEFAULT_ICON_SIZE: f32 = 32.0;
/// The width of a scroll bar.
const SPINNER_WIDTH: Length = Length::from_units(11);

pub struct Geometry {
    pub position: Option<Point>,
    pub size: Option<Size>,
    pub computed_fields: ComputedFields,
}

/// `None` if it depends on an undefined macro, a bitmap or the program.
pub fn resolve_geometry(control: &Control, role: Role, metrics: &FontMetrics) -> Option<Geometry> {
    let [x, _, w, _] = control.coordinates;
    let stated = compute_rect(control.coordinates.map(Option::unwrap_or_default));
    let has_own_size = x.is_some() && stated.size().area() == 0;
    let is_size_unknown = w.is_some()
        && has_own_size
        && (role == Role::Bitmap || control.class == WindowClass::Custom);
    if control.is_unresolved || is_size_unknown || control.is_expanded && x.is_none() {
        return None;
    }
    let mut computed_fields = match control.is_expanded {
        true => ComputedFields::ALL,
        false => find_computed_fields(control.coordinates),
    };
    let mut size = w.map(|_| stated.size());
    if role == Role::Icon && has_own_size {
        let [w, h] = metrics.convert_square(DEFAULT_ICON_SIZE).map(|side| side.round() as i64);
        size = Some(Size::from_units(w, h));
        (computed_fields.w, computed_fields.h) = (true, true);
    } else if let (Role::DropDown, Some(size)) = (role, &mut size) {
        (size.h, computed_fields.h) = (CLOSED_COMBO_BOX_HEIGHT, true);
    }
    Some(Geometry { position: x.map(|_| stated.position()), size, computed_fields })
}

/// A template holds 16-bit integers, and a window with a negative size is empty.
pub fn compute_displayed_value(field_index: usize, stated: i32) -> i32 {
    i32::from(stated as i16).max(if field_index < 2 { i32::MIN } else { 0 })
}

pub fn compute_rect(coordinates: [Coordinate; 4]) -> Rect {
    let [x, y, w, h] =
        [0, 1, 2, 3].map(|i| compute_displayed_value(i, coordinates[i].value).into());
    Rect::from_units(x, y, w, h)
}

pub fn find_computed_fields(coordinates: [Option<Coordinate>; 4]) -> ComputedFields {
    let [x, y, w, h] = coordinates.map(|field| field.is_some_and(|field| !field.is_literal));
    ComputedFields { x, y, w, h }
}

/// Whether it is a spin control that moves itself into the previous control.
pub fn is_docked_to_buddy(control: &Control) -> bool {
    control.has_auto_buddy() && is_moved_at_runtime(control)
}

/// Whether it is a size grip, or a spin control that aligns itself to a buddy set by the program.
pub fn is_moved_at_runtime(control: &Control) -> bool {
    match control.class {
        WindowClass::ScrollBar => control.style & (SBS_SIZEBOX | SBS_SIZEGRIP) != 0,
        WindowClass::UpDown => control.style & (UDS_ALIGNLEFT | UDS_ALIGNRIGHT) != 0,
        _ => false,
    }
}

/// Positions `spinner` relative to its buddy.
pub fn dock_to_buddy(spinner: &mut Component, style: u32, buddy_size: Size) {
    let w = SPINNER_WIDTH.min(buddy_size.w);
    let x = if style & UDS_ALIGNRIGHT != 0 { buddy_size.w - w } else { Length::ZERO };
    spinner.set_rect(Rect { x, y: Length::ZERO, w, h: buddy_size.h });
    spinner.computed_fields = ComputedFields::ALL;
    // It leaves the dialog only together with its buddy, which is reported.
    (spinner.flags.overlay, spinner.insets) = (false, None);
}
