//! The requests about names.

use reglet_ide::{self as ide, CursorTarget, Occurrences};
use reglet_project::Buffer;
use reglet_syntax::LayoutDocument;
use tower_lsp_server::jsonrpc::Result;

use super::error::create_request_failed;
use crate::lsp::{self, Location, Position};
use crate::position::create_line_start_range;
use crate::server::Server;
use crate::uri;

fn find_occurrences(server: &Server, buffer: &Buffer, position: Position) -> Option<Occurrences> {
    ide::find_occurrences(
        LayoutDocument::new(buffer.document())?,
        server.create_converter(buffer).offset(position),
    )
}

/// From a relation to the sibling, and from an unplaced component to the example of its suggestion.
pub(crate) fn handle_definition(
    server: &Server,
    buffer: &Buffer,
    position: Position,
) -> Option<lsp::DefinitionResponse> {
    let named = find_occurrences(server, buffer, position);
    let example = || {
        let is_use = named.as_ref().is_some_and(|name| name.at != name.definition);
        let offset = server.create_converter(buffer).offset(position);
        let node = CursorTarget::find(buffer.document(), offset).node.filter(|_| !is_use)?;
        let best = server.workspace.suggest_for_node(buffer, node.id).into_iter().next()?;
        best.source.map(|source| Location {
            uri: server.get_uri(&source.file),
            range: create_line_start_range(source.line),
        })
    };
    let own = |name: &Occurrences| Location {
        uri: uri::from_buffer(buffer),
        range: server.create_converter(buffer).range(name.definition),
    };
    example().or(named.as_ref().map(own)).map(|location| lsp::Definition::from(location).into())
}

pub(crate) fn handle_references(
    server: &Server,
    buffer: &Buffer,
    position: Position,
    with_definition: bool,
) -> Option<Vec<Location>> {
    let name = find_occurrences(server, buffer, position)?;
    let spans = with_definition.then_some(name.definition).into_iter().chain(name.references);
    Some(
        spans
            .map(|span| Location {
                uri: uri::from_buffer(buffer),
                range: server.create_converter(buffer).range(span),
            })
            .collect(),
    )
}

pub(crate) fn handle_document_highlight(
    server: &Server,
    buffer: &Buffer,
    position: Position,
) -> Option<Vec<lsp::DocumentHighlight>> {
    let locations = handle_references(server, buffer, position, true)?;
    Some(
        locations
            .into_iter()
            .map(|Location { range, .. }| lsp::DocumentHighlight { range, kind: None })
            .collect(),
    )
}

pub(crate) fn handle_prepare_rename(
    server: &Server,
    buffer: &Buffer,
    position: Position,
) -> Option<lsp::PrepareRenameResult> {
    Some(
        server
            .create_converter(buffer)
            .range(find_occurrences(server, buffer, position)?.at)
            .into(),
    )
}

pub(crate) fn handle_rename(
    server: &Server,
    buffer: &Buffer,
    layout: LayoutDocument,
    position: Position,
    new_name: &str,
) -> Result<lsp::WorkspaceEdit> {
    let edits = ide::compute_rename_edits(
        layout,
        server.create_converter(buffer).offset(position),
        new_name,
    );
    Ok(server.create_workspace_edit(buffer, edits.map_err(create_request_failed)?.into()))
}
