use reglet_layout::{Change, NodeId, Rect, Screen};

use crate::{Document, NodePart, SourceChange, SourceMap, Span, Suppression, UnsupportedChange};

/// The result of one parse.
pub struct ParsedFile {
    /// Their ids count from 0, in preorder.
    pub screens: Vec<Screen>,
    /// Indexed by `NodeId`. A native file's nodes need not be in text order.
    pub nodes: Vec<NodeSource>,
    /// In text order.
    pub errors: Vec<SyntaxError>,
    /// In text order.
    pub suppressions: Vec<Suppression>,
    pub geometry_issues: Vec<GeometryIssue>,
    /// What the screens leave out, as a category in the plural and an element's name.
    pub omissions: Vec<(&'static str, String)>,
    pub source_map: Box<dyn SourceMap>,
}

/// Where a screen or component is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NodeSource {
    /// Its declaration. It may contain other nodes' ranges; the shortest range at an offset wins.
    pub range: Span,
    /// What identifies it, on one line: diagnostics underline this.
    pub head: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
}

/// A difference between the geometry that a file states and the one that its tool displays.
/// The model holds the displayed one.
#[derive(Clone, Debug, PartialEq)]
pub struct GeometryIssue {
    pub node: NodeId,
    /// The stated value.
    pub span: Span,
    pub kind: GeometryIssueKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GeometryIssueKind {
    /// The tool displays the node elsewhere, with no visible harm. A `Change::SetRect` to the
    /// displayed box resolves it.
    StalePosition { stated: Rect },
    /// The stated box overlaps these nodes, and the tool's displacement of it is visible.
    Displaced { stated: Rect, overlapped: Vec<NodeId> },
    /// The tool rejects or alters the value of `field`. A `Change::SetRect` to the displayed box,
    /// if there is one, resolves it.
    InvalidValue { field: &'static str, message: String },
}

impl GeometryIssueKind {
    pub fn stated_rect(&self) -> Option<Rect> {
        match *self {
            Self::StalePosition { stated } | Self::Displaced { stated, .. } => Some(stated),
            Self::InvalidValue { .. } => None,
        }
    }
}

impl ParsedFile {
    /// A file that is not in the format: it has no screens and no errors.
    pub fn empty() -> Self {
        Self {
            screens: Vec::new(),
            nodes: Vec::new(),
            errors: Vec::new(),
            suppressions: Vec::new(),
            geometry_issues: Vec::new(),
            omissions: Vec::new(),
            source_map: Box::new(EmptySourceMap),
        }
    }

    /// A file that could not be parsed at all.
    pub fn from_error(span: Span, message: impl Into<String>) -> Self {
        Self { errors: vec![SyntaxError { span, message: message.into() }], ..Self::empty() }
    }
}

struct EmptySourceMap;

impl SourceMap for EmptySourceMap {
    fn find_span(&self, _: &Document, _: NodeId, _: NodePart) -> Option<Span> {
        None
    }

    fn compute_edits(&self, _: &Document, _: &[Change]) -> Result<SourceChange, UnsupportedChange> {
        Err(UnsupportedChange("the file has no screen to change".into()))
    }
}
