//! An import as a read-only [`Document`].

use std::path::Path;

use reglet_layout::{Change, NodeId, Screen};
use reglet_source::{
    Document, LineIndex, NodePart, NodeSource, ParseContext, ParsedFile, SourceChange,
    SourceFormat, SourceMap, Span, UnsupportedChange,
};

use crate::format::{Format, may_import};
use crate::import::{Imported, ImportedSource, import_bytes};

impl Imported {
    /// A document that refuses every change. An archive has no text, so all its spans are empty.
    pub fn into_document(self) -> Document {
        let format = self.format.to_source_format();
        let (text, parsed) = self.into_parsed_file();
        Document::from_parsed(format, text, parsed)
    }

    fn into_parsed_file(self) -> (String, ParsedFile) {
        let ImportedSource { text, mut nodes } = self.source.unwrap_or_default();
        nodes.resize(self.screens.iter().flat_map(Screen::walk).count(), NodeSource::default());
        let source_map = Box::new(ReadOnlySourceMap(self.format));
        (text, ParsedFile { screens: self.screens, nodes, source_map, ..ParsedFile::empty() })
    }
}

impl Format {
    fn to_source_format(self) -> &'static dyn SourceFormat {
        match self {
            Self::Sketch => &Self::Sketch,
            Self::Figma => &Self::Figma,
            Self::Drawio => &Self::Drawio,
            Self::Excalidraw => &Self::Excalidraw,
            Self::Rico => &Self::Rico,
            Self::Coco => &Self::Coco,
            Self::Reglet => &Self::Reglet,
        }
    }
}

impl SourceFormat for Format {
    fn name(&self) -> &'static str {
        match self {
            Self::Sketch => "sketch",
            Self::Figma => "figma",
            Self::Drawio => "drawio",
            Self::Excalidraw => "excalidraw",
            Self::Rico => "rico",
            Self::Coco => "coco",
            Self::Reglet => "json",
        }
    }

    fn matches_path(&self, path: &Path) -> bool {
        may_import(path)
    }

    fn parse(&self, text: &str, _: &LineIndex, context: &ParseContext) -> ParsedFile {
        match import_bytes(context.path().unwrap_or(Path::new("")), text.as_bytes()) {
            Ok(imported) => imported.into_parsed_file().1,
            Err(error) if error.is_foreign() => ParsedFile::empty(),
            Err(error) => ParsedFile::from_error(Span::default(), error.to_string()),
        }
    }
}

struct ReadOnlySourceMap(Format);

impl SourceMap for ReadOnlySourceMap {
    fn find_span(&self, _: &Document, _: NodeId, _: NodePart) -> Option<Span> {
        None
    }

    fn compute_edits(&self, _: &Document, _: &[Change]) -> Result<SourceChange, UnsupportedChange> {
        let format = self.0;
        Err(UnsupportedChange(format!(
            "the {format} format is read-only; convert the file with `reglet import`"
        )))
    }
}
