//! One library, synchronized with the disk and the open buffers.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use parking_lot::{Condvar, Mutex, RecursiveRwLock};
use rayon::prelude::*;
use reglet_source::Document;
use rustc_hash::{FxHashMap, FxHashSet};

use super::buffer::Buffer;
use super::symbol::{Symbol, list_symbols};
use crate::config::LibraryPath;
use crate::discovery::DiscoveredFile;
use crate::error::FileError;
use crate::library::{LibraryFile, LibrarySet};
use crate::source_file::SourceFile;

#[derive(Default)]
pub(super) struct LibraryIndex {
    pub paths: Arc<[LibraryPath]>,
    pub library: RecursiveRwLock<LibrarySet>,
    /// Also held during an update, so that updates are serialized.
    entries: Mutex<FileEntries>,
    generation: AtomicU64,
    loaded: (Mutex<bool>, Condvar),
}

#[derive(Default)]
struct FileEntries {
    files: FxHashMap<Arc<Path>, FileEntry>,
    /// Open buffers whose files have left the disk. They are no longer indexed.
    deleted: FxHashSet<Arc<Path>>,
}

struct FileEntry {
    version: FileVersion,
    on_disk: bool,
    has_screens: bool,
    companions: Vec<Arc<Path>>,
    symbols: Vec<Symbol>,
}

/// Which version of a file is indexed.
#[derive(Clone, Copy, PartialEq)]
enum FileVersion {
    Disk(Option<(SystemTime, u64)>),
    Buffer(u64),
}

struct IndexUpdate {
    path: Arc<Path>,
    entry: FileEntry,
    file: LibraryFile,
}

impl IndexUpdate {
    fn new(path: &Arc<Path>, version: FileVersion, on_disk: bool, document: &Document) -> Self {
        let companions =
            document.context().list_companions().into_iter().map(|file| file.path).collect();
        let has_screens = !document.screens().is_empty();
        let entry = FileEntry {
            version,
            on_disk,
            has_screens,
            companions,
            symbols: list_symbols(document),
        };
        Self { path: path.clone(), entry, file: LibraryFile::new(path.clone(), document) }
    }
}

impl LibraryIndex {
    pub fn new(paths: Arc<[LibraryPath]>) -> Self {
        Self { paths, ..Self::default() }
    }

    /// Changes whenever the library does. Unique across indexes.
    pub fn generation(&self) -> u64 {
        self.generation.load(Ordering::Acquire)
    }

    pub fn is_loaded(&self) -> bool {
        *self.loaded.0.lock()
    }

    pub fn mark_loaded(&self) {
        *self.loaded.0.lock() = true;
        self.loaded.1.notify_all();
    }

    /// Returns whether it is loaded.
    pub fn wait_until_loaded(&self, timeout: Duration) -> bool {
        let mut loaded = self.loaded.0.lock();
        self.loaded.1.wait_while_for(&mut loaded, |loaded| !*loaded, timeout);
        *loaded
    }

    pub fn for_each_file(&self, mut visit: impl FnMut(&Arc<Path>, &[Symbol])) {
        self.entries.lock().files.iter().for_each(|(path, entry)| visit(path, &entry.symbols));
    }

    pub fn list_companions(&self) -> Vec<Arc<Path>> {
        self.entries.lock().files.values().flat_map(|entry| &entry.companions).cloned().collect()
    }

