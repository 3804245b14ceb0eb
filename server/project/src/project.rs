use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::RwLock;
use reglet_source::{DecodedText, Span};
use rustc_hash::FxHashMap;

use crate::config::{CONFIG_FILE, Config, ConfigProblem, LibraryPath, Settings};
use crate::error::FileError;
use crate::formats::may_contain_screens;
use crate::storage::read_bytes;

/// A root directory and the configuration that governs the files under it.
#[derive(Default)]
pub struct Project {
    pub root: PathBuf,
    /// The text of its `reglet.toml`, if it has one.
    pub config_text: Option<String>,
    /// What is wrong in that text. The keys that are valid still apply.
    pub problems: Vec<ConfigProblem>,
    config: Config,
}

impl Project {
    /// The project whose `reglet.toml`, in `root`, has this text.
    pub fn from_config_text(root: &Path, text: String) -> Self {
        let (config, problems) = Config::parse(root, &text);
        Self { root: root.into(), config_text: Some(text), problems, config }
    }

    fn load(root: &Path) -> Self {
        let path = root.join(CONFIG_FILE);
        let (text, read_error) = match read_bytes(&path)
            .map(|bytes| DecodedText::from_unicode(&bytes))
        {
            Ok(decoded) => (decoded.text, decoded.error.map(|error| (error.span, error.message))),
            Err(error) => {
                (String::new(), Some((Span::default(), FileError::from_io(path, &error).cause)))
            }
        };
        let mut project = Self::from_config_text(root, text);
        if let Some((span, message)) = read_error {
            project.problems = vec![ConfigProblem { span, message }];
        }
        project
    }

    fn without_config(root: &Path, recursive: bool) -> Self {
        let config = Config::from_library(LibraryPath::from_root(root, recursive));
        Self { root: root.into(), config, ..Self::default() }
    }

    pub fn config_path(&self) -> PathBuf {
        self.root.join(CONFIG_FILE)
    }

    pub fn resolve_settings(&self, path: &Path) -> Settings {
        self.config.resolve_settings(path)
    }

    pub fn excludes(&self, path: &Path, is_directory: bool) -> bool {
        self.config.exclude.matches(path, is_directory)
    }

    /// Whether it may be a layout or a native file, or is a design that `include` names.
    pub fn includes(&self, path: &Path) -> bool {
        may_contain_screens(path) || self.includes_design(path)
    }

    pub(crate) fn includes_design(&self, path: &Path) -> bool {
        self.config.include.matches(path, false)
    }

    /// Whether both were read from the same `reglet.toml` texts.
    pub(crate) fn has_same_config(&self, other: &Self) -> bool {
        self.config_text == other.config_text
            && self.config.inherited_texts == other.config.inherited_texts
    }
}

/// Finds the project of each file, and reads each `reglet.toml` once. All paths are absolute.
#[derive(Default)]
pub struct Projects {
    /// By directory: the project of the nearest `reglet.toml`, if any.
    configured: RwLock<FxHashMap<PathBuf, Option<Arc<Project>>>>,
    unconfigured: RwLock<FxHashMap<DirectoryAndOpened, Arc<Project>>>,
    /// By directory: whether it is the root of a git repository.
    repository_roots: RwLock<FxHashMap<PathBuf, bool>>,
}

type DirectoryAndOpened = (PathBuf, Option<PathBuf>);

impl Projects {
    /// The project of the files in `directory`. `opened` is the directory around it that the user opened
    /// or named, if any.
    pub fn find_for_directory(&self, directory: &Path, opened: Option<&Path>) -> Arc<Project> {
        self.find_nearest_configured(directory).unwrap_or_else(|| {
            let key = (directory.to_path_buf(), opened.map(Path::to_path_buf));
            if let Some(known) = self.unconfigured.read().get(&key) {
                return known.clone();
            }
            let root = self.find_repository(directory).or(opened);
            let project = Project::without_config(root.unwrap_or(directory), root.is_some());
            self.unconfigured.write().entry(key).or_insert(Arc::new(project)).clone()
        })
    }

    pub fn find_for_file(&self, file: &Path, opened: Option<&Path>) -> Arc<Project> {
        self.find_for_directory(file.parent().unwrap_or(file), opened)
    }

    fn find_repository<'a>(&self, directory: &'a Path) -> Option<&'a Path> {
        let mut known = self.repository_roots.write();
        directory.ancestors().find(|&above| {
            *known.entry(above.into()).or_insert_with(|| above.join(".git").exists())
        })
    }

    fn find_nearest_configured(&self, directory: &Path) -> Option<Arc<Project>> {
        if let Some(known) = self.configured.read().get(directory) {
            return known.clone();
        }
        let project = match directory.join(CONFIG_FILE).is_file() {
            true => Some(Arc::new(Project::load(directory))),
            false => directory.parent().and_then(|parent| self.find_nearest_configured(parent)),
        };
        self.configured.write().entry(directory.into()).or_insert(project).clone()
    }

    /// Every project read so far whose `reglet.toml` has problems, by root.
    pub fn list_misconfigured(&self) -> Vec<Arc<Project>> {
        let known = self.configured.read();
        let roots = known
            .iter()
            .filter_map(|(directory, project)| project.as_ref().filter(|p| p.root == *directory));
        let mut broken: Vec<_> =
            roots.filter(|project| !project.problems.is_empty()).cloned().collect();
        broken.sort_by(|a, b| a.root.cmp(&b.root));
        broken
    }
}
