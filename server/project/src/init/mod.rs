//! `reglet init`: adds an inferred grid and catalogue to a `reglet.toml`, and keeps all else.

mod inference;

use std::io::ErrorKind;
use std::path::Path;

use rayon::prelude::*;
use reglet_source::DecodedText;
use toml_edit::{Array, DocumentMut, Item, Table, value};

use self::inference::ConfigInference;
use crate::config::{CONFIG_FILE, Settings};
use crate::error::FileError;
use crate::formats::{is_layout, may_contain_screens};
use crate::paths::{format_slash_path, resolve_path};
use crate::project::Projects;
use crate::source_file::SourceFile;
use crate::storage::{Precondition, read_bytes, write_atomically};

const GRID_COMMENT: &str = "# Positions off this grid are reported, and suggestions keep to it.\n";
const EXCLUDE_COMMENT: &str =
    "\n# Files to leave out, on top of .gitignore.\n# exclude = [\"drafts/**\"]\n";
const CATALOGUE_COMMENT: &str =
    "\n# The catalogue. Other types and variants are reported, and `size` is the default size.\n";
const CATALOGUE_EXAMPLE: &str =
    "# [components.button]\n# size = \"120x40\"\n# variants = [\"primary\"]\n";

/// Writes the `reglet.toml` at `name`, and returns a summary. `warn` gets each file with errors.
pub fn write_inferred_config(
    name: &Path,
    mut warn: impl FnMut(FileError),
) -> Result<String, FileError> {
    let directory = resolve_path(&Path::new(".").join(name.parent().unwrap_or(name)));
    let projects = Projects::default();
    let (existing, precondition) = match read_bytes(name) {
        Ok(bytes) => (Some(DecodedText::from_unicode(&bytes).text), Precondition::Contents(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => (None, Precondition::Absent),
        Err(error) => return Err(FileError::from_io(name, &error)),
    };
    let inference = infer_config(&projects, name.parent().unwrap_or(name), &directory, &mut warn)?;

    let parent = directory.parent().map(|above| projects.find_for_directory(above, None));
    let parent = parent.filter(|parent| parent.config_text.is_some());
    let mut document: DocumentMut = existing.as_deref().unwrap_or_default().parse().map_err(
        |error: toml_edit::TomlError| {
            FileError::new(
                name,
                format!("not changed, because it is not valid TOML: {}", error.message().trim()),
            )
        },
    )?;
    if let Some(parent) = parent.as_ref().filter(|_| existing.is_none()) {
        let relative = pathdiff::diff_paths(parent.root.join(CONFIG_FILE), &directory);
        document["extend"] = value(format_slash_path(&relative.unwrap_or_default()));
    }
    // What an extended file sets stays in force.
    let inherited = parent.filter(|_| document.contains_key("extend"));
    if let Some(parent) = &inherited
        && let Some(problem) = parent.problems.first()
    {
        let path = parent.config_path();
        let cause =
            format!("not written, because {} has an error: {}", path.display(), problem.message);
        return Err(FileError::new(name, cause));
    }
    let inherited = inherited
        .map(|parent| parent.resolve_settings(&directory.join("any.layout")))
        .unwrap_or_default();
    merge_inference(&mut document, &inference, &inherited);
    if existing.is_none() {
        add_comments(&mut document);
    }

    let mut text = document.to_string();
    if existing.is_some_and(|old| old.contains("\r\n")) {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    write_atomically(name, text.as_bytes(), precondition)
        .map_err(|error| FileError::from_io(name, &error))?;
    Ok(inference.summarize(&inherited))
}

fn infer_config(
    projects: &Projects,
    named: &Path,
    root: &Path,
    warn: &mut impl FnMut(FileError),
) -> Result<ConfigInference, FileError> {
    let mut scan = projects.scan(&Path::new(".").join(named));
    if let Some(error) = scan.errors.pop() {
        return Err(error);
    }
    // A directory with a reglet.toml of its own is another project.
    scan.files
        .retain(|file| may_contain_screens(&file.path) && root.starts_with(&file.project.root));
    let files: Vec<_> = scan.files.par_iter().map(SourceFile::read).collect::<Result<_, _>>()?;
    let mut inference = ConfigInference::default();
    for file in files.iter().flatten() {
        if is_layout(&file.path) && !file.document.errors().is_empty() {
            warn(FileError::new(&file.name, "lines with syntax errors are left out"));
        }
        inference.add_document(&file.document);
    }
    Ok(inference)
}

fn merge_inference(document: &mut DocumentMut, inference: &ConfigInference, inherited: &Settings) {
    if let Some(grid) = inference.infer_grid().filter(|_| inherited.grid.is_none()) {
        set_value(&mut document["grid"], value(grid.hundredths() / 100));
    }
    if !inherited.catalogue.is_empty() {
        return;
    }
    for (kind, usage) in &inference.kinds {
        let entry = ensure_table(
            &mut ensure_table(&mut document["components"], true)[kind.as_str()],
            false,
        );
        if let Some(size) = usage.infer_default_size() {
            set_value(&mut entry["size"], value(size.to_string()));
        }
        let declared = entry.get("variants").and_then(Item::as_array).cloned();
        let mut variants: Array = declared.unwrap_or_default();
        let is_new = |variant: &&str| !variants.iter().any(|old| old.as_str() == Some(variant));
        let new: Vec<_> =
            usage.variants.iter().map(|variant| variant.as_str()).filter(is_new).collect();
        if !new.is_empty() {
            variants.extend(new);
            set_value(&mut entry["variants"], value(variants));
        }
    }
}

fn ensure_table(item: &mut Item, is_implicit: bool) -> &mut Item {
    if !item.is_table_like() {
        let mut table = Table::new();
        table.set_implicit(is_implicit);
        *item = Item::Table(table);
    }
    item
}

/// Keeps the comment after the old value.
fn set_value(item: &mut Item, mut new: Item) {
    if let Some((old, new)) = item.as_value().zip(new.as_value_mut()) {
        *new.decor_mut() = old.decor().clone();
    }
    *item = new;
}

fn add_comments(document: &mut DocumentMut) {
    let separator = if document.contains_key("extend") { "\n" } else { "" };
    let mut comments = format!("{separator}{GRID_COMMENT}");
    match document.key_mut("grid") {
        Some(mut key) => key.leaf_decor_mut().set_prefix(std::mem::take(&mut comments)),
        None => comments += "# grid = 8\n",
    }
    comments.extend([EXCLUDE_COMMENT, CATALOGUE_COMMENT]);
    let components = document.get_mut("components").and_then(Item::as_table_mut);
    match components.and_then(|components| components.iter_mut().next()?.1.as_table_mut()) {
        Some(first) => first.decor_mut().set_prefix(comments),
        None => document.set_trailing(comments + CATALOGUE_EXAMPLE),
    }
}
