//! What is kept of a file once it has been checked.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use reglet_lint::{Diagnostic, Level};
use reglet_project::{BaselineComparison, DiscoveredFile, FileError, format_slash_path};
use reglet_source::Document;

use crate::console::format_count;

pub struct Report {
    /// As the user named it.
    pub name: String,
    pub path: Arc<Path>,
    pub diagnostics: Vec<LocatedDiagnostic>,
    /// The diagnostics with their source, for the format `text`.
    pub snippets: String,
    /// How many diagnostics the baseline hides.
    pub baselined_count: usize,
    pub comparison: Option<BaselineComparison>,
    pub fix_count: usize,
    pub unfixable: Option<FileError>,
    /// Why the fixed text could not be encoded or saved.
    pub write_error: Option<FileError>,
    /// A diff, or the fixed text of standard input.
    pub output: Option<Vec<u8>>,
}

pub struct LocatedDiagnostic {
    diagnostic: Diagnostic,
    pub start: Position,
    pub end: Position,
    /// Unique in its file, and unchanged when lines move. Empty unless the format needs it.
    pub key: String,
}

/// From 1, and in characters.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Deref for LocatedDiagnostic {
    type Target = Diagnostic;
    fn deref(&self) -> &Diagnostic {
        &self.diagnostic
    }
}

impl Report {
    pub fn new(file: &DiscoveredFile) -> Self {
        Self {
            name: format_slash_path(&file.name),
            path: file.path.clone(),
            diagnostics: Vec::new(),
            snippets: String::new(),
            baselined_count: 0,
            comparison: None,
            fix_count: 0,
            unfixable: None,
            write_error: None,
            output: None,
        }
    }

    pub fn add_diagnostics(
        &mut self,
        document: &Document,
        diagnostics: Vec<Diagnostic>,
        keys: Vec<String>,
    ) {
        let (mut keys, mut previous) = (keys.into_iter(), None);
        for diagnostic in diagnostics {
            let start = compute_position(document, diagnostic.span.start, previous);
            previous = Some((diagnostic.span.start, start));
            let end = compute_position(document, diagnostic.span.end, previous);
            let key = keys.next().unwrap_or_default();
            self.diagnostics.push(LocatedDiagnostic { diagnostic, start, end, key });
        }
    }
}

/// Counts on from an `earlier` offset on the same line, since a line may be a whole JSON file.
fn compute_position(
    document: &Document,
    offset: usize,
    earlier: Option<(usize, Position)>,
) -> Position {
    let (text, line_index) = (document.text(), document.line_index());
    let line = line_index.line_of(offset) + 1;
    let column = match earlier {
        Some((from, at)) if at.line == line && 0 < from && from <= offset => {
            at.column + text[from..offset].chars().count() as u32
        }
        _ => line_index.line_and_column(text, offset).1,
    };
    Position { line, column }
}

/// See [`LocatedDiagnostic::key`].
pub fn compute_stable_keys(document: &Document, diagnostics: &[Diagnostic]) -> Vec<String> {
    let mut counts = HashMap::<_, u32>::new();
    let compute_key = |diagnostic: &Diagnostic| {
        let first =
            diagnostic.list_faults(document.screens()).into_iter().map(|fault| fault.key).min();
        let key = serde_json::json!(first).to_string();
        let occurrence = counts.entry(key.clone()).and_modify(|count| *count += 1).or_default();
        format!("{key}{occurrence}")
    };
    diagnostics.iter().map(compute_key).collect()
}

pub fn iter_diagnostics(reports: &[Report]) -> impl Iterator<Item = (&Report, &LocatedDiagnostic)> {
    reports
        .iter()
        .flat_map(|report| report.diagnostics.iter().map(move |diagnostic| (report, diagnostic)))
}

pub fn format_summary(reports: &[Report]) -> String {
    let count_level = |level: Level| {
        let count =
            reports.iter().flat_map(|r| &r.diagnostics).filter(|d| d.level == level).count();
        (count > 0).then(|| format_count(count, level.name()))
    };
    let counts: Vec<String> = Level::ALL.into_iter().filter_map(count_level).collect();
    let found = if counts.is_empty() { "no findings".into() } else { counts.join(", ") };
    let baselined = match reports.iter().map(|report| report.baselined_count).sum::<usize>() {
        0 => String::new(),
        count => format!(" ({count} in the baseline)"),
    };
    format!("Checked {}: {found}{baselined}.", format_count(reports.len(), "file"))
}
