//! Routes each message to its handler.

use tower_lsp_server::LanguageServer;
use tower_lsp_server::jsonrpc::Result;

use crate::handlers::{assist, commands, navigate, structure};
use crate::lsp::*;
use crate::server::Server;
use crate::uri;

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        Ok(self.start(params))
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.change(params);
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.workspace.notify_disk_changed(uri::to_path(&params.text_document.uri));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.close(&params.text_document.uri).await;
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.workspace.notify_disk_changed(
            params.changes.iter().filter_map(|change| uri::to_path(&change.uri)),
        );
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let uris =
            |folders: Vec<WorkspaceFolder>| folders.into_iter().map(|f| f.uri).collect::<Vec<_>>();
        self.change_folders(&uris(params.event.added), &uris(params.event.removed));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.configure(&params.settings["reglet"]);
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let work = move |server: &_, buffer: &_| {
            Some(assist::handle_inlay_hints(server, buffer, params.range))
        };
        self.run_on_worker(&params.text_document.uri, work).await
    }

    async fn code_action(
        &self,
        params: CodeActionParams,
    ) -> Result<Option<Vec<CodeActionResponse>>> {
        let CodeActionParams { text_document, range, context, .. } = params;
        let work = move |server: &_, buffer: &_| {
            Some(assist::handle_code_actions(server, buffer, range, &context))
        };
        self.run_on_worker(&text_document.uri, work).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        let is_space_triggered =
            params.context.and_then(|context| context.trigger_character).is_some_and(|c| c == " ");
        let work = move |server: &_, buffer: &_| {
            Some(assist::handle_completions(server, buffer, position, is_space_triggered))
        };
        self.run_on_worker(&text_document.uri, work).await
    }

    async fn inline_completion(
        &self,
        params: InlineCompletionParams,
    ) -> Result<Option<InlineCompletionResponse>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        let work = move |server: &_, buffer: &_| {
            assist::handle_inline_completion(server, buffer, position)
        };
        self.run_on_worker(&text_document.uri, work).await
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        self.run_on_worker(&text_document.uri, move |server, buffer| {
            assist::handle_hover(server, buffer, position)
        })
        .await
    }

    async fn goto_definition(
        &self,
        params: DefinitionParams,
    ) -> Result<Option<DefinitionResponse>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        self.run_on_worker(&text_document.uri, move |server, buffer| {
            navigate::handle_definition(server, buffer, position)
        })
        .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let (at, with_definition) =
            (params.text_document_position_params, params.context.include_declaration);
        Ok(self.find_source_buffer(&at.text_document.uri).and_then(|buffer| {
            navigate::handle_references(self, &buffer, at.position, with_definition)
        }))
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        let at = params.text_document_position_params;
        Ok(self
            .find_source_buffer(&at.text_document.uri)
            .and_then(|buffer| navigate::handle_document_highlight(self, &buffer, at.position)))
    }

    async fn prepare_rename(
        &self,
        at: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResult>> {
        Ok(self
            .find_source_buffer(&at.text_document.uri)
            .and_then(|buffer| navigate::handle_prepare_rename(self, &buffer, at.position)))
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let at = params.text_document_position_params;
        self.with_layout(&at.text_document.uri, |buffer, layout| {
            Some(navigate::handle_rename(self, buffer, layout, at.position, &params.new_name))
        })
        .transpose()
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<WorkspaceSymbolResponse>> {
        structure::handle_workspace_symbols(self.clone(), params.query).await.map(Some)
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        Ok(self.with_layout(&params.text_document.uri, |_, layout| {
            Some(structure::handle_folding_ranges(layout))
        }))
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokens>> {
        let lines = params.range.start.line..=params.range.end.line;
        Ok(self.with_layout(&params.text_document.uri, |buffer, layout| {
            Some(structure::handle_semantic_tokens(self, buffer, layout, lines))
        }))
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        Ok(self.with_layout(&params.text_document.uri, |buffer, layout| {
            reglet_ide::compute_format_edits(layout)
                .map(|edits| self.create_converter(buffer).edits(edits))
        }))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<LspAny>> {
        let argument = params.arguments.into_iter().flatten().next().unwrap_or_default();
        commands::execute_command(self, &params.command, argument).await
    }
}
