//! Builds screens from statements, recovering line by line.

use reglet_layout::{
    Catalogue, Component, Kind, MAX_COMPONENTS, MAX_DEPTH, Name, NodeId, Screen, Units,
};
use reglet_source::{LineIndex, NodeSource, Span, Suppression, SyntaxError, find_closest_match};

use crate::{Brace, Statement};

pub const MAX_LINE_BYTES: usize = 65_536;
const MAX_ERRORS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Tree {
    pub screens: Vec<Screen>,
    pub errors: Vec<SyntaxError>,
    pub suppressions: Vec<Suppression>,
    /// Both are indexed by `NodeId`.
    pub nodes: Vec<NodeSource>,
    pub node_lines: Vec<NodeLines>,
}

/// The line of a node's statement, and that of its `}` if it has a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeLines {
    pub first: u32,
    pub last: u32,
}

struct OpenBlock {
    /// Where its children start in `Builder::pending`. Its owner is just before them.
    first_child: usize,
    indent: usize,
    brace: Span,
}

#[derive(Default)]
struct Builder {
    tree: Tree,
    /// The open blocks' owners and children so far, so that each list is allocated once.
    pending: Vec<Component>,
    open: Vec<OpenBlock>,
    /// The first `{` of this screen whose `}` was indented less: the likely one to lack its own.
    likely_unclosed_brace: Option<Span>,
    /// The index of the first suppression whose target line has not been reached.
    first_unbound_suppression: usize,
    last_block_owner: Option<NodeId>,
}

pub(crate) fn build_tree(text: &str, line_index: &LineIndex, catalogue: &Catalogue) -> Tree {
    let mut builder = Builder::default();
    let capacity = (line_index.line_count() as usize).min(MAX_COMPONENTS);
    builder.tree.nodes.reserve(capacity);
    builder.tree.node_lines.reserve(capacity);
    let mut last_code_line = Line::default();
    for index in 0..line_index.line_count() {
        let line = Line { index, span: line_index.span(text, index) };
        if let Some(limit) = builder.find_exceeded_limit(line.span) {
            return create_limit_error_tree(line.span, &limit);
        }
        let mut statement = Statement::parse(text, line.span);
        if statement.is_screen {
            builder.close_all_blocks(last_code_line);
        }
        if !statement.code.is_empty() {
            builder.add_statement(text, &mut statement, line, catalogue);
            last_code_line = line;
        }
        builder.bind_suppressions(text, &statement, line);
    }
    let index = line_index.line_count() - 1;
    builder.close_all_blocks(Line { index, span: line_index.span(text, index) });
    builder.tree.errors.sort_by_key(|error| error.span);
    builder.tree
}

#[derive(Clone, Copy, Default)]
struct Line {
    index: u32,
    span: Span,
}

/// Half a file would give diagnostics that the whole does not have, so none of it is kept.
fn create_limit_error_tree(line: Span, limit: &str) -> Tree {
    let message = format!("this file is not read: it has {limit}");
    Tree { errors: vec![SyntaxError { span: Span::empty(line.start), message }], ..Tree::default() }
}

impl Builder {
    #[inline]
    fn find_exceeded_limit(&self, line: Span) -> Option<String> {
        if line.len() > MAX_LINE_BYTES {
            Some(format!("a line of more than {MAX_LINE_BYTES} bytes"))
        } else if self.open.len() > MAX_DEPTH {
            Some(format!("blocks nested more than {MAX_DEPTH} deep"))
        } else if self.tree.nodes.len() > MAX_COMPONENTS {
            Some(format!("more than {MAX_COMPONENTS} components; split it"))
        } else if self.tree.errors.len() > MAX_ERRORS {
            Some(format!("more than {MAX_ERRORS} lines that are not in the layout language"))
        } else {
            None
        }
    }

    #[inline]
    fn bind_suppressions(&mut self, text: &str, statement: &Statement, line: Line) {
        let suppressions = &mut self.tree.suppressions;
        if let Some(comment) = statement.comment {
            let body = Span::new(comment.start + "//".len(), comment.end);
            suppressions.extend(Suppression::parse(text, comment, body));
            if statement.code.is_empty() {
                return;
            }
        }
        for suppression in &mut suppressions[self.first_unbound_suppression..] {
            let last_node = self.tree.node_lines.iter().enumerate().next_back();
            let on_this_line = last_node.filter(|(_, lines)| lines.first == line.index);
            suppression.target = on_this_line.map(|(index, _)| NodeId(index as u32));
        }
        self.first_unbound_suppression = suppressions.len();
    }

