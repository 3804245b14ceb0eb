//! The boundary between text and geometry.
//!
//! A [`SourceFormat`] parses text into screens and a source map, and turns each `Change` to those
//! screens back into text edits. Everything above this crate works on a [`Document`], whatever its
//! format.

mod context;
mod document;
mod edit;
mod encoding;
mod format;
mod line_index;
mod parsed_file;
mod span;
mod spelling;
mod suppression;

pub use context::{CompanionFile, FileReader, ParseContext};
pub use document::Document;
pub use edit::{CompanionEdit, SourceChange, TextEdit, apply_edits};
pub use encoding::{DecodedText, EncodingError, encode_text};
pub use format::{NodePart, SourceFormat, SourceMap, UnsupportedChange};
pub use line_index::LineIndex;
pub use parsed_file::{GeometryIssue, GeometryIssueKind, NodeSource, ParsedFile, SyntaxError};
pub use span::Span;
pub use spelling::find_closest_match;
pub use suppression::{Suppression, is_blank};
