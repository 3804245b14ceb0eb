//! The source files in and beside a document's directory, within limits on their number and size.

use std::path::{Path, PathBuf};

use memchr::memmem;
use reglet_source::{CompanionFile, ParseContext, SourceFormat};

use super::tokens::is_word_byte;

const MAX_DIRECTORY_COUNT: usize = 64;
const MAX_FILE_COUNT: usize = 1024;
const MAX_BYTE_COUNT: usize = 16 << 20;

pub(crate) fn has_any_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|e| own.eq_ignore_ascii_case(e)))
}

/// The files with one of `extensions`, in name order, until a limit is reached.
pub(crate) fn read_sibling_sources(
    format: &dyn SourceFormat,
    context: &ParseContext,
    extensions: &[&str],
) -> Vec<CompanionFile> {
    read_sources(format, context, [PathBuf::new()].into_iter(), extensions)
}

/// [`read_sibling_sources`] for the document's directory, its parent unless that is outside the
/// repository, and each directory in either.
pub(crate) fn read_neighbouring_sources(
    format: &dyn SourceFormat,
    context: &ParseContext,
    extensions: &[&str],
) -> Vec<CompanionFile> {
    let is_root = context.list_sibling_names().iter().any(|name| name == ".git");
    let own_name = context.path().and_then(|path| path.parent()?.file_name());
    let own_in_parent = Path::new("..").join(own_name.unwrap_or_default());
    let roots = ["", ".."].into_iter().take(if is_root { 1 } else { 2 }).map(PathBuf::from);
    let directories = roots.flat_map(|root| {
        let names = context.list_names(&root).into_iter().filter(|name| !name.contains('.'));
        let children = Vec::from_iter(names.take(MAX_DIRECTORY_COUNT).map(|name| root.join(name)));
        [root].into_iter().chain(children)
    });
    read_sources(format, context, directories.filter(|path| *path != own_in_parent), extensions)
}

fn read_sources(
    format: &dyn SourceFormat,
    context: &ParseContext,
    directories: impl Iterator<Item = PathBuf>,
    extensions: &[&str],
) -> Vec<CompanionFile> {
    let paths = directories.flat_map(|directory| {
        context.list_names(&directory).into_iter().map(move |name| directory.join(name))
    });
    let paths = paths.filter(|path| has_any_extension(path, extensions));
    let files = paths.take(MAX_FILE_COUNT).filter_map(|path| context.read_companion(format, path));
    let mut byte_count = 0;
    Vec::from_iter(files.take_while(|file| {
        byte_count += file.text.len();
        byte_count <= MAX_BYTE_COUNT
    }))
}

/// Whether `word` occurs in `text`, other than as a part of a longer word.
pub(crate) fn contains_word(text: &str, word: &str) -> bool {
    let bytes = text.as_bytes();
    memmem::find_iter(bytes, word).any(|start| {
        !bytes[..start].last().is_some_and(is_word_byte)
            && !bytes.get(start + word.len()).is_some_and(is_word_byte)
    })
}
