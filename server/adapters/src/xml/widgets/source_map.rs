//! Turns changes to the model into edits of `<widget>` elements.

use std::array;

use reglet_layout::naming::deduplicate_names;
use reglet_layout::{Change, Component, Insertion, NodeId, Point, Rect};
use reglet_source::{
    Document, GeometryIssue, NodePart, ParsedFile, SourceChange, SourceMap, Span, UnsupportedChange,
};
use rustc_hash::FxHashSet;

use super::edit_list::{EditList, FieldValues};
use super::node::{WidgetNode, WidgetSource};
use crate::editing::check_computed_fields;
use crate::tree::build_parsed_file;
use crate::units::round_rect;
use crate::xml::parse::escape_for_encoding;
use crate::xml::{Editor, Element, parse_document};

/// The markup that differs between formats. One writer serves one operation.
pub(crate) trait WidgetWriter<'a> {
    /// Writes each of `fields` that has a value into `widget`, the element of `component`.
    fn set_fields(
        &mut self,
        edits: &mut EditList<'a>,
        widget: Element<'a>,
        component: &Component,
        fields: FieldValues,
    ) -> Result<(), UnsupportedChange>;

    fn insert_widget(
        &mut self,
        edits: &mut EditList<'a>,
        widget: NewWidget<'a, '_>,
    ) -> Result<(), UnsupportedChange>;

    /// Adds the edits to other elements that refer to the `removed` widgets or their descendants.
    fn remove_references(&mut self, _edits: &mut EditList<'a>, _removed: &[Element<'a>]) {}
}

pub(crate) struct NewWidget<'a, 'b> {
    /// Its position is relative to its parent's corner, and `origin` is where the file counts from.
    pub component: &'b Component,
    pub origin: Point,
    pub container: Element<'a>,
    /// In the model's order. It is inserted at `index` among them.
    pub siblings: Vec<Element<'a>>,
    pub index: usize,
    /// The widget that it duplicates.
    pub template: Option<(Element<'a>, &'b Component)>,
}

/// Takes the root element.
type CreateWriter = for<'a> fn(Element<'a>) -> Box<dyn WidgetWriter<'a> + 'a>;

struct WidgetMap {
    sources: Vec<WidgetSource>,
    create_writer: CreateWriter,
}

pub(crate) fn build_widget_file(
    screens: Vec<WidgetNode>,
    create_writer: CreateWriter,
) -> ParsedFile {
    let mut geometry_issues = Vec::new();
    let mut parsed = build_parsed_file(screens, |nodes| {
        let sources = (0..).map(NodeId).zip(nodes).map(|(node, data)| {
            let issues = data.issues.into_iter();
            geometry_issues.extend(issues.map(|(span, kind)| GeometryIssue { node, span, kind }));
            data.source
        });
        WidgetMap { sources: sources.collect(), create_writer }
    });
    deduplicate_all_names(&mut parsed.screens);
    ParsedFile { geometry_issues, ..parsed }
}

fn deduplicate_all_names(siblings: &mut [Component]) {
    if siblings.len() > 1 {
        deduplicate_names(siblings);
    }
    siblings.iter_mut().for_each(|sibling| deduplicate_all_names(&mut sibling.children));
}

/// The box of `component` in a file whose coordinates count from `origin`.
pub(crate) fn convert_fields(component: &Component, origin: Point) -> FieldValues {
    let position = component.position.map(|position| position - origin);
    let rect = Rect::new(position.unwrap_or_default(), component.size.unwrap_or_default());
    let is_stated = [position.is_some(), component.size.is_some()];
    array::from_fn(|index| is_stated[index / 2].then_some(round_rect(rect)[index]))
}

impl SourceMap for WidgetMap {
    fn find_span(&self, _: &Document, node: NodeId, part: NodePart) -> Option<Span> {
        let source = &self.sources[node.index()];
        match part {
            NodePart::Name => source.name_span,
            NodePart::Position => source.position_span,
            _ => None,
        }
    }

