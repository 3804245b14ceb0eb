use std::fmt::Display;
use std::io;
use std::path::PathBuf;

/// Why a file could not be found, read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: String,
}

impl FileError {
    pub fn new(path: impl Into<PathBuf>, cause: impl Display) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }

    pub fn from_io(path: impl Into<PathBuf>, error: &io::Error) -> Self {
        let cause = error.to_string();
        Self::new(path, cause.split(" (os error").next().unwrap_or_default())
    }
}
