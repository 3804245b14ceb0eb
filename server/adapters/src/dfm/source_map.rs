//! Locates and edits a form's controls.

use reglet_layout::{Change, Component, NodeId, Rect};
use reglet_source::{
    Document, NodePart, SourceChange, SourceMap, Span, TextEdit, UnsupportedChange,
};
use rustc_hash::FxHashSet;

use super::classes::Role;
use super::form::{Declaration, Form, Key, Keyword};
use super::geometry::BOUNDS_KEYS;
use super::literals::{Library, parse_integer};
use super::node::NodeData;
use super::unit::Unit;
use crate::editing::{check_computed_fields, delete_with_lines, expand_to_lines};
use crate::units::{round_length, round_rect};

pub(super) struct FormSourceMap {
    pub form: Form,
    pub library: Library,
    /// Indexed by `NodeId`.
    pub nodes: Vec<NodeData>,
    /// The names in ancestor forms, in lower case.
    pub inherited_names: Vec<String>,
}

impl SourceMap for FormSourceMap {
    fn find_span(&self, document: &Document, node: NodeId, part: NodePart) -> Option<Span> {
        let declaration = self.find_declaration(document, node)?;
        match part {
            NodePart::Kind => Some(declaration.object().class),
            NodePart::Name => Some(declaration.object().name).filter(|name| !name.is_empty()),
            NodePart::Position => {
                let properties = [Key::Left, Key::Top]
                    .into_iter()
                    .filter_map(|key| declaration.find_property(key));
                properties.map(|property| property.value).reduce(Span::cover)
            }
            _ => None,
        }
    }

    fn compute_edits(
        &self,
        document: &Document,
        changes: &[Change],
    ) -> Result<SourceChange, UnsupportedChange> {
        let (mut output, mut insertions, mut removals) =
            (SourceChange::default(), Vec::new(), Vec::new());
        for change in changes {
            match change {
                Change::SetRect(node, rect) => {
                    self.set_rect(document, get_node(document, *node)?, *rect, &mut output.edits)?
                }
                Change::Insert(insertion) => insertions.push(&**insertion),
                Change::Remove(node) => {
                    removals.push(self.find_removable(document, get_node(document, *node)?)?)
                }
                _ => return Err(UnsupportedChange::from_change(document, change)),
            }
        }
        if !insertions.is_empty() || !removals.is_empty() {
            let unit = Unit::read_own(document.format(), document.context());
            self.insert_objects(document, &insertions, unit.as_ref(), &mut output)?;
            self.remove_objects(document, removals, unit.as_ref(), &mut output);
        }
        Ok(output)
    }
}

pub(super) fn get_node(document: &Document, node: NodeId) -> Result<&Component, UnsupportedChange> {
    document
        .find_node(node)
        .ok_or_else(|| UnsupportedChange(format!("the form has no node {}", node.0)))
}

impl FormSourceMap {
    pub fn get_root<'a>(&'a self, document: &'a Document) -> Declaration<'a> {
        Declaration { text: document.text(), form: &self.form, index: 0 }
    }

