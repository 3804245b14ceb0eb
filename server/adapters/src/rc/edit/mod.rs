//! Turns changes to the model into text edits.

mod allocator;
mod header;
mod insertion;
mod position;

use reglet_layout::{Change, Component, NodeId, Rect};
use reglet_source::{Document, SourceChange, TextEdit, UnsupportedChange};
use rustc_hash::FxHashSet;

use super::model::{Role, is_docked_to_buddy};
use super::source_map::RcSourceMap;
use super::statement::{DROP_DOWN_LIST_HEIGHT, StatementStyle, convert_rect};
use super::styles::UDS_ALIGNRIGHT;
use super::suppressions::suppress_rule;
use super::syntax::{Control, Coordinate};
use crate::editing::{check_computed_fields, delete_with_lines};
use crate::frames::FrameResolver;
use allocator::IdentifierAllocator;

const COMPUTED_CAUSE: &str = "an expression, a macro or the control's style";

struct Editor<'a> {
    source_map: &'a RcSourceMap,
    document: &'a Document,
    /// Created by the first insertion, since it reads every header.
    allocator: Option<IdentifierAllocator>,
    edits: Vec<TextEdit>,
}

pub fn compute_edits(
    source_map: &RcSourceMap,
    document: &Document,
    changes: &[Change],
) -> Result<SourceChange, UnsupportedChange> {
    let mut editor = Editor { source_map, document, allocator: None, edits: Vec::new() };
    let frames =
        FrameResolver::new(document, changes, |id| source_map.locations[id.index()].is_frame);
    let mut removed = FxHashSet::default();
    for change in changes {
        match *change {
            Change::SetRect(id, rect) => {
                check_computed_fields(editor.get_node(id), rect, COMPUTED_CAUSE)?
            }
            Change::Insert(ref insertion) => {
                editor.insert_component(insertion, frames.compute_origin(insertion.parent))?
            }
            Change::Remove(id) => {
                let mut nodes = editor.get_node(id).walk().filter(|node| removed.insert(node.id));
                nodes.try_for_each(|node| editor.remove_statement(node))?;
            }
            Change::Suppress(id, rule) => editor.edits.push(suppress_rule(document, id, rule)),
            Change::SetSuppressedRule { comment_index, rule_index, rule } => {
                let suppression = &document.suppressions()[comment_index];
                editor.edits.push(suppression.set_rule(document.text(), rule_index, rule));
            }
            _ => return Err(UnsupportedChange::from_change(document, change)),
        }
    }
    frames.list_new_rects().into_iter().try_for_each(|(id, rect)| editor.write_rect(id, rect))?;
    let mut change = SourceChange::from(editor.edits);
    editor.allocator.into_iter().for_each(|allocator| allocator.write_definitions(&mut change));
    Ok(change)
}

impl<'a> Editor<'a> {
    fn get_node(&self, id: NodeId) -> &'a Component {
        self.document.find_node(id).expect("a change names a node of the document")
    }

    /// `rect` is relative to the dialog.
    fn write_rect(&mut self, id: NodeId, rect: Rect) -> Result<(), UnsupportedChange> {
        let (node, control) = (self.get_node(id), self.source_map.get_control(id));
        let mut values = convert_rect(node, rect)?;
        // The height of a drop-down is written only when its statement has none yet.
        if control.is_some_and(|control| Role::from_control(control) == Role::DropDown) {
            values[3] += DROP_DOWN_LIST_HEIGHT;
        }
        let [_, _, w, h] = self.source_map.get_dialog(id).coordinates.map(Some);
        let coordinates = control.map_or([None, None, w, h], |control| control.coordinates);
        let computed = node.computed_fields;
        let is_computed = [computed.x, computed.y, computed.w, computed.h];
        let mut missing = Vec::new();
        for index in (0..4).filter(|&index| !is_computed[index]) {
            match coordinates[index] {
                Some(Coordinate { value, .. }) if i64::from(value) == values[index] => {}
                Some(Coordinate { span, .. }) => {
                    self.edits.push(TextEdit::replace(span, values[index].to_string()))
                }
                None => missing.push(values[index]),
            }
        }
        if let Some(control) = control.filter(|_| !missing.is_empty()) {
            self.complete_statement(id, control, &missing);
        }
        if let Some(buddy) = control {
            node.children.iter().for_each(|child| self.move_spinner(child.id, buddy, values));
        }
        Ok(())
    }

    /// A docked spin control follows its buddy at run time, but a resource editor draws its numbers.
    fn move_spinner(&mut self, id: NodeId, buddy: &Control, [x, y, w, _]: [i64; 4]) {
        let Some(spinner) = self.source_map.get_control(id).filter(|own| is_docked_to_buddy(own))
        else {
            return;
        };
        let [Some(old_x), Some(old_y), Some(old_w), _] =
            buddy.coordinates.map(|own| own.map(|own| i64::from(own.value)))
        else {
            return;
        };
        let growth = if spinner.style & UDS_ALIGNRIGHT != 0 { w - old_w } else { 0 };
        for (own, shift) in spinner.coordinates.into_iter().zip([x - old_x + growth, y - old_y]) {
            // Many scripts leave it at 0,0.
            if let Some(own) = own.filter(|own| own.is_literal && own.value != 0 && shift != 0) {
                self.edits
                    .push(TextEdit::replace(own.span, (i64::from(own.value) + shift).to_string()));
            }
        }
    }

    /// Appends the coordinates that `control` lacks, reusing a trailing comma.
    fn complete_statement(&mut self, id: NodeId, control: &Control, values: &[i64]) {
        let StatementStyle { parameter_separator: separator, .. } =
            self.infer_style(id, control.range.start);
        let coordinates = Vec::from_iter(values.iter().map(i64::to_string)).join(separator);
        let text = self.document.text();
        self.edits.push(match text[..control.range.end].ends_with(',') {
            true if text[control.range.end..].starts_with(' ') => {
                TextEdit::insert(control.range.end + 1, coordinates)
            }
            true => {
                TextEdit::insert(control.range.end, format!("{}{coordinates}", &separator[1..]))
            }
            false => TextEdit::insert(control.parameters_end, format!("{separator}{coordinates}")),
        });
    }

    fn remove_statement(&mut self, node: &Component) -> Result<(), UnsupportedChange> {
        let Some(control) = self.source_map.get_control(node.id) else {
            return Err(UnsupportedChange(format!(
                "{node} is a dialog; only controls can be removed"
            )));
        };
        if !self.is_self_contained(control) {
            let message = format!(
                "{node} cannot be removed: a macro or a directive is part of its statement"
            );
            return Err(UnsupportedChange(message));
        }
        // A comment that stayed would apply to the next statement.
        let comments = self.document.suppressions().iter().filter(|s| s.target == Some(node.id));
        let range =
            comments.fold(control.range, |range, suppression| range.cover(suppression.comment));
        self.edits.push(delete_with_lines(self.document.text(), range));
        Ok(())
    }

    /// Whether its text can be deleted or copied without affecting other statements.
    fn is_self_contained(&self, control: &Control) -> bool {
        let mut lines = control.range.of(self.document.text()).lines();
        !control.is_expanded && !lines.any(|line| line.trim_start().starts_with('#'))
    }
}
