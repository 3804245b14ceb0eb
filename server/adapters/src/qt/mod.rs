//! Qt Designer forms (`.ui`).

mod appearance;
mod geometry;
mod markup;
mod pages;
mod reader;
mod references;
mod widget;
mod widget_class;
mod writer;

use std::path::Path;

use memchr::memmem;
use reglet_layout::{Screen, Units};
use reglet_source::{
    DecodedText, LineIndex, ParseContext, ParsedFile, SourceFormat, UnsupportedChange,
};

use crate::units::convert_screen;
use crate::xml::widgets::build_widget_file;
use crate::xml::{decode_document, parse_document};
use crate::{ExportedFile, NativeFormat};

pub struct Qt;

impl SourceFormat for Qt {
    fn name(&self) -> &'static str {
        "qt"
    }

    fn matches_path(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ui"))
    }

    fn may_contain_screens(&self, bytes: &[u8]) -> bool {
        let is_utf16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        is_utf16 || has_ui_tag(bytes)
    }

    fn decode(&self, bytes: &[u8]) -> DecodedText {
        decode_document(bytes)
    }

    fn parse(&self, text: &str, _: &LineIndex, _: &ParseContext) -> ParsedFile {
        // GTK and other programs use the extension too, and their errors are not ours to report.
        if !has_ui_tag(text.as_bytes()) {
            return ParsedFile::empty();
        }
        match parse_document(text).and_then(|tree| reader::read_form(tree.root_element())) {
            Ok(screens) => build_widget_file(screens, |ui| Box::new(writer::Writer::new(ui))),
            Err(error) => ParsedFile::from_error(error.span, error.message),
        }
    }
}

fn has_ui_tag(bytes: &[u8]) -> bool {
    let is_name_end = |byte: &u8| *byte == b'>' || byte.is_ascii_whitespace();
    memmem::find_iter(bytes, "<ui").any(|start| bytes.get(start + 3).is_none_or(is_name_end))
}

impl NativeFormat for Qt {
    fn export(&self, screen: &Screen) -> Result<Vec<ExportedFile>, UnsupportedChange> {
        let form = markup::create_form(&convert_screen(screen, Units::Pixels));
        let file_name = format!("{}.ui", screen.title());
        Ok(vec![ExportedFile { file_name, bytes: form.render_document(" ").into_bytes() }])
    }
}
