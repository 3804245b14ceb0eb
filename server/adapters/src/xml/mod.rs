//! XML with byte spans, and edits that keep the style of the surrounding text.

mod edit;
mod element;
mod fragment;
mod parse;
pub(crate) mod widgets;

pub(crate) use edit::Editor;
pub(crate) use element::{Element, ElementExt};
pub(crate) use fragment::Fragment;
pub(crate) use parse::{decode_document, parse_document};
