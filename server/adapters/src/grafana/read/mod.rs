//! Finds the dashboards in a JSON or YAML file, and reads their screens.

mod builder;
mod classic;
mod errors;
mod file;
mod issues;
mod item;
mod legacy_rows;
mod v2;
mod yaml;

use std::path::Path;
use std::sync::Arc;

use reglet_source::{Span, SyntaxError};

use self::builder::DashboardReader;
use self::file::FileBuilder;
use super::json::{JsonValue, Payload, Quoting, parse_json};

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn is_yaml_path(path: &Path) -> bool {
    has_extension(path, "yaml") || has_extension(path, "yml")
}

/// Without an extension, as on standard input, a text is JSON if it starts with `{`.
pub fn read_file(text: &str, path: Option<&Path>) -> Result<FileBuilder, SyntaxError> {
    let content = text.trim_start_matches('\u{feff}');
    let is_json = path.is_some_and(|path| has_extension(path, "json"))
        || !path.is_some_and(is_yaml_path) && content.trim_start().starts_with('{');
    let payloads = match is_json {
        true => vec![Payload::new(text, Span::from_substring(text, content), Quoting::Verbatim)],
        false => yaml::find_payloads(text, content)?,
    };
    let mut file = FileBuilder::default();
    for payload in payloads {
        read_payload(text, payload, is_json, &mut file)?;
    }
    Ok(file)
}

/// Only the whole file can hold further payloads, in its strings.
fn read_payload(
    file_text: &str,
    payload: Payload,
    is_whole_file: bool,
    file: &mut FileBuilder,
) -> Result<(), SyntaxError> {
    let payload = Arc::new(payload);
    let text = payload.get_text(file_text);
    let root = match parse_json(text) {
        Ok(root) => root,
        Err(error) => {
            return errors::convert_json_error(&payload, text, &error).map_or(Ok(()), Err);
        }
    };
    let mut stack = vec![&root];
    while let Some(value) = stack.pop() {
        let is_v2 = v2::is_dashboard(value);
        if is_v2 || classic::is_dashboard(value) {
            let mut reader = DashboardReader::new(file_text, &payload, value, file);
            if is_v2 {
                v2::read_dashboard(&mut reader, value)
            } else {
                classic::read_dashboard(&mut reader, value)
            }?;
            continue;
        }
        for string in list_embedded_strings(value).filter(|_| is_whole_file) {
            let span = Span::from_substring(file_text, &string.raw[1..string.raw.len() - 1]);
            read_payload(
                file_text,
                Payload::new(file_text, span, Quoting::DoubleQuoted),
                false,
                file,
            )?;
        }
        // An API response, a Kubernetes resource, or a list of resources.
        let wrapped = [value.get("dashboard"), value.get("spec")].into_iter();
        let start = stack.len();
        stack.extend(wrapped.filter(|v| v.is_object()).chain(value.get("items").iter_objects()));
        stack[start..].reverse();
    }
    Ok(())
}

/// A ConfigMap's `data` values, and the `json` of a `GrafanaDashboard`'s `spec`.
fn list_embedded_strings<'a>(object: &'a JsonValue<'a>) -> impl Iterator<Item = &'a JsonValue<'a>> {
    let values = object.get("data").children.iter().chain([object.get("json")]);
    values
        .filter(|value| value.raw.starts_with('"') && value.to_text().trim_start().starts_with('{'))
}
