//! Writes the planned placements, insertions and removals of one dashboard.

use reglet_source::{TextEdit, UnsupportedChange};
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::insertion::{ItemFactory, get_element_key, list_coordinates};
use super::request::GridRequest;
use crate::grafana::grid::Placement;
use crate::grafana::json::{JsonEditor, JsonValue, Style, parse_json};
use crate::units::round_length;

/// `requests` is not empty, and all of its grids are in one dashboard.
pub fn write_dashboard(
    file_text: &str,
    requests: &[GridRequest],
) -> Result<Vec<TextEdit>, UnsupportedChange> {
    let source = &requests[0].screen.dashboard;
    let mut editor = JsonEditor::new(source.payload.get_text(file_text));
    let mut inserted = Vec::new();
    for request in requests {
        let plan = request.compute_plan()?;
        for (index, placement) in plan.existing {
            write_placement(&mut editor, request, index, placement);
        }
        inserted.push(plan.inserted);
    }
    // Only insertions and removals need the whole dashboard parsed again.
    if requests.iter().any(|request| !request.new_items.is_empty() || !request.removed.is_empty()) {
        let dashboard = parse_again(source.span.of(editor.text));
        let mut factory = ItemFactory::new(editor.text, &dashboard);
        let mut removed_items = Vec::new();
        for (request, placements) in requests.iter().zip(inserted) {
            removed_items.extend(splice_items(&mut editor, &mut factory, request, placements));
        }
        splice_elements(&mut editor, factory, &removed_items);
    }
    Ok(editor.edits.into_iter().map(|edit| source.payload.to_file_edit(edit)).collect())
}

fn parse_again(text: &str) -> JsonValue<'_> {
    parse_json(text).expect("a value of valid JSON is valid JSON")
}

fn write_placement(
    editor: &mut JsonEditor,
    request: &GridRequest,
    index: usize,
    placement: Placement,
) {
    let (grid, text) = (request.grid, editor.text);
    let item = &grid.items[index];
    let members = match request.rects.contains_key(&index) {
        true => list_coordinates(grid.kind, placement, item.lacks_grid_pos),
        false if placement == item.placement => return,
        false => vec![("y", round_length(placement.rect.y).into())],
    };
    let object = parse_again(item.geometry_span.of(text));
    if !item.lacks_grid_pos {
        return editor.set_members(&object, &members, None);
    }
    let sibling = grid.items.iter().find(|sibling| !sibling.lacks_grid_pos);
    let example = sibling.map(|sibling| parse_again(sibling.geometry_span.of(text)));
    editor.set_members(&object, &[("gridPos", Value::from_iter(members))], example.as_ref());
}

/// Edits the grid's array, and returns the items that it removes.
fn splice_items<'a>(
    editor: &mut JsonEditor,
    factory: &mut ItemFactory<'a>,
    request: &GridRequest,
    placements: Vec<Placement>,
) -> Vec<&'a JsonValue<'a>> {
    let (grid, text, dashboard) = (request.grid, editor.text, factory.dashboard);
    let Some(owner) = grid.owner.map(|span| dashboard.find_by_span(text, span)) else {
        return Vec::new();
    };
    let array = owner.get(grid.kind.get_array_key());
    let style = Style::detect(text, array, Style::detect(text, owner, Style::default()).nest());
    let insertions = request.new_items.iter().zip(placements).map(|(new_item, placement)| {
        // The array can hold values that are not items, such as copies of repeated panels.
        let next_start =
            grid.items.get(new_item.index).map_or(usize::MAX, |next| next.geometry_span.start);
        let index = array.children.partition_point(|child| child.get_span(text).end <= next_start);
        let is_panel =
            |child: &&JsonValue| child.is_object() && child.get("type").to_text() != "row";
        let (before, after) = array.children.split_at(index);
        let example = before.iter().rev().chain(after).find(is_panel).or(array.children.first());
        (index, factory.format_item(grid.kind, new_item, placement, &style, example))
    });
    let insertions = Vec::from_iter(insertions);
    let spans = request.removed.iter().filter_map(|&index| grid.items[index].removable_span);
    let spans = FxHashSet::from_iter(spans);
    editor.splice_children(array, &style, |item| spans.contains(&item.get_span(text)), insertions);
    spans.into_iter().map(|span| array.find_by_span(text, span)).collect()
}

/// Appends the new v2 elements, and removes those that only `removed_items` refer to.
fn splice_elements(editor: &mut JsonEditor, factory: ItemFactory, removed_items: &[&JsonValue]) {
    let mut unused_keys =
        FxHashSet::from_iter(removed_items.iter().map(|item| get_element_key(item)));
    let removed_spans =
        FxHashSet::from_iter(removed_items.iter().map(|item| item.get_span(editor.text)));
    let mut stack = vec![factory.dashboard.get("layout")];
    while let Some(value) = stack.pop().filter(|value| value.is_present()) {
        if !removed_spans.contains(&value.get_span(editor.text)) {
            unused_keys.remove(&get_element_key(value));
            stack.extend(&value.children);
        }
    }
    let elements = factory.dashboard.get("elements");
    if factory.dashboard.get("layout").is_object() {
        let insertions =
            factory.new_elements.into_iter().map(|text| (elements.children.len(), text));
        let is_removed = |element: &JsonValue| unused_keys.contains(&element.unquote_key());
        editor.splice_children(elements, &factory.elements_style, is_removed, insertions.collect());
    }
}
