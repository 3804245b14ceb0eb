//! What the C or C++ program beside a script does to its controls when it runs.

mod calls;
mod scanner;

use std::cell::{OnceCell, RefCell};

use reglet_source::{CompanionFile, ParseContext, SourceFormat};
use rustc_hash::FxHashMap;

use super::identifiers::is_standard_identifier;
use super::syntax::{Dialog, Identifier};
use crate::code::{contains_word, read_neighbouring_sources, read_sibling_sources};
pub use calls::Effect;
use scanner::{Effects, scan_effects};

pub const SOURCE_EXTENSIONS: &[&str] = &["c", "cc", "cpp", "cxx"];
/// Each distinct word costs one search of all sources.
const MAX_SEARCH_COUNT: usize = 512;

/// Lazy, since only a dialog with a violation needs the sources read.
pub struct Program<'a> {
    format: &'a dyn SourceFormat,
    context: &'a ParseContext,
    dialogs: &'a [Dialog],
    /// For each control identifier, the name of its dialog, or `None` if several use it.
    owners: OnceCell<FxHashMap<&'a str, Option<&'a str>>>,
    /// The sources in the script's directory.
    siblings: OnceCell<Sources<'a>>,
    /// Read only for a control that none of `siblings` names.
    neighbours: OnceCell<Sources<'a>>,
}

struct Sources<'a> {
    files: Vec<(CompanionFile, OnceCell<Effects<'a>>)>,
    /// The indices of the files that contain each word.
    occurrences: RefCell<FxHashMap<&'a str, Vec<usize>>>,
}

impl<'a> Program<'a> {
    pub fn new(
        format: &'a dyn SourceFormat,
        context: &'a ParseContext,
        dialogs: &'a [Dialog],
    ) -> Self {
        let (owners, siblings, neighbours) = Default::default();
        Self { format, context, dialogs, owners, siblings, neighbours }
    }

    pub fn has_effect(&self, dialog: &'a Dialog, control: &'a Identifier, effect: Effect) -> bool {
        let Some(name) = get_macro_name(control) else { return false };
        let owners = self.owners.get_or_init(|| index_owners(self.dialogs));
        let sources = self.select_sources(name);
        sources.find_files(name).into_iter().any(|index| {
            let (file, effects) = &sources.files[index];
            let effects = effects.get_or_init(|| scan_effects(&file.text, owners));
            // `IDOK` or `IDC_COMBO1` in another dialog's file is another control.
            effects.contains(&(name, effect))
                && (owners[name].is_some() || sources.is_implemented_in(dialog, index, effects))
        })
    }

    fn select_sources(&self, name: &'a str) -> &Sources<'a> {
        let (format, context) = (self.format, self.context);
        let siblings = self
            .siblings
            .get_or_init(|| Sources::new(read_sibling_sources(format, context, SOURCE_EXTENSIONS)));
        if is_standard_identifier(name) || !siblings.find_files(name).is_empty() {
            return siblings;
        }
        // ATL and WTL programs implement their dialogs in headers.
        let extensions = [SOURCE_EXTENSIONS, &["h", "hpp"]].concat();
        self.neighbours
            .get_or_init(|| Sources::new(read_neighbouring_sources(format, context, &extensions)))
    }
}

impl<'a> Sources<'a> {
    fn new(files: Vec<CompanionFile>) -> Self {
        let files = files.into_iter().map(|file| (file, OnceCell::new())).collect();
        Self { files, occurrences: RefCell::default() }
    }

    /// Whether the file at `index` names `dialog`, or uses most of its controls.
    fn is_implemented_in(&self, dialog: &'a Dialog, index: usize, effects: &Effects) -> bool {
        let naming = get_macro_name(&dialog.identifier).map(|name| self.find_files(name));
        let names = dialog.controls.iter().filter_map(|c| get_macro_name(&c.identifier));
        let used = names.clone().filter(|&name| effects.contains(&(name, Effect::Referenced)));
        naming.is_some_and(|indices| indices.contains(&index))
            || used.count() * 2 > names.count().max(6)
    }

    fn find_files(&self, word: &'a str) -> Vec<usize> {
        let mut occurrences = self.occurrences.borrow_mut();
        if occurrences.len() < MAX_SEARCH_COUNT {
            occurrences.entry(word).or_insert_with(|| {
                let files = &self.files;
                (0..files.len())
                    .filter(|&index| contains_word(&files[index].0.text, word))
                    .collect()
            });
        }
        occurrences.get(word).cloned().unwrap_or_default()
    }
}

fn get_macro_name(identifier: &Identifier) -> Option<&str> {
    let spelling = identifier.spelling.as_deref().filter(|_| !identifier.is_placeholder());
    spelling.filter(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '_'))
}

fn index_owners(dialogs: &[Dialog]) -> FxHashMap<&str, Option<&str>> {
    let mut owners = FxHashMap::default();
    for dialog in dialogs {
        let owner = dialog.identifier.spelling.as_deref();
        for name in dialog.controls.iter().filter_map(|c| get_macro_name(&c.identifier)) {
            // Other scripts and the system's dialogs have `IDOK` too.
            let owner = owner.filter(|_| !is_standard_identifier(name));
            owners.entry(name).or_insert(owner).take_if(|known| Some(*known) != owner);
        }
    }
    owners
}
