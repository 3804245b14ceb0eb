use crate::commands::check::report::LocatedDiagnostic;
use crate::console::{escape_controls, escape_file_name};

pub fn format_concise(file: &str, diagnostic: &LocatedDiagnostic) -> String {
    let (at, level, rule) = (diagnostic.start, diagnostic.level.name(), diagnostic.rule.name());
    let (file, message) = (escape_file_name(file), escape_controls(&diagnostic.message));
    format!("{file}:{}:{}: {level}[{rule}] {message}", at.line, at.column)
}
