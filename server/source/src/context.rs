use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use encoding_rs::{Encoding, UTF_8};
use reglet_layout::Catalogue;

use crate::SourceFormat;

/// Supplies the files that a parse or an edit asks for.
pub trait FileReader: Send + Sync {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names of the files and directories in `directory`.
    fn list_file_names(&self, _directory: &Path) -> Vec<String> {
        Vec::new()
    }

    /// The text of `path`, if an editor has it open.
    fn get_buffer_text(&self, _path: &Path) -> Option<Arc<str>> {
        None
    }
}

/// Another file that a document depends on, such as a `.resx` or a header.
#[derive(Clone, Debug)]
pub struct CompanionFile {
    pub path: Arc<Path>,
    pub text: Arc<str>,
    /// The text as it was read, before any `Document::apply`.
    pub original_text: Arc<str>,
    pub encoding: &'static Encoding,
}

/// What a parse may need beside the text.
#[derive(Default)]
pub struct ParseContext {
    path: Option<Arc<Path>>,
    catalogue: Arc<Catalogue>,
    file_reader: Option<Arc<dyn FileReader>>,
    /// Each companion is read once, so that an edit applies to the text that was parsed.
    companions: Mutex<Vec<CompanionFile>>,
}

impl ParseContext {
    /// `path` is absolute. An untitled buffer has none, and no companions.
    pub fn new(
        path: Option<Arc<Path>>,
        catalogue: Arc<Catalogue>,
        file_reader: Option<Arc<dyn FileReader>>,
    ) -> Self {
        Self { path, catalogue, file_reader, companions: Mutex::default() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// The file at `relative_path` from the document's directory, decoded by `format`.
    pub fn read_companion(
        &self,
        format: &dyn SourceFormat,
        relative_path: impl AsRef<Path>,
    ) -> Option<CompanionFile> {
        let path: Arc<Path> = normalize_path(&self.path()?.parent()?.join(relative_path)).into();
        if let Some(known) = self.find_companion(&path) {
            return Some(known);
        }
        let reader = self.file_reader.as_ref()?;
        let (text, encoding): (Arc<str>, _) = match reader.get_buffer_text(&path) {
            Some(text) => (text, UTF_8),
            None => {
                let decoded = format.decode(&reader.read_file(&path).ok()?);
                (decoded.text.into(), decoded.encoding)
            }
        };
        let companion = CompanionFile { path, original_text: text.clone(), text, encoding };
        self.lock_companions().push(companion.clone());
        Some(companion)
    }

    /// The names of the entries in the document's directory, sorted.
    pub fn list_sibling_names(&self) -> Vec<String> {
        self.list_names(Path::new(""))
    }

    /// The names of the entries in the directory at `relative_path` from the document's, sorted.
    pub fn list_names(&self, relative_path: &Path) -> Vec<String> {
        let (Some(reader), Some(own)) = (&self.file_reader, self.path().and_then(Path::parent))
        else {
            return Vec::new();
        };
        let mut names = reader.list_file_names(&normalize_path(&own.join(relative_path)));
        names.sort_unstable();
        names
    }

    /// The companions that have been read so far.
    pub fn list_companions(&self) -> Vec<CompanionFile> {
        self.lock_companions().clone()
    }

    /// A copy in which `companions` take the place of the files on disk.
    pub(crate) fn with_companions(&self, companions: Vec<CompanionFile>) -> Self {
        Self {
            companions: Mutex::new(companions),
            ..Self::new(self.path.clone(), self.catalogue.clone(), self.file_reader.clone())
        }
    }

    fn find_companion(&self, path: &Path) -> Option<CompanionFile> {
        self.lock_companions().iter().find(|known| *known.path == *path).cloned()
    }

    fn lock_companions(&self) -> std::sync::MutexGuard<'_, Vec<CompanionFile>> {
        self.companions.lock().expect("no holder of the companion list panics")
    }
}

/// Resolves `..` lexically, so that one file has one key.
fn normalize_path(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        if component != Component::ParentDir || !normalized.pop() {
            normalized.push(component);
        }
    }
    normalized
}
