use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Sender};

use parking_lot::Mutex;
use reglet_project::Workspace;

use crate::host::Host;
use crate::message::Message;
use crate::session::{Input, Session};
use crate::shared::{CursorLocation, SharedState};

/// The open pages. Each has a session on a thread of its own, so that none delays the editor.
pub struct Previews {
    pub(crate) shared: Arc<SharedState>,
    sessions: Mutex<HashMap<u32, Sender<Input>>>,
    next_id: AtomicU32,
}

impl Previews {
    pub fn new(workspace: Arc<Workspace>) -> Arc<Self> {
        let (last_cursor, history, sessions, next_id) = Default::default();
        let shared = Arc::new(SharedState { workspace, last_cursor, history });
        let previews = Arc::new(Self { shared, sessions, next_id });
        let listener = previews.clone();
        previews.shared.workspace.subscribe(move |_| listener.notify_changed());
        previews
    }

    /// Starts a session, which waits for its page to be ready. `send` gets the session's id and
    /// each message for the page, as JSON. It may block, and the page then skips frames.
    pub fn open(&self, host: Arc<dyn Host>, send: impl Fn(u32, String) + Send + 'static) -> u32 {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let (sender, inputs) = mpsc::channel();
        self.sessions.lock().insert(id, sender);
        let session =
            Session::new(self.shared.clone(), host, inputs, Box::new(move |json| send(id, json)));
        std::thread::spawn(move || session.run());
        id
    }

    /// Returns whether there is such a session.
    pub fn deliver(&self, id: u32, message: Message) -> bool {
        let sessions = self.sessions.lock();
        sessions.get(&id).is_some_and(|session| session.send(Input::Page(message)).is_ok())
    }

    pub fn close(&self, id: u32) {
        self.sessions.lock().remove(&id);
    }

    /// Makes every page, and the next one to open, show this location.
    pub fn follow(&self, cursor: CursorLocation) {
        self.broadcast(|| Input::Cursor(cursor.clone()));
        *self.shared.last_cursor.lock() = cursor;
    }

    pub(crate) fn notify_changed(&self) {
        self.broadcast(|| Input::Changed);
    }

    fn broadcast(&self, input: impl Fn() -> Input) {
        self.sessions.lock().retain(|_, session| session.send(input()).is_ok());
    }
}