    pub fn find_declaration<'a>(
        &'a self,
        document: &'a Document,
        node: NodeId,
    ) -> Option<Declaration<'a>> {
        Some(Declaration {
            index: self.nodes.get(node.index())?.object_index?,
            ..self.get_root(document)
        })
    }

    fn set_rect(
        &self,
        document: &Document,
        node: &Component,
        rect: Rect,
        edits: &mut Vec<TextEdit>,
    ) -> Result<(), UnsupportedChange> {
        let data = self.nodes[node.id.index()];
        check_computed_fields(node, rect, data.cause)?;
        let Some(declaration) = self.find_declaration(document, node.id) else { return Ok(()) };
        let parent = document
            .find_parent_block(node.id)
            .map(|(block, _)| self.nodes[block.parent.id.index()]);
        let origin = parent.map(|parent| parent.client_origin).unwrap_or_default();
        let [x, y, w, h] = round_rect(Rect::new(rect.position() - origin, rect.size()));
        // The outer and the client size change by the same amount.
        let stated = data.bounds.0.map(|value| value.map(round_length));
        let get_growth = |outer: usize, new: i64| {
            let shown = stated[outer + 2].filter(|_| node.is_screen()).or(stated[outer]);
            shown.filter(|&old| old.max(0) != new).map_or(0, |old| new - old)
        };
        let growths = [get_growth(2, w), get_growth(3, h)];
        let resize = |index: usize| stated[index].map(|value| value + growths[index % 2]);
        let values = match node.is_unplaced() {
            true => [Some(x), Some(y), Some(w), Some(h), None, None],
            false => {
                [parent.map(|_| x), parent.map(|_| y), resize(2), resize(3), resize(4), resize(5)]
            }
        };
        let computed = node.computed_fields;
        let is_computed = [computed.x, computed.y, computed.w, computed.h, computed.w, computed.h];
        let mut previous = declaration.object().header;
        for (index, key) in BOUNDS_KEYS.into_iter().enumerate() {
            let property = declaration.find_property(key);
            previous = property.map_or(previous, |property| property.range());
            let Some(value) = values[index].filter(|_| !is_computed[index]) else { continue };
            match property {
                Some(property)
                    if parse_integer(property.value.of(document.text())) == Some(value) => {}
                Some(property) => edits.push(TextEdit::replace(property.value, value.to_string())),
                None if !node.is_unplaced() && stated[index].unwrap_or(0) == value => {}
                None => {
                    let (indent, newline) =
                        (get_inner_indent(document, declaration), document.newline());
                    edits.push(insert_lines_after(
                        document,
                        previous,
                        format!("{indent}{} = {value}{newline}", key.name()),
                    ));
                }
            }
        }
        Ok(())
    }

    fn find_removable<'a>(
        &'a self,
        document: &'a Document,
        node: &Component,
    ) -> Result<Declaration<'a>, UnsupportedChange> {
        let refuse = |reason| Err(UnsupportedChange(format!("{node} cannot be removed: {reason}")));
        let Some((block, _)) = document.find_parent_block(node.id) else {
            return refuse("it is the form");
        };
        match self.find_declaration(document, node.id) {
            _ if self.nodes[block.parent.id.index()].role == Role::LayoutManager => {
                refuse("its parent's layout refers to it")
            }
            Some(declaration) if declaration.object().keyword != Keyword::Inherited => {
                Ok(declaration)
            }
            _ => refuse("an ancestor form declares it"),
        }
    }

    /// With their fields in the unit, and the properties of other objects that refer to them.
    fn remove_objects(
        &self,
        document: &Document,
        removals: Vec<Declaration>,
        unit: Option<&Unit>,
        output: &mut SourceChange,
    ) {
        let (root, text) = (self.get_root(document), document.text());
        let subtrees = removals.iter().flat_map(|removal| removal.iter_subtree());
        let removed: FxHashSet<usize> = subtrees.map(|declaration| declaration.index).collect();
        let mut names = FxHashSet::from_iter(
            removed.iter().map(|&index| Declaration { index, ..root }.name().to_lowercase()),
        );
        let kept =
            || root.iter_subtree().filter(|declaration| !removed.contains(&declaration.index));
        // A pasted copy has the name of its original.
        kept().for_each(|declaration| _ = names.remove(&declaration.name().to_lowercase()));
        let is_removed = |name: &str| names.contains(&name.to_lowercase());
        let references = kept()
            .flat_map(Declaration::properties)
            .filter(|property| is_removed(property.value.of(text)));
        let spans = references
            .map(|property| property.range())
            .chain(removals.iter().map(|removal| removal.object().range));
        let mut deletions = Vec::from_iter(spans.map(|span| delete_with_lines(text, span).span));
        deletions.sort_unstable();
        deletions.dedup_by(|later, earlier| later.end <= earlier.end);
        output.edits.retain(|edit| {
            let enclosing =
                deletions[..deletions.partition_point(|span| span.start < edit.span.start)].last();
            enclosing.is_none_or(|span| span.end <= edit.span.start)
        });
        output.edits.extend(deletions.into_iter().map(TextEdit::delete));
        if let Some(unit) = unit {
            unit.delete_fields(root.class(), is_removed)
                .into_iter()
                .for_each(|edit| output.add_companion_edit(&unit.file, edit));
        }
    }
}

/// The indentation of the properties and children of `declaration`.
pub(super) fn get_inner_indent(document: &Document, declaration: Declaration) -> String {
    match declaration.properties().first() {
        Some(property) => document.get_indent(property.name.start).into(),
        None => format!("{}  ", document.get_indent(declaration.object().header.start)),
    }
}

/// Inserts whole `lines` after `span`, on a line of their own.
pub(super) fn insert_lines_after(document: &Document, span: Span, lines: String) -> TextEdit {
    match expand_to_lines(document.text(), span).end {
        end if end > span.end => TextEdit::insert(end, lines),
        end => TextEdit::insert(end, format!("{}{lines}", document.newline())),
    }
}
