//! Where a new statement goes, and the style of its neighbours.

use encoding_rs::UTF_8;
use reglet_layout::{Component, NodeId};
use reglet_source::Span;

use super::Editor;
use crate::rc::encoding::find_declared_encoding;
use crate::rc::lexer::{Lexer, TokenKind};
use crate::rc::statement::StatementStyle;
use crate::rc::syntax::Control;

impl<'a> Editor<'a> {
    /// The end of the code after which a statement becomes the child of `parent` at `index`.
    /// `body` is the dialog's.
    pub(super) fn find_anchor(&self, parent: &Component, index: usize, body: Span) -> usize {
        let controls = &self.source_map.get_dialog(parent.id).controls;
        let get_range = |node: &Component| self.document.get_node_source(node.id).range;
        let limit = parent.children.get(index).map_or(body.end, |next| get_range(next).start);
        // A frame's contents need not follow it, so ranges past the next sibling do not count.
        let ends = match index.checked_sub(1).and_then(|index| parent.children.get(index)) {
            Some(previous) => Vec::from_iter(previous.walk().map(|node| get_range(node).end)),
            None => vec![get_range(parent).end],
        };
        let anchor = ends.into_iter().filter(|&end| end <= limit).max().unwrap_or_else(|| {
            let preceding = &controls[..controls.partition_point(|c| c.range.start < limit)];
            preceding.last().filter(|_| !parent.is_screen()).map_or(body.start, |c| c.range.end)
        });
        // The buddy of such a spin control is whichever statement precedes it.
        let next = controls.get(controls.partition_point(|control| control.range.start < anchor));
        let anchor =
            next.filter(|control| control.has_auto_buddy()).map_or(anchor, |c| c.range.end);
        // A statement inside an `#if` would be missing from the other configurations.
        let conditionals = self.source_map.script.conditionals.iter();
        let enclosing = conditionals.filter(|range| {
            range.touches(anchor) && body.touches(range.start) && body.touches(range.end)
        });
        enclosing.map(|range| range.end).max().unwrap_or(anchor)
    }

    /// The start of the line after `anchor`, if only comments follow it on its own line.
    pub(super) fn find_next_line(&self, anchor: usize) -> Option<usize> {
        let text = self.document.text();
        let token = Lexer::new(&text[anchor..]).find(|token| token.kind != TokenKind::Comment)?;
        let ending_length = if token.text.starts_with("\r\n") { 2 } else { 1 };
        (token.kind == TokenKind::Newline).then_some(anchor + token.span.start + ending_length)
    }

    /// The complete statement nearest to `offset` in the dialog of `node`.
    pub(super) fn find_neighbour(&self, node: NodeId, offset: usize) -> Option<&'a Control> {
        let controls = &self.source_map.get_dialog(node).controls;
        let (before, after) =
            controls.split_at(controls.partition_point(|c| c.range.start < offset));
        before.iter().rev().chain(after).find(|c| !c.is_expanded && c.coordinates[0].is_some())
    }

    pub(super) fn infer_style(&self, node: NodeId, offset: usize) -> StatementStyle<'a> {
        let text = self.document.text();
        let is_unicode = text.starts_with('\u{feff}');
        let encoding = if is_unicode { Some(UTF_8) } else { find_declared_encoding(text, offset) };
        let default = StatementStyle { encoding, ..StatementStyle::VISUAL_STUDIO };
        let Some(neighbour) = self.find_neighbour(node, offset) else { return default };
        let after_keyword = &text[neighbour.keyword.end..];
        let gap = &after_keyword
            [..after_keyword.len() - after_keyword.trim_start_matches([' ', '\t']).len()];
        let (keyword_width, keyword_separator) = match gap {
            "" | " " => (0, " "),
            _ if gap.contains('\t') => (0, gap),
            _ => (neighbour.keyword.len() + gap.len() - 1, " "),
        };
        let x_end = neighbour.coordinates[0].unwrap_or_default().span.end;
        let has_space = text[x_end..].starts_with(", ") || text[x_end..].starts_with(",\t");
        let parameter_separator = if has_space { ", " } else { "," };
        StatementStyle { keyword_width, keyword_separator, parameter_separator, encoding }
    }
}
