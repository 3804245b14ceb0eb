use serde_json::Value;

use crate::position::Encoding;

/// What the client said that it can do.
#[derive(Clone, Copy, Default)]
pub(crate) struct ResolvedClientCapabilities {
    pub encoding: Encoding,
    pub pulls_diagnostics: bool,
    pub hover_markdown: bool,
    pub completion_markdown: bool,
    pub refreshes_hints: bool,
    pub versioned_edits: bool,
    pub progress: bool,
    pub shows_documents: bool,
    pub nested_symbols: bool,
}

impl ResolvedClientCapabilities {
    pub fn new(capabilities: &Value) -> Self {
        let has = |pointer| {
            capabilities.pointer(pointer).is_some_and(|value| *value != false && !value.is_null())
        };
        let offered = capabilities["general"]["positionEncodings"].as_array();
        let known = |name| Encoding::NAMES.into_iter().find(|(known, _)| name == known);
        let accepts_markdown = |pointer| {
            let formats = capabilities.pointer(pointer).and_then(Value::as_array);
            formats.is_some_and(|formats| formats.contains(&"markdown".into()))
        };
        Self {
            encoding: offered.into_iter().flatten().find_map(known).unwrap_or_default().1,
            // A client that cannot be told to pull again would keep stale diagnostics.
            pulls_diagnostics: has("/textDocument/diagnostic")
                && has("/workspace/diagnostics/refreshSupport"),
            hover_markdown: accepts_markdown("/textDocument/hover/contentFormat"),
            completion_markdown: accepts_markdown(
                "/textDocument/completion/completionItem/documentationFormat",
            ),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            progress: has("/window/workDoneProgress"),
            shows_documents: has("/window/showDocument/support"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
        }
    }
}
