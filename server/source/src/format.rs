use std::any::Any;
use std::path::Path;

use encoding_rs::Encoding;
use reglet_layout::{Change, NodeId};

use crate::{
    DecodedText, Document, EncodingError, LineIndex, ParseContext, ParsedFile, SourceChange, Span,
    encode_text,
};

/// A kind of text file that holds screens.
pub trait SourceFormat: Sync {
    /// As the command line spells it, such as `grafana`.
    fn name(&self) -> &'static str;

    /// Whether a file of this name may be in this format.
    fn matches_path(&self, path: &Path) -> bool;

    /// A fast test on undecoded `bytes`. `false` means that the file certainly has no screen.
    fn may_contain_screens(&self, _bytes: &[u8]) -> bool {
        true
    }

    /// Decodes a file of this format, or one of its companions.
    fn decode(&self, bytes: &[u8]) -> DecodedText {
        DecodedText::from_unicode(bytes)
    }

    /// The inverse of [`Self::decode`], which returned `encoding`.
    fn encode(&self, text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, EncodingError> {
        encode_text(text, encoding)
    }

    /// Never fails: what cannot be parsed becomes an error. A file that belongs to another program
    /// has neither screens nor errors. A byte-order mark is still in `text`.
    fn parse(&self, text: &str, line_index: &LineIndex, context: &ParseContext) -> ParsedFile;
}

/// What a format keeps from one parse, to locate and edit the nodes in that text.
pub trait SourceMap: Any + Send + Sync {
    /// Where `part` of a node is written in `document`, if it is.
    fn find_span(&self, document: &Document, node: NodeId, part: NodePart) -> Option<Span>;

    /// The smallest edits that make all of `changes`. Every other byte stays as it is.
    fn compute_edits(
        &self,
        document: &Document,
        changes: &[Change],
    ) -> Result<SourceChange, UnsupportedChange>;
}

/// A part of a node's source, which a diagnostic underlines or a completion replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodePart {
    Kind,
    Variant,
    Name,
    /// From the first coordinate to the last.
    Position,
    Relation(usize),
    RelationTarget(usize),
}

/// Why a format cannot express a change, as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnsupportedChange(pub String);

impl UnsupportedChange {
    /// For a variant of [`Change`] that the format of `document` has no syntax for.
    pub fn from_change(document: &Document, change: &Change) -> Self {
        let operation = match change {
            Change::SetRect(..) => "moving or resizing a component",
            Change::SetKind(..) | Change::SetVariant(..) => "changing a component's type",
            Change::SetName(..) => "renaming a component",
            Change::SetRelationTarget { .. } => "changing a relation",
            Change::MarkOverlay(_) => "the `overlay` flag",
            Change::Insert(_) => "inserting a component",
            Change::Remove(_) => "removing a component",
            Change::Suppress(..) | Change::SetSuppressedRule { .. } => "ignore comments",
        };
        Self(format!("the `{}` format does not support {operation}", document.format().name()))
    }
}
