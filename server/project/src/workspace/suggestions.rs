//! The results that come from a buffer's library.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use reglet_layout::{Component, NodeId, Screen};
use reglet_lint::{Level, LintContext, Rule};
use reglet_neural::Models;
use reglet_suggest::{ComponentSuggestions, Suggestion};
use rustc_hash::FxHashMap;

use super::buffer::Buffer;
use super::events::Event;
use super::state::Workspace;
use super::symbol::{Symbol, list_symbols};
use crate::config::LibraryPath;
use crate::suggester_factory::SuggesterFactory;

/// Maximum time that a request blocks on the initial library load. After it, the request uses the
/// incomplete index.
const LIBRARY_LOAD_TIMEOUT: Duration = Duration::from_secs(2);

impl Workspace {
    /// Runs `query` with the suggesters of `buffer`. It may block on the library, so it must not be
    /// called on the thread that applies edits.
    pub fn with_suggesters<T>(
        &self,
        buffer: &Buffer,
        query: impl FnOnce(SuggesterFactory) -> T,
    ) -> T {
        self.with_library(buffer, |suggesters, _| query(suggesters))
    }

    /// The suggestions for the screen's unplaced components, computed once for each state of the
    /// text and the library, so that hints, actions, completions and the preview all agree.
    pub fn suggest_for_screen(
        &self,
        buffer: &Buffer,
        screen: &Screen,
    ) -> Arc<[ComponentSuggestions]> {
        if !screen.walk().any(Component::is_unplaced) {
            return Arc::default();
        }
        self.with_library(buffer, |suggesters, generation| {
            let cached = buffer.library_results.lock().suggestions.get(&screen.id).cloned();
            if let Some((_, suggestions)) = cached.filter(|(cached, _)| *cached == generation) {
                return suggestions;
            }
            let suggestions: Arc<[_]> = suggesters.create(screen).suggest_for_screen(screen).into();
            buffer
                .library_results
                .lock()
                .suggestions
                .insert(screen.id, (generation, suggestions.clone()));
            suggestions
        })
    }

    /// The ranked suggestions for `node`. Empty unless it is unplaced and fits somewhere.
    pub fn suggest_for_node(&self, buffer: &Buffer, node: NodeId) -> Vec<Suggestion> {
        let screen = buffer.document().find_screen(node);
        let screen = screen.filter(|screen| screen.find(node).is_some_and(Component::is_unplaced));
        let all = screen.map(|screen| self.suggest_for_screen(buffer, screen)).unwrap_or_default();
        all.iter()
            .find(|own| own.node == node)
            .map(|own| own.suggestions.clone())
            .unwrap_or_default()
    }

    /// The project's models. If they cannot be opened, it warns once and returns the built-in ones.
    pub fn get_models(&self, buffer: &Buffer) -> Arc<Models> {
        self.models.get(&buffer.settings).unwrap_or_else(|error| {
            self.emit(&Event::Warning(format!("{error}; using the built-in model")));
            Arc::new(Models::built_in())
        })
    }

    /// Whether the buffer's library has loaded, so that a request for suggestions will not block.
    pub fn is_loaded(&self, buffer: &Buffer) -> bool {
        self.get_index(&buffer.settings.library).is_loaded()
    }

    /// How many screens the largest library holds.
    pub fn screen_count(&self) -> usize {
        let indexes = self.indexes.lock().values().cloned().collect::<Vec<_>>();
        indexes.iter().map(|index| index.library.read().screen_count()).max().unwrap_or(0)
    }

