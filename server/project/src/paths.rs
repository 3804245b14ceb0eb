use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// The path with its symlinks resolved, as far as it exists.
pub fn resolve_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) if parent == Path::new("") => {
            resolve_path(Path::new(".")).join(name)
        }
        (Some(parent), Some(name)) => resolve_path(parent).join(name),
        _ => path.into(),
    })
}

/// The path with `/` between its components on every system.
pub fn format_slash_path(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
