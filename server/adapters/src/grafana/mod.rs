//! Grafana dashboards, in the cells of Grafana's 24-column grid.
//!
//! The dashboard as it opens is a screen, and so is each tab and each collapsed row. A screen is a
//! stack of grids, each of which Grafana compacts separately.

mod edit;
mod export;
mod grid;
mod json;
mod model;
mod panel_type;
mod read;

use std::path::Path;

use memchr::memmem;
use reglet_layout::{Screen, Units};
use reglet_source::{LineIndex, ParseContext, ParsedFile, SourceFormat, UnsupportedChange};

pub(crate) use self::grid::{COLUMN_COUNT, ROW_HEIGHT_PIXELS};
use crate::{ExportedFile, NativeFormat};

pub struct Grafana;

impl SourceFormat for Grafana {
    fn name(&self) -> &'static str {
        "grafana"
    }

    fn matches_path(&self, path: &Path) -> bool {
        read::has_extension(path, "json") || read::is_yaml_path(path)
    }

    fn may_contain_screens(&self, bytes: &[u8]) -> bool {
        let is_utf16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let contains = |word: &str| memmem::find(bytes, word.as_bytes()).is_some();
        is_utf16 || ["panels", "GridLayout", "vizConfig", "-- Grafana --"].into_iter().any(contains)
    }

    fn parse(&self, text: &str, _: &LineIndex, context: &ParseContext) -> ParsedFile {
        match read::read_file(text, context.path()) {
            Ok(file) => file.build(context.path(), edit::GrafanaSourceMap),
            Err(error) => ParsedFile::from_error(error.span, error.message),
        }
    }
}

impl NativeFormat for Grafana {
    fn units(&self) -> Units {
        Units::GridCells
    }

    fn export(&self, screen: &Screen) -> Result<Vec<ExportedFile>, UnsupportedChange> {
        Ok(vec![export::export_dashboard(screen)?])
    }
}
