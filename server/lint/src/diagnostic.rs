use std::path::Path;
use std::sync::Arc;

use reglet_layout::{Component, Length, NodeId, Rect};
use reglet_source::{NodePart, Span};

use crate::{Level, Rule};

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub rule: Rule,
    pub level: Level,
    pub span: Span,
    /// `None` for a syntax error or a comment.
    pub node: Option<NodeId>,
    /// Such as `checkout/summary/total`. Empty outside any screen.
    pub path: String,
    pub message: String,
    pub related: Vec<RelatedLocation>,
    /// The box that the rule expects, if it expects exactly one.
    pub expected: Option<Rect>,
    /// Caps the rule's level, for a diagnostic that is uncertain.
    pub(crate) max_level: Level,
    pub(crate) anchor: Anchor,
    /// What distinguishes it from the rule's other possible diagnostics on this node.
    pub(crate) causes: Vec<Cause>,
}

/// Another location that explains a diagnostic.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RelatedLocation {
    /// Absolute. `None` is the diagnostic's own file.
    pub file: Option<Arc<Path>>,
    /// From 0.
    pub line: u32,
    /// The node and span are known only in the diagnostic's own file.
    pub node: Option<NodeId>,
    pub span: Span,
    pub message: String,
}

/// What a diagnostic underlines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Head,
    Part(NodePart),
    Span(Span),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cause {
    pub subject: CauseSubject,
    /// How large the fault is, in each dimension that it has.
    pub size: Vec<Length>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CauseSubject {
    Sibling(NodeId),
    /// Stored in baselines, so its wording must not change.
    Text(String),
}

impl Diagnostic {
    /// Its level, path and spans are resolved when it is reported.
    pub(crate) fn new(rule: Rule, node: NodeId, anchor: Anchor, message: String) -> Self {
        Self { node: Some(node), anchor, ..Self::from_span(rule, Span::default(), message) }
    }

    /// For text that is not a node.
    pub(crate) fn from_span(rule: Rule, span: Span, message: String) -> Self {
        Self {
            rule,
            level: rule.default_level(),
            span,
            node: None,
            path: String::new(),
            message,
            related: Vec::new(),
            expected: None,
            max_level: Level::Error,
            anchor: Anchor::Span(span),
            causes: Vec::new(),
        }
    }

    pub(crate) fn with_cause(self, cause: impl ToString) -> Self {
        self.with_sized_cause(cause, [])
    }

    pub(crate) fn with_sized_cause(
        mut self,
        cause: impl ToString,
        size: impl IntoIterator<Item = Length>,
    ) -> Self {
        let size = size.into_iter().map(Length::abs).collect();
        self.causes.push(Cause { subject: CauseSubject::Text(cause.to_string()), size });
        self
    }

    pub(crate) fn with_related(mut self, other: &Component, message: String) -> Self {
        self.related.push(RelatedLocation { node: Some(other.id), message, ..Default::default() });
        self
    }
}
