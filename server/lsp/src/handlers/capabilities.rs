use serde_json::json;

use super::commands::list_command_names;
use super::structure::list_token_types;
use crate::client_capabilities::ResolvedClientCapabilities;
use crate::lsp::InitializeResult;
use crate::position::Encoding;

pub(crate) fn create_initialize_result(client: ResolvedClientCapabilities) -> InitializeResult {
    let encoding = Encoding::NAMES
        .into_iter()
        .find(|&(_, known)| known == client.encoding)
        .map(|(name, _)| name);
    let diagnostic_provider =
        json!({ "interFileDependencies": true, "workspaceDiagnostics": false });
    let capabilities = json!({
        "positionEncoding": encoding,
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "diagnosticProvider": client.pulls_diagnostics.then_some(diagnostic_provider),
        "inlayHintProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix", "refactor.rewrite"] },
        "completionProvider": { "triggerCharacters": [" ", "/"] },
        "inlineCompletionProvider": true,
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "foldingRangeProvider": true,
        "documentFormattingProvider": true,
        "semanticTokensProvider": {
            "legend": { "tokenTypes": list_token_types(), "tokenModifiers": [] },
            "full": true,
            "range": true,
        },
        "executeCommandProvider": { "commands": list_command_names() },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    });
    let server_info = json!({ "name": "reglet", "version": env!("CARGO_PKG_VERSION") });
    serde_json::from_value(json!({ "capabilities": capabilities, "serverInfo": server_info }))
        .expect("the capabilities follow the protocol")
}
