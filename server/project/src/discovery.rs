use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{WalkBuilder, WalkState};
use parking_lot::Mutex;

use crate::config::LibraryPath;
use crate::error::FileError;
use crate::formats::is_layout;
use crate::project::{Project, Projects};

/// A file to work on.
#[derive(Clone)]
pub struct DiscoveredFile {
    /// As the user named it, or its directory.
    pub name: PathBuf,
    /// Absolute, with symlinks resolved.
    pub path: Arc<Path>,
    pub project: Arc<Project>,
    /// Whether it is an error for it to be another program's file.
    pub is_explicit: bool,
}

/// The result of scanning a file or directory.
#[derive(Default)]
pub struct ScanResult {
    pub files: Vec<DiscoveredFile>,
    /// The directories in which a change could alter `files`.
    pub directories: Vec<PathBuf>,
    pub errors: Vec<FileError>,
    /// Links that are not followed: to a directory outside the scanned one, or to nothing.
    pub skipped_links: Vec<FileError>,
}

#[derive(Clone, Copy)]
struct ScanOptions {
    recursive: bool,
    honours_exclude: bool,
}

impl Projects {
    /// The file `named` itself, or the files under that directory that may hold screens, sorted.
    /// A directory skips what is hidden, ignored or excluded.
    pub fn scan(&self, named: &Path) -> ScanResult {
        let mut scan = ScanResult::default();
        self.scan_path(named, ScanOptions { recursive: true, honours_exclude: true }, &mut scan);
        scan.deduplicate_files();
        scan.files.sort_unstable_by(|a, b| a.name.as_os_str().cmp(b.name.as_os_str()));
        scan.errors.sort_by(|a, b| a.cause.cmp(&b.cause));
        scan.skipped_links.sort_by_cached_key(FileError::to_string);
        scan
    }

    /// The files of a library, each once, sorted.
    pub(crate) fn scan_library(&self, library: &[LibraryPath]) -> ScanResult {
        let mut scan = ScanResult::default();
        for LibraryPath { path, recursive, .. } in library {
            // A directory may be excluded from checks and still be named as a library.
            let any_file = path.join("any.layout");
            let project = self.find_for_file(&any_file, None);
            let honours_exclude = *path == project.root || !project.excludes(&any_file, false);
            self.scan_path(path, ScanOptions { recursive: *recursive, honours_exclude }, &mut scan);
        }
        scan.deduplicate_files();
        scan
    }

    fn scan_path(&self, named: &Path, options: ScanOptions, scan: &mut ScanResult) {
        let path = match dunce::canonicalize(named) {
            Ok(path) => path,
            Err(error) => return scan.errors.push(FileError::from_io(named, &error)),
        };
        let named = named.trim_prefix(".");
        if path.is_dir() {
            self.walk(&path, named, options, &Mutex::new(scan));
        } else {
            scan.directories.extend(path.parent().map(PathBuf::from));
            let project = self.find_for_file(&path, None);
            scan.files.push(DiscoveredFile {
                name: named.into(),
                path: path.into(),
                project,
                is_explicit: true,
            });
        }
    }

    fn walk(
        &self,
        directory: &Path,
        named: &Path,
        options: ScanOptions,
        scan: &Mutex<&mut ScanResult>,
    ) {
        scan.lock().directories.push(directory.into());
        let mut walker = WalkBuilder::new(directory);
        walker.require_git(false).max_depth((!options.recursive).then_some(1));
        // An idle walker sleeps for a millisecond, which is long beside checking a small project.
        walker.threads(rayon::current_num_threads().div_ceil(2));
        walker.build_parallel().run(|| {
            Box::new(|entry| {
                let entry = match entry {
                    Ok(entry) if entry.depth() > 0 => entry,
                    Err(error) if error.is_io() => {
                        scan.lock().errors.push(FileError::new(directory, error));
                        return WalkState::Continue;
                    }
                    // The directory itself, or a bad line in an ignore file, which git skips too.
                    _ => return WalkState::Continue,
                };
                let (path, kind) = (entry.path(), entry.file_type());
                let is_directory = kind.is_some_and(|kind| kind.is_dir());
                let project = self.find_for_file(path, Some(directory));
                if options.honours_exclude && project.excludes(path, is_directory) {
                    return WalkState::Skip;
                }
                let get_name = || named.join(path.trim_prefix(directory));
                if is_directory && options.recursive {
                    scan.lock().directories.push(path.into());
                } else if kind.is_some_and(|kind| kind.is_symlink()) {
                    scan.lock().add_link(path, get_name(), project, directory);
                } else if kind.is_some_and(|kind| kind.is_file()) && project.includes(path) {
                    let file = DiscoveredFile {
                        name: get_name(),
                        path: path.into(),
                        project,
                        is_explicit: false,
                    };
                    scan.lock().files.push(file);
                }
                WalkState::Continue
            })
        });
    }
}

impl ScanResult {
    /// A link to a file counts as that file, under the settings of the link's own project.
    fn add_link(&mut self, link: &Path, name: PathBuf, project: Arc<Project>, root: &Path) {
        match dunce::canonicalize(link) {
            Ok(target) if target.is_dir() && !target.starts_with(root) => {
                let cause = "skipped, because it is a link to a directory; name it to read it";
                self.skipped_links.push(FileError::new(name, cause));
            }
            Ok(target) if target.is_file() && project.includes(link) => {
                self.directories.extend(target.parent().map(PathBuf::from));
                self.files.push(DiscoveredFile {
                    name,
                    path: target.into(),
                    project,
                    is_explicit: false,
                });
            }
            Err(_) if is_layout(link) => {
                self.skipped_links
                    .push(FileError::new(name, "skipped, because it is a broken link"));
            }
            _ => {}
        }
    }

    /// Sorts by path, and keeps a file's own name over that of a link to it.
    fn deduplicate_files(&mut self) {
        self.files.sort_unstable_by(|a, b| {
            let get_key = |file: &DiscoveredFile| (file.name.is_symlink(), file.name.clone());
            a.path.as_os_str().cmp(b.path.as_os_str()).then_with(|| get_key(a).cmp(&get_key(b)))
        });
        self.files.dedup_by(|a, b| a.path.as_os_str() == b.path.as_os_str());
    }
}
