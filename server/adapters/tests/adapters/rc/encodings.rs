use reglet_layout::Change;

use crate::support::{create_component, format_model, get_format, parse_files};

const LANGUAGES: &[u8] = include_bytes!("../../samples/rc/code-pages/languages.rc");
const DIALOG: &str = "IDD_MAIN DIALOG 0, 0, 99, 99\nCAPTION \"Größe\"\nBEGIN\nEND\n";

fn list_captions(bytes: &[u8]) -> Vec<String> {
    let (format, document) = (get_format("rc"), parse_files(vec![("app.rc", bytes.to_vec())]));
    assert!(format.may_contain_screens(bytes));
    assert_eq!(document.errors(), []);
    assert_eq!(format.encode(document.text(), format.decode(bytes).encoding).unwrap(), bytes);
    document.screens().iter().map(|screen| screen.label.as_deref().unwrap().into()).collect()
}

#[test]
fn switches_code_pages_within_a_file() {
    assert_eq!(list_captions(LANGUAGES), ["設定", "Ansicht", "Вид"]);
}

#[test]
fn decodes_every_encoding_to_the_same_caption() {
    let with_mark = format!("\u{feff}{DIALOG}");
    for bytes in [
        DIALOG.into(),
        with_mark.clone().into_bytes(),
        format!("#pragma code_page(1252)\n{DIALOG}").into_bytes(),
        DIALOG.chars().map(|character| character as u8).collect(),
        DIALOG.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(list_captions(&bytes), ["Größe"]);
    }
}

#[test]
fn preserves_comments_in_another_code_page() {
    let bytes = b"#pragma code_page(932)\n// Fran\xe7 \n1 DIALOG 0,0,9,9 CAPTION \"\x95\x5c\" {}\n";
    assert_eq!(list_captions(bytes), ["表"]);
}

#[test]
fn reports_undecodable_bytes() {
    let check_bytes = |bytes: &[u8]| format_model(&parse_files(vec![("app.rc", bytes.to_vec())]));
    let malformed = check_bytes(b"#pragma code_page(932)\n1 DIALOG 0,0,9,9 CAPTION \"\xe7 \" {}\n");
    assert!(malformed.contains("this is not Shift_JIS text"), "{malformed}");
    assert!(check_bytes(b"DIALOG\0\x01\xff").contains("this is a binary file"));
}

#[test]
fn escapes_characters_that_the_code_page_lacks() {
    let document = parse_files(vec![("app.rc", LANGUAGES.to_vec())]);
    let label = create_component("label", "", "Maß", [7, 30, 40, 8]);
    let changes = document.screens().iter().map(|screen| Change::append(screen, label.clone()));
    let change = document.compute_edits(&Vec::from_iter(changes)).unwrap();
    let literals = change.edits.iter().map(|edit| edit.text.split(['\t', ',']).nth(2).unwrap());
    assert_eq!(Vec::from_iter(literals), [r#"L"Ma\x00df""#, r#""Maß""#, r#"L"Ma\x00df""#]);
}
