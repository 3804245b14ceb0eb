use std::any::Any;
use std::path::Path;

use reglet_layout::{Block, Change, Component, NodeId, Screen, find_screen};

use crate::{
    GeometryIssue, LineIndex, NodePart, NodeSource, ParseContext, ParsedFile, SourceChange,
    SourceFormat, SourceMap, Span, Suppression, SyntaxError, UnsupportedChange, apply_edits,
};

/// A file's text and the screens in it, in any format. Lines count from 0.
pub struct Document {
    text: String,
    line_index: LineIndex,
    format: &'static dyn SourceFormat,
    context: ParseContext,
    parsed: ParsedFile,
}

impl Document {
    pub fn parse(
        format: &'static dyn SourceFormat,
        text: impl Into<String>,
        context: ParseContext,
    ) -> Self {
        let text = text.into();
        let line_index = LineIndex::new(&text);
        let parsed = format.parse(&text, &line_index, &context);
        Self { text, line_index, format, context, parsed }
    }

    /// A document that another parser produced. It cannot be edited.
    pub fn from_parsed(
        format: &'static dyn SourceFormat,
        text: String,
        parsed: ParsedFile,
    ) -> Self {
        let (line_index, context) = (LineIndex::new(&text), ParseContext::default());
        Self { text, line_index, format, context, parsed }
    }

    /// Screens that were built in code, with no text.
    pub fn from_screens(screens: Vec<Screen>) -> Self {
        Self::from_parsed(&NoFormat, String::new(), ParsedFile { screens, ..ParsedFile::empty() })
    }

    /// Adds an error that was found before parsing, in place of the others on its line.
    pub fn add_error(&mut self, error: SyntaxError) {
        let line = self.line_index.line_of(error.span.start);
        let errors = &mut self.parsed.errors;
        errors.retain(|other| self.line_index.line_of(other.span.start) != line);
        errors.insert(errors.partition_point(|other| other.span < error.span), error);
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn line_index(&self) -> &LineIndex {
        &self.line_index
    }

    pub fn format(&self) -> &'static dyn SourceFormat {
        self.format
    }

    pub fn context(&self) -> &ParseContext {
        &self.context
    }

    pub fn screens(&self) -> &[Screen] {
        &self.parsed.screens
    }

    pub fn into_screens(self) -> Vec<Screen> {
        self.parsed.screens
    }

    /// In text order.
    pub fn errors(&self) -> &[SyntaxError] {
        &self.parsed.errors
    }

    /// In text order.
    pub fn suppressions(&self) -> &[Suppression] {
        &self.parsed.suppressions
    }

    pub fn geometry_issues(&self) -> &[GeometryIssue] {
        &self.parsed.geometry_issues
    }

    pub fn omissions(&self) -> &[(&'static str, String)] {
        &self.parsed.omissions
    }

    /// The format's own source map, if it is a `T`.
    pub fn downcast_source_map<T: SourceMap>(&self) -> Option<&T> {
        (&*self.parsed.source_map as &dyn Any).downcast_ref()
    }

    /// The line without its ending.
    pub fn line_span(&self, line: u32) -> Span {
        self.line_index.span(&self.text, line)
    }

    /// The file's own line ending: its first.
    pub fn newline(&self) -> &str {
        let ending =
            &self.text[self.line_span(0).end..self.line_index.full_span(&self.text, 0).end];
        if ending.is_empty() { "\n" } else { ending }
    }

    /// The spaces and tabs that start the line at `offset`.
    pub fn get_indent(&self, offset: usize) -> &str {
        let line = self.line_span(self.line_index.line_of(offset)).of(&self.text);
        let line = line.trim_start_matches('\u{feff}');
        &line[..line.len() - line.trim_start_matches(crate::is_blank).len()]
    }

    /// Empty for a document that has no text.
    pub fn get_node_source(&self, node: NodeId) -> NodeSource {
        self.parsed.nodes.get(node.index()).copied().unwrap_or_default()
    }

    /// The line of the node's head.
    pub fn get_node_line(&self, node: NodeId) -> u32 {
        self.line_index.line_of(self.get_node_source(node).head.start)
    }

    /// Where `part` of the node is written, if it is.
    pub fn find_span(&self, node: NodeId, part: NodePart) -> Option<Span> {
        self.parsed.source_map.find_span(self, node, part)
    }

    /// The screen that contains `node`, or is it.
    pub fn find_screen(&self, node: NodeId) -> Option<&Screen> {
        find_screen(self.screens(), node)
    }

    pub fn find_node(&self, node: NodeId) -> Option<&Component> {
        self.find_screen(node)?.find(node)
    }

    /// The block that has `node` as a child, and that child's index.
    pub fn find_parent_block(&self, node: NodeId) -> Option<(Block<'_>, usize)> {
        Block::find_parent_block(self.find_screen(node)?, node)
    }

    /// The innermost node that a cursor at `offset` is on. Indentation belongs to what follows it.
    pub fn find_node_at(&self, offset: usize) -> Option<&Component> {
        let line = self.line_span(self.line_index.line_of(offset));
        let code = line.of(&self.text).trim_matches(crate::is_blank);
        let code = if code.is_empty() { line } else { Span::from_substring(&self.text, code) };
        let offset = offset.clamp(code.start, code.end);
        let nodes = (0..).map(NodeId).zip(&self.parsed.nodes);
        let touching = nodes.filter(|(_, source)| source.range.touches(offset));
        let (id, _) = touching.min_by_key(|(_, source)| source.range.len())?;
        self.find_node(id)
    }

    /// The text edits that make `changes`, in text order.
    pub fn compute_edits(&self, changes: &[Change]) -> Result<SourceChange, UnsupportedChange> {
        if changes.is_empty() {
            return Ok(SourceChange::default());
        }
        let mut change = self.parsed.source_map.compute_edits(self, changes)?;
        change.edits.sort_by_key(|edit| edit.span);
        change.companion_edits.retain(|companion| !companion.edits.is_empty());
        Ok(change)
    }

    /// The document that results from `change`. Its context holds the edited companions.
    pub fn apply(&self, change: &SourceChange) -> Self {
        let mut companions = self.context.list_companions();
        for companion in &mut companions {
            let own = change.companion_edits.iter().filter(|e| e.file.path == companion.path);
            let edits: Vec<_> = own.flat_map(|edit| &edit.edits).collect();
            if !edits.is_empty() {
                companion.text = apply_edits(&companion.text, edits).into();
            }
        }
        let context = self.context.with_companions(companions);
        Self::parse(self.format, apply_edits(&self.text, &change.edits), context)
    }
}

struct NoFormat;

impl SourceFormat for NoFormat {
    fn name(&self) -> &'static str {
        "none"
    }

    fn matches_path(&self, _: &Path) -> bool {
        false
    }

    fn parse(&self, _: &str, _: &LineIndex, _: &ParseContext) -> ParsedFile {
        ParsedFile::empty()
    }
}
