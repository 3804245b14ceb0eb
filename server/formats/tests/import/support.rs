use std::io::{Cursor, Write};
use std::path::Path;

use reglet_formats::import_bytes;
use reglet_layout::{Block, Screen, Violation};
use reglet_source::Document;
use reglet_syntax::{LayoutDocument, parse, print_screens};
use serde_json::Value;
use zip::write::SimpleFileOptions;

/// The output of `reglet import`, then each violation. Asserts that the printed layout is
/// formatted, and has the same violations as the imported model.
pub fn check(bytes: impl AsRef<[u8]>) -> String {
    let imported = match import_bytes(Path::new("My design.json"), bytes.as_ref()) {
        Ok(imported) => imported,
        Err(error) => return format!("error: {error}"),
    };
    let text = print_screens(&imported.screens);
    let document = parse(&text);
    assert_eq!(format_text(&document).as_ref(), Some(&text));
    let violations = format_violations(&imported.screens);
    assert_eq!(format_violations(document.screens()), violations);
    let skipped = imported.skipped.iter().map(|skipped| format!("left out {skipped}\n"));
    [text].into_iter().chain(skipped).chain([violations]).collect()
}

pub fn format_text(document: &Document) -> Option<String> {
    LayoutDocument::new(document)?.format_text()
}

/// One line for each overlap and overhang.
pub fn format_violations(screens: &[Screen]) -> String {
    let mut text = String::new();
    for block in screens.iter().flat_map(Block::iter_all) {
        let describe = |id| {
            let component = block.screen.find(id).unwrap();
            component.label.as_deref().unwrap_or(component.title())
        };
        for violation in block.find_violations() {
            text += &match violation {
                Violation::Overlap { earlier, later } => {
                    format!("! {} overlaps {}\n", describe(later), describe(earlier))
                }
                Violation::Overhang(id) => format!("! {} overhangs\n", describe(id)),
                Violation::Relation(id, _) => {
                    format!("! {} has an unsatisfied relation\n", describe(id))
                }
            };
        }
    }
    text
}

pub fn read_sample(name: &str) -> String {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    std::fs::read_to_string(samples.join(name)).unwrap()
}

pub fn create_archive(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn create_sketch(page: &str) -> Vec<u8> {
    create_archive(&[
        ("document.json", r#"{"pages": [{"_ref": "pages/1"}]}"#),
        ("pages/1.json", page),
    ])
}

/// A draw.io file of these cells.
pub fn create_drawio(cells: &str) -> String {
    format!("<mxGraphModel><root>{cells}</root></mxGraphModel>")
}

/// A draw.io file whose one page is compressed.
pub fn create_compressed_drawio(model: &[u8]) -> String {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(model).unwrap();
    let encoded =
        base64::Engine::encode(&base64::prelude::BASE64_STANDARD, encoder.finish().unwrap());
    format!("<mxfile><diagram>\n{encoded}\n</diagram></mxfile>")
}

/// `object` with the entries of `properties` added.
pub fn extend_object(mut object: Value, properties: Value) -> Value {
    object.as_object_mut().unwrap().extend(properties.as_object().unwrap().clone());
    object
}
