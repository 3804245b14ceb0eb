//! Watches exactly the directories that discovery entered, so `node_modules` costs nothing.

use std::path::{Path, PathBuf};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use rustc_hash::FxHashSet;

pub(super) struct DirectoryWatcher {
    watcher: RecommendedWatcher,
    /// The paths to follow. They need not exist.
    targets: FxHashSet<PathBuf>,
    /// The targets whose parent is not one.
    roots: Vec<PathBuf>,
    watched: FxHashSet<PathBuf>,
}

impl DirectoryWatcher {
    /// `on_change` gets the paths that changed, or none if events were lost.
    pub fn new(on_change: impl Fn(Vec<PathBuf>) + Send + 'static) -> notify::Result<Self> {
        let handler = move |event: notify::Result<notify::Event>| {
            on_change(event.map(|event| event.paths).unwrap_or_default());
        };
        // Reads are events too, and a scan's own reads would trigger the next scan.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(handler, config)?;
        let (targets, roots, watched) = Default::default();
        Ok(Self { watcher, targets, roots, watched })
    }

    /// Whether `path` is a target, or an ancestor of one.
    pub fn leads_to_target(&self, path: &Path) -> bool {
        self.targets.contains(path) || self.roots.iter().any(|root| root.starts_with(path))
    }

    pub fn is_in_target(&self, path: &Path) -> bool {
        path.parent().is_some_and(|parent| self.targets.contains(parent))
    }

    /// Follows `targets` and nothing else. A directory in `touched` may have been replaced, so its
    /// watch is renewed. Returns whether any watch is new.
    pub fn set_targets(
        &mut self,
        targets: FxHashSet<PathBuf>,
        touched: &FxHashSet<PathBuf>,
    ) -> bool {
        self.targets = targets;
        self.roots = self.targets.iter().filter(|path| !self.is_in_target(path)).cloned().collect();
        // Only an ancestor reports that a root was created, or deleted while it is some process's
        // working directory.
        let ancestors = self
            .roots
            .iter()
            .filter_map(|root| root.ancestors().skip(1).find(|path| path.is_dir()));
        let expected: FxHashSet<_> =
            self.targets.iter().map(PathBuf::as_path).chain(ancestors).collect();
        let is_replaced = |directory: &Path| {
            directory.ancestors().any(|path| touched.contains(path))
                || !self.targets.contains(directory)
                    && touched.iter().any(|path| path.parent() == Some(directory))
        };
        for directory in
            self.watched.extract_if(|path| !expected.contains(&**path) || is_replaced(path))
        {
            // A deleted directory has lost its watch already.
            self.watcher.unwatch(&directory).ok();
        }
        let (old_count, mut failure) = (self.watched.len(), None);
        for directory in expected {
            if !self.watched.contains(directory) && directory.is_dir() {
                self.watched.insert(directory.into());
                let result = self.watcher.watch(directory, RecursiveMode::NonRecursive);
                failure = result.err().filter(|_| self.targets.contains(directory)).or(failure);
            }
        }
        if let Some(error) = failure {
            tracing::error!("changes on disk may be missed: {error}");
        }
        self.watched.len() > old_count
    }
}
