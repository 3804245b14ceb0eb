//! The responses that grow with the file. tower-lsp would build each as a tree of JSON values first,
//! which takes several times as long as writing it.

use serde::{Deserialize, Serialize};
use tower_lsp_server::jsonrpc::{Error, Request, Result};

use super::structure::{handle_document_symbols, handle_semantic_tokens};
use crate::lsp::{DocumentSymbolResponse, SemanticTokens, TextDocumentIdentifier};
use crate::server::Server;

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum BulkResult {
    Diagnostics(crate::lsp::DocumentDiagnosticReport),
    Symbols(Option<DocumentSymbolResponse>),
    Tokens(Option<SemanticTokens>),
}

/// `None` if the request is not one of these.
pub(crate) fn handle_bulk_request(
    server: &Server,
    request: &Request,
) -> Option<Result<BulkResult>> {
    let parse_uri = || {
        let document = request.params().map(|params| &params["textDocument"]);
        let document = document.and_then(|json| TextDocumentIdentifier::deserialize(json).ok());
        document
            .map(|document| document.uri)
            .ok_or_else(|| Error::invalid_params("expected `textDocument`"))
    };
    Some(match request.method() {
        "textDocument/diagnostic" => {
            parse_uri().map(|uri| BulkResult::Diagnostics(server.create_diagnostic_report(&uri)))
        }
        "textDocument/documentSymbol" => parse_uri().map(|uri| {
            BulkResult::Symbols(server.with_layout(&uri, |buffer, layout| {
                Some(handle_document_symbols(server, buffer, layout))
            }))
        }),
        "textDocument/semanticTokens/full" => parse_uri().map(|uri| {
            BulkResult::Tokens(server.with_layout(&uri, |buffer, layout| {
                Some(handle_semantic_tokens(server, buffer, layout, 0..=u32::MAX))
            }))
        }),
        _ => return None,
    })
}
