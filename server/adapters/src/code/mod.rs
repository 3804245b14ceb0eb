//! Reads the program that displays a screen, to learn which controls it hides or moves.

mod sources;
mod tokens;

pub(crate) use sources::{
    contains_word, has_any_extension, read_neighbouring_sources, read_sibling_sources,
};
pub(crate) use tokens::tokenize;
