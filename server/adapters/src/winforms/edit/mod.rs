//! Turns changes to the model into edits to the C# file and its `.resx`.

mod declaration;
mod editor;
mod geometry;
mod identifiers;
mod insert;
mod remove;
mod source_map;
mod style;

use reglet_layout::{Change, NodeId};
use reglet_source::{
    Document, NodePart, SourceChange, SourceMap, Span, TextEdit, UnsupportedChange,
};

use self::editor::Editor;
pub use self::source_map::FormSourceMap;
use super::value::{Origin, Pair};

impl SourceMap for FormSourceMap {
    fn find_span(&self, _: &Document, node: NodeId, part: NodePart) -> Option<Span> {
        let (_, control) = self.get_control(node);
        match (part, control.properties.location) {
            (NodePart::Kind, _) => control.type_name,
            (NodePart::Name, _) => Some(control.head),
            (NodePart::Position, Pair::Literal { spans: [x, y], origin: Origin::Code, .. }) => {
                Some(x.cover(y))
            }
            (NodePart::Position, Pair::Blank(span)) => Some(span),
            _ => None,
        }
    }

    fn compute_edits(
        &self,
        document: &Document,
        changes: &[Change],
    ) -> Result<SourceChange, UnsupportedChange> {
        let mut editor = Editor::new(document, self.resx.as_ref());
        let (mut insertions, mut removals) = (Vec::new(), Vec::new());
        for change in changes {
            match *change {
                Change::SetRect(node, rect) => geometry::set_rect(&mut editor, self, node, rect)?,
                Change::Insert(ref insertion) => insertions.push(&**insertion),
                Change::Remove(node) => removals.push(node),
                Change::Suppress(node, rule) => {
                    editor.change.edits.push(create_suppression(document, self, node, rule))
                }
                Change::SetSuppressedRule { comment_index, rule_index, rule } => {
                    let suppression = &document.suppressions()[comment_index];
                    editor.change.edits.push(suppression.set_rule(
                        document.text(),
                        rule_index,
                        rule,
                    ));
                }
                _ => return Err(UnsupportedChange::from_change(document, change)),
            }
        }
        insert::insert_controls(&mut editor, self, insertions)?;
        remove::remove_controls(&mut editor, self, &removals)?;
        Ok(editor.change)
    }
}

/// Extends the node's comment, or writes one above its field, where the designer keeps it.
fn create_suppression(
    document: &Document,
    map: &FormSourceMap,
    node: NodeId,
    rule: &str,
) -> TextEdit {
    let mut own = document.suppressions().iter().filter(|s| s.target == Some(node));
    own.find_map(|suppression| suppression.append_rule(rule)).unwrap_or_else(|| {
        let (_, control) = map.get_control(node);
        let declaration = control.field.map_or(control.head, |field| field.span);
        let line = document.line_span(document.line_index().line_of(declaration.start));
        let line = line.of(document.text()).trim_start_matches('\u{feff}');
        let start = Span::from_substring(document.text(), line).start;
        let (indent, newline) = (document.get_indent(start), document.newline());
        TextEdit::insert(start, format!("{indent}// reglet: ignore {rule}{newline}"))
    })
}
