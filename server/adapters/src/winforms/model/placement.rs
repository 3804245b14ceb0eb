//! A control's box in its parent, and which of its fields Windows Forms computes.
//!
//! The designer records the result of docking, auto-sizing and layout panels in `Location` and
//! `Size`, so those numbers are used, but cannot be edited.

use reglet_layout::{Axis, ComputedFields, Length, Point, Size};

use crate::winforms::classes::Role;
use crate::winforms::form::{Control, Form};
use crate::winforms::properties::Dock;
use crate::winforms::value::Pair;

const DEFAULT_SPLITTER_DISTANCE: i32 = 50;
const DEFAULT_SPLITTER_WIDTH: i32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub position: Option<Point>,
    pub size: Option<Size>,
    pub is_hidden: bool,
    pub computed_fields: ComputedFields,
    /// Completes "the width is computed from …".
    pub cause: &'static str,
}

/// For the child of `parent` at `z_index`. `None` if its box is unknown.
pub fn resolve_placement(
    form: &Form,
    parent: usize,
    parent_size: Option<Size>,
    z_index: usize,
) -> Option<Placement> {
    let parent = &form.controls[parent];
    if parent.class.role == Role::SplitContainer {
        return place_split_panel(parent, parent_size?, z_index);
    }
    let control = &form.controls[parent.children[z_index]];
    let (computed_fields, cause) = find_computed_fields(control, parent);
    let properties = &control.properties;
    // Only the designer of .NET 1, which had no partial classes, omits a location of 0,0.
    let has_default_location = !form.class.is_partial && properties.tab_index.is_some();
    let position = match properties.location {
        Pair::Literal { values: [x, y], .. } => Some(Point { x, y }),
        Pair::Missing if has_default_location => Some(Point::ORIGIN),
        Pair::Missing | Pair::Blank(_) if !computed_fields.x && control.type_name.is_some() => None,
        _ => return None,
    };
    let is_auto_sized = properties.auto_size == Some(true) || computed_fields.w;
    let size = match properties.size {
        Pair::Literal { values: [w, h], .. } if w.min(h) > Length::ZERO => Some(Size { w, h }),
        Pair::Missing if position.is_none() => None,
        Pair::Blank(_) => None,
        Pair::Missing if !is_auto_sized => Some(control.class.default_size?),
        _ => return None,
    };
    let computed_fields = if size.is_some() { computed_fields } else { ComputedFields::NONE };
    let is_hidden = parent.class.role == Role::TabControl && z_index > 0;
    Some(Placement { position, size, is_hidden, computed_fields, cause })
}

fn find_computed_fields(control: &Control, parent: &Control) -> (ComputedFields, &'static str) {
    let (properties, role) = (&control.properties, control.class.role);
    if parent.class.role == Role::TabControl {
        (ComputedFields::ALL, "its tab control")
    } else if parent.is_layout_panel() {
        (ComputedFields::ALL, "its layout panel")
    } else if control.get_dock() != Dock::None {
        // Even its thickness moves the other docked controls.
        (ComputedFields::ALL, "its `Dock` property")
    } else if role == Role::SingleLine {
        let h = !properties.is_multiline && properties.auto_size != Some(false);
        (ComputedFields { h, ..ComputedFields::NONE }, "its font")
    } else if properties.auto_size.unwrap_or(role == Role::Strip) {
        (ComputedFields::SIZE, "its content, since `AutoSize` is true")
    } else {
        (ComputedFields::NONE, "")
    }
}

fn place_split_panel(split: &Control, size: Size, panel_index: usize) -> Option<Placement> {
    let properties = &split.properties;
    let axis = if properties.is_horizontal { Axis::Y } else { Axis::X };
    let convert =
        |pixels: Option<i32>, default| Length::from_units(pixels.unwrap_or(default).into());
    let (one, width) =
        (Length::from_units(1), convert(properties.splitter_width, DEFAULT_SPLITTER_WIDTH));
    // The container keeps its splitter inside it.
    let distance = convert(properties.splitter_distance, DEFAULT_SPLITTER_DISTANCE)
        .min(size.on(axis) - width - one)
        .max(one);
    let (start, end) = match panel_index {
        _ if properties.is_panel_collapsed[1 - panel_index] => (Length::ZERO, size.on(axis)),
        0 => (Length::ZERO, distance.min(size.on(axis))),
        _ => (distance + width, size.on(axis)),
    };
    let extent = Point { x: size.w, y: size.h }.with(axis, end - start);
    (Length::ZERO <= start && start < end).then_some(Placement {
        position: Some(Point::ORIGIN.with(axis, start)),
        size: Some(Size { w: extent.x, h: extent.y }),
        is_hidden: properties.is_panel_collapsed[panel_index],
        computed_fields: ComputedFields::ALL,
        cause: "its split container",
    })
}
