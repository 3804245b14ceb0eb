use insta::assert_snapshot;

use crate::support::{
    check, create_archive, create_compressed_drawio, create_drawio, create_sketch, read_sample,
};

#[test]
fn reports_foreign_files() {
    let files: [&[u8]; 8] = [
        br#"{"title": "API", "panels": [{"gridPos": {"x": 0, "y": 0, "w": 6, "h": 4}}]}"#,
        b"{ // tsconfig\n}",
        br#"{"name": "app", "rows": [[1, 2]], "document": {"pages": 3}}"#,
        br#"{"title": "Sales", "rows": [{"total": 1}]}"#,
        b"<html></html>",
        b"screen a 9x9 {}",
        b"\xff\xd8\xff\xe0",
        &create_archive(&[("word/document.xml", "")]),
    ];
    for file in files {
        assert!(check(file).starts_with("error: not a Sketch, Figma"), "{}", check(file));
    }
}

#[test]
fn related_formats_get_a_hint() {
    let files = ["fig-kiwi", r#"{"status": 403, "err": "Invalid token"}"#, "<svg/>"];
    let hints = files.map(|file| check(file).split_once("; ").unwrap().1.to_owned());
    assert_snapshot!(hints.join("\n"), @r#"
    a .fig file is in a private format, so save the JSON that Figma's REST API gives for it
    it looks like an error from Figma's API, so check the token and the file's key
    export the SVG from draw.io with "Include a copy of my diagram"
    "#);
}

#[test]
fn reports_truncation_at_any_offset() {
    let texts =
        ["figma/nodes.json", "drawio/pages.drawio"].map(|name| read_sample(name).trim().into());
    for file in texts.into_iter().chain([create_sketch("{}")]) {
        for length in (8..file.len()).step_by(37) {
            assert!(check(&file[..length]).contains("truncated"), "{}", check(&file[..length]));
        }
    }
}

#[test]
fn a_file_without_screens_lists_its_skipped_elements() {
    assert_snapshot!(check(create_drawio(r#"<mxCell edge="1" value="calls"/>"#)), @"error: this draw.io file contains no screen; left out arrows and connectors (1): `calls`");
}

#[test]
fn rejects_a_parent_cycle() {
    assert_snapshot!(check(create_drawio(r#"<mxCell id="a" parent="b"/><mxCell id="b" parent="a"/>"#)), @"error: the `parent` attributes of cells form a cycle");
}

#[test]
fn deep_nesting_is_refused() {
    let chain: String =
        (0..500).map(|id| format!(r#"<mxCell id="{}" parent="{id}"/>"#, id + 1)).collect();
    let nodes =
        format!(r#"{{"document": {}{{}}{}}}"#, r#"{"children": ["#.repeat(9999), "]}".repeat(9999));
    assert_snapshot!([check(create_drawio(&chain)), check(nodes)].join("\n"), @"
    error: not read, because it is nested more than 100 deep
    error: not read, because its JSON is nested more than 127 deep
    ");
}

#[test]
fn a_deflate_bomb_is_refused() {
    assert_snapshot!(check(create_compressed_drawio(&vec![b' '; 65 << 20])), @"error: not read, because it decompresses to more than 64 MiB");
}

#[test]
fn enforces_the_declared_sizes_in_an_archive() {
    let check_with_size = |size: u32| {
        let mut zip = create_sketch(&" ".repeat(1000));
        let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        check(zip)
    };
    assert_snapshot!([1 << 30, 10].map(check_with_size).join("\n"), @r#"
    error: not read, because it decompresses to more than 256 MiB
    error: "pages/1.json" in the archive cannot be read: File is larger than its declared uncompressed size
    "#);
}

#[test]
fn too_many_layers_are_refused() {
    let annotations = "null,".repeat(reglet_layout::MAX_COMPONENTS);
    assert_snapshot!(check(format!(r#"{{"images": [], "annotations": [{annotations} null]}}"#)), @"error: not read, because it has more than 1000000 layers or components");
}

/// An Excalidraw scene of one text element. `text` is not escaped.
fn create_text_scene(text: &str) -> String {
    let element = format!(r#"{{"type": "text", "width": 90, "height": 20, "text": "{text}"}}"#);
    format!(r#"{{"type": "excalidraw", "elements": [{element}]}}"#)
}

#[test]
fn escapes_labels() {
    assert_snapshot!(check(create_text_scene(r#"a\" {\n\u001b[2J \ud83d // b"#)), @r#"
    screen my-design 90x20 {
      text "a\" { [2J ��� // b" 90x20 at 0,0
    }
    "#);
}

#[test]
fn a_long_text_is_truncated_and_reported() {
    let imported = check(create_text_scene(&r"\u00e9".repeat(9000)));
    assert!(imported.contains(&format!(r#""{}…""#, "é".repeat(500))), "{imported}");
    assert!(imported.contains("left out the ends of long texts (1)"), "{imported}");
}

#[test]
fn an_error_that_quotes_the_file_stays_on_one_line() {
    let file = r#"{"format": "reglet", "version": 1, "screens": [{"a\n\u001b[2J": 1}]}"#;
    assert!(check(file).contains("unknown field `a [2J`"), "{}", check(file));
}
