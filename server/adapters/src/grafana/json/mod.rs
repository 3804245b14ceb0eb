//! JSON with source positions: parsing it, locating it inside another file, and editing it.

mod editor;
mod parser;
mod payload;
mod string;
mod style;
mod value;

pub use editor::JsonEditor;
pub use parser::parse_json;
pub use payload::{Payload, Quoting};
pub use string::quote_string;
pub use style::Style;
pub use value::JsonValue;
