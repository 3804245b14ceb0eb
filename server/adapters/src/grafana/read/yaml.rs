//! Finds JSON in the scalars of a YAML file: a ConfigMap, a `GrafanaDashboard` or Helm values.

use reglet_source::{Span, SyntaxError};
use saphyr_parser::{Event, Parser, ScalarStyle};

use super::errors::convert_yaml_error;
use crate::grafana::json::{Payload, Quoting};

/// `content` is `file_text` without its byte-order mark.
pub fn find_payloads(file_text: &str, content: &str) -> Result<Vec<Payload>, SyntaxError> {
    // The parser counts characters. Events are in text order, so one iterator converts them all.
    let (mut characters, mut character_index) = (content.chars(), 0);
    let mut advance_to = |index: usize| {
        if index > character_index {
            characters.nth(index - character_index - 1);
            character_index = index;
        }
        file_text.len() - characters.as_str().len()
    };
    let mut payloads = Vec::new();
    for event in Parser::new_from_str(content) {
        match event {
            Ok((Event::Scalar(value, style, ..), span)) if value.trim_start().starts_with('{') => {
                let span = Span::new(advance_to(span.start.index()), advance_to(span.end.index()));
                payloads.push(create_payload(file_text, span, style));
            }
            Ok(_) => {}
            Err(error) => {
                let offset = advance_to(error.marker().index());
                return convert_yaml_error(file_text, offset, error.info())
                    .map_or(Ok(Vec::new()), Err);
            }
        }
    }
    Ok(payloads)
}

/// `span` includes the scalar's quotes or header.
fn create_payload(file_text: &str, span: Span, style: ScalarStyle) -> Payload {
    let scalar = span.of(file_text);
    let body = &scalar[scalar.find(['\n', '\r']).unwrap_or_default()..];
    let (content, quoting) = match style {
        ScalarStyle::SingleQuoted => (&scalar[1..scalar.len() - 1], Quoting::SingleQuoted),
        ScalarStyle::DoubleQuoted => (&scalar[1..scalar.len() - 1], Quoting::DoubleQuoted),
        ScalarStyle::Folded => (body, Quoting::Folded),
        ScalarStyle::Literal | ScalarStyle::Plain => (body, Quoting::Verbatim),
    };
    Payload::new(file_text, Span::from_substring(file_text, content), quoting)
}
