//! Converts dialogs to screens, as Windows displays them.

mod alternatives;
mod caption;
mod geometry;
mod insets;
mod intent;
mod issues;
mod layers;
mod roles;
mod text;

use reglet_layout::naming::{create_label, create_name, deduplicate_names};
use reglet_layout::{Component, ComputedFields, Flags, Kind, Name, Size, Units, is_identifier};
use reglet_source::{NodeSource, Span};

use super::code::Program;
use super::styles::{WS_HSCROLL, WS_VISIBLE, WS_VSCROLL};
use super::syntax::{Control, Dialog, Identifier};
use crate::frames::nest_in_frames;
use crate::tree::Node;
pub use geometry::is_docked_to_buddy;
use intent::Intent;
pub use issues::{find_geometry_issues, list_omissions};
pub use roles::Role;
use text::{FontMetrics, get_displayed_text};

/// The statement of a node.
#[derive(Clone, Copy)]
pub struct Location {
    pub dialog_index: usize,
    /// `None` for the dialog itself.
    pub control_index: Option<usize>,
    pub is_frame: bool,
}

pub fn create_screens<'a>(
    text: &str,
    dialogs: &'a [Dialog],
    program: &Program<'a>,
) -> Vec<Node<Location>> {
    let screens = dialogs
        .iter()
        .enumerate()
        .filter(|(_, dialog)| !dialog.is_unresolved)
        .map(|(index, dialog)| create_screen(text, dialog, index, program));
    let mut screens = Vec::from_iter(screens);
    deduplicate_node_names(&mut screens);
    screens
}

fn create_screen<'a>(
    text: &str,
    dialog: &'a Dialog,
    dialog_index: usize,
    program: &Program<'a>,
) -> Node<Location> {
    let metrics = FontMetrics::new(&dialog.font);
    let mut nodes = Vec::<Node<Location>>::with_capacity(dialog.controls.len());
    for (index, control) in dialog.controls.iter().enumerate() {
        let role = Role::from_control(control);
        let Some(component) = create_component(control, role, &metrics) else { continue };
        let data = Location { dialog_index, control_index: Some(index), is_frame: role.is_frame() };
        let head = create_head(text, control.keyword, control.identifier.span);
        let source = NodeSource { range: control.range, head };
        let mut node = Node { component, source, data, children: Vec::new() };
        if geometry::is_docked_to_buddy(control) {
            // Its buddy is the previous control. If that is left out, so is this one.
            let buddy = nodes.last_mut().filter(|last| {
                !last.data.is_frame && last.data.control_index == index.checked_sub(1)
            });
            if let Some(buddy) = buddy
                && let Some(size) = buddy.component.size
            {
                geometry::dock_to_buddy(&mut node.component, control.style, size);
                buddy.children.push(node);
            }
            continue;
        }
        nodes.push(node);
    }
    layers::classify_overlaps(&mut nodes, &dialog.controls);
    let mut children =
        nest_in_frames(nodes, |node| node.data.is_frame && node.component.rect().is_some());
    let size = geometry::compute_rect(dialog.coordinates).size();
    finish_siblings(&mut children, size, false);
    // The program sizes a dialog whose template is empty.
    let is_unsized = size.area() == 0;
    let component = Component {
        kind: Kind::new("screen"),
        name: create_node_name(&dialog.identifier, "dialog").or_else(|| Some(Name::new("dialog"))),
        label: dialog.caption.as_deref().and_then(create_label),
        size: Some(size),
        units: Units::DialogUnits,
        flags: Flags {
            scroll: is_unsized || dialog.style & WS_VSCROLL != 0,
            scroll_x: is_unsized || dialog.style & WS_HSCROLL != 0,
            overlay: false,
        },
        computed_fields: ComputedFields {
            x: false,
            y: false,
            ..geometry::find_computed_fields(dialog.coordinates.map(Some))
        },
        ..Component::default()
    };
    Intent { dialog, program }.resolve(&component, None, &mut children);
    let head = create_head(text, dialog.identifier.span, dialog.identifier.span);
    let data = Location { dialog_index, control_index: None, is_frame: false };
    Node { component, source: NodeSource { range: dialog.range, head }, data, children }
}

/// `None` if its geometry is unknown.
fn create_component(control: &Control, role: Role, metrics: &FontMetrics) -> Option<Component> {
    let geometry = geometry::resolve_geometry(control, role, metrics)?;
    let text = get_displayed_text(control, role);
    let insets =
        |size| Box::new(insets::compute_insets(control, role, text.as_deref(), size, metrics));
    Some(Component {
        kind: Kind::new(role.kind()),
        name: create_node_name(&control.identifier, role.kind()),
        label: text.as_deref().and_then(create_label),
        position: geometry.position,
        size: geometry.size,
        computed_fields: geometry.computed_fields,
        is_hidden: control.is_inactive || control.style & WS_VISIBLE == 0,
        flags: Flags { overlay: geometry::is_moved_at_runtime(control), ..Flags::default() },
        insets: geometry.size.map(insets),
        content_origin: insets::get_content_origin(role),
        caption: text
            .as_deref()
            .and_then(|text| caption::create_caption(control, role, text, metrics))
            .map(Box::new),
        ..Component::default()
    })
}

fn create_node_name(identifier: &Identifier, kind: &str) -> Option<Name> {
    let spelling = identifier.spelling.as_deref().filter(|_| !identifier.is_placeholder())?;
    match is_identifier(spelling) && !Name::is_reserved(spelling) {
        true => Some(Name::new(spelling)),
        false => create_name(spelling, kind),
    }
}

/// From `first` to `last`, or to the end of the first line.
fn create_head(text: &str, first: Span, last: Span) -> Span {
    let span = first.cover(last);
    let line_length = memchr::memchr2(b'\n', b'\r', span.of(text).as_bytes());
    Span::new(span.start, line_length.map_or(span.end, |length| span.start + length))
}

/// Makes names unique. A frame moves its contents, so it inherits their computed positions.
fn finish_siblings(siblings: &mut [Node<Location>], parent_size: Size, is_in_frame: bool) {
    deduplicate_node_names(siblings);
    for node in siblings.iter_mut() {
        layers::tolerate_overhang(&mut node.component, parent_size, is_in_frame);
    }
    for frame in siblings.iter_mut().filter(|node| node.data.is_frame) {
        finish_siblings(&mut frame.children, frame.component.size.unwrap_or_default(), true);
        for child in &frame.children {
            frame.component.computed_fields.x |= child.component.computed_fields.x;
            frame.component.computed_fields.y |= child.component.computed_fields.y;
        }
    }
}

fn deduplicate_node_names(siblings: &mut [Node<Location>]) {
    let mut components =
        Vec::from_iter(siblings.iter_mut().map(|node| std::mem::take(&mut node.component)));
    deduplicate_names(&mut components);
    siblings.iter_mut().zip(components).for_each(|(node, component)| node.component = component);
}
