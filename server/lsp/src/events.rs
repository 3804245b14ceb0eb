//! Tells the client what has changed without its asking.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures::FutureExt;
use reglet_project::Event;
use serde_json::json;
use tokio::sync::mpsc;
use tower_lsp_server::{NotCancellable, OngoingProgress, Unbounded};

use crate::lsp::{self, MessageType, ProgressToken};
use crate::server::Server;

/// A client that never answers must not hold up the status.
const PROGRESS_TOKEN_TIMEOUT: Duration = Duration::from_secs(1);

enum StatusNotification {}

impl lsp::Notification for StatusNotification {
    type Params = serde_json::Value;
    const METHOD: lsp::LspNotificationMethod<'static> =
        lsp::LspNotificationMethod::Custom("reglet/status");
    const MESSAGE_DIRECTION: lsp::MessageDirection = lsp::MessageDirection::ServerToClient;
}

impl Server {
    /// Progress has a queue of its own, since it waits for the client and diagnostics must not.
    pub(crate) fn relay_events(&self) {
        let (events, queue) = mpsc::unbounded_channel();
        let (indexing, indexing_queue) = mpsc::unbounded_channel();
        let pulls = self.client_capabilities().pulls_diagnostics;
        self.workspace.subscribe(move |event| match event {
            Event::Indexing | Event::Indexed => _ = indexing.send(matches!(event, Event::Indexing)),
            Event::BufferChanged(_) if pulls => {}
            _ => _ = events.send(event.clone()),
        });
        tokio::spawn(self.clone().relay(queue));
        tokio::spawn(self.clone().report_indexing(indexing_queue));
    }

    async fn relay(self, mut queue: mpsc::UnboundedReceiver<Event>) {
        let mut events = Vec::new();
        while queue.recv_many(&mut events, usize::MAX).await > 0 {
            // A burst of edits is checked once.
            events.sort();
            events.dedup();
            for event in events.drain(..) {
                AssertUnwindSafe(self.handle_event(event)).catch_unwind().await.ok();
            }
        }
    }

    async fn handle_event(&self, event: Event) {
        let client = self.client.clone();
        match event {
            Event::BufferChanged(key) => {
                if let Some(buffer) = self.workspace.find_buffer(&key) {
                    self.push_diagnostics(&buffer).await;
                }
            }
            Event::DiagnosticsChanged => {
                if self.client_capabilities().pulls_diagnostics {
                    tokio::spawn(async move { client.workspace_diagnostic_refresh().await });
                }
                for buffer in
                    self.workspace.list_buffers().iter().filter(|buffer| self.is_current(buffer))
                {
                    self.push_diagnostics(buffer).await;
                }
            }
            Event::LibraryChanged => self.refresh_hints(),
            Event::Scanned(_) => self.push_config_problems().await,
            Event::Warning(message) => client.show_message(MessageType::Warning, message).await,
            Event::Indexing | Event::Indexed => {}
        }
    }

    pub(crate) fn refresh_hints(&self) {
        if self.client_capabilities().refreshes_hints {
            let client = self.client.clone();
            tokio::spawn(async move { client.inlay_hint_refresh().await });
        }
    }

    async fn report_indexing(self, mut queue: mpsc::UnboundedReceiver<bool>) {
        let mut ongoing = None;
        while let Some(indexing) = queue.recv().await {
            let server = self.clone();
            let screens = tokio::task::spawn_blocking(move || server.workspace.screen_count())
                .await
                .unwrap_or(0);
            self.client
                .send_notification::<StatusNotification>(
                    json!({ "indexing": indexing, "screens": screens }),
                )
                .await;
            match ongoing.take() {
                None if indexing => ongoing = self.begin_progress().await,
                Some(progress) => progress.finish_with_message(format!("{screens} screens")).await,
                None => {}
            }
        }
    }

    async fn begin_progress(&self) -> Option<OngoingProgress<Unbounded, NotCancellable>> {
        self.client_capabilities().progress.then_some(())?;
        let token =
            ProgressToken::String(format!("reglet/indexing/{}", self.client.next_request_id()));
        tokio::time::timeout(
            PROGRESS_TOKEN_TIMEOUT,
            self.client.create_work_done_progress(token.clone()),
        )
        .await
        .ok()?
        .ok()?;
        Some(self.client.progress(token, "Learning from screens").begin().await)
    }
}
