mod bad_input;
mod drawings;
mod json;
mod samples;

use std::io::{Cursor, Write};
use std::path::Path;

use reglet_formats::import_bytes;
use reglet_source::Document;
use reglet_syntax::{LayoutDocument, parse, print_screens};
use zip::write::SimpleFileOptions;

/// What `reglet import` would say about a file. Whatever it prints must be a formatted layout.
fn check(bytes: impl AsRef<[u8]>) -> String {
    let imported = match import_bytes(Path::new("My design.json"), bytes.as_ref()) {
        Ok(imported) => imported,
        Err(error) => return format!("error: {error}"),
    };
    let text = print_screens(&imported.screens);
    assert_eq!(format_document(&parse(&text)).as_ref(), Some(&text));
    imported.skipped.iter().fold(text, |text, skipped| format!("{text}left out {skipped}\n"))
}

fn format_document(document: &Document) -> Option<String> {
    LayoutDocument::new(document)?.formatted()
}

fn sample(name: &str) -> String {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    std::fs::read_to_string(samples.join(name)).unwrap()
}

fn archive(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn sketch(page: &str) -> Vec<u8> {
    archive(&[("document.json", r#"{"pages": [{"_ref": "pages/1"}]}"#), ("pages/1.json", page)])
}

/// A draw.io file of these cells.
fn drawio(cells: &str) -> String {
    format!("<mxGraphModel><root>{cells}</root></mxGraphModel>")
}

/// A draw.io file whose one page is compressed.
fn compressed(model: &[u8]) -> String {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(model).unwrap();
    let packed =
        base64::Engine::encode(&base64::prelude::BASE64_STANDARD, encoder.finish().unwrap());
    format!("<mxfile><diagram>\n{packed}\n</diagram></mxfile>")
}
