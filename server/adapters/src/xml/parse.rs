//! Bytes to an element tree.

use encoding_rs::{Encoding, UTF_8};
use reglet_source::{DecodedText, Span, SyntaxError, TextEdit};
use roxmltree::{Error, ParsingOptions};
use rustc_hash::FxHashSet;

/// Per element. The check for duplicate attributes is quadratic.
const MAX_ATTRIBUTES: u32 = 256;
const MAX_NAMESPACE_BINDINGS: u32 = 4096;
const MAX_DECLARATION_BYTES: usize = 256;

/// Decodes `bytes` in the encoding of the byte-order mark, else of the XML declaration, else UTF-8.
pub(crate) fn decode_document(bytes: &[u8]) -> DecodedText {
    let Some(label) = find_encoding_label(bytes) else { return DecodedText::from_unicode(bytes) };
    match Encoding::for_label_no_replacement(label) {
        // A declaration that is readable as ASCII is not in UTF-16, whatever it states.
        Some(encoding) => DecodedText::from_bytes(bytes, encoding.output_encoding()),
        None => {
            let label = String::from_utf8_lossy(label);
            let message = format!("the XML declaration names the unknown encoding `{label}`");
            let error = Some(SyntaxError { span: Span::empty(0), message });
            DecodedText { error, ..DecodedText::from_bytes(bytes, UTF_8) }
        }
    }
}

fn find_encoding_label(bytes: &[u8]) -> Option<&[u8]> {
    let declaration = bytes[..bytes.len().min(MAX_DECLARATION_BYTES)].strip_prefix(b"<?xml")?;
    let declaration = &declaration[..memchr::memchr(b'>', declaration)?];
    let attribute = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    attribute.split(|byte| matches!(byte, b'"' | b'\'')).nth(1)
}

/// Refuses a document that declares entities, so that every span is in `text` and nothing expands.
pub(crate) fn parse_document(text: &str) -> Result<roxmltree::Document<'_>, SyntaxError> {
    let parse = |allow_dtd| {
        let options = ParsingOptions {
            allow_dtd,
            attributes_limit: MAX_ATTRIBUTES,
            namespaces_limit: MAX_NAMESPACE_BINDINGS,
            ..ParsingOptions::default()
        };
        roxmltree::Document::parse_with_options(text, options)
    };
    let result = match parse(false) {
        Err(Error::DtdDetected) => match text.find("<!ENTITY") {
            Some(offset) => {
                let message = "XML entity declarations are not supported".into();
                return Err(SyntaxError { span: Span::empty(offset), message });
            }
            None => parse(true),
        },
        result => result,
    };
    result.map_err(|error| convert_error(text, &error))
}

fn convert_error(text: &str, error: &Error) -> SyntaxError {
    let position = error.pos();
    let offset = match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().len(),
        _ => {
            let lines = text.split_inclusive('\n').take(position.row as usize - 1);
            let line_start: usize = lines.map(str::len).sum();
            let mut columns = text[line_start..].char_indices();
            columns.nth(position.col as usize - 1).map_or(text.len(), |(at, _)| line_start + at)
        }
    };
    // The span gives the position.
    let cause = error.to_string().replace(&format!(" at {position}"), "");
    let message = format!("invalid XML: {}", cause.replace(char::is_control, " "));
    SyntaxError { span: Span::empty(offset), message }
}

/// If `text` declares an encoding other than Unicode's, writes each non-ASCII character of `edits`
/// as a reference. One that `text` already has stays literal, since it may be in a copied CDATA.
pub(super) fn escape_for_encoding(text: &str, edits: &mut [TextEdit]) {
    let encoding = find_encoding_label(text.as_bytes()).and_then(Encoding::for_label);
    if encoding.is_none_or(|encoding| encoding.output_encoding() == encoding_rs::UTF_8) {
        return;
    }
    let existing: FxHashSet<char> = text.chars().filter(|c| !c.is_ascii()).collect();
    let escape = |c: char| match c.is_ascii() || existing.contains(&c) {
        true => c.to_string(),
        false => format!("&#{};", u32::from(c)),
    };
    for edit in edits {
        edit.text = edit.text.chars().map(escape).collect();
    }
}
