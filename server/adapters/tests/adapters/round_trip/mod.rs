//! Properties that every format has, tested on the files in `tests/samples/FORMAT`.

mod changes;
mod files;
mod model;
mod verify;

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use reglet_layout::{Change, Component, ComputedFields, Length, Name, Point, Rect, Size, Units};
use reglet_source::{Document, SourceFormat};

use crate::support::{create_component, get_format, parse_files};
use changes::generate_changes;
use files::{list_files, parse_text};
use verify::{Outcome, verify_changes};

const CASES_PER_TEXT: usize = 60;

macro_rules! test_formats {
    ($($name:ident: $format:expr $(=> $export_test:ident)?),*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn edits_parse_to_the_changed_model() {
                check_edits($format);
            }

            #[test]
            fn corrupt_files_never_panic() {
                check_corrupt_files($format);
            }

            $(#[test]
            fn $export_test() {
                check_export(stringify!($name));
            })?
        }
    )*};
}

test_formats! {
    bob: get_format("bob") => export_parses_to_the_same_boxes,
    dfm: get_format("dfm") => export_parses_to_the_same_boxes,
    grafana: get_format("grafana") => export_parses_to_the_same_boxes,
    layout: &reglet_syntax::Layout,
    qt: get_format("qt") => export_parses_to_the_same_boxes,
    rc: get_format("rc") => export_parses_to_the_same_boxes,
    winforms: get_format("winforms") => export_parses_to_the_same_boxes
}

fn read_samples(format: &dyn SourceFormat) -> Vec<(PathBuf, Vec<u8>)> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(format.name());
    let paths =
        list_files(&directory).unwrap().into_iter().filter(|path| format.matches_path(path));
    let samples = Vec::from_iter(paths.map(|path| (path.clone(), fs::read(path).unwrap())));
    assert!(!samples.is_empty(), "no sample in {}", directory.display());
    samples
}

/// `text`, then `text` with the other line ending and with its byte-order mark added or removed.
fn list_text_variants(text: String) -> [String; 2] {
    let other =
        if text.contains("\r\n") { text.replace("\r\n", "\n") } else { text.replace('\n', "\r\n") };
    [text, other.strip_prefix('\u{feff}').map_or_else(|| format!("\u{feff}{other}"), String::from)]
}

fn check_edits(format: &'static dyn SourceFormat) {
    let (mut applied_count, mut case_count) = (0, 0);
    for (path, bytes) in read_samples(format) {
        let (name, decoded) = (path.display(), format.decode(&bytes));
        assert_eq!(decoded.error, None, "{name}");
        assert!(format.encode(&decoded.text, decoded.encoding).unwrap() == bytes, "{name}");
        for (seed, text) in (0..).zip(list_text_variants(decoded.text)) {
            let (document, mut rng) = (parse_text(format, &path, text), Rng::with_seed(seed));
            assert_eq!(document.errors(), [], "{name}, variant {seed}");
            // A companion or an included file may have the format's extension.
            if document.screens().is_empty() {
                continue;
            }
            assert!(format.may_contain_screens(&bytes), "{name}");
            check_computed_fields(&document);
            for case in 0..CASES_PER_TEXT {
                let changes = generate_changes(&document, &mut rng, [1, 6][case % 2]);
                let outcome = verify_changes(&document, &changes).unwrap_or_else(|message| {
                    panic!("{name}, variant {seed}: {message}\nfor {changes:?}")
                });
                applied_count += usize::from(outcome == Outcome::Applied && !changes.is_empty());
                case_count += 1;
            }
        }
    }
    assert!(applied_count * 2 > case_count, "only {applied_count} of {case_count} were applied");
}

/// A change to a computed field is refused.
fn check_computed_fields(document: &Document) {
    let components = document.screens().iter().flat_map(|screen| screen.walk().skip(1));
    for component in components.filter(|c| c.computed_fields != ComputedFields::NONE) {
        let Some(old) = component.rect() else { continue };
        let [x, y, w, h] = [old.x, old.y, old.w, old.h].map(|old| old + Length::from_units(1));
        let change = Change::SetRect(component.id, Rect { x, y, w, h });
        assert!(document.compute_edits(&[change]).is_err(), "{component} has a computed field");
    }
}

fn check_corrupt_files(format: &'static dyn SourceFormat) {
    let mut rng = Rng::with_seed(0);
    for (path, bytes) in read_samples(format) {
        for case in 0..CASES_PER_TEXT * 2 {
            let (mut bytes, start) = (bytes.clone(), rng.usize(..bytes.len()));
            let end = bytes.len().min(start + rng.usize(1..40));
            match case % 4 {
                0 => bytes.truncate(start),
                1 => bytes[start] = rng.u8(..),
                2 => drop(bytes.drain(start..end)),
                _ => drop(bytes.splice(start..start, *b"99999999999999999999")),
            }
            let document = parse_text(format, &path, format.decode(&bytes).text);
            let spans = document.errors().iter().map(|error| error.span);
            let nodes = document.screens().iter().flat_map(Component::walk);
            for span in spans.chain(nodes.map(|node| document.get_node_source(node.id).head)) {
                assert!(document.text().get(span.range()).is_some(), "{span:?} in {path:?}");
            }
            if !document.screens().is_empty()
                && let Ok(change) =
                    document.compute_edits(&generate_changes(&document, &mut rng, 3))
            {
                document.apply(&change);
            }
        }
    }
}

/// Exports a screen in the format's own units, so that no number is converted.
fn check_export(format_name: &str) {
    let label = r#"It's "A & B" <é> \n"#;
    let mut children = vec![
        create_component("label", "prompt", label, [0, 0, 12, 3]),
        create_component("button", "apply", "Apply", [12, 0, 12, 3]),
        create_component("button", "", "Apply", [0, 3, 24, 2]),
    ];
    let (units, size) = match format_name {
        "grafana" => (Units::GridCells, Size::from_units(24, 5)),
        "rc" => (Units::DialogUnits, Size::from_units(300, 200)),
        _ => (Units::Pixels, Size::from_units(300, 200)),
    };
    if units != Units::GridCells {
        let child = create_component("checkbox", "remember", "Remember", [10, 30, 100, 20]);
        let group = create_component("group", "options", "Options", [20, 40, 200, 100]);
        children.push(Component { children: vec![child], ..group });
    }
    let screen = Component { units, ..Component::new_screen(Name::new("sign-in"), size, children) };
    let files = get_format(format_name).export(&screen).unwrap();
    let document =
        parse_files(files.into_iter().map(|file| (file.file_name, file.bytes)).collect());
    assert_eq!((document.errors(), document.screens().len()), (&[][..], 1));
    let parsed = &document.screens()[0];
    assert_eq!((parsed.units, parsed.size.map(|size| size.w)), (units, Some(size.w)));
    assert_eq!(list_boxes(parsed, Point::ORIGIN), list_boxes(&screen, Point::ORIGIN));
}

/// The label and the absolute box of each descendant, in preorder.
fn list_boxes(parent: &Component, origin: Point) -> Vec<(Option<&str>, Rect)> {
    let boxes = parent.children.iter().flat_map(|child| {
        let rect = child.rect().unwrap().translate(origin);
        [(child.label.as_deref(), rect)].into_iter().chain(list_boxes(child, rect.position()))
    });
    boxes.collect()
}
