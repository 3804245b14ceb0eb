//! The preview's messages, and the editor as the host of its text.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use reglet_preview::{CursorLocation, FileChoice, Host, Message, Page, Previews};
use reglet_project::{Buffer, Event};
use reglet_source::SourceChange;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::runtime::Handle;
use tower_lsp_server::LspServiceBuilder;
use tower_lsp_server::jsonrpc::{Error, Result};

use crate::lsp::{self, MessageType, TextDocumentPositionParams, Uri};
use crate::server::Server;
use crate::uri;

pub(crate) const COMMAND: &str = "reglet.preview";

#[derive(Deserialize)]
struct Panel {
    id: u32,
}

#[derive(Deserialize)]
struct FromPanel {
    id: u32,
    message: Message,
}

enum ToPanel {}
enum Reveal {}

impl lsp::Notification for ToPanel {
    type Params = Value;
    const METHOD: lsp::LspNotificationMethod<'static> =
        lsp::LspNotificationMethod::Custom("reglet/preview/message");
    const MESSAGE_DIRECTION: lsp::MessageDirection = lsp::MessageDirection::Both;
}

impl lsp::Notification for Reveal {
    type Params = Value;
    const METHOD: lsp::LspNotificationMethod<'static> =
        lsp::LspNotificationMethod::Custom("reglet/preview/reveal");
    const MESSAGE_DIRECTION: lsp::MessageDirection = lsp::MessageDirection::ServerToClient;
}

pub(crate) fn register(builder: LspServiceBuilder<Server>) -> LspServiceBuilder<Server> {
    builder
        .custom_method("reglet/cursor", Server::handle_cursor_move)
        .custom_method("reglet/preview/open", Server::open_panel)
        .custom_method("reglet/preview/message", Server::handle_panel_message)
        .custom_method("reglet/preview/close", Server::close_panel)
}

impl Server {
    /// The command: returns the page's uri, and has the editor open it or show it.
    pub(crate) async fn preview_in_browser(
        &self,
        at: TextDocumentPositionParams,
    ) -> Result<Option<Value>> {
        let previews = self.follow_cursor(&at)?.clone();
        let url =
            self.preview.url.get_or_init(|| reglet_preview::serve(previews, self.editor(false), 0));
        let url = url.as_ref().map_err(|error| {
            Error::invalid_params(format!(
                "failed to bind the preview server to 127.0.0.1: {error}"
            ))
        })?;
        let (uri, external) = (url.as_str().into(), Some(true));
        let page = lsp::ShowDocumentParams { uri, external, take_focus: None, selection: None };
        if !self.client_capabilities().shows_documents
            || self.client.show_document(page).await != Ok(true)
        {
            self.client.show_message(MessageType::Info, format!("The preview is at {url}")).await;
        }
        Ok(Some(url.as_str().into()))
    }

    async fn open_panel(&self, at: TextDocumentPositionParams) -> Result<Value> {
        let (client, runtime) = (self.client.clone(), Handle::current());
        let id = self.follow_cursor(&at)?.open(self.editor(true), move |id, message| {
            runtime.block_on(
                client.send_notification::<ToPanel>(json!({ "id": id, "message": message })),
            );
        });
        Ok(json!({ "id": id, "html": Page::with_new_nonce().html }))
    }

    async fn handle_panel_message(&self, FromPanel { id, message }: FromPanel) {
        self.previews().deliver(id, message);
    }

    async fn close_panel(&self, Panel { id }: Panel) {
        self.previews().close(id);
    }

    async fn handle_cursor_move(&self, at: TextDocumentPositionParams) {
        self.preview.knows_cursor.store(true, Ordering::Relaxed);
        // The cursor may be in a file that is not a layout.
        self.follow_cursor(&at).ok();
    }

    fn follow_cursor(&self, at: &TextDocumentPositionParams) -> Result<&Arc<Previews>> {
        let buffer =
            self.find_source_buffer(&at.text_document.uri).filter(|buffer| buffer.is_previewable());
        let buffer = buffer
            .ok_or_else(|| Error::invalid_params("that file is not open, or has no screen"))?;
        self.previews().follow(CursorLocation {
            uri: buffer.open_document.uri.clone(),
            offset: self.create_converter(&buffer).offset(at.position),
        });
        Ok(self.previews())
    }

    fn previews(&self) -> &Arc<Previews> {
        self.preview.previews.get_or_init(|| {
            let server = self.clone();
            self.workspace.subscribe(move |event| server.follow_typing(event));
            Previews::new(self.workspace.clone())
        })
    }

    fn follow_typing(&self, event: &Event) {
        if let Event::BufferChanged(key) = event
            && !self.preview.knows_cursor.load(Ordering::Relaxed)
            && let Some(buffer) =
                self.workspace.find_buffer(key).filter(|buffer| buffer.is_previewable())
            && let Some(line) = buffer.open_document.edited_line
        {
            let offset =
                buffer.open_document.text.try_line_to_byte(line as usize).unwrap_or_default();
            self.previews()
                .follow(CursorLocation { uri: buffer.open_document.uri.clone(), offset });
        }
    }

    fn editor(&self, in_panel: bool) -> Arc<Editor> {
        Arc::new(Editor { server: self.clone(), runtime: Handle::current(), in_panel })
    }
}

struct Editor {
    server: Server,
    runtime: Handle,
    /// In VS Code, `window/showDocument` would put the text over the panel.
    in_panel: bool,
}

impl Host for Editor {
    fn files(&self) -> Arc<[FileChoice]> {
        let choice = |buffer: Arc<Buffer>| {
            let (uri, path) = (buffer.open_document.uri.clone(), buffer.path());
            let path = path.map(|path| path.strip_prefix(&buffer.project.root).unwrap_or(path));
            let title = path.map_or(uri.to_string(), |path| path.display().to_string());
            buffer.is_previewable().then_some(FileChoice { uri, title })
        };
        let mut files: Vec<_> =
            self.server.workspace.list_buffers().into_iter().filter_map(choice).collect();
        files.sort_by(|a, b| (&a.title, &a.uri).cmp(&(&b.title, &b.uri)));
        files.into()
    }

    fn open(&self, uri: &str) -> std::result::Result<Arc<Buffer>, String> {
        self.server
            .find_source_buffer(&Uri::from(uri))
            .ok_or("The file is closed in the editor".into())
    }

    fn apply(&self, buffer: &Buffer, change: &SourceChange) -> std::result::Result<(), String> {
        let edit = self
            .server
            .client
            .apply_edit(self.server.create_workspace_edit(buffer, change.clone()));
        let is_applied = self.server.is_current(buffer)
            && self.runtime.block_on(edit).is_ok_and(|answer| answer.applied);
        is_applied
            .then_some(())
            .ok_or("Nothing was changed: the editor did not take the edit".into())
    }

    fn reveal(&self, buffer: &Buffer, offset: usize) {
        let head = self.server.create_converter(buffer).position(offset);
        let (uri, range) = (uri::from_buffer(buffer), lsp::Range { start: head, end: head });
        let client = self.server.client.clone();
        if self.in_panel {
            self.runtime.block_on(
                client.send_notification::<Reveal>(json!({ "uri": uri, "range": range })),
            );
        } else if self.server.client_capabilities().shows_documents {
            // Asked to leave the focus alone, Helix and Neovim split the window.
            let (take_focus, selection) = (Some(true), Some(range));
            let params = lsp::ShowDocumentParams { uri, external: None, take_focus, selection };
            self.runtime.spawn(async move { client.show_document(params).await });
        }
    }
}
