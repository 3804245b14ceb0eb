//! What a parse keeps in order to locate and edit statements.

use reglet_layout::{Change, NodeId};
use reglet_source::{Document, NodePart, SourceChange, SourceMap, Span, UnsupportedChange};

use super::model::Location;
use super::syntax::{Control, Dialog};

pub struct Script {
    pub dialogs: Vec<Dialog>,
    /// Each is from an `#if` to the end of its `#endif`.
    pub conditionals: Vec<Span>,
}

pub struct RcSourceMap {
    pub script: Script,
    /// Indexed by `NodeId`.
    pub locations: Vec<Location>,
}

impl RcSourceMap {
    /// The dialog that contains `node`, or is it.
    pub fn get_dialog(&self, node: NodeId) -> &Dialog {
        &self.script.dialogs[self.locations[node.index()].dialog_index]
    }

    /// `None` for a screen.
    pub fn get_control(&self, node: NodeId) -> Option<&Control> {
        Some(&self.get_dialog(node).controls[self.locations[node.index()].control_index?])
    }
}

impl SourceMap for RcSourceMap {
    fn find_span(&self, _: &Document, node: NodeId, part: NodePart) -> Option<Span> {
        match (part, self.get_control(node)) {
            (NodePart::Name, None) => Some(self.get_dialog(node).identifier.span),
            (NodePart::Name, Some(control)) => Some(control.identifier.span),
            (NodePart::Kind, Some(control)) => Some(control.keyword),
            (NodePart::Position, Some(Control { coordinates: [x, y, ..], .. })) => {
                Some(x.as_ref()?.span.cover(y.as_ref()?.span))
            }
            _ => None,
        }
    }

    fn compute_edits(
        &self,
        document: &Document,
        changes: &[Change],
    ) -> Result<SourceChange, UnsupportedChange> {
        super::edit::compute_edits(self, document, changes)
    }
}
