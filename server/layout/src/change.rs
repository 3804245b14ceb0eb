use crate::{Component, Kind, Name, NodeId, Rect};

/// An edit to the model. A `SourceFormat` turns it into text edits.
///
/// Every id and index in a list of changes refers to the model before any of them is applied.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Relative to the parent; the children move with it. Of a screen, only the size is set.
    SetRect(NodeId, Rect),
    SetKind(NodeId, Kind),
    SetVariant(NodeId, Kind),
    SetName(NodeId, Name),
    SetRelationTarget {
        node: NodeId,
        relation_index: usize,
        target: Name,
    },
    MarkOverlay(NodeId),
    Insert(Box<Insertion>),
    /// With all its descendants.
    Remove(NodeId),
    /// Adds the rule of this name to the node's suppression comment.
    Suppress(NodeId, &'static str),
    /// Replaces one rule name in a suppression comment, or removes it if `rule` is `None`.
    SetSuppressedRule {
        comment_index: usize,
        rule_index: usize,
        rule: Option<&'static str>,
    },
}

/// A new child of `parent`. Insertions at one index keep their order.
#[derive(Clone, Debug, PartialEq)]
pub struct Insertion {
    pub parent: NodeId,
    /// Among the parent's children. Their count appends.
    pub index: usize,
    pub component: Component,
    /// The node that it duplicates, whose format-specific properties it takes.
    pub template: Option<NodeId>,
}

impl Change {
    /// Inserts `component` at `index` among the children of `parent`.
    pub fn insert(parent: NodeId, index: usize, component: Component) -> Self {
        Self::Insert(Box::new(Insertion { parent, index, component, template: None }))
    }

    /// Inserts `component` after the last child of `parent`.
    pub fn append(parent: &Component, component: Component) -> Self {
        Self::insert(parent.id, parent.children.len(), component)
    }

    /// The node that it changes, or the parent that it inserts into.
    pub fn node(&self) -> Option<NodeId> {
        match *self {
            Self::SetRect(node, _)
            | Self::SetKind(node, _)
            | Self::SetVariant(node, _)
            | Self::SetName(node, _)
            | Self::SetRelationTarget { node, .. }
            | Self::MarkOverlay(node)
            | Self::Remove(node)
            | Self::Suppress(node, _) => Some(node),
            Self::Insert(ref insertion) => Some(insertion.parent),
            Self::SetSuppressedRule { .. } => None,
        }
    }
}
