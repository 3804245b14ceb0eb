use reglet_layout::{Block, Component};
use reglet_source::Document;
use reglet_syntax::LayoutDocument;

/// What a cursor is on, in any format.
#[derive(Clone, Copy, Default)]
pub struct CursorTarget<'a> {
    /// The screen or component that is declared there.
    pub node: Option<&'a Component>,
    /// The innermost block around the cursor.
    pub block: Option<Block<'a>>,
}

impl<'a> CursorTarget<'a> {
    pub fn find(document: &'a Document, offset: usize) -> Self {
        if let Some(layout) = LayoutDocument::new(document) {
            let line = document.line_index().line_of(offset);
            return Self {
                node: layout.find_node_on_line(line),
                block: layout.find_block_at_line(line),
            };
        }
        let Some(node) = document.find_node_at(offset) else { return Self::default() };
        let block = match node.is_screen() || !node.children.is_empty() {
            true => {
                document.find_screen(node.id).and_then(|screen| Block::find_block(screen, node.id))
            }
            false => document.find_parent_block(node.id).map(|(block, _)| block),
        };
        Self { node: Some(node), block }
    }
}
