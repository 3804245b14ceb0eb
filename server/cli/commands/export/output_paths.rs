//! Where exported screens are written.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use reglet_adapters::ExportedFile;
use reglet_project::{FileError, Precondition, SourceFile, write_atomically};

use super::pages::Page;
use crate::console;

/// Each file with its path. A screen with companions gets a directory of its own. Screens that
/// would share a path, even on a disk that ignores letter case, are numbered.
pub fn compute_output_paths(
    directory: &Path,
    encoded: Vec<(&Page, Vec<ExportedFile>)>,
) -> Vec<(PathBuf, Vec<u8>)> {
    let (mut counts, mut outputs) = (HashMap::new(), Vec::new());
    for (page, files) in encoded {
        let parent = directory.join(compute_relative_path(page.file));
        let has_companions = files.len() > 1;
        let first_name = if has_companions { page.screen.title() } else { &files[0].file_name };
        let count =
            counts.entry(parent.join(first_name).to_string_lossy().to_lowercase()).or_insert(0);
        *count += 1;
        let path = parent.join(match (*count, first_name.split_once('.')) {
            (1, _) => first_name.into(),
            (count, Some((stem, extension))) => format!("{stem}.{count}.{extension}"),
            (count, None) => format!("{first_name}.{count}"),
        });
        outputs.extend(files.into_iter().map(|file| {
            (if has_companions { path.join(file.file_name) } else { path.clone() }, file.bytes)
        }));
    }
    outputs
}

/// From the current directory or, for a file outside it, from its project's root.
fn compute_relative_path(file: &SourceFile) -> PathBuf {
    let path = console::make_relative(&file.path);
    let steps = path.trim_prefix(&file.project.root).components();
    steps.filter(|step| matches!(step, Component::Normal(_))).collect()
}

pub fn write_output(
    path: &Path,
    bytes: &[u8],
    precondition: Precondition,
) -> Result<(), FileError> {
    let directory = path.parent().unwrap_or(path);
    if let Some(file) = directory.ancestors().find(|above| above.is_file()) {
        return Err(FileError::new(file, "is a file; give --out a directory of its own"));
    }
    std::fs::create_dir_all(directory).map_err(|error| FileError::from_io(directory, &error))?;
    write_atomically(path, bytes, precondition).map_err(|error| FileError::from_io(path, &error))
}
