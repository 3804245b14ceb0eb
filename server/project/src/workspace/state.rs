//! The set of open buffers, with their projects and libraries.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use parking_lot::{Mutex, RecursiveRwLock, RwLock};
use rustc_hash::FxHashMap;

use super::buffer::{Buffer, OpenDocument};
use super::companions::OpenTexts;
use super::events::{Event, Task};
use super::library_index::LibraryIndex;
use crate::config::LibraryPath;
use crate::model_cache::ModelCache;
use crate::project::{Project, Projects};

type Listener = Box<dyn Fn(&Event) + Send + Sync>;

pub struct Workspace {
    /// The directories that the user opened.
    pub(super) directories: RwLock<Vec<PathBuf>>,
    projects: RwLock<Arc<Projects>>,
    buffers: Mutex<FxHashMap<String, Arc<Buffer>>>,
    open_texts: OpenTexts,
    pub(super) indexes: Mutex<FxHashMap<Arc<[LibraryPath]>, Arc<LibraryIndex>>>,
    pub(super) models: ModelCache,
    listeners: RecursiveRwLock<Vec<Listener>>,
    tasks: Sender<Task>,
    /// Tells the slow background work that there is newer text.
    pub(super) is_interrupted: AtomicBool,
}

impl Workspace {
    pub(super) fn new(tasks: Sender<Task>) -> Self {
        let (
            directories,
            projects,
            buffers,
            open_texts,
            indexes,
            models,
            listeners,
            is_interrupted,
        ) = Default::default();
        Self {
            directories,
            projects,
            buffers,
            open_texts,
            indexes,
            models,
            listeners,
            tasks,
            is_interrupted,
        }
    }

    /// `listener` runs on whichever thread caused the event, so it should only pass it on.
    pub fn subscribe(&self, listener: impl Fn(&Event) + Send + Sync + 'static) {
        self.listeners.write().push(Box::new(listener));
    }

    /// Sets the opened directories, by their real paths.
    pub fn set_root_directories(&self, directories: Vec<PathBuf>) {
        *self.directories.write() = directories;
        self.reconfigure();
    }

    /// Opens a buffer, or replaces the one with this key.
    pub fn update(&self, key: &str, open_document: OpenDocument) -> Arc<Buffer> {
        let is_foreign = self.find_buffer(key).is_some_and(|old| old.is_foreign);
        self.insert_buffer(key, open_document, is_foreign)
    }

    /// Opens a file in another language, such as a header. It is read only as a companion.
    pub fn open_foreign(&self, key: &str, open_document: OpenDocument) {
        self.insert_buffer(key, open_document, true);
    }

    fn insert_buffer(
        &self,
        key: &str,
        open_document: OpenDocument,
        is_foreign: bool,
    ) -> Arc<Buffer> {
        let mut buffers = self.buffers.lock();
        let mut buffer = self.create_detached_buffer(open_document);
        buffer.is_foreign = is_foreign;
        buffer.previous_diagnostics = buffers.get(key).and_then(|old| old.create_snapshot());
        let buffer = Arc::new(buffer);
        let replaced = buffers.insert(key.into(), buffer.clone());
        drop(buffers);
        self.set_open_text(&buffer, true);
        match replaced {
            Some(old) => old.is_outdated.store(true, Ordering::Relaxed),
            None if buffer.is_config() || buffer.is_previewable() => self.send(Task::Scan),
            None => {}
        }
        self.send(Task::Edited);
        self.emit(&Event::BufferChanged(key.into()));
        buffer
    }

    pub fn close(&self, key: &str) -> Option<Arc<Buffer>> {
        let closed = self.buffers.lock().remove(key)?;
        closed.is_outdated.store(true, Ordering::Relaxed);
        self.set_open_text(&closed, false);
        if closed.is_config() || closed.is_previewable() || closed.previous_diagnostics.is_some() {
            self.send(Task::Scan);
        }
        self.emit(&Event::BufferChanged(key.into()));
        Some(closed)
    }

    /// Makes the text of `buffer` override the disk, or stops that, for those that depend on it.
    fn set_open_text(&self, buffer: &Buffer, is_open: bool) {
        let OpenDocument { path: Some(path), text, .. } = &buffer.open_document else { return };
        match is_open {
            true => self.open_texts.lock().insert(path.clone(), text.clone()),
            false => self.open_texts.lock().remove(path),
        };
        if self.invalidate_buffers(|other| {
            other.path() != buffer.path() && other.companions.has_requested(path)
        }) {
            self.send(Task::CompanionEdited);
        }
    }

