//! The messages from the workspace to its listeners, and to its background thread.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    /// The buffer with this key was opened, edited or closed.
    BufferChanged(String),
    /// The disk has been scanned, after changes to these files or directories.
    Scanned(Vec<PathBuf>),
    Indexing,
    Indexed,
    /// Suggestions may now differ, because a library changed or a fallback has finished.
    LibraryChanged,
    /// The diagnostics of a buffer may now differ, although its text does not.
    DiagnosticsChanged,
    /// A message for the user about a recoverable error.
    Warning(String),
}

pub(super) enum Task {
    /// A library is new, or a buffer was opened or closed.
    Scan,
    /// With no paths, anything may have changed.
    DiskChanged(Vec<PathBuf>),
    Edited,
    /// An open buffer's companion was opened, edited or closed.
    CompanionEdited,
}