    /// Synchronizes it with the files `found` on disk, of which the open ones are read from
    /// their buffers. Those in `touched` are read even if they look unchanged.
    pub fn sync_with_disk(
        &self,
        found: &[DiscoveredFile],
        touched: &FxHashSet<PathBuf>,
        buffers: &[Arc<Buffer>],
    ) -> Vec<FileError> {
        let mut entries = self.entries.lock();
        let open: FxHashMap<&Path, _> =
            buffers.iter().filter_map(|buffer| Some((buffer.path()?, buffer))).collect();
        let present: FxHashSet<&Path> = found.iter().map(|found| &*found.path).collect();

        let is_removed = |path: &Arc<Path>, entry: &mut FileEntry| {
            entry.on_disk |= present.contains(&**path);
            !present.contains(&**path) && (entry.on_disk || !open.contains_key(&**path))
        };
        let (removed_paths, removed_entries): (Vec<_>, Vec<_>) =
            entries.files.extract_if(is_removed).unzip();
        entries.deleted.extend(removed_paths.iter().cloned());
        let removed =
            removed_paths.into_iter().zip(removed_entries).filter(|(_, entry)| entry.has_screens);
        let removed: Vec<_> = removed.map(|(path, _)| path).collect();
        entries.deleted.retain(|path| open.contains_key(&**path) && !present.contains(&**path));

        let errors = Mutex::new(Vec::new());
        let updates = found.par_iter().filter_map(|found| {
            let known = entries.files.get(&found.path);
            if let Some(buffer) = open.get(&*found.path) {
                return known.is_none().then(|| buffer.create_index_update(&found.path, true));
            }
            let metadata = found.path.metadata().ok();
            let version = FileVersion::Disk(
                metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len()))),
            );
            let is_stale = |entry: &FileEntry| {
                entry.version != version
                    || entry
                        .companions
                        .iter()
                        .chain([&found.path])
                        .any(|path| touched.contains(&**path))
            };
            known.is_none_or(is_stale).then(|| {
                let file = SourceFile::read(found).map_err(|error| errors.lock().push(error));
                let document = file.ok().flatten().map(|file| file.document);
                IndexUpdate::new(
                    &found.path,
                    version,
                    true,
                    &document.unwrap_or_else(|| Document::from_screens(Vec::new())),
                )
            })
        });
        let updates = updates.collect();
        self.update(&mut entries, &removed, updates);
        errors.into_inner()
    }

    /// Indexes each of `buffers` that has changed since it was last indexed.
    pub fn sync_with_buffers<'a>(&self, buffers: impl Iterator<Item = &'a Arc<Buffer>>) {
        let mut buffers = buffers.peekable();
        if buffers.peek().is_none() {
            return;
        }
        let mut entries = self.entries.lock();
        let updates = buffers.filter_map(|buffer| {
            let path = buffer.open_document.path.as_ref()?;
            match entries.files.get(path) {
                Some(FileEntry { version: FileVersion::Buffer(revision), .. })
                    if *revision >= buffer.revision =>
                {
                    None
                }
                Some(entry) => Some(buffer.create_index_update(path, entry.on_disk)),
                None if entries.deleted.contains(path) => None,
                None => buffer
                    .is_unsaved_member(&self.paths, path)
                    .then(|| buffer.create_index_update(path, false)),
            }
        });
        let updates = updates.collect();
        self.update(&mut entries, &[], updates);
    }

    fn update(&self, entries: &mut FileEntries, removed: &[Arc<Path>], updates: Vec<IndexUpdate>) {
        static GENERATIONS: AtomicU64 = AtomicU64::new(1);
        let was_empty = self.library.read().screen_count() == 0;
        // A file that neither has nor had screens leaves the library and its generation unchanged.
        let record = |IndexUpdate { path, entry, file }| {
            let has_screens = entry.has_screens;
            let had_screens = entries.files.insert(path, entry).is_some_and(|old| old.has_screens);
            (has_screens || had_screens).then_some(file)
        };
        let files: Vec<_> = updates.into_iter().filter_map(record).collect();
        if removed.is_empty() && files.is_empty() {
            return;
        }
        if was_empty {
            let library = LibrarySet::new(&self.paths, files);
            *self.library.write() = library;
        } else {
            let mut library = self.library.write();
            removed.iter().for_each(|path| library.remove(path));
            files.into_iter().for_each(|file| library.insert(file));
        }
        self.generation.store(GENERATIONS.fetch_add(1, Ordering::Relaxed), Ordering::Release);
    }
}

impl Buffer {
    /// Whether it has never been saved, and will belong to `library` once it is saved at `path`.
    fn is_unsaved_member(&self, library: &[LibraryPath], path: &Path) -> bool {
        library.iter().any(|root| {
            path.starts_with(&root.path) && (root.recursive || path.parent() == Some(&root.path))
        }) && !self.project.excludes(path, false)
            && !path.exists()
    }

    fn create_index_update(&self, path: &Arc<Path>, on_disk: bool) -> IndexUpdate {
        IndexUpdate::new(path, FileVersion::Buffer(self.revision), on_disk, self.document())
    }
}