    fn compute_edits(
        &self,
        document: &Document,
        changes: &[Change],
    ) -> Result<SourceChange, UnsupportedChange> {
        let tree = parse_document(document.text()).map_err(|e| UnsupportedChange(e.message))?;
        let removed_ids = changes.iter().filter(|change| matches!(change, Change::Remove(_)));
        let mut operation = Operation {
            document,
            sources: &self.sources,
            tree: &tree,
            writer: (self.create_writer)(tree.root_element()),
            edits: EditList::new(Editor::new(&tree)),
        };
        let removed_elements: FxHashSet<_> = removed_ids
            .filter_map(|change| Some(operation.get_element(change.node()?).id()))
            .collect();
        let mut removed = Vec::new();
        for change in changes {
            let unsupported = || UnsupportedChange::from_change(document, change);
            let element = operation.get_element(change.node().ok_or_else(unsupported)?);
            let is_removal = matches!(change, Change::Remove(_));
            let mut ancestors = element.ancestors().skip(is_removal.into());
            if ancestors.any(|ancestor| removed_elements.contains(&ancestor.id())) {
                continue;
            }
            match change {
                Change::SetRect(id, rect) => operation.set_rect(*id, *rect)?,
                Change::Insert(insertion) => operation.insert_widget(insertion)?,
                Change::Remove(id) if document.find_parent_block(*id).is_some() => {
                    removed.push(element);
                }
                _ => return Err(unsupported()),
            }
        }
        removed.sort_unstable_by_key(|element| element.range().start);
        removed.dedup();
        let Operation { mut writer, mut edits, .. } = operation;
        removed.iter().for_each(|element| edits.remove_element(*element));
        writer.remove_references(&mut edits, &removed);
        let mut edits = edits.into_edits();
        escape_for_encoding(document.text(), &mut edits);
        Ok(edits.into())
    }
}

struct Operation<'a> {
    document: &'a Document,
    sources: &'a [WidgetSource],
    tree: &'a roxmltree::Document<'a>,
    writer: Box<dyn WidgetWriter<'a> + 'a>,
    edits: EditList<'a>,
}

impl<'a> Operation<'a> {
    fn get_element(&self, id: NodeId) -> Element<'a> {
        self.tree.get_node(self.sources[id.index()].element_id).expect("the text is unchanged")
    }

    fn get_component(&self, id: NodeId) -> &'a Component {
        self.document.find_node(id).expect("a change names a node of its document")
    }

    fn set_rect(&mut self, id: NodeId, rect: Rect) -> Result<(), UnsupportedChange> {
        let (component, source) = (self.get_component(id), &self.sources[id.index()]);
        check_computed_fields(component, rect, source.computed_cause)?;
        let parent = self.document.find_parent_block(id).map(|(block, _)| block.parent);
        let origin = parent.map_or(Point::ORIGIN, |parent| self.sources[parent.id.index()].origin);
        let values = round_rect(rect.translate(Point::ORIGIN - origin));
        let computed = component.computed_fields;
        let is_screen = parent.is_none();
        let is_fixed = [computed.x || is_screen, computed.y || is_screen, computed.w, computed.h];
        let fields = array::from_fn(|index| {
            Some(values[index]).filter(|&new| !is_fixed[index] && source.fields[index] != Some(new))
        });
        if fields == [None; 4] {
            return Ok(());
        }
        let element = self.get_element(id);
        self.writer.set_fields(&mut self.edits, element, component, fields)
    }

    fn insert_widget(&mut self, insertion: &Insertion) -> Result<(), UnsupportedChange> {
        let parent = self.get_component(insertion.parent);
        let WidgetSource { container_id, origin, .. } = self.sources[parent.id.index()];
        let Some(container) = container_id.and_then(|id| self.tree.get_node(id)) else {
            return Err(UnsupportedChange(format!(
                "{parent} cannot hold a widget with coordinates"
            )));
        };
        let widget = NewWidget {
            component: &insertion.component,
            origin,
            container,
            siblings: parent.children.iter().map(|child| self.get_element(child.id)).collect(),
            index: insertion.index,
            template: insertion.template.map(|id| (self.get_element(id), self.get_component(id))),
        };
        self.writer.insert_widget(&mut self.edits, widget)
    }
}
