//! Reglet's own JSON, which `docs/json.md` describes.

mod read;
mod schema;
mod write;

pub(crate) use read::read_screens;
pub use write::to_json;
