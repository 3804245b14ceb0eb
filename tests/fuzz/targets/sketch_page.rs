//! A mutated archive fails its checksum, so this packs each input as a document's one page.

#![no_main]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

libfuzzer_sys::fuzz_target!(|page: &[u8]| {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in [("document.json", &br#"{"pages":[{"_ref":"1"}]}"#[..]), ("1.json", page)]
    {
        zip.start_file(name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    reglet_fuzz::check_import(&zip.finish().unwrap().into_inner());
});
