//! The output formats.

mod code_hosts;
mod concise;
mod json;
mod junit;
mod sarif;
mod text;

use serde::Serialize;

use super::report::{Report, iter_diagnostics};
use concise::format_concise;
use json::JsonDiagnostic;
pub use text::format_snippet;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// With the source lines
    Text,
    /// One line a diagnostic
    Concise,
    /// One array of diagnostics
    Json,
    /// GitHub Actions annotations
    Github,
    /// A GitLab Code Quality report
    Gitlab,
    /// SARIF 2.1.0
    Sarif,
    /// JUnit XML
    Junit,
}

impl Format {
    pub fn needs_fingerprints(self) -> bool {
        matches!(self, Self::Gitlab | Self::Sarif)
    }

    /// `is_complete` says that every path could be checked.
    pub fn render(self, reports: &[Report], is_complete: bool) -> String {
        match self {
            Self::Text => reports.iter().map(|report| report.snippets.as_str()).collect(),
            Self::Concise => iter_diagnostics(reports)
                .map(|(report, f)| format_concise(&report.name, f) + "\n")
                .collect(),
            Self::Json => {
                format_json(iter_diagnostics(reports).map(JsonDiagnostic::new).collect::<Vec<_>>())
            }
            Self::Github => code_hosts::format_github(reports),
            Self::Gitlab => format_json(code_hosts::list_gitlab_issues(reports)),
            Self::Sarif => format_json(sarif::create_log(reports, is_complete)),
            Self::Junit => junit::format_document(reports),
        }
    }
}

fn format_json(value: impl Serialize) -> String {
    serde_json::to_string_pretty(&value).expect("all keys are strings") + "\n"
}
