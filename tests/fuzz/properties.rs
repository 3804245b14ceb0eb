//! What must hold for any input. Each function panics if it does not.

use std::path::Path;

use reglet_adapters::NATIVE_FORMATS;
use reglet_formats::{Format, import_bytes, to_json};
use reglet_layout::{Change, ComputedFields, Length, Rect, Screen};
use reglet_source::{Document, ParseContext};
use reglet_syntax::{LayoutDocument, parse, print_screens};

fn format_text(document: &Document) -> Option<String> {
    LayoutDocument::new(document)?.format_text()
}

fn list_comments(document: &Document) -> Vec<&str> {
    let layout = LayoutDocument::new(document).unwrap();
    let lines = 0..document.line_index().line_count();
    lines
        .filter_map(|line| layout.parse_line(line).comment)
        .map(|span| span.of(document.text()))
        .collect()
}

/// Every span lies on characters of the text, and every component is found on its own line.
/// A layout without errors parses back from its printed form and from JSON.
pub fn check_parse(text: &str) {
    let document = parse(text);
    let layout = LayoutDocument::new(&document).unwrap();
    assert_spans_are_valid(&document);
    for line in 0..document.line_index().line_count() {
        let statement = layout.parse_line(line);
        for span in [statement.code, statement.head()].into_iter().chain(statement.comment) {
            assert!(text.get(span.range()).is_some(), "{statement:?}");
        }
    }
    for node in document.screens().iter().flat_map(Screen::walk) {
        assert_eq!(layout.find_node_on_line(layout.get_first_line(node.id)), Some(node));
        assert!(layout.get_last_line(node.id) >= layout.get_first_line(node.id));
    }
    if document.errors().is_empty() {
        assert_prints_formatted(document.screens());
        let imported = import_bytes(Path::new("a.json"), to_json(document.screens()).as_bytes());
        assert_eq!(imported.unwrap().screens, document.screens());
    }
}

/// The same screens, the same comments, and nothing left to format.
pub fn check_format(text: &str) {
    let before = parse(text);
    let Some(formatted) = format_text(&before) else { return };
    let after = parse(&formatted);
    assert_eq!(after.screens(), before.screens());
    assert_eq!(list_comments(&after), list_comments(&before));
    assert_eq!(format_text(&after), Some(formatted));
}

/// A file is refused in one line, or gives a formatted layout with unique names.
pub fn check_import(bytes: &[u8]) {
    let imported = match import_bytes(Path::new("design"), bytes) {
        Ok(imported) => imported,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    assert_prints_formatted(&imported.screens);
    for component in imported.screens.iter().flat_map(Screen::walk) {
        // Reglet's own JSON keeps a layout's mistakes too.
        let mut names: Vec<_> = component.children.iter().flat_map(|child| &child.name).collect();
        names.sort();
        assert!(imported.format == Format::Reglet || names.is_sorted_by(|a, b| a < b));
    }
    assert_spans_are_valid(&imported.into_document());
}

/// In each native format, spans are valid, and a file without errors has none after a move.
pub fn check_native(bytes: &[u8]) {
    for format in NATIVE_FORMATS.into_iter().filter(|format| format.may_contain_screens(bytes)) {
        let document = Document::parse(format, format.decode(bytes).text, ParseContext::default());
        assert_spans_are_valid(&document);
        let nodes = document.screens().iter().flat_map(Screen::walk);
        let movable = nodes.filter(|node| node.computed_fields == ComputedFields::NONE);
        for (node, rect) in movable.filter_map(|node| Some((node.id, node.rect()?))).take(3) {
            let moved = Rect { x: rect.x + Length::from_units(1), ..rect };
            let Ok(change) = document.compute_edits(&[Change::SetRect(node, moved)]) else {
                continue;
            };
            let is_in_range = moved.right() < Length::MAX;
            assert!(
                !is_in_range || document.apply(&change).errors().len() <= document.errors().len()
            );
        }
    }
}

fn assert_spans_are_valid(document: &Document) {
    let nodes = document.screens().iter().flat_map(Screen::walk);
    let sources = nodes.map(|node| document.get_node_source(node.id));
    let errors = document.errors().iter().map(|error| error.span);
    for span in sources.flat_map(|source| [source.range, source.head]).chain(errors) {
        assert!(document.text().get(span.range()).is_some(), "{span:?}");
    }
}

fn assert_prints_formatted(screens: &[Screen]) {
    let text = print_screens(screens);
    let document = parse(&text);
    assert_eq!(format_text(&document).as_ref(), Some(&text), "{:?}", document.errors());
    assert_eq!(to_json(document.screens()), to_json(screens));
}
