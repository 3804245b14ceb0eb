use reglet_layout::{NodeId, Screen};
use reglet_source::{NodeSource, Span};

use crate::skipped::SkippedElements;

/// A longer declaration is underlined up to this many bytes.
const MAX_HEAD_BYTES: usize = 80;

/// The state of one import.
pub(crate) struct ImportContext<'a> {
    pub text: &'a str,
    pub skipped: SkippedElements,
    /// Indexed by the provisional ids that [`Self::register_span`] returns. Id 0 has no position.
    spans: Vec<Span>,
}

impl<'a> ImportContext<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, skipped: SkippedElements::default(), spans: vec![Span::default()] }
    }

    /// A provisional id for the node that is declared at `span`.
    pub fn register_span(&mut self, span: Span) -> NodeId {
        self.spans.push(span);
        NodeId(self.spans.len() as u32 - 1)
    }

    /// Registers the first non-empty one of `substrings`, which are slices of the file's text.
    pub fn register_substring(&mut self, substrings: &[&str]) -> NodeId {
        let substring = substrings.iter().find(|substring| !substring.is_empty());
        substring.map_or_default(|found| self.register_span(Span::from_substring(self.text, found)))
    }

    /// The source of each node of `screens`, in preorder. The nodes have provisional ids.
    pub fn list_node_sources(&self, screens: &[Screen]) -> Vec<NodeSource> {
        let create_source = |range: Span| {
            let declaration = range.of(self.text);
            let prefix = &declaration[..declaration.floor_char_boundary(MAX_HEAD_BYTES)];
            let length = prefix.find(['\r', '\n']).unwrap_or(prefix.len());
            NodeSource { range, head: Span::new(range.start, range.start + length) }
        };
        let nodes = screens.iter().flat_map(Screen::walk);
        nodes.map(|node| create_source(self.spans[node.id.index()])).collect()
    }
}
