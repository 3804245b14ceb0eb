//! The format registry: which parser reads a file.

use std::io;
use std::path::Path;

use encoding_rs::Encoding;
use reglet_adapters::{NATIVE_FORMATS, NativeFormat};
use reglet_formats::ImportError;
use reglet_layout::Units;
use reglet_source::{Document, FileReader, ParseContext, ParsedFile, SourceFormat};
use reglet_syntax::Layout;

use crate::storage;

pub fn is_layout(path: &Path) -> bool {
    Layout.matches_path(path)
}

/// Whether a file of this name may be a layout or a native file.
pub fn may_contain_screens(path: &Path) -> bool {
    is_layout(path) || iter_formats_for(path).next().is_some()
}

pub fn find_native_format(name: &str) -> Option<&'static dyn NativeFormat> {
    NATIVE_FORMATS.into_iter().find(|format| format.name() == name)
}

/// The units of the screens that a file of this name may hold.
pub(crate) fn get_units(path: &Path) -> Units {
    let format = NATIVE_FORMATS.into_iter().find(|format| format.matches_path(path));
    format.map_or(Units::Pixels, NativeFormat::units)
}

pub(crate) fn iter_formats_for(path: &Path) -> impl Iterator<Item = &'static dyn SourceFormat> {
    iter_native_formats().filter(|format| format.matches_path(path))
}

fn iter_native_formats() -> impl Iterator<Item = &'static dyn SourceFormat> {
    NATIVE_FORMATS.into_iter().map(|format| format as _)
}

/// Parses an editor's text. A file without a native extension is a layout, and another program's
/// file is a document with no screens.
pub fn parse_text(
    path: Option<&Path>,
    text: String,
    create_context: impl Fn() -> ParseContext,
) -> Document {
    let mut formats = path.into_iter().flat_map(iter_formats_for).peekable();
    let Some(&first) = formats.peek() else {
        return Document::parse(&Layout, text, create_context());
    };
    match formats.find(|format| format.may_contain_screens(text.as_bytes())) {
        Some(format) => Document::parse(format, text, create_context()),
        None => Document::from_parsed(first, text, ParsedFile::empty()),
    }
}

pub(crate) struct ParsedBytes {
    pub document: Document,
    /// `None` for a format that Reglet only reads.
    pub encoding: Option<&'static Encoding>,
}

/// Parses `bytes` in the layout or native format that `path` names. `None` if it has no screens.
pub(crate) fn parse_by_extension(
    path: &Path,
    bytes: &[u8],
    create_context: &dyn Fn() -> ParseContext,
) -> Option<ParsedBytes> {
    if is_layout(path) {
        return Some(parse_as(&Layout, bytes, create_context()));
    }
    parse_native(iter_formats_for(path), bytes, create_context)
}

/// For standard input, and files whose extension names no format.
pub(crate) fn parse_by_contents(
    bytes: &[u8],
    create_context: &dyn Fn() -> ParseContext,
) -> Option<ParsedBytes> {
    let layout = parse_as(&Layout, bytes, create_context());
    let has_screen = layout.document.screens().iter().any(|screen| screen.name.is_some());
    if has_screen || layout.document.errors().is_empty() {
        return Some(layout);
    }
    parse_native(iter_native_formats(), bytes, create_context)
        .filter(|native| !native.document.screens().is_empty())
}

pub(crate) fn import_read_only(
    imported: Result<reglet_formats::Imported, ImportError>,
) -> Result<Option<ParsedBytes>, ImportError> {
    match imported {
        Ok(imported) => {
            Ok(Some(ParsedBytes { document: imported.into_document(), encoding: None }))
        }
        Err(error) if error.is_foreign() => Ok(None),
        Err(error) => Err(error),
    }
}

fn parse_native(
    formats: impl Iterator<Item = &'static dyn SourceFormat>,
    bytes: &[u8],
    create_context: &dyn Fn() -> ParseContext,
) -> Option<ParsedBytes> {
    formats
        .filter(|format| format.may_contain_screens(bytes))
        .map(|format| parse_as(format, bytes, create_context()))
        .find(|parsed| {
            !parsed.document.screens().is_empty() || !parsed.document.errors().is_empty()
        })
}

fn parse_as(format: &'static dyn SourceFormat, bytes: &[u8], context: ParseContext) -> ParsedBytes {
    let decoded = format.decode(bytes);
    let mut document = Document::parse(format, decoded.text, context);
    match decoded.error {
        Some(error) if format.name() == Layout.name() => document.add_error(error),
        // Another program's file may be in any encoding.
        Some(_) if document.screens().is_empty() && document.errors().is_empty() => {}
        // The parser's errors would only follow from this one.
        Some(error) => {
            let parsed = ParsedFile::from_error(error.span, error.message);
            document = Document::from_parsed(format, document.text().into(), parsed);
        }
        None => {}
    }
    ParsedBytes { document, encoding: Some(decoded.encoding) }
}

/// Reads companions from the disk.
pub(crate) struct DiskReader;

impl FileReader for DiskReader {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        // A file names its own includes, and opening a pipe or a device would block.
        if path.is_file() { storage::read_bytes(path) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    fn list_file_names(&self, directory: &Path) -> Vec<String> {
        let entries = directory.read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}
