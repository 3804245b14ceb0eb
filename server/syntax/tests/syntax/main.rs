mod editing;
mod errors;
mod formatting;
mod properties;

use reglet_source::Document;
use reglet_syntax::{LayoutDocument, parse};

fn format_text(document: &Document) -> Option<String> {
    LayoutDocument::new(document).unwrap().format_text()
}

/// `lines`, as the block of a screen that starts on line 0.
fn wrap_in_screen(lines: &str) -> String {
    format!("screen s 100x100 {{\n{lines}\n}}\n")
}
