use reglet_layout::Component;
use reglet_source::Span;
use reglet_syntax::{Brace, LayoutDocument};

pub struct OutlineItem<'a> {
    pub component: &'a Component,
    /// Its line, and its block.
    pub span: Span,
    pub name_span: Span,
    pub children: Vec<OutlineItem<'a>>,
}

pub fn compute_outline(document: LayoutDocument<'_>) -> Vec<OutlineItem<'_>> {
    create_items(document, document.document().screens())
}

fn create_items<'a>(document: LayoutDocument, components: &'a [Component]) -> Vec<OutlineItem<'a>> {
    let item = |component: &'a Component| {
        let source = document.get_node_source(component.id);
        let name = component.name.as_ref().and_then(|_| document.parse_node(component.id).name);
        OutlineItem {
            component,
            span: source.range,
            name_span: name.unwrap_or(source.head),
            children: create_items(document, &component.children),
        }
    };
    components.iter().map(item).collect()
}

#[derive(Debug, PartialEq)]
pub struct FoldingRange {
    pub first: u32,
    pub last: u32,
    pub is_comment: bool,
}

/// Blocks, less their `}`, and runs of comment lines.
pub fn compute_folding_ranges(document: LayoutDocument) -> Vec<FoldingRange> {
    let components = document.screens().iter().flat_map(Component::walk);
    let blocks = components
        .map(|c| (document.get_first_line(c.id), document.get_last_line(c.id)))
        .filter(|(first, last)| first < last);
    let block = |(first, last): (u32, u32)| {
        let closed = document.parse_line(last).has(Brace::Close);
        FoldingRange { first, last: last - u32::from(closed), is_comment: false }
    };
    let is_comment = |line: &u32| {
        document
            .line_span(*line)
            .of(document.text())
            .trim_start_matches([' ', '\t', '\u{feff}'])
            .starts_with("//")
    };
    let comments: Vec<u32> = (0..document.line_index().line_count()).filter(is_comment).collect();
    let runs = comments.chunk_by(|a, b| a + 1 == *b);
    let runs =
        runs.map(|run| FoldingRange { first: run[0], last: run[run.len() - 1], is_comment: true });
    let mut folds: Vec<_> =
        blocks.map(block).chain(runs).filter(|fold| fold.first < fold.last).collect();
    folds.sort_by_key(|fold| fold.first);
    folds
}
