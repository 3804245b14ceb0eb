//! Inserts control statements.

use reglet_layout::{Component, Insertion, NodeId, Point};
use reglet_source::{Span, TextEdit, UnsupportedChange, apply_edits};

use super::Editor;
use super::allocator::IdentifierAllocator;
use crate::rc::statement::{
    StatementStyle, convert_rect, format_statement, is_anonymous, quote_label,
};
use crate::rc::syntax::Control;
use crate::units::round_length;

const DEFAULT_INDENT: &str = "    ";

impl Editor<'_> {
    /// `origin` is the position of the parent in its dialog.
    pub(super) fn insert_component(
        &mut self,
        insertion: &Insertion,
        origin: Point,
    ) -> Result<(), UnsupportedChange> {
        let parent = self.get_node(insertion.parent);
        if !parent.is_screen() && !self.source_map.locations[parent.id.index()].is_frame {
            return Err(UnsupportedChange(format!(
                "{parent} is not a group box, so it cannot contain controls"
            )));
        }
        let body = self.source_map.get_dialog(parent.id).body.ok_or_else(|| {
            UnsupportedChange(format!("a macro produces the statements of {parent}"))
        })?;
        let anchor = self.find_anchor(parent, insertion.index, body);
        let style = self.infer_style(parent.id, anchor);
        let mut statements = Vec::new();
        self.format_subtree(
            parent.id,
            &insertion.component,
            insertion.template,
            origin,
            &style,
            &mut statements,
        )?;

        let newline = self.document.newline();
        let neighbour = self.find_neighbour(parent.id, anchor);
        let indent = neighbour.map_or(DEFAULT_INDENT, |c| self.document.get_indent(c.range.start));
        let lines =
            String::from_iter(statements.iter().map(|line| format!("{indent}{line}{newline}")));
        self.edits.push(match self.find_next_line(anchor) {
            Some(offset) => TextEdit::insert(offset, lines),
            None => TextEdit::insert(anchor, format!("{newline}{lines}")),
        });
        Ok(())
    }

    /// Appends the statements of `component` and its descendants, for the dialog of `parent`.
    fn format_subtree(
        &mut self,
        parent: NodeId,
        component: &Component,
        template: Option<NodeId>,
        origin: Point,
        style: &StatementStyle,
        statements: &mut Vec<String>,
    ) -> Result<(), UnsupportedChange> {
        let rect = component.rect().map(|rect| rect.translate(origin));
        let values = rect.map(|rect| convert_rect(component, rect)).transpose()?;
        let original =
            template.and_then(|id| Some((self.get_node(id), self.source_map.get_control(id)?)));
        let original = original.filter(|(_, control)| self.is_copyable(control)).zip(values);
        let is_placeholder = match original {
            Some(((_, control), _)) => {
                component.name.is_none() && control.identifier.is_placeholder()
            }
            None => is_anonymous(component),
        };
        let allocator = self.allocator.get_or_insert_with(|| {
            IdentifierAllocator::new(self.document, &self.source_map.script.dialogs)
        });
        let identifier = match is_placeholder {
            true => allocator.get_placeholder().into(),
            false => {
                allocator.allocate_identifier(component, self.source_map.get_dialog(parent))?
            }
        };
        statements.push(match original {
            Some(((node, control), values)) => {
                let label = component.label.as_deref().unwrap_or_default();
                let caption = (node.label != component.label).then(|| quote_label(label, style));
                self.copy_statement(node, control, identifier, caption, values)
            }
            None => format_statement(component, &identifier, values, style),
        });
        let origin = rect.map_or(origin, |rect| rect.position());
        let templates = template.map_or(&[][..], |id| &self.get_node(id).children);
        component.children.iter().enumerate().try_for_each(|(index, child)| {
            let template = templates.get(index).filter(|node| node.kind == child.kind);
            self.format_subtree(
                parent,
                child,
                template.map(|node| node.id),
                origin,
                style,
                statements,
            )
        })
    }

    /// Whether each parameter that a copy replaces has a span of its own.
    fn is_copyable(&self, control: &Control) -> bool {
        let coordinates = control.coordinates.iter().flatten().map(|coordinate| coordinate.span);
        let spans =
            control.caption_span.into_iter().chain([control.identifier.span]).chain(coordinates);
        let spans = Vec::from_iter(spans);
        self.is_self_contained(control)
            && control.coordinates[0].is_some()
            && spans.array_windows().all(|[first, second]| first.end <= second.start)
    }

    /// The statement of `node` with another identifier, caption and `[x, y, w, h]`. An unchanged
    /// size keeps its spelling, and with it a drop-down's list height.
    fn copy_statement(
        &self,
        node: &Component,
        control: &Control,
        identifier: String,
        caption: Option<String>,
        values: [i64; 4],
    ) -> String {
        let size = node.size.unwrap_or_default();
        let old_values = [None, None, Some(size.w), Some(size.h)].map(|old| old.map(round_length));
        let changed = (0..4).filter(|&index| old_values[index] != Some(values[index]));
        let coordinates = changed.filter_map(|index| {
            Some((control.coordinates[index]?.span, values[index].to_string()))
        });
        let parameters = control
            .caption_span
            .zip(caption)
            .into_iter()
            .chain([(control.identifier.span, identifier)]);
        let start = control.range.start;
        let edits = Vec::from_iter(parameters.chain(coordinates).map(|(span, text)| {
            TextEdit::replace(Span::new(span.start - start, span.end - start), text)
        }));
        apply_edits(control.range.of(self.document.text()), &edits)
    }
}
