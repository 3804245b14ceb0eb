//! Resolves `#include "path"`. A file that is not found, such as a system header, is skipped.

use std::cell::OnceCell;
use std::path::Path;

use reglet_source::{CompanionFile, ParseContext, SourceFormat, Span};

const MAX_INCLUDE_COUNT: usize = 1024;
const MAX_INCLUDE_DEPTH: usize = 64;
const MAX_INCLUDED_MEBIBYTES: usize = 64;

/// Owns the included files, so that macros can borrow from them while more are read.
pub struct IncludeArena(Vec<OnceCell<CompanionFile>>);

impl IncludeArena {
    pub fn new() -> Self {
        Self(vec![OnceCell::new(); MAX_INCLUDE_COUNT])
    }
}

pub struct IncludeState<'a> {
    context: &'a ParseContext,
    format: &'a dyn SourceFormat,
    free_slots: std::slice::Iter<'a, OnceCell<CompanionFile>>,
    /// The files being processed, each with the span of the directive that included it.
    stack: Vec<(&'a Path, Span)>,
    /// The files that have `#pragma once`.
    once_paths: Vec<&'a Path>,
    included_byte_count: usize,
}

impl<'a> IncludeState<'a> {
    pub fn new(
        context: &'a ParseContext,
        arena: &'a IncludeArena,
        format: &'a dyn SourceFormat,
    ) -> Self {
        let (stack, once_paths) = (Vec::new(), Vec::new());
        Self {
            context,
            format,
            free_slots: arena.0.iter(),
            stack,
            once_paths,
            included_byte_count: 0,
        }
    }

    pub fn is_in_script(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn get_outermost_directive(&self) -> Option<Span> {
        self.stack.first().map(|&(_, directive)| directive)
    }

    pub fn mark_once(&mut self) {
        let current = self.stack.last().map(|&(path, _)| path).or(self.context.path());
        self.once_paths.extend(current.filter(|path| self.once_paths.last() != Some(path)));
    }

    /// The text of the file that `directive` includes, if it is to be processed. Then
    /// [`Self::leave_file`] must follow.
    pub fn enter_file(&mut self, directive: Span, path: &str) -> Result<Option<&'a str>, String> {
        let too_many = || format!("the script has more than {MAX_INCLUDE_COUNT} includes");
        let slot = self.free_slots.next().ok_or_else(too_many)?;
        let Some(file) = self.read_file(path) else { return Ok(None) };
        let file = slot.get_or_init(|| file);
        if self.once_paths.contains(&&*file.path) {
            return Ok(None);
        }
        // An include guard ends a cycle at the second visit, so only a third is an error.
        if self.stack.iter().filter(|(open, _)| *open == &*file.path).count() == 2 {
            return Err(format!("include cycle: `{path}` includes itself"));
        }
        if self.stack.len() == MAX_INCLUDE_DEPTH {
            return Err(format!("includes are nested more than {MAX_INCLUDE_DEPTH} deep"));
        }
        self.included_byte_count += file.text.len();
        if self.included_byte_count > MAX_INCLUDED_MEBIBYTES << 20 {
            return Err(format!("the included files exceed {MAX_INCLUDED_MEBIBYTES} MiB"));
        }
        self.stack.push((&file.path, directive));
        Ok(Some(&file.text))
    }

    pub fn leave_file(&mut self) {
        self.stack.pop();
    }

    /// Searches the including file's directory, then the script's. Windows ignores letter case, so
    /// both `resource.h` and `Resource.h` are tried.
    fn read_file(&self, written_path: &str) -> Option<CompanionFile> {
        let path = written_path.replace('\\', "/");
        if path.starts_with('/') || path.contains(':') {
            return None;
        }
        let (prefix, name) = path.split_at(path.rfind('/').map_or(0, |index| index + 1));
        let lowercase = name.to_ascii_lowercase();
        let (initial, rest) = lowercase.split_at_checked(1).unwrap_or(("", &lowercase));
        let capitalized = initial.to_ascii_uppercase() + rest;
        let other_names = [&*lowercase, &capitalized].into_iter().filter(|other| *other != name);
        let names = Vec::from_iter([name].into_iter().chain(other_names));
        let including_directory = self.stack.last().and_then(|(path, _)| path.parent());
        including_directory.into_iter().chain([Path::new("")]).find_map(|directory| {
            let mut paths = names.iter().map(|name| directory.join(prefix).join(name));
            paths.find_map(|path| self.context.read_companion(self.format, path))
        })
    }
}
