//! Symbols, folds and tokens.

use std::ops::RangeInclusive;

use reglet_ide::{self as ide, OutlineItem, TokenKind};
use reglet_layout::Component;
use reglet_project::Buffer;
use reglet_syntax::LayoutDocument;
use tower_lsp_server::jsonrpc::{Error, Result};

use crate::lsp::{self, Location, Position, SymbolKind};
use crate::position::{PositionConverter, create_line_start_range};
use crate::server::Server;
use crate::uri;

const TOKENS: [(TokenKind, &str); 8] = [
    (TokenKind::Keyword, "keyword"),
    (TokenKind::Type, "type"),
    (TokenKind::Variant, "enumMember"),
    (TokenKind::Screen, "namespace"),
    (TokenKind::Name, "variable"),
    (TokenKind::Label, "string"),
    (TokenKind::Number, "number"),
    (TokenKind::Comment, "comment"),
];

pub(crate) fn list_token_types() -> [&'static str; 8] {
    TOKENS.map(|(_, name)| name)
}

pub(crate) fn handle_semantic_tokens(
    server: &Server,
    buffer: &Buffer,
    layout: LayoutDocument,
    lines: RangeInclusive<u32>,
) -> lsp::SemanticTokens {
    let (positions, mut previous) = (server.create_converter(buffer), Position::default());
    let data = ide::iter_semantic_tokens(layout, lines).map(|(line, span, token)| {
        let start = positions.on_line(line, span.start);
        let before = std::mem::replace(&mut previous, start);
        lsp::SemanticToken {
            delta_line: line - before.line,
            delta_start: start.character - if line == before.line { before.character } else { 0 },
            length: positions.encoding.width(span.of(positions.text)),
            token_type: TOKENS.iter().position(|&(known, _)| known == token).unwrap_or_default()
                as u32,
            token_modifiers_bitset: 0,
        }
    });
    lsp::SemanticTokens { result_id: None, data: data.collect() }
}

pub(crate) fn handle_folding_ranges(layout: LayoutDocument) -> Vec<lsp::FoldingRange> {
    let convert = |fold: ide::FoldingRange| lsp::FoldingRange {
        start_line: fold.first,
        end_line: fold.last,
        kind: fold.is_comment.then_some(lsp::FoldingRangeKind::Comment),
        ..Default::default()
    };
    ide::compute_folding_ranges(layout).into_iter().map(convert).collect()
}

pub(crate) fn handle_document_symbols(
    server: &Server,
    buffer: &Buffer,
    layout: LayoutDocument,
) -> lsp::DocumentSymbolResponse {
    let (items, positions) = (ide::compute_outline(layout), server.create_converter(buffer));
    if server.client_capabilities().nested_symbols {
        return convert_nested(items, positions).into();
    }
    let mut stack: Vec<_> = items.into_iter().rev().map(|item| (item, None)).collect();
    let mut flat = Vec::new();
    while let Some((item, container)) = stack.pop() {
        let title = item.component.title();
        let location =
            Location { uri: uri::from_buffer(buffer), range: positions.range(item.span) };
        flat.push(create_symbol_information(
            title,
            get_symbol_kind(item.component),
            container,
            location,
        ));
        stack.extend(item.children.into_iter().rev().map(|child| (child, Some(title))));
    }
    flat.into()
}

#[expect(deprecated, reason = "the struct has no other way to leave the field out")]
fn convert_nested(
    items: Vec<OutlineItem>,
    positions: PositionConverter,
) -> Vec<lsp::DocumentSymbol> {
    let convert = |item: OutlineItem| lsp::DocumentSymbol {
        name: item.component.title().into(),
        detail: item.component.name.as_ref().map(|_| item.component.kind.as_str().into()),
        kind: get_symbol_kind(item.component),
        tags: None,
        deprecated: None,
        range: positions.range(item.span),
        selection_range: positions.range(item.name_span),
        children: (!item.children.is_empty()).then(|| convert_nested(item.children, positions)),
    };
    items.into_iter().map(convert).collect()
}

pub(crate) async fn handle_workspace_symbols(
    server: Server,
    query: String,
) -> Result<lsp::WorkspaceSymbolResponse> {
    let search = tokio::task::spawn_blocking(move || {
        let symbols =
            ide::search_symbols(&server.workspace, &query).into_iter().map(|(path, symbol)| {
                let kind =
                    if symbol.screen.is_some() { SymbolKind::Field } else { SymbolKind::Module };
                let location = Location {
                    uri: server.get_uri(&path),
                    range: create_line_start_range(symbol.line),
                };
                create_symbol_information(
                    symbol.name.as_str(),
                    kind,
                    symbol.screen.as_ref().map(|name| name.as_str()),
                    location,
                )
            });
        symbols.collect::<Vec<_>>().into()
    });
    search.await.map_err(|_| Error::internal_error())
}

fn get_symbol_kind(component: &Component) -> SymbolKind {
    match (component.is_screen(), component.children.is_empty()) {
        (true, _) => SymbolKind::Module,
        (false, false) => SymbolKind::Object,
        (false, true) => SymbolKind::Field,
    }
}

#[expect(deprecated, reason = "the struct has no other way to leave the field out")]
fn create_symbol_information(
    name: &str,
    kind: SymbolKind,
    container: Option<&str>,
    location: Location,
) -> lsp::SymbolInformation {
    let base = lsp::BaseSymbolInformation {
        name: name.into(),
        kind,
        tags: None,
        container_name: container.map(Into::into),
    };
    lsp::SymbolInformation { deprecated: None, location, base_symbol_information: base }
}
