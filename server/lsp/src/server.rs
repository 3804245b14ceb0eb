//! The state that handlers share, and what they all need from it.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, RwLock};
use reglet_ide::HintOptions;
use reglet_project::{Buffer, Workspace};

use reglet_syntax::LayoutDocument;
use rustc_hash::FxHashSet;
use tower_lsp_server::Client;
use tower_lsp_server::jsonrpc::{Error, Result};

use crate::client_capabilities::ResolvedClientCapabilities;
use crate::lsp::Uri;
use crate::position::PositionConverter;

use crate::uri;

#[derive(Clone)]
pub(crate) struct Server(Arc<State>);

pub(crate) struct State {
    pub client: Client,
    pub workspace: Arc<Workspace>,
    pub client_capabilities: OnceLock<ResolvedClientCapabilities>,
    pub hint_options: Mutex<HintOptions>,
    /// Each opened folder's real path, and the client's spelling of it.
    pub root_directories: RwLock<Vec<(PathBuf, Uri)>>,
    /// The `reglet.toml` files that have published problems.
    pub reported_configs: Mutex<FxHashSet<PathBuf>>,
    /// The buffers that have had diagnostics pushed since they were opened.
    pub published_uris: Mutex<FxHashSet<Arc<str>>>,
    pub preview: PreviewState,
    /// Where rule pages are written for the editor to show.
    pub pages: OnceLock<std::io::Result<tempfile::TempDir>>,
}

#[derive(Default)]
pub(crate) struct PreviewState {
    pub previews: OnceLock<Arc<reglet_preview::Previews>>,
    pub url: OnceLock<std::io::Result<String>>,
    /// Until the client reports its cursor, the last edited line is used.
    pub knows_cursor: std::sync::atomic::AtomicBool,
}

impl Deref for Server {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl Server {
    pub fn new(client: Client) -> Self {
        let (
            client_capabilities,
            hint_options,
            root_directories,
            reported_configs,
            published_uris,
            preview,
            pages,
        ) = Default::default();
        Self(Arc::new(State {
            client,
            workspace: Workspace::start(),
            client_capabilities,
            hint_options,
            root_directories,
            reported_configs,
            published_uris,
            preview,
            pages,
        }))
    }

    pub fn client_capabilities(&self) -> ResolvedClientCapabilities {
        self.client_capabilities.get().copied().unwrap_or_default()
    }

    /// The open layout or native file at `uri`, unless it certainly has no screen.
    pub fn find_source_buffer(&self, uri: &Uri) -> Option<Arc<Buffer>> {
        self.workspace.find_buffer(&uri::compute_key(uri)).filter(|buffer| {
            !buffer.is_config()
                && (buffer.is_previewable() || !buffer.document().errors().is_empty())
        })
    }

    /// Runs `handler` if `uri` is an open `.layout` file. A native file has its own language server
    /// for such requests.
    pub fn with_layout<T>(
        &self,
        uri: &Uri,
        handler: impl FnOnce(&Buffer, LayoutDocument) -> Option<T>,
    ) -> Option<T> {
        let buffer = self.find_source_buffer(uri)?;
        handler(&buffer, LayoutDocument::new(buffer.document())?)
    }

    pub fn create_converter<'a>(&self, buffer: &'a Buffer) -> PositionConverter<'a> {
        PositionConverter {
            rope: Some(&buffer.open_document.text),
            ..PositionConverter::new(buffer.document(), self.client_capabilities().encoding)
        }
    }

    /// Answers on another thread, for work that may wait for the library. If the text has changed
    /// by then, the response would be stale, and the client is told to ask again.
    pub async fn run_on_worker<T: Send + 'static>(
        &self,
        uri: &Uri,
        work: impl FnOnce(&Self, &Buffer) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(buffer) = self.find_source_buffer(uri) else { return Ok(None) };
        let (server, requested) = (self.clone(), buffer.clone());
        let response = tokio::task::spawn_blocking(move || {
            server.is_current(&requested).then(|| work(&server, &requested))
        });
        let response = response.await.map_err(|_| Error::internal_error())?;
        response.filter(|_| self.is_current(&buffer)).ok_or_else(Error::content_modified)
    }

    pub fn is_current(&self, buffer: &Buffer) -> bool {
        let latest = self.workspace.find_buffer(&uri::compute_key(&uri::from_buffer(buffer)));
        latest
            .is_some_and(|latest| latest.open_document.text.is_instance(&buffer.open_document.text))
    }
}
