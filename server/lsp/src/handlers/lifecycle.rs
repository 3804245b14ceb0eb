use reglet_project::{OpenDocument, is_layout, may_contain_screens};
use serde::Deserialize;
use serde_json::Value;

use super::capabilities;
use crate::client_capabilities::ResolvedClientCapabilities;
use crate::lsp::{self, TextDocumentContentChangeEvent as Change, Uri};
use crate::server::Server;
use crate::uri;

impl Server {
    pub(crate) fn start(&self, params: lsp::InitializeParams) -> lsp::InitializeResult {
        let client_capabilities = {
            let capabilities = serde_json::to_value(&params.capabilities).unwrap_or_default();
            *self.client_capabilities.get_or_init(|| ResolvedClientCapabilities::new(&capabilities))
        };
        if let Some(options) =
            params.initialization_options.and_then(|options| Deserialize::deserialize(options).ok())
        {
            *self.hint_options.lock() = options;
        }
        #[expect(deprecated, reason = "clients without workspace folders send only `rootUri`")]
        let folders: Vec<_> = match params.workspace_folders_initialize_params.workspace_folders {
            Some(lsp::WorkspaceFolders::WorkspaceFolderList(folders)) if !folders.is_empty() => {
                folders.into_iter().map(|folder| folder.uri).collect()
            }
            _ => params.root_uri.into_iter().collect(),
        };
        self.change_folders(&folders, &[]);
        self.relay_events();
        capabilities::create_initialize_result(client_capabilities)
    }

    pub(crate) fn configure(&self, settings: &Value) {
        if let Ok(options) = Deserialize::deserialize(settings) {
            *self.hint_options.lock() = options;
            self.refresh_hints();
        }
    }

    pub(crate) fn change_folders(&self, added: &[Uri], removed: &[Uri]) {
        let mut folders = self.root_directories.write();
        folders.retain(|(_, folder)| {
            removed.iter().all(|other| uri::compute_key(other) != uri::compute_key(folder))
        });
        folders.extend(
            added.iter().filter_map(|folder| Some((uri::to_path(folder)?, folder.clone()))),
        );
        self.workspace.set_root_directories(folders.iter().map(|(path, _)| path.clone()).collect());
    }

    pub(crate) fn open(&self, document: lsp::TextDocumentItem) {
        let open_document = OpenDocument {
            uri: document.uri.as_ref().into(),
            path: uri::to_path(&document.uri).map(Into::into),
            version: document.version,
            text: document.text.into(),
            edited_line: None,
        };
        let key = uri::compute_key(&document.uri);
        let has_known_extension = match &open_document.path {
            Some(path) => may_contain_screens(path) || is_layout(key.as_ref()),
            None => key.starts_with("untitled:") || is_layout(key.as_ref()),
        };
        if has_known_extension
            || serde_json::to_value(&document.language_id).is_ok_and(|id| id == "layout")
        {
            self.workspace.update(&key, open_document);
        } else {
            self.workspace.open_foreign(&key, open_document);
        }
    }

    pub(crate) fn change(&self, params: lsp::DidChangeTextDocumentParams) {
        let key = uri::compute_key(&params.text_document.text_document_identifier.uri);
        let Some(buffer) = self.workspace.find_buffer(&key) else { return };
        let mut open_document =
            OpenDocument { version: params.text_document.version, ..buffer.open_document.clone() };
        for change in params.content_changes {
            match change {
                Change::TextDocumentContentChangePartial(change) => {
                    self.client_capabilities().encoding.apply(
                        &mut open_document.text,
                        change.range,
                        &change.text,
                    );
                    open_document.edited_line = Some(change.range.start.line);
                }
                Change::TextDocumentContentChangeWholeDocument(whole) => {
                    open_document.text = whole.text.into()
                }
            }
        }
        self.workspace.update(&key, open_document);
    }

    pub(crate) async fn close(&self, uri: &Uri) {
        let closed = self.workspace.close(&uri::compute_key(uri));
        if let Some(buffer) =
            closed.filter(|buffer| self.published_uris.lock().remove(&buffer.open_document.uri))
        {
            self.client.publish_diagnostics(uri::from_buffer(&buffer), Vec::new(), None).await;
        }
    }
}
