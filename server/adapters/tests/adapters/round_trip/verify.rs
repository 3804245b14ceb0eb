//! The property: edited text parses to the changed model, and no other byte changes.

use reglet_layout::{Change, Component, ComputedFields, NodeId};
use reglet_source::{Document, Span, TextEdit, apply_edits};

use super::model::{apply_changes, compare_screens};

/// The words of the declarations of a box, which an edit adds or deletes with a default value.
const GEOMETRY_WORDS: &[&str] = &[
    "x",
    "y",
    "w",
    "h",
    "at",
    "left",
    "top",
    "width",
    "height",
    "gridpos",
    "clientwidth",
    "clientheight",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Applied,
    /// For a reason that the model shows, or a value past a limit of the tool.
    Refused,
}

pub fn verify_changes(document: &Document, changes: &[Change]) -> Result<Outcome, String> {
    let change = match document.compute_edits(changes) {
        Ok(change) => change,
        Err(_) if changes.iter().any(|c| is_computed(document, c)) => return Ok(Outcome::Refused),
        // The model has no limits on values, such as a Qt widget's `maximumSize`.
        Err(refusal) if refusal.0.contains(" would be ") => return Ok(Outcome::Refused),
        Err(refusal) => return Err(format!("refused, with no computed field: {refusal}")),
    };
    if let Some([a, b]) = change.edits.array_windows().find(|[a, b]| a.span.end > b.span.start) {
        return Err(format!("{a:?} overlaps {b:?}"));
    }
    change.edits.iter().try_for_each(|edit| verify_edit(document, changes, edit))?;
    let edited = document.apply(&change);
    verify_line_endings(document.text(), edited.text())?;
    for companion in &change.companion_edits {
        let text = &companion.file.text;
        verify_line_endings(text, &apply_edits(text, &companion.edits))?;
    }
    if !edited.errors().is_empty() || edited.screens().len() != document.screens().len() {
        return Err(format!("{} screens, and {:?}", edited.screens().len(), edited.errors()));
    }
    for (old, new) in document.screens().iter().zip(edited.screens()) {
        compare_screens(&apply_changes(old, changes), new)
            .map_err(|message| format!("{message}\nafter {:?}", change.edits))?;
    }
    Ok(Outcome::Applied)
}

/// Whether the change concerns a component whose geometry its tool computes, or whose declaration
/// is in another file.
fn is_computed(document: &Document, change: &Change) -> bool {
    let node = document.find_node(change.node().unwrap()).unwrap();
    let has_computed_field = |node: &Component| node.computed_fields != ComputedFields::NONE;
    let is_inherited = |node: &Component| {
        document.get_node_source(node.id).range.of(document.text()).starts_with("inherited ")
    };
    match change {
        // A frame moves its contents. The generated change spares the node's own computed fields.
        Change::SetRect(..) => node.walk().skip(1).any(has_computed_field),
        Change::Remove(_) => node.walk().any(|node| has_computed_field(node) || is_inherited(node)),
        // A layout manager or a tab control places all of its children.
        _ => !node.children.is_empty() && node.children.iter().all(has_computed_field),
    }
}

fn verify_edit(document: &Document, changes: &[Change], edit: &TextEdit) -> Result<(), String> {
    let has_only_geometry = |text: &str| {
        let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.all(|word| GEOMETRY_WORDS.contains(&word.to_lowercase().as_str()))
    };
    let old_text = edit.span.of(document.text());
    let has_insertion = changes.iter().any(|change| matches!(change, Change::Insert(_)));
    let is_unplaced =
        |change: &Change| document.find_node(change.node().unwrap()).unwrap().is_unplaced();
    let removed = Vec::from_iter(changes.iter().filter_map(|change| match change {
        Change::Remove(id) => document.find_node(*id),
        _ => None,
    }));
    let deletes_head = |id: NodeId| {
        let Span { start, end } = document.get_node_source(id).head;
        start < edit.span.end && edit.span.start < end
    };
    let nodes = document.screens().iter().flat_map(Component::walk);
    let mut kept = nodes.filter(|node| removed.iter().all(|root| root.find(node.id).is_none()));
    let may_delete = has_only_geometry(old_text)
        || !removed.is_empty() && !kept.any(|node| deletes_head(node.id));
    let may_insert =
        has_only_geometry(&edit.text) || has_insertion || changes.iter().any(is_unplaced);
    match may_delete && may_insert && old_text != edit.text {
        true => Ok(()),
        false => Err(format!("replacing {old_text:?} with {:?} is not minimal", edit.text)),
    }
}

fn verify_line_endings(old_text: &str, new_text: &str) -> Result<(), String> {
    let list_endings = |text: &str| {
        let crlf_count = text.matches("\r\n").count();
        [crlf_count > 0, text.matches('\n').count() > crlf_count]
    };
    let (old, new) = (list_endings(old_text), list_endings(new_text));
    match old != [false; 2] && (new[0] && !old[0] || new[1] && !old[1]) {
        true => Err("the edit adds a line ending of another kind".into()),
        false => Ok(()),
    }
}
