//! The differences between a script and its screens that a user is told about.

use reglet_layout::NodeId;
use reglet_source::{GeometryIssue, GeometryIssueKind};

use super::Location;
use super::geometry::{compute_displayed_value, is_docked_to_buddy};
use super::roles::Role;
use crate::rc::syntax::{Coordinate, Dialog, Identifier};

const FIELD_NAMES: [&str; 4] = ["x", "y", "width", "height"];

/// The stated values that Windows alters. `locations` is indexed by `NodeId`.
pub fn find_geometry_issues(dialogs: &[Dialog], locations: &[Location]) -> Vec<GeometryIssue> {
    let mut issues = Vec::new();
    for (node, location) in (0..).map(NodeId).zip(locations) {
        let dialog = &dialogs[location.dialog_index];
        let control = location.control_index.map(|index| &dialog.controls[index]);
        let used_fields = match control {
            None => 2..4,
            Some(control) if is_docked_to_buddy(control) => continue,
            Some(control) => match Role::from_control(control) {
                Role::Icon => 0..2,
                Role::DropDown => 0..3,
                _ => 0..4,
            },
        };
        let coordinates = control.map_or(dialog.coordinates.map(Some), |c| c.coordinates);
        for index in used_fields {
            let Some(Coordinate { value, span, .. }) = coordinates[index] else { continue };
            let (field, displayed) = (FIELD_NAMES[index], compute_displayed_value(index, value));
            // Decompilers write a negative coordinate as an unsigned 16-bit number.
            if displayed != value && i32::from(displayed as u16) != value {
                let message =
                    format!("`{field}` is {value}, which Windows displays as {displayed}");
                let kind = GeometryIssueKind::InvalidValue { field, message };
                issues.push(GeometryIssue { node, span, kind });
            }
        }
    }
    issues
}

/// The dialogs and controls that no screen has. `locations` are those of the nodes.
pub fn list_omissions(
    text: &str,
    dialogs: &[Dialog],
    locations: &[Location],
) -> Vec<(&'static str, String)> {
    let mut is_modelled =
        Vec::from_iter(dialogs.iter().map(|dialog| vec![false; dialog.controls.len()]));
    for Location { dialog_index, control_index, .. } in locations {
        if let Some(index) = control_index {
            is_modelled[*dialog_index][*index] = true;
        }
    }
    let get_name = |identifier: &Identifier| {
        identifier.spelling.as_deref().unwrap_or(identifier.span.of(text)).to_owned()
    };
    let mut omissions = Vec::new();
    for (dialog, is_modelled) in dialogs.iter().zip(is_modelled) {
        if dialog.is_unresolved {
            omissions.push(("dialogs of unknown size", get_name(&dialog.identifier)));
            continue;
        }
        let omitted =
            dialog.controls.iter().zip(is_modelled).filter(|(_, is_modelled)| !is_modelled);
        omissions.extend(
            omitted.map(|(control, _)| {
                ("controls with unknown geometry", get_name(&control.identifier))
            }),
        );
    }
    omissions
}
