use std::fmt::Write;

use reglet_layout::{Alignment, Axis, Block, Component, Condition, Length, NodeId, Rect, Side};
use reglet_lint::Rule;
use reglet_project::{Buffer, Workspace};
use reglet_source::{Document, NodePart, Span};
use reglet_syntax::{LayoutDocument, print_line};

use crate::markdown::{LinkFormatter, escape_markdown, format_explanation};
use crate::references::find_occurrences;

/// Markdown about what is at `offset`, and the text that it is about.
pub fn compute_hover(
    workspace: &Workspace,
    buffer: &Buffer,
    offset: usize,
    link: LinkFormatter,
) -> Option<(String, Span)> {
    let document = buffer.document();
    let mut rules = document.suppressions().iter().flat_map(|suppression| &suppression.rules);
    if let Some(&span) = rules.find(|span| span.touches(offset)) {
        return Some((Rule::from_name(span.of(document.text()))?.manual().to_string(), span));
    }
    let (component, span) =
        find_hovered(document, offset).filter(|(node, _)| !node.has_syntax_error)?;
    let (node, screen) = (component.id, document.find_screen(component.id)?);

    let mut sections =
        vec![format!("`{}`\n\n{}", screen.format_path(node)?, format_summary(component))];
    let entry = buffer.settings.catalogue.get(&component.kind);
    sections.extend(entry.and_then(|entry| entry.description.as_deref()).map(escape_markdown));
    if let Some((block, _)) = Block::find_parent_block(screen, node) {
        sections.push(match component.rect() {
            Some(rect) => describe_neighbors(&block, component, rect),
            None => format_suggestions(workspace, buffer, node, link),
        });
    }
    sections.retain(|section| !section.is_empty());
    Some((sections.join("\n\n"), span))
}

/// In a native file, only a component's head and position respond: the rest is another server's.
fn find_hovered(document: &Document, offset: usize) -> Option<(&Component, Span)> {
    let Some(layout) = LayoutDocument::new(document) else {
        let node = document.find_node_at(offset)?;
        let spans = [
            Some(document.get_node_source(node.id).head),
            document.find_span(node.id, NodePart::Position),
        ];
        return Some((node, spans.into_iter().flatten().find(|span| span.touches(offset))?));
    };
    let get_line = |offset| document.line_index().line_of(offset);
    // A sibling's name in a relation stands for that sibling.
    let (line, span) = match find_occurrences(layout, offset)
        .filter(|name| name.at != name.definition)
    {
        Some(name) => (get_line(name.definition.start), name.at),
        None => (
            get_line(offset),
            Some(layout.parse_line(get_line(offset)).code).filter(|code| code.touches(offset))?,
        ),
    };
    Some((layout.find_node_on_line(line)?, span))
}

/// Without the label, whose text could close the code span.
fn format_summary(component: &Component) -> String {
    let Component { kind, variant, size, position, flags, .. } = component;
    let bare = Component {
        kind: kind.clone(),
        variant: variant.clone(),
        size: *size,
        position: *position,
        flags: *flags,
        ..Component::default()
    };
    format!("`{}`", print_line(&bare))
}

fn format_suggestions(
    workspace: &Workspace,
    buffer: &Buffer,
    node: NodeId,
    link: LinkFormatter,
) -> String {
    let mut list = String::new();
    for (rank, suggestion) in (1..).zip(workspace.suggest_for_node(buffer, node)) {
        writeln!(
            list,
            "{rank}. **{}**: {}",
            suggestion.rect,
            format_explanation(&suggestion, suggestion.confidence, link)
        )
        .ok();
    }
    if list.is_empty() { "No free position satisfies it.".into() } else { list }
}

fn describe_neighbors(block: &Block, component: &Component, rect: Rect) -> String {
    let others = block.children().iter().filter(|other| other.id != component.id);
    let others: Vec<_> = others.filter_map(|other| Some((other, other.solid_rect()?))).collect();
    let on_screen = block.origin.filter(|_| !block.parent.is_screen());
    let on_screen =
        on_screen.map(|origin| format!("at {} on the screen", origin + rect.position()));
    let gaps = Side::ALL.into_iter().filter_map(|side| describe_gap(block, &others, rect, side));
    let lines = Axis::BOTH.into_iter().flat_map(|axis| Alignment::ALL.map(|line| (axis, line)));
    let alignments = lines.filter_map(|(axis, line)| describe_alignment(&others, rect, axis, line));
    on_screen.into_iter().chain(gaps).chain(alignments).map(|fact| format!("- {fact}\n")).collect()
}

/// The distance on `side` to the nearest sibling that it faces, else to the parent's edge.
fn describe_gap(
    block: &Block,
    others: &[(&Component, Rect)],
    rect: Rect,
    side: Side,
) -> Option<String> {
    let axis = side.axis();
    let leading = matches!(side, Side::Left | Side::Top);
    let facing = others
        .iter()
        .filter(|(_, other)| other.compute_overlap_length(rect, axis.other()) > Length::ZERO);
    let distances = facing.map(|&(sibling, other)| match leading {
        true => (rect.start(axis) - other.end(axis), sibling),
        false => (other.start(axis) - rect.end(axis), sibling),
    });
    if let Some((gap, sibling)) =
        distances.filter(|(gap, _)| *gap >= Length::ZERO).min_by_key(|(gap, _)| *gap)
    {
        let relation = ["right of", "below", "left of", "above"][side as usize];
        return Some(format!("{gap} {relation} {sibling}"));
    }
    let margin =
        if leading { rect.start(axis) } else { block.canvas()?.end(axis) - rect.end(axis) };
    Some(format!("{margin} from the {} edge", side.name()))
}

fn describe_alignment(
    others: &[(&Component, Rect)],
    rect: Rect,
    axis: Axis,
    line: Alignment,
) -> Option<String> {
    let mut sharing: Vec<_> = others
        .iter()
        .filter(|(_, other)| {
            other.compute_alignment_coordinate(axis, line)
                == rect.compute_alignment_coordinate(axis, line)
        })
        .collect();
    // Between boxes of one extent, the start says it all.
    sharing.retain(|(_, other)| line == Alignment::Start || other.start(axis) != rect.start(axis));
    sharing.sort_by_key(|(_, other)| -other.compute_overlap_length(rect, axis.other()));
    let names: Vec<_> = sharing.iter().take(3).map(|(sibling, _)| sibling.to_string()).collect();
    let more =
        if sharing.len() > 3 { format!(" and {} more", sharing.len() - 3) } else { String::new() };
    let edge = Condition::Aligned(axis, line).keyword().trim_start_matches("align-");
    (!names.is_empty()).then(|| format!("{edge}-aligned with {}{more}", names.join(", ")))
}
