use std::path::Path;

use reglet_layout::{Catalogue, Change, Component, NodeId};
use reglet_source::{
    Document, LineIndex, NodePart, ParseContext, ParsedFile, SourceChange, SourceFormat, SourceMap,
    Span, SyntaxError, UnsupportedChange,
};

use crate::document::LayoutSourceMap;
use crate::tree_builder::{build_tree, create_component};
use crate::{LayoutDocument, Statement};

/// Reglet's own format.
pub struct Layout;

impl SourceFormat for Layout {
    fn name(&self) -> &'static str {
        "layout"
    }

    fn matches_path(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("layout"))
    }

    fn parse(&self, text: &str, line_index: &LineIndex, context: &ParseContext) -> ParsedFile {
        let tree = build_tree(text, line_index, context.catalogue());
        ParsedFile {
            screens: tree.screens,
            nodes: tree.nodes,
            errors: tree.errors,
            suppressions: tree.suppressions,
            source_map: Box::new(LayoutSourceMap { node_lines: tree.node_lines }),
            ..ParsedFile::empty()
        }
    }
}

impl SourceMap for LayoutSourceMap {
    fn find_span(&self, document: &Document, node: NodeId, part: NodePart) -> Option<Span> {
        let statement = self.bind(document).parse_node(node);
        match part {
            NodePart::Kind => statement.kind,
            NodePart::Variant => statement.variant,
            NodePart::Name => statement.name,
            NodePart::Position => statement.position.map(|position| position.span),
            NodePart::Relation(index) => Some(statement.relations.get(index)?.span),
            NodePart::RelationTarget(index) => statement.relations.get(index)?.target,
        }
    }

    fn compute_edits(
        &self,
        document: &Document,
        changes: &[Change],
    ) -> Result<SourceChange, UnsupportedChange> {
        LayoutDocument::compute_text_edits(self.bind(document), changes).map(SourceChange::from)
    }
}

/// Parses a `.layout` text that has no path and no catalogue.
pub fn parse(text: impl Into<String>) -> Document {
    Document::parse(&Layout, text, ParseContext::default())
}

/// Parses one component's line, such as `button apply "Apply" 80x24`.
pub fn parse_component(line: &str, catalogue: &Catalogue) -> Result<Component, SyntaxError> {
    let span = Span::new(0, line.len());
    let mut statement = Statement::parse(line, span);
    if let Some(error) = statement.error.take() {
        return Err(*error);
    }
    if statement.kind.is_none() || statement.is_screen || statement.brace.is_some() {
        let message = "expected one component, such as `button apply \"Apply\"`".into();
        return Err(SyntaxError { span, message });
    }
    Ok(create_component(line, &statement, catalogue))
}
