use std::ops::RangeInclusive;

use reglet_layout::Target;
use reglet_source::Span;
use reglet_syntax::{LayoutDocument, Statement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Keyword,
    Type,
    Variant,
    Screen,
    Name,
    Label,
    Number,
    Comment,
}

/// The tokens on `lines`, in order, each with its line.
pub fn iter_semantic_tokens(
    document: LayoutDocument,
    lines: RangeInclusive<u32>,
) -> impl Iterator<Item = (u32, Span, TokenKind)> {
    (*lines.start()..=(*lines.end()).min(document.line_index().line_count() - 1)).flat_map(
        move |line| {
            let mut tokens = list_statement_tokens(&document.parse_line(line));
            tokens.sort_unstable_by_key(|&(span, _)| span);
            tokens.into_iter().map(move |(span, token)| (line, span, token))
        },
    )
}

fn list_statement_tokens(statement: &Statement) -> Vec<(Span, TokenKind)> {
    let mut tokens = Vec::new();
    let mut add = |span: Option<Span>, token| tokens.extend(span.map(|span| (span, token)));
    let (kind, name) = match statement.is_screen {
        true => (TokenKind::Keyword, TokenKind::Screen),
        false => (TokenKind::Type, TokenKind::Name),
    };
    add(statement.kind, kind);
    add(statement.variant, TokenKind::Variant);
    add(statement.name, name);
    add(statement.label.as_ref().map(|(_, span)| *span), TokenKind::Label);
    add(statement.size.map(|size| size.span), TokenKind::Number);
    if let Some(position) = statement.position {
        add(
            Some(Span::new(position.span.start, position.span.start + "at".len())),
            TokenKind::Keyword,
        );
        add(Some(Span::new(position.numbers[0].start, position.numbers[1].end)), TokenKind::Number);
    }
    statement.keywords.iter().for_each(|&keyword| add(Some(keyword), TokenKind::Keyword));
    for relation in &statement.relations {
        let on_canvas = relation.value.target == Target::Canvas;
        add(Some(relation.keyword), TokenKind::Keyword);
        add(relation.target, if on_canvas { TokenKind::Keyword } else { TokenKind::Name });
        add(relation.by.map(|(by, _)| by), TokenKind::Keyword);
        add(relation.by.map(|(_, number)| number), TokenKind::Number);
    }
    add(statement.comment, TokenKind::Comment);
    tokens
}
