//! `// reglet: ignore RULE`, after a statement or on the line above it.

use reglet_layout::NodeId;
use reglet_source::{Document, LineIndex, ParsedFile, Span, Suppression, TextEdit};

pub fn parse_all(
    text: &str,
    line_index: &LineIndex,
    comments: &[Span],
    parsed: &ParsedFile,
) -> Vec<Suppression> {
    let parse = |&comment: &Span| {
        let written = comment.of(text);
        let block_body = written.strip_prefix("/*").and_then(|rest| rest.strip_suffix("*/"));
        let body = block_body.unwrap_or_else(|| written.trim_start_matches(['/', ';']));
        Suppression::parse(text, comment, Span::from_substring(text, body))
    };
    let mut suppressions = Vec::from_iter(comments.iter().filter_map(parse));
    if suppressions.is_empty() {
        return suppressions;
    }
    let mut nodes =
        Vec::from_iter(parsed.nodes.iter().map(|node| node.range).zip((0..).map(NodeId)));
    nodes.sort_unstable();
    // The line that the next statement starts on, with the comments directly above it.
    let mut next_target: Option<(u32, NodeId)> = None;
    for suppression in suppressions.iter_mut().rev() {
        let Span { start, end } = suppression.comment;
        let (first_line, last_line) = (line_index.line_of(start), line_index.line_of(end));
        let index = nodes.partition_point(|(range, _)| range.start < start);
        let previous = index.checked_sub(1).map(|index| nodes[index]).filter(|(range, _)| {
            [range.start, range.end]
                .into_iter()
                .any(|offset| line_index.line_of(offset) == first_line)
        });
        let next = nodes.get(index).map(|&(range, id)| match next_target {
            Some((line, target)) if target == id => (line, id),
            _ => (line_index.line_of(range.start), id),
        });
        let next = next.filter(|&(line, _)| line <= last_line + 1 && previous.is_none());
        next_target = next.map(|(_, id)| (first_line, id));
        suppression.target = previous.map(|(_, id)| id).or(next.map(|(_, id)| id));
    }
    suppressions
}

/// Adds `rule` to the comment of `node`, or to a new one above it.
pub fn suppress_rule(document: &Document, node: NodeId, rule: &str) -> TextEdit {
    let mut own = document.suppressions().iter().filter(|s| s.target == Some(node));
    own.find_map(|suppression| suppression.append_rule(rule)).unwrap_or_else(|| {
        let start = document.get_node_source(node).range.start;
        let (newline, indent) = (document.newline(), document.get_indent(start));
        let line = document.line_span(document.get_node_line(node));
        let is_first_on_line =
            document.text()[line.start..start].chars().all(reglet_source::is_blank);
        let prefix = if is_first_on_line { String::new() } else { format!("{newline}{indent}") };
        TextEdit::insert(start, format!("{prefix}// reglet: ignore {rule}{newline}{indent}"))
    })
}
