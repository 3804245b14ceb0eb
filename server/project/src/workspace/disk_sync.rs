//! Brings the configuration, the libraries and the buffers' companions up to date with the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::buffer::Buffer;
use super::events::Event;
use super::library_index::LibraryIndex;
use super::state::Workspace;
use crate::config::CONFIG_FILE;
use crate::project::Projects;

impl Workspace {
    /// Whether a `reglet.toml` in `touched`, or of an open buffer, differs from the loaded one. The
    /// latter can change before its directory is watched.
    pub(super) fn is_config_stale(&self, touched: &FxHashSet<PathBuf>) -> bool {
        let (loaded, fresh, buffers) = (self.projects(), Projects::default(), self.list_buffers());
        let configs =
            touched.iter().map(PathBuf::as_path).filter(|path| path.ends_with(CONFIG_FILE));
        configs.chain(buffers.iter().filter_map(|buffer| buffer.path())).any(|path| {
            let [old, new] = [&*loaded, &fresh].map(|projects| projects.find_for_file(path, None));
            old.root != new.root || !old.has_same_config(&new)
        })
    }

    /// Invalidates the buffers that have a companion among `paths`. Returns whether there are any.
    pub(super) fn invalidate_dependents(&self, paths: &[PathBuf]) -> bool {
        let is_dependency = |buffer: &Buffer, path: &Path| {
            buffer.path() != Some(path) && buffer.companions.depends_on(path)
        };
        self.invalidate_buffers(|buffer| paths.iter().any(|path| is_dependency(buffer, path)))
    }

    /// The root directories, and those that may hold an open buffer's `reglet.toml` or companion.
    pub(super) fn list_dependency_directories(&self) -> FxHashSet<PathBuf> {
        let mut directories: FxHashSet<_> = self.directories.read().iter().cloned().collect();
        for buffer in self.list_buffers() {
            let ancestors = buffer.path().into_iter().flat_map(|path| path.ancestors().skip(1));
            let in_project = ancestors.take_while(|path| path.starts_with(&buffer.project.root));
            directories
                .extend(in_project.map(PathBuf::from).chain(buffer.companions.list_directories()));
        }
        directories
    }

    /// Rescans each library. Returns the paths to watch for changes to them.
    pub(super) fn sync_indexes(
        &self,
        indexes: &[Arc<LibraryIndex>],
        touched: &FxHashSet<PathBuf>,
    ) -> Vec<PathBuf> {
        let (projects, buffers) = (self.projects(), self.list_source_buffers());
        let is_loading = indexes.iter().any(|index| !index.is_loaded());
        if is_loading {
            self.emit(&Event::Indexing);
        }
        // A separate pool inherits this thread's priority, and leaves the global one to requests.
        let pool = rayon::ThreadPoolBuilder::new().build().expect("threads can be started");
        let mut targets = Vec::new();
        for index in indexes {
            let scan = pool.install(|| projects.scan_library(&index.paths));
            targets.extend(
                scan.directories
                    .into_iter()
                    .chain(index.paths.iter().map(|library| library.path.clone())),
            );
            for error in pool.install(|| index.sync_with_disk(&scan.files, touched, &buffers)) {
                self.emit(&Event::Warning(format!("not added to the library: {error}")));
            }
            index.mark_loaded();
        }
        if is_loading {
            self.emit(&Event::Indexed);
        }
        targets
    }
}