    #[inline]
    fn add_statement(
        &mut self,
        text: &str,
        statement: &mut Statement,
        line: Line,
        catalogue: &Catalogue,
    ) {
        let indent = statement.code.start - line.span.start;
        let is_stray = self.open.is_empty() && !statement.is_screen;
        if is_stray && statement.error.is_none() {
            statement.error = Some(Box::new(create_stray_error(text, statement)));
        }
        let is_lone_brace =
            statement.brace.is_some_and(|(_, brace)| brace.start == statement.code.start);
        let open_brace =
            statement.brace.filter(|&(brace, _)| brace == Brace::Open).map(|(_, span)| span);

        if is_lone_brace {
            if let Some(brace) = open_brace {
                let owner = self.take_previous_node();
                let kind = if self.open.is_empty() { "screen" } else { "group" };
                let owner = owner
                    .unwrap_or_else(|| self.add_node(create_placeholder(kind), statement, line));
                self.open_block(owner, indent, brace);
            }
        } else if !is_stray || open_brace.is_some() {
            let component = match is_stray {
                true => create_placeholder("screen"),
                false => create_component(text, statement, catalogue),
            };
            let component = self.add_node(component, statement, line);
            match open_brace {
                Some(brace) => self.open_block(component, indent, brace),
                None if self.open.is_empty() => self.tree.screens.push(component),
                None => self.pending.push(component),
            }
        }
        if statement.has(Brace::Close) {
            self.close_block(line, indent);
        }
        self.tree.errors.extend(statement.error.take().map(|error| *error));
    }

    #[inline]
    fn add_node(
        &mut self,
        mut component: Component,
        statement: &Statement,
        line: Line,
    ) -> Component {
        component.id = NodeId(self.tree.nodes.len() as u32);
        let range = Span::new(statement.code.start, line.span.end);
        self.tree.nodes.push(NodeSource { range, head: statement.head() });
        self.tree.node_lines.push(NodeLines { first: line.index, last: line.index });
        component
    }

    fn open_block(&mut self, owner: Component, indent: usize, brace: Span) {
        self.last_block_owner = Some(owner.id);
        self.pending.push(owner);
        self.open.push(OpenBlock { first_child: self.pending.len(), indent, brace });
    }

    /// A `{` on a line of its own belongs to the node before it, if that has no block yet.
    fn take_previous_node(&mut self) -> Option<Component> {
        let list = if self.open.is_empty() { &mut self.tree.screens } else { &mut self.pending };
        list.pop_if(|previous| Some(previous.id) > self.last_block_owner)
    }

    fn close_block(&mut self, line: Line, indent: usize) {
        let Some(block) = self.open.pop() else { return };
        if indent < block.indent {
            self.likely_unclosed_brace.get_or_insert(block.brace);
        }
        let children = self.pending.split_off(block.first_child);
        let owner = &mut self.pending[block.first_child - 1];
        owner.children = children;
        self.tree.node_lines[owner.id.index()].last = line.index;
        self.tree.nodes[owner.id.index()].range.end = line.span.end;
        if self.open.is_empty() {
            self.tree.screens.append(&mut self.pending);
            self.likely_unclosed_brace = None;
        }
    }

    fn close_all_blocks(&mut self, line: Line) {
        if let Some(innermost) = self.open.last() {
            let message = "this block is never closed; add `}` on a line of its own".into();
            let span = self.likely_unclosed_brace.unwrap_or(innermost.brace);
            self.tree.errors.push(SyntaxError { span, message });
        }
        while !self.open.is_empty() {
            self.close_block(line, usize::MAX);
        }
    }
}

/// The owner of a block whose statement is missing or invalid.
fn create_placeholder(kind: &str) -> Component {
    Component { kind: Kind::new(kind), has_syntax_error: true, ..Component::default() }
}

#[inline]
pub(crate) fn create_component(
    text: &str,
    statement: &Statement,
    catalogue: &Catalogue,
) -> Component {
    let kind = Kind::new(statement.kind.map_or("component", |kind| kind.of(text)));
    let has_syntax_error = statement.error.is_some();
    let written = statement.size.map(|size| size.value);
    let size = match statement.is_screen {
        true => written,
        false if has_syntax_error => None,
        false => written.or_else(|| catalogue.get(&kind)?.size),
    };
    Component {
        kind,
        variant: statement.variant.map(|variant| Kind::new(variant.of(text))),
        name: statement.name.map(|name| Name::new(name.of(text))),
        label: statement.label.as_ref().map(|(label, _)| label.as_ref().into()),
        size,
        position: statement.position.filter(|_| !has_syntax_error).map(|position| position.value),
        flags: statement.flags,
        relations: statement.relations.iter().map(|relation| relation.value.clone()).collect(),
        has_syntax_error,
        units: written
            .filter(|_| statement.is_screen)
            .map(Units::infer_from_size)
            .unwrap_or_default(),
        ..Component::default()
    }
}

#[cold]
fn create_stray_error(text: &str, statement: &Statement) -> SyntaxError {
    let message = match statement.kind.map(|kind| kind.of(text)) {
        None => "this `}` closes nothing; remove it".into(),
        Some(kind) if find_closest_match(kind, ["screen"]).is_some() => {
            format!("expected `screen`, found `{kind}`")
        }
        Some(_) => {
            "a component goes inside a screen's block, as in `screen home 1280x800 {`".into()
        }
    };
    SyntaxError { span: statement.head(), message }
}
