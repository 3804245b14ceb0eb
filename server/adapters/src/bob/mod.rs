//! EPICS Phoebus displays (`.bob`).

mod appearance;
mod behavior;
mod geometry;
mod markup;
mod reader;
mod widget_type;
mod writer;

use std::path::Path;

use reglet_layout::{Screen, Units};
use reglet_source::{
    DecodedText, LineIndex, ParseContext, ParsedFile, SourceFormat, UnsupportedChange,
};

use crate::units::convert_screen;
use crate::xml::widgets::build_widget_file;
use crate::xml::{ElementExt, decode_document, parse_document};
use crate::{ExportedFile, NativeFormat};

pub struct Bob;

impl SourceFormat for Bob {
    fn name(&self) -> &'static str {
        "bob"
    }

    fn matches_path(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bob"))
    }

    fn decode(&self, bytes: &[u8]) -> DecodedText {
        decode_document(bytes)
    }

    fn parse(&self, text: &str, _: &LineIndex, context: &ParseContext) -> ParsedFile {
        let read_script = |path: &str| context.read_companion(self, path).map(|file| file.text);
        let screen = parse_document(text).and_then(|tree| {
            let root = Some(tree.root_element()).filter(|root| root.local_name() == "display");
            root.map(|root| reader::read_display(root, context.path(), &read_script)).transpose()
        });
        match screen {
            Ok(screen) => build_widget_file(Vec::from_iter(screen), |_| Box::new(writer::Writer)),
            Err(error) => ParsedFile::from_error(error.span, error.message),
        }
    }
}

impl NativeFormat for Bob {
    fn export(&self, screen: &Screen) -> Result<Vec<ExportedFile>, UnsupportedChange> {
        let display = markup::create_display(&convert_screen(screen, Units::Pixels))?;
        let file_name = format!("{}.bob", screen.title());
        Ok(vec![ExportedFile { file_name, bytes: display.render_document("  ").into_bytes() }])
    }
}
