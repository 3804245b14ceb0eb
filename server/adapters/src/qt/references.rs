//! The elements that refer to widgets by name: `<zorder>`, `<tabstop>`, buddies and connections.

use reglet_source::{Span, TextEdit};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::xml::widgets::{EditList, WidgetNode};
use crate::xml::{Element, ElementExt};

pub(super) fn list_tab_stops(ui: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    ui.children_named("tabstops").flat_map(Element::child_elements)
}

/// The index of the last of `references` to each name.
pub(super) fn index_names<'a>(
    references: impl Iterator<Item = Element<'a>>,
) -> FxHashMap<&'a str, usize> {
    references.map(Element::trimmed_text).zip(0..).collect()
}

fn find_index(node: &WidgetNode, indices: &FxHashMap<&str, usize>) -> Option<usize> {
    indices.get(node.component.name.as_ref()?.as_str()).copied()
}

/// Qt creates the children of `widget` in source order, then raises each one in its `<zorder>`.
pub(super) fn sort_in_paint_order(node: &mut WidgetNode, widget: Element) {
    let indices = index_names(widget.children_named("zorder"));
    if !indices.is_empty() {
        node.children.sort_by_cached_key(|child| find_index(child, &indices));
    }
}

/// Puts the descendants of `node` in source order, except that those with a tab stop exchange
/// positions to be in tab order.
pub(super) fn sort_in_tab_order(node: &mut WidgetNode, tab_indices: &FxHashMap<&str, usize>) {
    node.children.sort_by_key(|child| child.source.range.start);
    node.children.iter_mut().for_each(|child| sort_in_tab_order(child, tab_indices));
    let stops = node.children.iter().enumerate();
    let stops = stops.filter_map(|(slot, child)| Some((find_index(child, tab_indices)?, slot)));
    let source_order = Vec::from_iter(stops);
    if source_order.is_sorted() {
        return;
    }
    let mut tab_order = source_order.clone();
    tab_order.sort_unstable();
    let mut new_slots = Vec::from_iter(0..node.children.len());
    for (&(_, old_slot), &(_, new_slot)) in tab_order.iter().zip(&source_order) {
        new_slots[old_slot] = new_slot;
    }
    let mut children = Vec::from_iter(new_slots.into_iter().zip(node.children.drain(..)));
    children.sort_by_key(|&(slot, _)| slot);
    node.children.extend(children.into_iter().map(|(_, child)| child));
}

/// The `name` attribute of each object in `element`, including itself.
pub(super) fn list_object_names(
    element: Element<'_>,
) -> impl Iterator<Item = roxmltree::Attribute<'_, '_>> {
    let is_object = |node: &Element| {
        matches!(
            node.local_name(),
            "widget" | "layout" | "spacer" | "action" | "actiongroup" | "buttongroup"
        )
    };
    element.descendants().filter(is_object).filter_map(|object| object.attribute_node("name"))
}

pub(super) fn is_buddy_property(element: &Element) -> bool {
    element.local_name() == "property" && element.attribute("name") == Some("buddy")
}

/// `uic` warns about a reference to a missing widget, and PyQt's loader raises an exception.
/// `removed` is in source order.
pub(super) fn remove_references(edits: &mut EditList, ui: Element, removed: &[Element]) {
    let names = removed.iter().flat_map(|widget| list_object_names(*widget));
    let names: FxHashSet<_> = names.map(|name| name.value()).collect();
    let names_removed = |element: Element| names.contains(element.trimmed_text());
    let is_dangling = |element: &Element| match element.local_name() {
        "zorder" | "tabstop" => names_removed(*element),
        "connection" => ["sender", "receiver"]
            .iter()
            .filter_map(|end| element.find_child(end))
            .any(names_removed),
        _ => is_buddy_property(element) && element.child_elements().any(names_removed),
    };
    let is_kept = |element: &Element| {
        let start = element.range().start;
        let index = removed.partition_point(|widget| widget.range().end <= start);
        removed.get(index).is_none_or(|widget| start < widget.range().start)
    };
    for reference in ui.descendants().filter(is_dangling).filter(is_kept) {
        edits.remove_element(reference);
        if let Some(label) = reference.parent().filter(|_| is_buddy_property(&reference)) {
            remove_access_key(edits, label);
        }
    }
}

/// A label without a buddy displays each `&` of its text.
fn remove_access_key(edits: &mut EditList, label: Element) {
    const MARKER: &str = "&amp;";
    let text = label.children_named("property").find(|p| p.attribute("name") == Some("text"));
    let Some(span) = text.map(Element::span) else { return };
    let mut literal_start = None;
    for (offset, _) in span.of(label.document().input_text()).match_indices(MARKER) {
        let start = span.start + offset;
        if literal_start != Some(start) {
            literal_start = Some(start + MARKER.len());
            edits.push(TextEdit::delete(Span::new(start, start + MARKER.len())));
        }
    }
}
