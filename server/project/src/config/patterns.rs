use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// File patterns in the syntax of `.gitignore`, each relative to its project root.
#[derive(Default)]
pub(crate) struct Patterns(Vec<Gitignore>);

impl Patterns {
    pub fn new<'a>(
        root: &Path,
        patterns: impl Iterator<Item = &'a str>,
    ) -> Result<Self, ignore::Error> {
        let mut builder = GitignoreBuilder::new(root);
        builder.allow_unclosed_class(false);
        for pattern in patterns {
            // People write `./drafts` and `drafts\old`, which `.gitignore` would match with nothing.
            let pattern = pattern.replace('\\', "/");
            let from_root = pattern.strip_prefix('.').filter(|rest| rest.starts_with('/'));
            builder.add_line(None, from_root.unwrap_or(&pattern))?;
        }
        builder.build().map(|matcher| Self(vec![matcher]))
    }

    /// Whether they match `path` or a directory above it.
    pub fn matches(&self, path: &Path, is_directory: bool) -> bool {
        let mut under_root = self.0.iter().filter(|matcher| path.starts_with(matcher.path()));
        under_root.any(|m| m.matched_path_or_any_parents(path, is_directory).is_ignore())
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}
