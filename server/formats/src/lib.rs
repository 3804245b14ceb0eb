//! Read-only importers of other tools' files, and the JSON export.
//!
//! Each importer returns components in page coordinates, with the names that the design has.
//! `normalize` then makes positions relative and names unique.

mod bounded_list;
mod coco;
mod context;
mod detection;
mod document;
mod drawing;
mod drawio;
mod error;
mod excalidraw;
mod figma;
mod format;
mod geometry;
mod import;
mod json;
mod lazy_value;
mod limits;
mod native;
mod normalize;
mod outline;
mod overlaps;
mod rico;
mod sketch;
mod skipped;

pub use error::ImportError;
pub use format::{Format, get_file_stem, may_import};
pub use import::{Imported, ImportedSource, import_bytes, import_file};
pub use json::to_json;
pub use limits::MAX_IMPORT_BYTES;
pub use native::convert_native_screens;
pub use skipped::{Skipped, summarize_omissions};
