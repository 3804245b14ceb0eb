use std::path::{Path, PathBuf};
use std::sync::Arc;

use reglet_formats::may_import;
use reglet_layout::{Catalogue, Length, Units};
use reglet_lint::{LayoutFont, Level, Levels, LintContext, PlacementScorer, Rule, TextSettings};
use reglet_source::Span;

use super::patterns::Patterns;
use crate::formats::{get_units, is_layout, may_contain_screens};

pub const CONFIG_FILE: &str = "reglet.toml";

#[derive(Clone, Debug, PartialEq)]
pub struct ConfigProblem {
    pub span: Span,
    pub message: String,
}

/// What applies to one file, with the overrides that match it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub grid: Option<Length>,
    pub library: Arc<[LibraryPath]>,
    pub model: Option<Arc<Path>>,
    pub catalogue: Arc<Catalogue>,
    pub levels: Levels,
    pub text: TextSettings,
}

impl Settings {
    pub fn create_lint_context<'a>(
        &'a self,
        hints: bool,
        scorer: Option<&'a dyn PlacementScorer>,
    ) -> LintContext<'a> {
        LintContext {
            grid: self.grid,
            levels: self.levels,
            text: &self.text,
            hints,
            scorer,
            ..LintContext::new(&self.catalogue)
        }
    }
}

/// A file or directory to learn from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LibraryPath {
    pub path: PathBuf,
    /// False for the directory of a lone file, which learns only from the files beside it.
    pub recursive: bool,
    /// Whether `library` or `--library` names it.
    pub is_explicit: bool,
}

impl LibraryPath {
    pub(crate) fn from_explicit(path: PathBuf) -> Self {
        Self { path, recursive: true, is_explicit: true }
    }

    pub(crate) fn from_root(root: &Path, recursive: bool) -> Self {
        Self { path: root.into(), recursive, is_explicit: false }
    }
}

#[derive(Default)]
pub(crate) struct Config {
    pub include: Patterns,
    pub exclude: Patterns,
    /// The text of each `reglet.toml` that it extends, the nearest first.
    pub inherited_texts: Vec<String>,
    pub(super) base: Settings,
    /// Applied in order, each to the files that it matches or to all.
    pub(super) overrides: Vec<(Option<Patterns>, SettingsLayer)>,
}

/// The settings that the top level, or one override, gives.
#[derive(Default)]
pub(super) struct SettingsLayer {
    pub grid: Option<Length>,
    pub library: Option<Arc<[LibraryPath]>>,
    pub model: Option<Arc<Path>>,
    pub components: Catalogue,
    pub levels: Vec<(Rule, Level)>,
    pub font: Option<LayoutFont>,
    pub font_size: Option<Length>,
}

impl Config {
    pub fn from_library(library: LibraryPath) -> Self {
        Self {
            base: Settings { library: [library].into(), ..Settings::default() },
            ..Self::default()
        }
    }

    pub fn resolve_settings(&self, path: &Path) -> Settings {
        // The top level has the layouts' types and pixels, which mean nothing to another tool.
        let has_own_types = !is_layout(path) && (may_contain_screens(path) || may_import(path));
        let has_own_units = get_units(path) != Units::Pixels;
        let mut settings = self.base.clone();
        if has_own_types {
            settings.catalogue = Arc::default();
        }
        settings.grid.take_if(|_| has_own_units);
        for (files, layer) in &self.overrides {
            match files {
                Some(files) if files.matches(path, false) => layer.apply(&mut settings),
                Some(_) => {}
                None => {
                    let (catalogue, grid) = (settings.catalogue.clone(), settings.grid);
                    layer.apply(&mut settings);
                    if has_own_types {
                        settings.catalogue = catalogue;
                    }
                    if has_own_units {
                        settings.grid = grid;
                    }
                }
            }
        }
        settings
    }
}

impl SettingsLayer {
    pub fn apply(&self, settings: &mut Settings) {
        if !self.components.is_empty() {
            Arc::make_mut(&mut settings.catalogue).extend(self.components.clone());
        }
        settings.grid = self.grid.or(settings.grid);
        settings.text.size = self.font_size.or(settings.text.size);
        if let Some(font) = &self.font {
            settings.text.font = font.clone();
        }
        settings.model = self.model.clone().or(settings.model.take());
        if let Some(library) = &self.library {
            settings.library = library.clone();
        }
        self.levels.iter().for_each(|&(rule, level)| settings.levels.set(rule, level));
    }
}
