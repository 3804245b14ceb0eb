//! The editable files at or under one path.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use reglet_project::{DiscoveredFile, Projects, SourceFile, is_layout, resolve_path};

use crate::host::FileChoice;

/// A file's modification time and length.
type FileVersion = Option<(SystemTime, u64)>;

pub(crate) struct FileList {
    /// As the user named it.
    name: PathBuf,
    /// Absolute, since a relative path cannot be resolved once the working directory is deleted.
    pub root: PathBuf,
    files: Vec<DiscoveredFile>,
    /// In the order of `files`.
    pub choices: Arc<[FileChoice]>,
    /// Whether each scanned file is editable, so that a rescan parses only the modified ones.
    editability: HashMap<Arc<Path>, (FileVersion, bool)>,
}

impl FileList {
    pub fn new(name: &Path) -> Self {
        let (files, choices, editability) = Default::default();
        Self { name: name.into(), root: resolve_path(name), files, choices, editability }
    }

    pub fn find(&self, uri: &str) -> Result<&DiscoveredFile, String> {
        let index = self.choices.iter().position(|choice| *choice.uri == *uri);
        Ok(&self.files[index.ok_or_else(|| format!("{uri} is missing, or has no screen"))?])
    }

    pub fn rescan(&mut self, projects: &Projects) {
        let previous = std::mem::take(&mut self.editability);
        self.files = projects.scan(&self.root).files;
        self.files.retain_mut(|file| {
            let name = self.name.join(file.name.trim_prefix(&self.root));
            file.name = name.trim_prefix(".").components().collect();
            let version = file
                .path
                .metadata()
                .and_then(|metadata| Ok((metadata.modified()?, metadata.len())))
                .ok();
            let cached = previous.get(&file.path).filter(|cached| cached.0 == version);
            let is_editable = cached.map_or_else(|| check_editable(file), |cached| cached.1);
            self.editability.insert(file.path.clone(), (version, is_editable));
            is_editable
        });
        let create_choice = |file: &DiscoveredFile| {
            let title = file.name.display().to_string();
            FileChoice { uri: title.as_str().into(), title }
        };
        self.choices = self.files.iter().map(create_choice).collect();
    }
}

fn check_editable(file: &DiscoveredFile) -> bool {
    is_layout(&file.path)
        || SourceFile::read(file).is_ok_and(|file| file.is_some_and(|file| !file.is_read_only()))
}
