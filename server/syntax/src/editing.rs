//! The smallest text edits for each change to the model.

use std::cmp::Reverse;

use reglet_layout::{Change, Component, Insertion, Length, NodeId, Rect};
use reglet_source::{NodePart, Span, Suppression, TextEdit, UnsupportedChange};

use crate::print::{INDENT, print_component};
use crate::{Brace, LayoutDocument};

impl LayoutDocument<'_> {
    pub(crate) fn compute_text_edits(
        self,
        changes: &[Change],
    ) -> Result<Vec<TextEdit>, UnsupportedChange> {
        let (mut edits, mut insertions) = (Vec::new(), Vec::new());
        for change in changes {
            let replace = |node, part, text: &str| {
                let span = self.find_span(node, part);
                let span = span.ok_or_else(|| UnsupportedChange::from_change(&self, change))?;
                Ok(TextEdit::replace(span, text))
            };
            match change {
                Change::SetRect(node, rect) => edits.extend(self.set_rect(*node, *rect)?),
                Change::SetKind(node, kind) => {
                    edits.push(replace(*node, NodePart::Kind, kind.as_str())?)
                }
                Change::SetVariant(node, variant) => {
                    edits.push(replace(*node, NodePart::Variant, variant.as_str())?);
                }
                Change::SetName(node, name) => {
                    edits.push(replace(*node, NodePart::Name, name.as_str())?)
                }
                Change::SetRelationTarget { node, relation_index, target } => {
                    edits.push(replace(
                        *node,
                        NodePart::RelationTarget(*relation_index),
                        target.as_str(),
                    )?);
                }
                Change::MarkOverlay(node) => edits.push(self.add_flag(*node, "overlay")),
                Change::Insert(insertion) => insertions.push(&**insertion),
                Change::Remove(node) => edits.push(self.remove_node(*node)),
                Change::Suppress(node, rule) => edits.push(self.suppress_rule(*node, rule)),
                Change::SetSuppressedRule { comment_index, rule_index, rule } => {
                    edits.push(self.suppressions()[*comment_index].set_rule(
                        self.text(),
                        *rule_index,
                        *rule,
                    ));
                }
            }
        }
        // An inner block's new lines come before an outer block's at the same offset.
        insertions.sort_by_key(|insertion| (Reverse(insertion.parent), insertion.index));
        for group in insertions.chunk_by(|a, b| (a.parent, a.index) == (b.parent, b.index)) {
            edits.extend(self.insert_children(group, changes));
        }
        Ok(edits)
    }

    /// Inserts what is missing and rewrites the numbers that differ. A size that the catalogue
    /// already supplies stays unwritten.
    fn set_rect(self, node: NodeId, rect: Rect) -> Result<Vec<TextEdit>, UnsupportedChange> {
        let Some(component) = self.find_node(node).filter(|c| !c.has_syntax_error) else {
            let line_number = self.get_first_line(node) + 1;
            return Err(UnsupportedChange(format!("syntax error on line {line_number}")));
        };
        let statement = self.parse_node(node);
        let (mut edits, mut missing) = (Vec::new(), String::new());
        let mut replace_numbers = |spans: [Span; 2], old: [Length; 2], new: [Length; 2]| {
            let changed = (0..2).filter(|&n| old[n] != new[n]);
            edits.extend(changed.map(|n| TextEdit::replace(spans[n], new[n].to_string())));
        };
        match statement.size {
            Some(old) => replace_numbers(old.numbers, [old.value.w, old.value.h], [rect.w, rect.h]),
            None if component.size == Some(rect.size()) => {}
            None => missing += &format!(" {}", rect.size()),
        }
        match statement.position {
            Some(old) => replace_numbers(old.numbers, [old.value.x, old.value.y], [rect.x, rect.y]),
            None if statement.is_screen => {}
            None => missing += &format!(" at {}", rect.position()),
        }
        if !missing.is_empty() {
            edits.push(TextEdit::insert(statement.position_offset(), missing));
        }
        Ok(edits)
    }

    fn add_flag(self, node: NodeId, flag: &str) -> TextEdit {
        let statement = self.parse_node(node);
        let position_end = statement.position.map_or(0, |position| position.span.end);
        TextEdit::insert(statement.position_offset().max(position_end), format!(" {flag}"))
    }

    fn suppress_rule(self, node: NodeId, rule: &str) -> TextEdit {
        let statement = self.parse_node(node);
        let appended = self.find_suppressions(node).next().and_then(|own| own.append_rule(rule));
        appended.unwrap_or_else(|| match statement.comment {
            None => TextEdit::insert(statement.code.end, format!(" // reglet: ignore {rule}")),
            Some(_) => {
                let (newline, indent) = (self.newline(), self.get_indent(statement.code.start));
                TextEdit::insert(
                    statement.code.start,
                    format!("// reglet: ignore {rule}{newline}{indent}"),
                )
            }
        })
    }

    /// The suppressions of `node`, the last first.
    fn find_suppressions(&self, node: NodeId) -> impl Iterator<Item = &Suppression> {
        let line_end = self.line_span(self.get_first_line(node)).end;
        let count = self.suppressions().partition_point(|own| own.comment.start < line_end);
        self.suppressions()[..count].iter().rev().take_while(move |own| own.target == Some(node))
    }

    /// `group` has one parent and one index. It opens a block if the parent has none.
    fn insert_children(self, group: &[&Insertion], changes: &[Change]) -> Vec<TextEdit> {
        let (parent, index) = (group[0].parent, group[0].index);
        let components = || group.iter().map(|insertion| &insertion.component);
        let siblings = self.find_node(parent).map_or(&[][..], |parent| &parent.children);
        let get_indent = |node| self.get_indent(self.get_node_source(node).head.start);
        let statement = self.parse_node(parent);
        let mut line = self.get_first_line(parent);
        if let Some(first) = siblings.first() {
            // The end of a removed line is inside that deletion.
            let is_kept = |sibling: &&Component| !changes.contains(&Change::Remove(sibling.id));
            let previous = siblings[..index].iter().rfind(is_kept);
            line = previous.map_or(line, |previous| self.get_last_line(previous.id));
            let lines = self.print_lines(components(), get_indent(previous.unwrap_or(first).id));
            return vec![TextEdit::insert(self.line_span(line).end, lines)];
        }
        let indent = get_indent(parent);
        let mut lines = self.print_lines(components(), &format!("{indent}{INDENT}"));
        let mut edits = Vec::new();
        if !statement.has(Brace::Open) {
            edits.push(match statement.brace {
                Some((_, empty)) => TextEdit::replace(empty, "{"),
                None => TextEdit::insert(statement.code.end, " {"),
            });
            lines += &format!("{}{indent}}}", self.newline());
        }
        edits.push(TextEdit::insert(self.line_span(line).end, lines));
        edits
    }

    /// Removes the node with its block, and its suppression comments on the lines just above.
    fn remove_node(self, node: NodeId) -> TextEdit {
        let mut first = self.get_first_line(node);
        for suppression in self.find_suppressions(node) {
            if self.line_index().line_of(suppression.comment.start) + 1 == first {
                first -= 1;
            }
        }
        let full_span = |line| self.line_index().full_span(self.text(), line);
        TextEdit::delete(full_span(first).cover(full_span(self.get_last_line(node))))
    }

    /// Each line is preceded by its line ending, so that it is inserted at the end of another.
    fn print_lines<'c>(
        self,
        components: impl Iterator<Item = &'c Component>,
        indent: &str,
    ) -> String {
        let mut printed = String::new();
        components.for_each(|component| print_component(&mut printed, component, 0));
        printed.lines().flat_map(|line| [self.newline(), indent, line]).collect()
    }
}
