//! The background thread: it loads libraries, follows changes, and refines when typing pauses.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::events::{Event, Task};
use super::state::Workspace;
use super::watcher::DirectoryWatcher;

use crate::config::CONFIG_FILE;
use crate::formats::may_contain_screens;

/// Long enough for a save's or a checkout's burst of events to end.
const DISK_DEBOUNCE: Duration = Duration::from_millis(30);
const EDIT_DEBOUNCE: Duration = Duration::from_millis(250);

impl Workspace {
    /// Starts its background thread, which sleeps until there is work and ends with the process.
    pub fn start() -> Arc<Self> {
        let (sender, receiver) = mpsc::channel();
        let workspace = Arc::new(Self::new(sender.clone()));
        let shared = workspace.clone();
        std::thread::spawn(move || run_indexer(shared, sender, receiver));
        workspace
    }
}

struct Indexer {
    workspace: Arc<Workspace>,
    watcher: Option<DirectoryWatcher>,
    touched: FxHashSet<PathBuf>,
    /// The companions of the indexed files.
    companions: FxHashSet<Arc<Path>>,
    scan_at: Option<Instant>,
    refine_at: Option<Instant>,
    /// Whether a companion's edit has invalidated a buffer since listeners were last notified.
    has_invalidated: bool,
    /// The newest library generation when `LibraryChanged` was last emitted.
    emitted_generation: u64,
}

fn run_indexer(workspace: Arc<Workspace>, sender: Sender<Task>, tasks: Receiver<Task>) {
    lower_thread_priority();
    let watcher = DirectoryWatcher::new(move |paths| drop(sender.send(Task::DiskChanged(paths))));
    let watcher =
        watcher.inspect_err(|error| tracing::error!("cannot watch the disk: {error}")).ok();
    let (touched, companions, scan_at, refine_at, has_invalidated, emitted_generation) =
        Default::default();
    let mut indexer = Indexer {
        workspace,
        watcher,
        touched,
        companions,
        scan_at,
        refine_at,
        has_invalidated,
        emitted_generation,
    };
    loop {
        let deadline = indexer.scan_at.into_iter().chain(indexer.refine_at).min();
        let timeout = deadline
            .map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
        match tasks.recv_timeout(timeout) {
            Ok(task) => indexer.schedule(task),
            Err(RecvTimeoutError::Timeout) => indexer.run_due_task(),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Lowers the priority of this thread and those that it starts. Only Linux keeps one per thread.
pub fn lower_thread_priority() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(5).ok();
}

impl Indexer {
    fn schedule(&mut self, task: Task) {
        let now = Instant::now();
        match task {
            Task::Scan => self.scan_at = Some(now),
            Task::Edited => self.refine_at = Some(now + EDIT_DEBOUNCE),
            Task::CompanionEdited => {
                (self.refine_at, self.has_invalidated) = (Some(now + EDIT_DEBOUNCE), true)
            }
            Task::DiskChanged(paths) => {
                let has_dependents = self.workspace.invalidate_dependents(&paths);
                if has_dependents {
                    (self.refine_at, self.has_invalidated) = (Some(now + DISK_DEBOUNCE), true);
                }
                if has_dependents
                    || paths.is_empty()
                    || paths.iter().any(|path| self.is_relevant_path(path))
                {
                    self.touched.extend(paths);
                    self.scan_at.get_or_insert(now + DISK_DEBOUNCE);
                }
            }
        }
    }

    fn is_relevant_path(&self, path: &Path) -> bool {
        match &self.watcher {
            Some(watcher) if watcher.leads_to_target(path) => true,
            Some(watcher) if !watcher.is_in_target(path) => false,
            _ => {
                may_contain_screens(path)
                    || [CONFIG_FILE, ".gitignore", ".ignore"]
                        .iter()
                        .any(|name| path.ends_with(name))
                    || reglet_formats::may_import(path)
                    || self.companions.contains(path)
                    || path.is_dir()
            }
        }
    }

    /// After a panic, the indexes count as loaded, so that no request blocks on them.
    fn run_due_task(&mut self) {
        let (now, workspace) = (Instant::now(), self.workspace.clone());
        if self.scan_at.take_if(|deadline| *deadline <= now).is_some() {
            if catch_unwind(AssertUnwindSafe(|| self.scan())).is_err() {
                workspace.list_indexes().iter().for_each(|index| index.mark_loaded());
                workspace.emit(&Event::Indexed);
            }
            self.refine_at.get_or_insert(now);
        } else if self.refine_at.take_if(|deadline| *deadline <= now).is_some() {
            workspace.is_interrupted.store(false, Ordering::Relaxed);
            catch_unwind(AssertUnwindSafe(|| self.refine())).ok();
        }
    }

    fn scan(&mut self) {
        let (workspace, touched) = (self.workspace.clone(), std::mem::take(&mut self.touched));
        if workspace.is_config_stale(&touched) {
            workspace.reconfigure();
        }
        let mut targets = workspace.list_dependency_directories();
        let indexes = workspace.list_indexes();
        if !indexes.is_empty() {
            targets.extend(workspace.sync_indexes(&indexes, &touched));
        }
        self.companions = indexes.iter().flat_map(|index| index.list_companions()).collect();
        // What changed in a directory before its watch began shows in one more scan.
        if self.watcher.as_mut().is_some_and(|watcher| watcher.set_targets(targets, &touched)) {
            self.scan_at = Some(Instant::now());
        }
        self.emit_library_change();
        workspace.emit(&Event::Scanned(touched.into_iter().collect()));
    }

    fn refine(&mut self) {
        if std::mem::take(&mut self.has_invalidated) {
            self.workspace.emit_invalidation();
        }
        let buffers = self.workspace.list_source_buffers();
        self.workspace
            .list_indexes()
            .iter()
            .for_each(|index| index.sync_with_buffers(buffers.iter()));
        self.emit_library_change();
        buffers.iter().for_each(|buffer| self.workspace.refine(buffer));
    }

    fn emit_library_change(&mut self) {
        let newest =
            self.workspace.list_indexes().iter().map(|index| index.generation()).max().unwrap_or(0);
        if std::mem::replace(&mut self.emitted_generation, newest) != newest {
            self.workspace.emit(&Event::LibraryChanged);
        }
    }
}