    /// Discards all that was computed for the buffers that are `is_stale`. Returns whether any is.
    pub(super) fn invalidate_buffers(&self, is_stale: impl Fn(&Buffer) -> bool) -> bool {
        let mut has_changed = false;
        for buffer in self.buffers.lock().values_mut().filter(|buffer| is_stale(buffer)) {
            let mut fresh = self.create_detached_buffer(buffer.open_document.clone());
            (fresh.is_foreign, fresh.previous_diagnostics) =
                (buffer.is_foreign, buffer.create_snapshot());
            fresh.edit_order = buffer.edit_order;
            *buffer = Arc::new(fresh);
            has_changed = true;
        }
        has_changed
    }

    /// Reports changes that the watcher may have missed.
    pub fn notify_disk_changed(&self, paths: impl IntoIterator<Item = PathBuf>) {
        self.send(Task::DiskChanged(paths.into_iter().collect()));
    }

    pub fn find_buffer(&self, key: &str) -> Option<Arc<Buffer>> {
        self.buffers.lock().get(key).cloned()
    }

    /// Every open buffer, the most recently changed first.
    pub fn list_buffers(&self) -> Vec<Arc<Buffer>> {
        let mut buffers: Vec<_> = self.buffers.lock().values().cloned().collect();
        buffers.sort_by_key(|buffer| Reverse(buffer.edit_order));
        buffers
    }

    /// A buffer that is not open: for text read from the disk, or a trial edit.
    pub fn create_detached_buffer(&self, open_document: OpenDocument) -> Buffer {
        let project = self.find_project(open_document.path.as_deref());
        Buffer::new(open_document, project, self.open_texts.clone())
    }

    /// The configuration as it now stands on disk.
    pub fn projects(&self) -> Arc<Projects> {
        self.projects.read().clone()
    }

    /// An untitled buffer belongs to the first opened directory, if there is one.
    fn find_project(&self, path: Option<&Path>) -> Arc<Project> {
        let directories = self.directories.read();
        let Some(path) = path else {
            let first = directories
                .first()
                .map(|directory| self.projects().find_for_directory(directory, Some(directory)));
            return first.unwrap_or_default();
        };
        let opened = directories.iter().filter(|directory| path.starts_with(directory)).max();
        self.projects().find_for_file(path, opened.map(PathBuf::as_path))
    }

    /// Reloads the configuration, and invalidates everything that depends on it.
    pub(super) fn reconfigure(&self) {
        *self.projects.write() = Arc::default();
        self.models.clear();
        let has_buffers = self.invalidate_buffers(|_| true);
        self.indexes.lock().clear();
        self.send(Task::Scan);
        if has_buffers {
            self.emit_invalidation();
        }
    }

    pub(super) fn emit_invalidation(&self) {
        self.emit(&Event::DiagnosticsChanged);
        if !self.list_source_buffers().is_empty() {
            self.emit(&Event::LibraryChanged);
        }
    }

    /// The open layouts, and the native files that have screens.
    pub(super) fn list_source_buffers(&self) -> Vec<Arc<Buffer>> {
        self.list_buffers().into_iter().filter(|buffer| buffer.is_previewable()).collect()
    }

    /// The libraries in use, those of the open layouts among them.
    pub(super) fn list_indexes(&self) -> Vec<Arc<LibraryIndex>> {
        self.list_source_buffers()
            .iter()
            .for_each(|buffer| drop(self.get_index(&buffer.settings.library)));
        self.indexes.lock().values().cloned().collect()
    }

    pub(super) fn get_index(&self, paths: &Arc<[LibraryPath]>) -> Arc<LibraryIndex> {
        let mut indexes = self.indexes.lock();
        let index = indexes.entry(paths.clone()).or_insert_with(|| {
            self.send(Task::Scan);
            Arc::new(LibraryIndex::new(paths.clone()))
        });
        index.clone()
    }

    fn send(&self, task: Task) {
        if matches!(task, Task::Scan | Task::Edited) {
            self.is_interrupted.store(true, Ordering::Relaxed);
        }
        self.tasks.send(task).ok();
    }

    pub(super) fn emit(&self, event: &Event) {
        self.listeners.read().iter().for_each(|listener| listener(event));
    }
}
