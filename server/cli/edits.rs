//! Prints what an edit did to a file and its companions.

use reglet_project::{FileError, SourceFile};
use reglet_source::Document;
use similar::TextDiff;

use crate::console;

pub struct ChangedText {
    /// Escaped.
    pub name: String,
    pub old: String,
    pub new: String,
}

/// The texts that differ between `file` and `edited`, its own first.
pub fn list_changed_texts(file: &SourceFile, edited: &Document) -> Vec<ChangedText> {
    let companions = edited.context().list_companions();
    let companions = companions.iter().map(|companion| {
        (console::make_relative(&companion.path), &*companion.original_text, &*companion.text)
    });
    std::iter::once((file.name.clone(), file.document.text(), edited.text()))
        .chain(companions)
        .filter(|(_, old, new)| old != new)
        .map(|(name, old, new)| ChangedText {
            name: console::escape_file_name(name),
            old: old.into(),
            new: new.into(),
        })
        .collect()
}

pub fn format_unified_diff(file: &SourceFile, edited: &Document) -> String {
    let format = |ChangedText { name, old, new }| {
        TextDiff::from_lines(&old, &new).unified_diff().header(&name, &name).to_string()
    };
    list_changed_texts(file, edited).into_iter().map(format).collect()
}

/// The new contents of standard input. An edit to another file cannot be part of them.
pub fn encode_piped_text(file: &SourceFile, edited: &Document) -> Result<Vec<u8>, FileError> {
    match edited.context().list_companions().iter().find(|other| other.text != other.original_text)
    {
        Some(other) => {
            let cause = format!(
                "the edit also changes {}; name the file in place of `-`",
                other.path.display()
            );
            Err(FileError::new(&file.name, cause))
        }
        None => file.encode(edited.text()),
    }
}
