//! The `.layout` format: its parser, formatter and text edits.
//!
//! The language is one statement a line, so the lossless tree is the text itself, its line starts,
//! and a [`Statement`] of spans that any line yields on demand.

mod cursor;
mod document;
mod editing;
mod format;
mod formatter;
mod label;
mod number;
mod print;
mod relation;
mod statement;
mod tree_builder;

pub use document::LayoutDocument;
pub use format::{Layout, parse, parse_component};
pub use number::{Pair, parse_size};
pub use print::{print_line, print_screens};
pub use relation::RelationSyntax;
pub use statement::{Brace, Statement};
pub use tree_builder::MAX_LINE_BYTES;
