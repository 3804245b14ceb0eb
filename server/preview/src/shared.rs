//! The state that outlives a page.

use std::sync::Arc;

use parking_lot::Mutex;
use reglet_project::Workspace;

use crate::history::History;

/// An offset in a file.
#[derive(Clone, Default)]
pub struct CursorLocation {
    pub uri: Arc<str>,
    pub offset: usize,
}

pub(crate) struct SharedState {
    pub workspace: Arc<Workspace>,
    /// Where a new session starts, so that a reloaded page returns to its screen.
    pub last_cursor: Mutex<CursorLocation>,
    pub history: Mutex<History>,
}
