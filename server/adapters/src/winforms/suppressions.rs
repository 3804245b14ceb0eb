//! `// reglet: ignore RULE` comments. The designer rewrites `InitializeComponent` without its
//! comments, but keeps those on the fields and the class.

use reglet_layout::NodeId;
use reglet_source::{LineIndex, Span, Suppression};

use super::form::{Form, NodeData, ROOT};

/// Each applies to the declaration or the statements that its line is part of, else to the next.
pub fn parse_suppressions(
    text: &str,
    line_index: &LineIndex,
    comments: &[Span],
    forms: &[Form],
    nodes: &[NodeData],
) -> Vec<Suppression> {
    let mut suppressions = Vec::from_iter(comments.iter().filter_map(|&comment| {
        let closer_length = if comment.of(text).starts_with("/*") { 2 } else { 0 };
        let body = Span::new(comment.start + 2, comment.end - closer_length);
        Suppression::parse(text, comment, body)
    }));
    if suppressions.is_empty() {
        return suppressions;
    }
    // The last line of each declaration and section, with its node.
    let anchors = (0..).map(NodeId).zip(nodes).flat_map(|(id, node)| {
        let (form, is_form) = (&forms[node.form], node.control == ROOT);
        let control = &form.controls[node.control];
        let declaration =
            control.field.map(|field| field.span).or(is_form.then_some(form.class.name));
        let spans = [declaration, control.construction, control.section].into_iter().flatten();
        spans.map(move |span| (line_index.line_of(span.end), id))
    });
    let mut anchors = Vec::from_iter(anchors);
    anchors.sort_unstable();
    for suppression in &mut suppressions {
        let line = line_index.line_of(suppression.comment.start);
        let next = anchors.get(anchors.partition_point(|&(last_line, _)| last_line < line));
        suppression.target = next.map(|&(_, id)| id);
    }
    suppressions
}
