//! The faults that a project has accepted for now, each up to the size that it had.

mod entries;
mod json;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use reglet_layout::Screen;
use reglet_lint::{BaselineKey, Diagnostic, LintContext, Rule};

use self::entries::{BaselineEntries, ContainerIndex};
use crate::error::FileError;
use crate::paths::format_slash_path;
use crate::storage::{Precondition, read_bytes, write_atomically};

pub struct Baseline {
    pub name: PathBuf,
    /// Absolute. Files are listed relative to it, so the command may run from anywhere.
    directory: PathBuf,
    files: BTreeMap<String, BaselineEntries>,
    precondition: Precondition,
}

/// One file's diagnostics, compared with the baseline.
pub struct BaselineComparison {
    /// For each diagnostic, whether the baseline does not accept it.
    pub is_new: Vec<bool>,
    file: String,
    /// What an update would list. Unknown while the file has a syntax error.
    current: Option<BaselineEntries>,
}

impl BaselineComparison {
    /// Treats the file as it will be after an update, unless it has a syntax error.
    pub fn accept_all(&mut self) {
        if self.current.is_some() {
            self.is_new.fill(false);
        }
    }
}

impl Baseline {
    /// It may be missing or empty only if it is to be updated.
    pub fn open(name: &Path, is_updating: bool) -> Result<Self, FileError> {
        let (files, precondition) = match read_bytes(name) {
            Ok(bytes) if is_updating && bytes.trim_ascii().is_empty() => {
                (BTreeMap::new(), Precondition::Contents(bytes))
            }
            Ok(bytes) => {
                let files =
                    json::parse_baseline(&reglet_source::DecodedText::from_unicode(&bytes).text);
                let files = files
                    .map_err(|cause| FileError::new(name, format!("not a baseline: {cause}")))?;
                (files, Precondition::Contents(bytes))
            }
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(FileError::from_io(name, &error));
            }
            Err(_) if is_updating => (BTreeMap::new(), Precondition::Absent),
            Err(_) => {
                return Err(FileError::new(
                    name,
                    "no such baseline; create it with --update-baseline",
                ));
            }
        };
        let directory = Path::new(".").join(name.parent().unwrap_or(name));
        let directory =
            dunce::canonicalize(directory).map_err(|error| FileError::from_io(name, &error))?;
        Ok(Self { name: name.into(), directory, files, precondition })
    }

    pub fn compare(
        &self,
        path: &Path,
        screens: &[Screen],
        context: &LintContext,
        diagnostics: &[Diagnostic],
    ) -> BaselineComparison {
        let file = format_slash_path(
            &pathdiff::diff_paths(path, &self.directory).unwrap_or_else(|| path.into()),
        );
        let mut entries = self.files.get(&file).cloned().unwrap_or_default();
        let containers = ContainerIndex::new(if diagnostics.is_empty() { &[] } else { screens });
        let is_new = containers.find_unaccepted(&mut entries.clone(), screens, diagnostics);
        if diagnostics.iter().any(|diagnostic| diagnostic.rule == Rule::Syntax) {
            return BaselineComparison { is_new, file, current: None };
        }
        // Entries of rules that did not run stay.
        entries
            .retain(|key, _| Rule::from_name(&key.rule).is_some_and(|rule| !context.can_run(rule)));
        for fault in diagnostics.iter().flat_map(|diagnostic| diagnostic.list_faults(screens)) {
            let bounds = containers.get_bounds(&fault);
            *entries.entry(fault.key).or_default().entry(bounds).or_default() += 1;
        }
        BaselineComparison { is_new, file, current: Some(entries) }
    }

    pub fn update<'a>(
        &self,
        comparisons: impl Iterator<Item = &'a BaselineComparison>,
    ) -> Result<(), FileError> {
        let text = json::format_baseline(self.merge(comparisons));
        write_atomically(&self.name, text.as_bytes(), self.precondition.clone())
            .map_err(|error| FileError::from_io(&self.name, &error))
    }

    /// The listed faults that occur less often now, each with its file.
    pub fn list_stale_entries<'a>(
        &self,
        comparisons: impl Iterator<Item = &'a BaselineComparison>,
    ) -> Vec<(&str, &BaselineKey)> {
        let current = self.merge(comparisons);
        let mut stale = Vec::new();
        for (file, entries) in &self.files {
            let count = |entries: Option<&BaselineEntries>, key| {
                Some(entries?.get(key)?.values().map(|&count| count as u128).sum::<u128>())
            };
            let keys = entries
                .keys()
                .filter(|&key| count(current.get(file), key) < count(Some(entries), key));
            stale.extend(keys.map(|key| (file.as_str(), key)));
        }
        stale
    }

    /// What it should list after this run. Files that were not checked keep their entries.
    fn merge<'a>(
        &self,
        comparisons: impl Iterator<Item = &'a BaselineComparison>,
    ) -> BTreeMap<String, BaselineEntries> {
        let mut files = self.files.clone();
        files.retain(|file, _| self.directory.join(file).exists());
        files.extend(comparisons.filter_map(|c| Some((c.file.clone(), c.current.clone()?))));
        files
    }
}
