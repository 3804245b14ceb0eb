use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use reglet_layout::NodeId;
use reglet_lint::{Diagnostic, LintContext, PlacementScorer, Rule};
use reglet_source::{Document, ParseContext};
use reglet_suggest::ComponentSuggestions;
use reglet_syntax::LayoutDocument;
use ropey::Rope;
use rustc_hash::FxHashMap;

use super::companions::{CompanionReader, OpenTexts};
use super::snapshot::DiagnosticSnapshot;
use crate::config::{CONFIG_FILE, Settings};
use crate::formats::parse_text;
use crate::project::Project;

/// An open document, as its editor last sent it.
#[derive(Clone)]
pub struct OpenDocument {
    /// As the client spelled it. Opaque to the workspace.
    pub uri: Arc<str>,
    /// Absolute. An untitled buffer has none.
    pub path: Option<Arc<Path>>,
    pub version: i32,
    pub text: Rope,
    /// The line that was last typed on.
    pub edited_line: Option<u32>,
}

/// One version of an open document, with what has been computed for it. An edit makes a new one.
pub struct Buffer {
    pub open_document: OpenDocument,
    pub project: Arc<Project>,
    pub settings: Settings,
    /// Higher in every later buffer.
    pub(super) revision: u64,
    /// The `revision` of the first buffer that had this text.
    pub(super) edit_order: u64,
    /// In a language that holds no screens.
    pub(super) is_foreign: bool,
    pub(super) companions: Arc<CompanionReader>,
    /// Those of the latest earlier version that had native screens.
    pub(super) previous_diagnostics: Option<Arc<DiagnosticSnapshot>>,
    /// Set once the text has changed or closed, to stop the work that is still being done for it.
    pub(super) is_outdated: AtomicBool,
    document: OnceLock<Document>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
    pub(super) library_results: Mutex<LibraryResults>,
}

/// The results that depend on the library.
#[derive(Default)]
pub(super) struct LibraryResults {
    /// By screen, each with the library's generation.
    pub suggestions: FxHashMap<NodeId, (u64, Arc<[ComponentSuggestions]>)>,
    /// The diagnostics that need the library.
    pub drift: Vec<Diagnostic>,
    /// The generation for which the slow work has been done.
    pub refined_generation: Option<u64>,
}

impl Buffer {
    pub(super) fn new(
        open_document: OpenDocument,
        project: Arc<Project>,
        open_texts: OpenTexts,
    ) -> Self {
        static NEXT_REVISION: AtomicU64 = AtomicU64::new(0);
        let revision = NEXT_REVISION.fetch_add(1, Ordering::Relaxed);
        let untitled = project.root.join("untitled.layout");
        Self {
            settings: project.resolve_settings(open_document.path.as_deref().unwrap_or(&untitled)),
            open_document,
            project,
            revision,
            edit_order: revision,
            is_foreign: false,
            companions: Arc::new(CompanionReader::new(open_texts)),
            previous_diagnostics: None,
            is_outdated: AtomicBool::new(false),
            document: OnceLock::new(),
            diagnostics: OnceLock::new(),
            library_results: Mutex::default(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.open_document.path.as_deref()
    }

    pub fn is_config(&self) -> bool {
        self.path().is_some_and(|path| path.ends_with(CONFIG_FILE))
    }

    /// Whether it is a layout, or a native file with screens.
    pub fn is_previewable(&self) -> bool {
        !self.is_config()
            && !self.is_foreign
            && (self.is_layout() || !self.document().screens().is_empty())
    }

    fn is_layout(&self) -> bool {
        LayoutDocument::new(self.document()).is_some()
    }

    /// The project that this text would configure, if it is a `reglet.toml`.
    pub fn as_config(&self) -> Option<Project> {
        let root = self.path().filter(|_| self.is_config())?.parent()?;
        Some(Project::from_config_text(root, self.open_document.text.to_string()))
    }

    /// Parsed on first use, so that a burst of edits costs one parse.
    pub fn document(&self) -> &Document {
        let OpenDocument { path, text, .. } = &self.open_document;
        let create_context = || {
            ParseContext::new(
                path.clone(),
                self.settings.catalogue.clone(),
                Some(self.companions.clone()),
            )
        };
        self.document.get_or_init(|| match self.is_foreign {
            true => Document::from_screens(Vec::new()),
            false => parse_text(self.path(), text.into(), create_context),
        })
    }

    /// Never waits for the library: diagnostics that need it join once typing has paused.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let check = || {
            if !self.is_previewable() {
                let previous = self
                    .previous_diagnostics
                    .as_ref()
                    .filter(|_| !self.document().errors().is_empty());
                return previous
                    .map(|previous| previous.rebase(self.document().text()))
                    .unwrap_or_default();
            }
            let mut diagnostics =
                reglet_lint::check(self.document(), &self.create_lint_context(None));
            // A native file's own language server reports its syntax errors.
            diagnostics.retain(|diagnostic| diagnostic.rule != Rule::Syntax || self.is_layout());
            diagnostics
        };
        [self.diagnostics.get_or_init(check).as_slice(), &self.library_results.lock().drift]
            .concat()
    }

    /// What a later version shows if it cannot be parsed. It never starts a parse.
    pub(super) fn create_snapshot(&self) -> Option<Arc<DiagnosticSnapshot>> {
        if self.document.get().is_none_or(|document| document.screens().is_empty())
            || self.is_layout()
        {
            return self.previous_diagnostics.clone();
        }
        let create = |diagnostics| {
            Arc::new(DiagnosticSnapshot { text: self.open_document.text.clone(), diagnostics })
        };
        let own = self.diagnostics.get().cloned().map(create);
        own.or_else(|| self.previous_diagnostics.clone()).or_else(|| Some(create(Vec::new())))
    }

    pub fn create_lint_context<'a>(
        &'a self,
        scorer: Option<&'a dyn PlacementScorer>,
    ) -> LintContext<'a> {
        self.settings.create_lint_context(true, scorer)
    }
}
