//! Documents from the file system.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use reglet_source::{Document, FileReader, ParseContext, SourceFormat};

struct DiskReader;

impl FileReader for DiskReader {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn list_file_names(&self, directory: &Path) -> Vec<String> {
        let entries = fs::read_dir(directory).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

/// The files in `directory` and its subdirectories, in order. Symbolic links are skipped.
pub fn list_files(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        match entry.file_type()? {
            file_type if file_type.is_dir() => paths.extend(list_files(&entry.path())?),
            file_type if file_type.is_file() => paths.push(entry.path()),
            _ => {}
        }
    }
    paths.sort();
    Ok(paths)
}

/// Parses `text` as the contents of the file at `path`, whose companions are on disk.
pub fn parse_text(format: &'static dyn SourceFormat, path: &Path, text: String) -> Document {
    let context = ParseContext::new(Some(path.into()), Arc::default(), Some(Arc::new(DiskReader)));
    Document::parse(format, text, context)
}
