//! Detects a file's format from its contents.

use std::borrow::Cow;

use encoding_rs::UTF_8;
use serde::Deserialize;

use crate::error::ImportError;
use crate::format::Format;
use crate::lazy_value::LazyValue;

pub(crate) const FIG_HINT: &str =
    "a .fig file is in a private format, so save the JSON that Figma's REST API gives for it";

/// The signatures of related but unsupported formats, each with a hint for the user.
const UNSUPPORTED_SIGNATURES: [(&[u8], &str); 3] = [
    (b"fig-", FIG_HINT),
    (b"SQLite", "if it is from Sketch 42 or older, save it in a later version"),
    (b"\x89PNG", "if a diagram is embedded in this image, save it as .drawio or .excalidraw"),
];

/// Invalid JSON that contains none of these is foreign, such as a `tsconfig.json` with comments.
const MARKER_STRINGS: [&str; 6] = [
    "\"annotations\"",
    "\"bounds\"",
    "\"document\"",
    "\"elements\"",
    "\"excalidraw\"",
    "\"reglet\"",
];

/// The format and the decoded text, which is empty for an archive.
pub(crate) fn detect_format(bytes: &[u8]) -> Result<(Format, Cow<'_, str>), ImportError> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Ok((Format::Sketch, "".into()));
    }
    let mut signatures = UNSUPPORTED_SIGNATURES.into_iter();
    if let Some((_, hint)) = signatures.find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(ImportError::Foreign(Some(hint)));
    }
    let text = decode_text(bytes)?;
    match text.trim_start().chars().next() {
        None => Err(ImportError::Invalid("the file is empty".into())),
        Some('{') => Ok((detect_json_format(&text)?, text)),
        Some('<') => Ok((Format::Drawio, text)),
        _ => Err(ImportError::Foreign(Some("the JSON and XML formats start with `{` or `<`"))),
    }
}

/// UTF-8, or UTF-16 with a byte-order mark.
fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, ImportError> {
    match UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, _, true) if text.trim_start().starts_with(['{', '<']) => Err(ImportError::Invalid(
            "this is not UTF-8 text, or it is truncated; save the file as UTF-8".into(),
        )),
        _ => Err(ImportError::Foreign(None)),
    }
}

fn detect_json_format(text: &str) -> Result<Format, ImportError> {
    match serde_json::from_str::<RootObject>(text) {
        Ok(root) => root.detect_format().ok_or_else(|| ImportError::Foreign(root.find_hint())),
        // The parser classifies a number that ends at its sign or point as a syntax error.
        Err(error) if error.is_eof() || text.ends_with(['-', '.']) => {
            Err(ImportError::truncated_json(&error))
        }
        Err(error) if MARKER_STRINGS.iter().any(|marker| text.contains(marker)) => {
            Err(error.into())
        }
        Err(_) => Err(ImportError::Foreign(Some("it is not valid JSON either"))),
    }
}

/// The top-level keys that distinguish the JSON formats.
#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct RootObject<'a> {
    activity: LazyValue<'a>,
    annotations: LazyValue<'a>,
    bounds: LazyValue<'a>,
    children: LazyValue<'a>,
    document: LazyValue<'a>,
    elements: LazyValue<'a>,
    err: LazyValue<'a>,
    format: LazyValue<'a>,
    images: LazyValue<'a>,
    nodes: LazyValue<'a>,
    r#type: LazyValue<'a>,
}

impl RootObject<'_> {
    fn detect_format(&self) -> Option<Format> {
        if self.format.to_text() == "reglet" {
            Some(Format::Reglet)
        } else if self.r#type.to_text().starts_with("excalidraw") && self.elements.is_array() {
            Some(Format::Excalidraw)
        } else if self.document.as_raw().contains("\"children\"")
            || self.nodes.as_raw().contains("\"document\"")
        {
            Some(Format::Figma)
        } else if self.images.is_array() && self.annotations.is_array() {
            Some(Format::Coco)
        } else {
            (self.bounds.is_array() && self.children.is_array()).then_some(Format::Rico)
        }
    }

    fn find_hint(&self) -> Option<&'static str> {
        if self.activity.as_raw().contains("\"root\"") {
            Some("of Rico's files, use the semantic annotations")
        } else if self.err.is_truthy() {
            Some("it looks like an error from Figma's API, so check the token and the file's key")
        } else {
            None
        }
    }
}
