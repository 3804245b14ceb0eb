//! SARIF 2.1.0. Section numbers are those of the OASIS standard.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reglet_lint::{Level, Rule};
use reglet_project::format_slash_path;
use serde_json::{Value, json};

use super::code_hosts::{Repository, compute_fingerprint};
use crate::commands::check::report::{LocatedDiagnostic, Report, iter_diagnostics};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const NOT_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_');

pub fn create_log(reports: &[Report], complete: bool) -> Value {
    let repository = Repository::discover();
    let results = iter_diagnostics(reports)
        .map(|(report, diagnostic)| create_result(&repository, report, diagnostic));
    let mut log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "reglet",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Rule::ALL.map(describe_rule),
            }},
            "invocations": [{"executionSuccessful": complete}],
            "columnKind": "unicodeCodePoints",
        }],
    });
    log["runs"][0]["results"] = results.collect();
    log
}

fn describe_rule(rule: Rule) -> Value {
    let manual = rule.manual();
    json!({
        "id": rule.name(),
        "shortDescription": create_message(manual.summary),
        "fullDescription": create_message(manual.summary),
        "help": {"text": escape_braces(manual.details.trim()), "markdown": escape_braces(&manual.to_string())},
        "defaultConfiguration": {"level": convert_level(rule.default_level())},
    })
}

fn create_result(
    repository: &Repository,
    report: &Report,
    diagnostic: &LocatedDiagnostic,
) -> Value {
    let file = repository.make_relative(&report.path);
    let related = diagnostic.related.iter().enumerate();
    let related = related.map(|(id, related)| {
        let file = related.file.as_deref().map_or(file, |other| repository.make_relative(other));
        let physical = create_location(file, json!({"startLine": related.line + 1}));
        json!({"id": id, "physicalLocation": physical, "message": create_message(&related.message)})
    });
    let region = json!({
        "startLine": diagnostic.start.line,
        "startColumn": diagnostic.start.column,
        "endLine": diagnostic.end.line,
        "endColumn": diagnostic.end.column,
    });
    // GitHub reads only `primaryLocationLineHash`, which it writes as a hash and an occurrence.
    let fingerprint = compute_fingerprint(&format_slash_path(file), diagnostic);
    json!({
        "ruleId": diagnostic.rule.name(),
        "ruleIndex": diagnostic.rule as usize,
        "level": convert_level(diagnostic.level),
        "message": create_message(&diagnostic.message),
        "locations": [{"physicalLocation": create_location(file, region)}],
        "relatedLocations": related.collect::<Value>(),
        "partialFingerprints": {"reglet/v1": fingerprint, "primaryLocationLineHash": format!("{fingerprint}:1")},
    })
}

fn create_location(file: &Path, region: Value) -> Value {
    let path = utf8_percent_encode(&format_slash_path(file), NOT_IN_URI).to_string();
    let uri =
        if file.is_absolute() { format!("file:///{}", path.trim_start_matches('/')) } else { path };
    json!({"artifactLocation": {"uri": uri}, "region": region})
}

fn convert_level(level: Level) -> &'static str {
    if level == Level::Hint { "note" } else { level.name() }
}

/// Square brackets would start a link (3.11.6).
fn create_message(text: &str) -> Value {
    json!({"text": escape_braces(text).replace('[', "\\[").replace(']', "\\]")})
}

/// Single braces would start a placeholder (3.11.5).
fn escape_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
