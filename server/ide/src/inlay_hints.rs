use std::ops::RangeInclusive;

use reglet_layout::{Block, Change, Component, NodeId, Rect, Screen};
use reglet_project::{Buffer, Workspace};
use reglet_source::{Document, TextEdit};
use reglet_suggest::ComponentSuggestions;
use reglet_syntax::{Brace, LayoutDocument, print_line};

use crate::markdown::{LinkFormatter, format_explanation};
use crate::prediction::{append_prediction, predict_next};

/// The next component is shown as a hint only when it is more likely right than wrong.
const MIN_PREDICTION_CONFIDENCE: f32 = 0.5;
/// Only the nearest blocks are asked what comes next, so that long files cost no more.
const BLOCKS_ON_OPENING: usize = 6;
const BLOCKS_WHILE_TYPING: usize = 2;

pub struct InlayHint {
    pub offset: usize,
    pub label: String,
    /// Markdown.
    pub tooltip: String,
    /// Empty if there is nothing to accept.
    pub edits: Vec<TextEdit>,
    /// Whether it stands before the text at its offset, not after it.
    pub is_leading: bool,
}

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HintOptions {
    pub hints: bool,
    pub next_component: bool,
}

impl Default for HintOptions {
    fn default() -> Self {
        Self { hints: true, next_component: true }
    }
}

/// The best suggestion of each unplaced component on `lines`, and the next component where it is clear.
pub fn compute_inlay_hints(
    workspace: &Workspace,
    buffer: &Buffer,
    lines: RangeInclusive<u32>,
    options: HintOptions,
    link: LinkFormatter,
) -> Vec<InlayHint> {
    if !options.hints {
        return Vec::new();
    }
    let document = buffer.document();
    let is_visible = |node| lines.contains(&document.get_node_line(node));
    let has_visible_unplaced =
        |screen: &&Screen| screen.walk().any(|node| node.is_unplaced() && is_visible(node.id));
    let mut hints = Vec::new();
    for screen in document.screens().iter().filter(has_visible_unplaced) {
        let suggestions = workspace.suggest_for_screen(buffer, screen);
        let visible = suggestions.iter().filter(|own| is_visible(own.node));
        hints.extend(visible.filter_map(|own| create_placement_hint(document, own, link)));
    }
    // In a native file, a hint for a component that nobody asked for would be noise.
    if let Some(layout) = LayoutDocument::new(document).filter(|_| options.next_component) {
        let blocks = list_nearest_blocks(layout, &lines, buffer.open_document.edited_line);
        hints.extend(
            blocks
                .iter()
                .filter_map(|block| create_prediction_hint(workspace, buffer, layout, block, link)),
        );
    }
    hints.sort_by_key(|hint| hint.offset);
    hints
}

/// What placing `node` at `rect` adds, in the layout language: `at 8,16` if it has its size.
pub(crate) fn describe_placement(document: &Document, node: NodeId, rect: Rect) -> String {
    match document.find_node(node) {
        Some(Component { size, position: None, .. }) if *size == Some(rect.size()) => {
            format!("at {}", rect.position())
        }
        Some(Component { position, .. }) if *position == Some(rect.position()) => {
            rect.size().to_string()
        }
        _ => rect.to_string(),
    }
}

fn create_placement_hint(
    document: &Document,
    own: &ComponentSuggestions,
    link: LinkFormatter,
) -> Option<InlayHint> {
    let layout = LayoutDocument::new(document);
    let line_end = document.line_span(document.get_node_line(own.node)).end;
    let Some(best) = own.suggestions.first() else {
        return Some(InlayHint {
            offset: layout.map_or(line_end, |layout| layout.parse_node(own.node).position_offset()),
            label: "no room".into(),
            tooltip: "No free position satisfies this component. A code action can make room."
                .into(),
            edits: Vec::new(),
            is_leading: false,
        });
    };
    let change = document.compute_edits(&[Change::SetRect(own.node, best.rect)]).ok()?;
    Some(InlayHint {
        offset: layout.and(change.edits.first()).map_or(line_end, |edit| edit.span.start),
        label: describe_placement(document, own.node, best.rect),
        tooltip: format_explanation(best, best.confidence, link),
        // A hint can edit only its own file.
        edits: if change.companion_edits.is_empty() { change.edits } else { Vec::new() },
        is_leading: false,
    })
}

/// The blocks that close on `lines` and are nearest to the last edit.
fn list_nearest_blocks<'a>(
    layout: LayoutDocument<'a>,
    lines: &RangeInclusive<u32>,
    edited_line: Option<u32>,
) -> Vec<Block<'a>> {
    let get_lines =
        |node: &Component| (layout.get_first_line(node.id), layout.get_last_line(node.id));
    let is_visible = |screen: &&Screen| {
        get_lines(screen).0 <= *lines.end() && get_lines(screen).1 >= *lines.start()
    };
    let blocks = layout.document().screens().iter().filter(is_visible).flat_map(Block::iter_all);
    let mut blocks: Vec<_> =
        blocks.filter(|block| lines.contains(&get_lines(block.parent).1)).collect();
    let focus = edited_line.unwrap_or(*lines.start());
    blocks.sort_by_cached_key(|block| {
        let (first, last) = get_lines(block.parent);
        focus.abs_diff(focus.clamp(first, last))
    });
    blocks.truncate(edited_line.map_or(BLOCKS_ON_OPENING, |_| BLOCKS_WHILE_TYPING));
    blocks
}

fn create_prediction_hint(
    workspace: &Workspace,
    buffer: &Buffer,
    layout: LayoutDocument,
    block: &Block,
    link: LinkFormatter,
) -> Option<InlayHint> {
    let closing = Some(layout.parse_line(layout.get_last_line(block.parent.id)))
        .filter(|last| last.has(Brace::Close))?;
    let next = predict_next(workspace, buffer, block, 1).into_iter().next();
    let next = next.filter(|next| next.confidence >= MIN_PREDICTION_CONFIDENCE)?;
    Some(InlayHint {
        offset: closing.code.start,
        label: print_line(&next.component()),
        tooltip: format_explanation(&next.suggestion, next.confidence, link),
        edits: layout.compute_edits(&[append_prediction(block, &next)]).ok()?.edits,
        is_leading: true,
    })
}
