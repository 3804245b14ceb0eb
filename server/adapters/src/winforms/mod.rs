//! Windows Forms: the `InitializeComponent` method of a C# file, and its `.resx`.

mod classes;
mod code_behind;
mod companions;
mod csharp;
mod edit;
mod evaluate;
mod export;
mod form;
mod hierarchy;
mod model;
mod parse;
mod properties;
mod resx;
mod suppressions;
mod value;

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use memchr::memmem;
use reglet_layout::Screen;
use reglet_source::{
    DecodedText, LineIndex, ParseContext, ParsedFile, SourceFormat, UnsupportedChange,
};

use crate::xml::decode_document;
use crate::{ExportedFile, NativeFormat};

pub struct WinForms;

impl SourceFormat for WinForms {
    fn name(&self) -> &'static str {
        "winforms"
    }

    fn matches_path(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cs"))
    }

    fn may_contain_screens(&self, bytes: &[u8]) -> bool {
        let is_utf16 = Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
        is_utf16 || has_designer_code(bytes)
    }

    /// The C# compiler reads a file that is not Unicode in the system's code page. Windows-1252
    /// stands for it, since it preserves every byte.
    fn decode(&self, bytes: &[u8]) -> DecodedText {
        if bytes.starts_with(b"<?xml") {
            return decode_document(bytes);
        }
        let decoded = DecodedText::from_unicode(bytes);
        match decoded.error.is_some() && !bytes.contains(&0) && Encoding::for_bom(bytes).is_none() {
            true => DecodedText::from_bytes(bytes, WINDOWS_1252),
            false => decoded,
        }
    }

    fn parse(&self, text: &str, line_index: &LineIndex, context: &ParseContext) -> ParsedFile {
        if !has_designer_code(text.as_bytes()) {
            return ParsedFile::empty();
        }
        parse::parse_file(self, text, line_index, context)
            .unwrap_or_else(|error| ParsedFile::from_error(error.span, error.message))
    }
}

impl NativeFormat for WinForms {
    fn export(&self, screen: &Screen) -> Result<Vec<ExportedFile>, UnsupportedChange> {
        export::export_form(&WinForms, screen)
    }
}

/// WPF, ASP.NET and services have a method of the same name, but none of the markers.
fn has_designer_code(bytes: &[u8]) -> bool {
    const MARKERS: [&str; 5] =
        ["Windows.Forms", "SuspendLayout", "ClientSize", "AutoScale", "Windows Form Designer"];
    let mut mentions = memmem::find_iter(bytes, "InitializeComponent");
    mentions.any(|start| bytes[..start].trim_ascii_end().ends_with(b"void"))
        && MARKERS.iter().any(|marker| memmem::find(bytes, marker.as_bytes()).is_some())
}