    /// Visits the symbols of each file in a root directory or a library. A file may come twice.
    pub fn for_each_file(&self, mut visit: impl FnMut(&Arc<Path>, &[Symbol])) {
        for directory in self.directories.read().clone() {
            self.get_index(&[LibraryPath::from_root(&directory, true)].into());
        }
        let buffers = self.list_source_buffers();
        let open: FxHashMap<_, _> = buffers.iter().filter_map(|b| Some((b.path()?, b))).collect();
        for index in
            self.list_indexes().iter().filter(|index| index.wait_until_loaded(LIBRARY_LOAD_TIMEOUT))
        {
            // The latest edits may not have been indexed yet.
            index.for_each_file(|path, indexed| match open.get(&**path) {
                Some(buffer) => visit(path, &list_symbols(buffer.document())),
                None => visit(path, indexed),
            });
        }
    }

    fn with_library<T>(
        &self,
        buffer: &Buffer,
        query: impl FnOnce(SuggesterFactory, u64) -> T,
    ) -> T {
        let index = self.get_index(&buffer.settings.library);
        if index.wait_until_loaded(LIBRARY_LOAD_TIMEOUT) {
            // Indexing the buffer itself can wait for a pause: a screen does not learn from itself.
            index.sync_with_buffers(
                self.list_source_buffers().iter().filter(|other| other.path() != buffer.path()),
            );
        }
        let generation = index.generation();
        let library = index.library.read();
        let mut suggesters = SuggesterFactory::new(&library, &buffer.settings, buffer.document());
        suggesters.cancel = Some(&buffer.is_outdated);
        query(suggesters, generation)
    }

    /// The work that is too slow for a keystroke. It stops as soon as there is newer text.
    pub(super) fn refine(&self, buffer: &Buffer) {
        let is_interrupted = || self.is_interrupted.load(Ordering::Relaxed);
        self.with_library(buffer, |suggesters, generation| {
            if is_interrupted()
                || buffer.library_results.lock().refined_generation == Some(generation)
            {
                return;
            }
            self.run_fallback(buffer, &suggesters, generation);
            if buffer.settings.levels.get(Rule::PatternDrift) != Level::Off {
                self.find_drift(buffer, &suggesters);
            }
            buffer.library_results.lock().refined_generation =
                (!is_interrupted()).then_some(generation);
        });
    }

    /// Replaces the ranker's suggestions wherever the neural models improve on them.
    fn run_fallback(&self, buffer: &Buffer, suggesters: &SuggesterFactory, generation: u64) {
        let screens = buffer.document().screens().iter();
        let mut has_changed = false;
        for screen in screens.filter(|screen| screen.walk().any(Component::is_unplaced)) {
            let models = self.get_models(buffer);
            let mut suggester = suggesters.create(screen);
            (suggester.fallback, suggester.cancel) = (Some(&*models), &self.is_interrupted);
            let suggestions: Arc<[_]> = suggester.suggest_for_screen(screen).into();
            if self.is_interrupted.load(Ordering::Relaxed) {
                break;
            }
            let entry = (generation, suggestions.clone());
            let cached = buffer.library_results.lock().suggestions.insert(screen.id, entry);
            has_changed |= cached.is_some_and(|(_, cached)| cached != suggestions);
        }
        if has_changed {
            self.emit(&Event::LibraryChanged);
        }
    }

    fn find_drift(&self, buffer: &Buffer, suggesters: &SuggesterFactory) {
        let context = LintContext {
            cancel: Some(&self.is_interrupted),
            ..buffer.create_lint_context(Some(suggesters))
        };
        let mut drift = reglet_lint::check(buffer.document(), &context);
        drift.retain(|diagnostic| diagnostic.rule == Rule::PatternDrift);
        if !self.is_interrupted.load(Ordering::Relaxed)
            && buffer.library_results.lock().drift != drift
        {
            buffer.library_results.lock().drift = drift;
            self.emit(&Event::DiagnosticsChanged);
        }
    }
}

impl Buffer {
    /// The suggestions that were last returned for this screen, even if the library has changed.
    pub fn get_cached_suggestions(&self, screen: &Screen) -> Option<Arc<[ComponentSuggestions]>> {
        self.library_results.lock().suggestions.get(&screen.id).map(|(_, cached)| cached.clone())
    }
}
