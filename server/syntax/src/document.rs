use std::ops::Deref;

use reglet_layout::{Block, Component, NodeId, Screen};
use reglet_source::Document;

use crate::Statement;
use crate::tree_builder::NodeLines;

pub(crate) struct LayoutSourceMap {
    /// Indexed by `NodeId`, and sorted by first line.
    pub node_lines: Vec<NodeLines>,
}

impl LayoutSourceMap {
    pub fn bind<'a>(&'a self, document: &'a Document) -> LayoutDocument<'a> {
        LayoutDocument { document, node_lines: &self.node_lines }
    }
}

/// A document in the `.layout` format, with its statements. Lines count from 0.
#[derive(Clone, Copy)]
pub struct LayoutDocument<'a> {
    document: &'a Document,
    node_lines: &'a [NodeLines],
}

impl Deref for LayoutDocument<'_> {
    type Target = Document;
    fn deref(&self) -> &Document {
        self.document
    }
}

impl<'a> LayoutDocument<'a> {
    /// `None` if `document` is in another format.
    pub fn new(document: &'a Document) -> Option<Self> {
        Some(document.downcast_source_map::<LayoutSourceMap>()?.bind(document))
    }

    pub fn document(self) -> &'a Document {
        self.document
    }

    pub fn parse_line(self, line: u32) -> Statement<'a> {
        Statement::parse(self.document.text(), self.line_span(line))
    }

    pub fn parse_node(self, node: NodeId) -> Statement<'a> {
        self.parse_line(self.get_first_line(node))
    }

    pub fn get_first_line(self, node: NodeId) -> u32 {
        self.node_lines[node.index()].first
    }

    /// The line of the node's `}`, if it has a block.
    pub fn get_last_line(self, node: NodeId) -> u32 {
        self.node_lines[node.index()].last
    }

    /// The screen whose lines include `line`.
    pub fn find_screen_at_line(self, line: u32) -> Option<&'a Screen> {
        let screens = self.document.screens();
        let started = screens.partition_point(|screen| self.get_first_line(screen.id) <= line);
        screens[..started].last().filter(|screen| line <= self.get_last_line(screen.id))
    }

    /// The screen or component that is declared on `line`.
    pub fn find_node_on_line(self, line: u32) -> Option<&'a Component> {
        let index = self.node_lines.binary_search_by_key(&line, |lines| lines.first).ok()?;
        self.document.find_node(NodeId(index as u32))
    }

    /// The innermost block whose lines, from `{` to `}`, include `line`.
    pub fn find_block_at_line(self, line: u32) -> Option<Block<'a>> {
        let mut block = Block::root(self.find_screen_at_line(line)?);
        loop {
            let started = block.children().partition_point(|c| self.get_first_line(c.id) <= line);
            let contains_line = |child: &&Component| {
                let NodeLines { first, last } = self.node_lines[child.id.index()];
                first < last && line <= last
            };
            match block.children()[..started].last().filter(contains_line) {
                Some(child) => block = block.enter(child),
                None => return Some(block),
            }
        }
    }
}
