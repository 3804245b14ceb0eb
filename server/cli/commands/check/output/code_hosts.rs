//! GitHub's workflow commands and GitLab's Code Quality report.

use std::path::{Path, PathBuf};

use reglet_lint::Level;
use reglet_project::format_slash_path;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::concise::format_concise;
use crate::commands::check::report::{LocatedDiagnostic, Report, iter_diagnostics};
use crate::console::escape_controls;

/// Code hosts name files from the top of the repository, wherever the command runs.
pub struct Repository(PathBuf);

impl Repository {
    pub fn discover() -> Self {
        let current = dunce::canonicalize(".").unwrap_or_default();
        Self(
            current
                .ancestors()
                .find(|directory| directory.join(".git").exists())
                .unwrap_or(&current)
                .into(),
        )
    }

    /// Absolute if the file is outside it.
    pub fn make_relative<'a>(&self, file: &'a Path) -> &'a Path {
        file.trim_prefix(&self.0)
    }
}

pub fn compute_fingerprint(file: &str, diagnostic: &LocatedDiagnostic) -> String {
    let digest = Sha256::new().chain_update(file).chain_update(&diagnostic.key).finalize();
    digest[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn format_github(reports: &[Report]) -> String {
    let repository = Repository::discover();
    let escape_data =
        |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let command = |(report, diagnostic): (&Report, &LocatedDiagnostic)| {
        let level = match diagnostic.level {
            Level::Hint => "notice",
            level => level.name(),
        };
        let file = escape_data(&format_slash_path(repository.make_relative(&report.path)))
            .replace(':', "%3A")
            .replace(',', "%2C");
        let (start, end) = (diagnostic.start, diagnostic.end);
        // GitHub refuses columns on an annotation of several lines.
        let columns = match start.line == end.line {
            true => format!(",col={},endColumn={}", start.column, end.column),
            false => String::new(),
        };
        // The log shows only the message, so that names the location too.
        format!(
            "::{level} title=reglet ({}),file={},line={},endLine={}{columns}::{}\n",
            diagnostic.rule.name(),
            escape_controls(&file),
            start.line,
            end.line,
            escape_data(&format_concise(&report.name, diagnostic)),
        )
    };
    iter_diagnostics(reports).map(command).collect()
}

pub fn list_gitlab_issues(reports: &[Report]) -> Vec<Value> {
    let repository = Repository::discover();
    let issue = |(report, diagnostic): (&Report, &LocatedDiagnostic)| {
        let file = format_slash_path(repository.make_relative(&report.path));
        json!({
            "description": diagnostic.message,
            "check_name": diagnostic.rule.name(),
            "fingerprint": compute_fingerprint(&file, diagnostic),
            "severity": match diagnostic.level {
                Level::Error => "major",
                Level::Warning => "minor",
                _ => "info",
            },
            "location": {"path": file, "lines": {"begin": diagnostic.start.line, "end": diagnostic.end.line}},
        })
    };
    iter_diagnostics(reports).map(issue).collect()
}
