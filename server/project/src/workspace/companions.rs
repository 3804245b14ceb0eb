//! Supplies a buffer's companion files, and records which ones it depends on.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use reglet_source::FileReader;
use ropey::Rope;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::formats::DiskReader;

/// The text of every open buffer that has a path.
pub(super) type OpenTexts = Arc<Mutex<FxHashMap<Arc<Path>, Rope>>>;

#[derive(Default)]
pub(super) struct CompanionReader {
    open_texts: OpenTexts,
    /// Includes missing files, whose creation changes the parse too.
    requested_paths: Mutex<FxHashSet<PathBuf>>,
    listings: Mutex<FxHashMap<PathBuf, Vec<String>>>,
}

impl CompanionReader {
    pub fn new(open_texts: OpenTexts) -> Self {
        Self { open_texts, ..Self::default() }
    }

    pub fn has_requested(&self, path: &Path) -> bool {
        self.requested_paths.lock().contains(path)
    }

    /// Whether a change to `path` on disk can change the parse.
    pub fn depends_on(&self, path: &Path) -> bool {
        let is_listing_stale = || {
            let name = path.file_name()?.to_str()?;
            let is_listed =
                self.listings.lock().get(path.parent()?)?.iter().any(|listed| listed == name);
            Some(is_listed != path.exists())
        };
        self.has_requested(path) || is_listing_stale() == Some(true)
    }

    pub fn list_directories(&self) -> Vec<PathBuf> {
        let paths = self.requested_paths.lock();
        paths.iter().filter_map(|path| path.parent()).map(PathBuf::from).collect()
    }
}

impl FileReader for CompanionReader {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        DiskReader.read_file(path)
    }

    fn list_file_names(&self, directory: &Path) -> Vec<String> {
        let mut listings = self.listings.lock();
        listings
            .entry(directory.into())
            .or_insert_with(|| DiskReader.list_file_names(directory))
            .clone()
    }

    fn get_buffer_text(&self, path: &Path) -> Option<Arc<str>> {
        // Recorded before the read, so that a concurrent edit always finds this dependent.
        self.requested_paths.lock().insert(path.into());
        let text = self.open_texts.lock().get(path)?.clone();
        Some(String::from(text).into())
    }
}
