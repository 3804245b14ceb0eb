use std::sync::Arc;

use reglet_project::Buffer;
use reglet_source::{Document, SourceChange};

/// The owner of the text: an editor, or the disk. Its methods may block.
pub trait Host: Send + Sync {
    /// The files that a page may show.
    fn files(&self) -> Arc<[FileChoice]>;

    /// The current buffer of one of those files.
    fn open(&self, uri: &str) -> Result<Arc<Buffer>, String>;

    /// Makes the edits as one step, unless the text is no longer that of `buffer`.
    fn apply(&self, buffer: &Buffer, change: &SourceChange) -> Result<(), String>;

    /// Moves the cursor, if there is one, to `offset`.
    fn reveal(&self, buffer: &Buffer, offset: usize);
}

/// A file in the page's picker.
#[derive(Clone, PartialEq, serde::Serialize)]
pub struct FileChoice {
    pub uri: Arc<str>,
    pub title: String,
}

/// Whether two parses of one file read the same text and the same companions.
pub(crate) fn is_same_version(a: &Document, b: &Document) -> bool {
    let [left, right] = [a, b].map(|document| document.context().list_companions());
    // Companions are read on demand, so either list may lack one.
    let is_consistent = left
        .iter()
        .all(|file| right.iter().all(|other| other.path != file.path || other.text == file.text));
    a.text() == b.text() && is_consistent && a.screens() == b.screens()
}
