use serde::Serialize;

use crate::commands::check::report::{LocatedDiagnostic, Report};

#[derive(Serialize)]
pub struct JsonDiagnostic<'a> {
    file: &'a str,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
    path: &'a str,
    rule: &'a str,
    severity: &'a str,
    message: &'a str,
}

impl<'a> JsonDiagnostic<'a> {
    pub fn new((report, diagnostic): (&'a Report, &'a LocatedDiagnostic)) -> Self {
        Self {
            file: &report.name,
            line: diagnostic.start.line,
            column: diagnostic.start.column,
            end_line: diagnostic.end.line,
            end_column: diagnostic.end.column,
            path: &diagnostic.path,
            rule: diagnostic.rule.name(),
            severity: diagnostic.level.name(),
            message: &diagnostic.message,
        }
    }
}
