//! The screens that suggestions learn from, indexed separately for each kind of units.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use reglet_layout::{Screen, Units};
use reglet_source::Document;
use reglet_suggest::{IndexedFile, Library};
use rustc_hash::FxHashMap;

use crate::config::{LibraryPath, Settings};
use crate::discovery::DiscoveredFile;
use crate::error::FileError;
use crate::project::Projects;
use crate::source_file::SourceFile;

/// The screens of a file in any format. Another program's file has none.
pub fn read_screens(file: &DiscoveredFile) -> Result<Vec<Screen>, FileError> {
    Ok(SourceFile::read(file)?.map(|file| file.document.into_screens()).unwrap_or_default())
}

/// What one file adds to a [`LibrarySet`].
pub(crate) struct LibraryFile {
    path: Arc<Path>,
    by_units: [Option<IndexedFile>; Units::ALL.len()],
}

impl LibraryFile {
    pub fn new(path: Arc<Path>, document: &Document) -> Self {
        let index = |screens: &[Screen]| {
            IndexedFile::new(path.clone(), screens, |node| document.get_node_line(node))
        };
        let by_units = Units::ALL.map(|units| {
            let matching = || document.screens().iter().filter(|screen| screen.units == units);
            match matching().count() {
                0 => None,
                count if count == document.screens().len() => Some(index(document.screens())),
                _ => Some(index(&matching().cloned().collect::<Vec<_>>())),
            }
        });
        Self { path, by_units }
    }
}

/// One [`Library`] for each of the `Units`.
#[derive(Default)]
pub struct LibrarySet {
    by_units: [Library; Units::ALL.len()],
    /// Whether the user named its files, so that they apply even to a screen in other units.
    is_explicit: bool,
}

impl LibrarySet {
    pub(crate) fn new(paths: &[LibraryPath], mut files: Vec<LibraryFile>) -> Self {
        let collect = |units: Units| {
            files.iter_mut().filter_map(|file| file.by_units[units as usize].take()).collect()
        };
        Self {
            by_units: Units::ALL.map(collect),
            is_explicit: paths.iter().any(|path| path.is_explicit),
        }
    }

    /// What a screen in these `units` learns from.
    pub fn get(&self, units: Units) -> &Library {
        let own = &self.by_units[units as usize];
        match self.is_explicit && own.screen_count() == 0 {
            true => self.by_units.iter().max_by_key(|other| other.screen_count()).unwrap_or(own),
            false => own,
        }
    }

    pub fn screen_count(&self) -> usize {
        self.by_units.iter().map(Library::screen_count).sum()
    }

    /// Adds `file`, in place of its earlier version.
    pub(crate) fn insert(&mut self, file: LibraryFile) {
        for (library, indexed) in self.by_units.iter_mut().zip(file.by_units) {
            match indexed {
                Some(indexed) => library.insert(indexed),
                None => library.remove(&file.path),
            }
        }
    }

    pub(crate) fn remove(&mut self, path: &Path) {
        self.by_units.iter_mut().for_each(|library| library.remove(path));
    }
}

/// The libraries of a command's files. Files with the same `library` setting share one.
#[derive(Default)]
pub struct Libraries {
    replacement: Option<Arc<[LibraryPath]>>,
    loaded: FxHashMap<Arc<[LibraryPath]>, LibrarySet>,
    /// The files that could not be learned from.
    pub errors: Vec<FileError>,
}

impl Libraries {
    /// Loads what `files` learn from. Paths in `replacement`, if any, override their settings.
    pub fn load<'a>(
        projects: &Projects,
        files: impl IntoIterator<Item = &'a DiscoveredFile>,
        replacement: &[impl AsRef<Path>],
    ) -> Self {
        let named = replacement.iter().map(|path| LibraryPath::from_explicit(path.as_ref().into()));
        let replacement = (!replacement.is_empty()).then(|| named.collect());
        let mut libraries = Self { replacement, ..Self::default() };
        for file in files {
            let paths = libraries.get_paths(&file.project.resolve_settings(&file.path)).clone();
            if !libraries.loaded.contains_key(&paths) {
                let library = libraries.read_library(projects, &paths);
                libraries.loaded.insert(paths, library);
            }
        }
        libraries
    }

    /// The library of one of the files that it was loaded for.
    pub fn get(&self, settings: &Settings) -> &LibrarySet {
        &self.loaded[self.get_paths(settings)]
    }

    /// Makes the text of standard input part of its own library, as a file's is.
    pub fn insert_piped_file(&mut self, file: &SourceFile) {
        let is_covered = |library: &LibraryPath| file.path.starts_with(&library.path);
        let paths = self.get_paths(&file.settings).clone();
        if let Some(library) = self.loaded.get_mut(&paths).filter(|_| paths.iter().any(is_covered))
        {
            library.insert(LibraryFile::new(file.path.clone(), &file.document));
        }
    }

    fn get_paths<'a>(&'a self, settings: &'a Settings) -> &'a Arc<[LibraryPath]> {
        self.replacement.as_ref().unwrap_or(&settings.library)
    }

    fn read_library(&mut self, projects: &Projects, paths: &[LibraryPath]) -> LibrarySet {
        let scan = projects.scan_library(paths);
        self.errors.extend(scan.errors);
        let index = |file: SourceFile| LibraryFile::new(file.path.clone(), &file.document);
        let results: Vec<_> =
            scan.files.par_iter().map(|file| Ok(SourceFile::read(file)?.map(index))).collect();
        let files = results
            .into_iter()
            .filter_map(|result| result.map_err(|error| self.errors.push(error)).ok()?);
        LibrarySet::new(paths, files.collect())
    }
}
