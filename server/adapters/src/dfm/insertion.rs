//! Inserts controls into a form, and their fields into its unit.

use reglet_layout::{Component, Insertion};
use reglet_source::{Document, SourceChange, Span, TextEdit, UnsupportedChange};

use super::classes::Role;
use super::form::{Declaration, Key, Keyword};
use super::source_map::{FormSourceMap, get_inner_indent, get_node, insert_lines_after};
use super::unit::Unit;
use super::writer::{ObjectContext, ObjectWriter, is_tab_stop};

impl FormSourceMap {
    pub fn insert_objects(
        &self,
        document: &Document,
        insertions: &[&Insertion],
        unit: Option<&Unit>,
        output: &mut SourceChange,
    ) -> Result<(), UnsupportedChange> {
        if insertions.is_empty() {
            return Ok(());
        }
        let root = self.get_root(document);
        let examples =
            Vec::from_iter(root.iter_subtree().map(|object| (object.name(), object.class())));
        let names = examples
            .iter()
            .map(|example| example.0)
            .chain(unit.into_iter().flat_map(Unit::iter_words));
        let mut writer = ObjectWriter {
            library: self.library,
            newline: document.newline(),
            taken_names: names.map(str::to_lowercase).chain(self.inherited_names.clone()).collect(),
            examples,
            fields: Vec::new(),
            units: Vec::new(),
        };
        let mut insertions = insertions.to_vec();
        insertions.sort_by_key(|insertion| (insertion.parent, insertion.index));
        for group in insertions.chunk_by(|first, second| first.parent == second.parent) {
            self.insert_children(document, group, &mut writer, &mut output.edits)?;
        }
        let fields =
            unit.and_then(|unit| Some((unit, unit.insert_fields(root.class(), &writer.fields)?)));
        let Some((unit, fields)) = fields else {
            let create_note = |(name, class)| {
                format!("declare the field `{name}`, of type `{class}`, in `{}`", root.class())
            };
            output.notes.extend(writer.fields.into_iter().map(create_note));
            return Ok(());
        };
        let dependencies = writer.units.iter().filter_map(|name| unit.insert_dependency(name));
        dependencies.chain([fields]).for_each(|edit| output.add_companion_edit(&unit.file, edit));
        Ok(())
    }

    /// `insertions` have one parent, and are sorted by index.
    fn insert_children(
        &self,
        document: &Document,
        insertions: &[&Insertion],
        writer: &mut ObjectWriter,
        edits: &mut Vec<TextEdit>,
    ) -> Result<(), UnsupportedChange> {
        let parent = get_node(document, insertions[0].parent)?;
        let (declaration, data) =
            (self.find_container(document, parent)?, self.nodes[parent.id.index()]);
        let indent = get_inner_indent(document, declaration);
        let get_tab_order = |child: &Component| self.nodes[child.id.index()].tab_order;
        let last_order = parent.children.iter().filter_map(get_tab_order).max().unwrap_or(-1);
        // The `TabOrder` that each new tab stop displaces, in ascending order.
        let mut displaced_orders: Vec<i64> = Vec::new();
        for insertion in insertions {
            let (before, after) =
                parent.children.split_at(insertion.index.min(parent.children.len()));
            let template =
                insertion.template.and_then(|node| self.find_declaration(document, node));
            let template =
                template.filter(|template| template.object().keyword != Keyword::Inherited);
            let displaced =
                after.iter().find_map(get_tab_order).unwrap_or(last_order.saturating_add(1));
            let tab_order = displaced.saturating_add(displaced_orders.len() as i64);
            displaced_orders
                .extend(is_tab_stop(&insertion.component, template).then_some(displaced));
            let context =
                ObjectContext { indent: &indent, origin: data.client_origin, tab_order, template };
            let previous =
                before.iter().rev().find_map(|child| self.find_declaration(document, child.id));
            let previous = previous
                .map_or_else(|| find_last_property(declaration), |child| child.object().range);
            edits.push(insert_lines_after(
                document,
                previous,
                writer.write_object(&insertion.component, context)?,
            ));
        }
        edits.extend(parent.children.iter().filter_map(|child| {
            let property =
                self.find_declaration(document, child.id)?.find_property(Key::TabOrder)?;
            let order = get_tab_order(child)?;
            let shift = displaced_orders.partition_point(|&displaced| displaced <= order) as i64;
            (shift > 0)
                .then(|| TextEdit::replace(property.value, order.saturating_add(shift).to_string()))
        }));
        Ok(())
    }

    fn find_container<'a>(
        &'a self,
        document: &'a Document,
        parent: &Component,
    ) -> Result<Declaration<'a>, UnsupportedChange> {
        let refuse = |reason| {
            Err(UnsupportedChange(format!("a control cannot be inserted into {parent}: {reason}")))
        };
        let Some(declaration) = self.find_declaration(document, parent.id) else {
            return refuse("an ancestor form declares it");
        };
        match self.nodes[parent.id.index()].role {
            Role::PageControl
                if parent
                    .children
                    .iter()
                    .all(|child| self.nodes[child.id.index()].role == Role::Page) =>
            {
                refuse("its children are pages")
            }
            Role::LayoutManager => refuse("it places its own children"),
            Role::Container | Role::Page => Ok(declaration),
            _ if parent.children.is_empty() => refuse("it is not a container"),
            _ => Ok(declaration),
        }
    }
}

/// Or the header, if it has no property.
fn find_last_property(declaration: Declaration) -> Span {
    declaration.properties().last().map_or(declaration.object().header, |property| property.range())
}
