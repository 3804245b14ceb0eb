//! The screens to export, and their annotations.

use reglet_layout::{Component, Screen};
use reglet_lint::Diagnostic;
use reglet_project::{FileError, SourceFile};
use reglet_render::Annotations;

use super::args::Args;
use crate::console;
use crate::suggesters::SuggesterCache;

pub struct Page<'a> {
    pub file: &'a SourceFile,
    pub screen: &'a Screen,
    pub annotations: Annotations,
}

/// A line with a syntax error would be missing from the result, unless the result lists the error.
pub fn ensure_exportable(args: &Args, file: &SourceFile) -> Result<(), FileError> {
    let lists_errors = args.findings && !file.document.screens().is_empty();
    let Some(error) = file.document.errors().first().filter(|_| !lists_errors) else {
        return Ok(());
    };
    let line = file.document.line_index().line_of(error.span.start) + 1;
    Err(FileError::new(
        &file.name,
        format!("not exported, because of line {line}: {}", error.message),
    ))
}

pub fn list_pages<'a>(
    args: &Args,
    file: &'a SourceFile,
    is_selected: impl Fn(&Screen) -> bool,
    cache: Option<&SuggesterCache>,
) -> Vec<Page<'a>> {
    let (document, screens) = (&file.document, file.document.screens());
    let get_screen_index = |diagnostic: &Diagnostic| {
        let started = match diagnostic.node {
            Some(node) => screens.partition_point(|screen| screen.id <= node),
            None => screens.partition_point(|screen| {
                document.get_node_source(screen.id).range.start <= diagnostic.span.start
            }),
        };
        started.saturating_sub(1)
    };
    let check = || reglet_lint::check(document, &file.settings.create_lint_context(false, None));
    let mut diagnostics = args.findings.then(check).unwrap_or_default();
    diagnostics.sort_by_key(get_screen_index);
    let mut rest = diagnostics.as_slice();
    let create_page = |(index, screen): (usize, &'a Screen)| {
        let own =
            rest.split_off(..rest.partition_point(|other| get_screen_index(other) <= index))?;
        is_selected(screen).then(|| {
            let suggest = |cache: &SuggesterCache| {
                cache.with_suggesters(file, |suggesters| {
                    suggesters.create(screen).suggest_for_screen(screen)
                })
            };
            let suggestions = cache.map(suggest).unwrap_or_default();
            let annotations =
                reglet_ide::create_annotations(document, screen, own, &suggestions, None);
            Page { file, screen, annotations }
        })
    };
    screens.iter().enumerate().filter_map(create_page).collect()
}

impl Page<'_> {
    pub fn warn_of_unplaced(&self) {
        let Self { file, screen, annotations } = self;
        let is_suggested = |own: &Component| {
            annotations.suggestions.binary_search_by_key(&own.id, |s| s.component.id).is_ok()
        };
        let mut missing = screen.walk().filter(|own| own.is_unplaced() && !is_suggested(own));
        if let Some(first) = missing.next() {
            let others = match missing.count() {
                0 => "is".into(),
                count => format!("and {count} more are"),
            };
            let (name, line) = (file.name.display(), file.document.get_node_line(first.id) + 1);
            console::warning(format_args!(
                "{name}:{line}: {first} {others} unplaced, and not drawn"
            ));
        }
    }
}
