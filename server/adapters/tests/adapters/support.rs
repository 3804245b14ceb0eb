//! Fixtures, and the text forms of models and edits that snapshots compare.

use std::collections::HashMap;
use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use reglet_adapters::{NATIVE_FORMATS, NativeFormat};
use reglet_layout::{Change, Component, Kind, Name, Rect, Violation, find_violations};
use reglet_source::{Document, FileReader, ParseContext, apply_edits};

const ROOT: &str = "/project";

struct MemoryReader(HashMap<PathBuf, Vec<u8>>);

impl FileReader for MemoryReader {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn list_file_names(&self, directory: &Path) -> Vec<String> {
        let paths = self.0.keys().filter_map(|path| path.strip_prefix(directory).ok());
        let names = paths.filter_map(|path| Some(path.iter().next()?.to_str()?.to_owned()));
        names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}

pub fn get_format(name: &str) -> &'static dyn NativeFormat {
    NATIVE_FORMATS.into_iter().find(|format| format.name() == name).expect("a format's name")
}

/// Parses the first file of `fixture`, in the format that its name selects. Each file follows a
/// `//- name` line, and loses that line's indentation.
pub fn parse_fixture(fixture: &str) -> Document {
    let mut files: Vec<(&str, Vec<u8>)> = Vec::new();
    let mut indent = "";
    for line in fixture.trim_end_matches(' ').split_inclusive('\n') {
        match line.split_once("//- ").filter(|(before, _)| before.trim().is_empty()) {
            Some((before, name)) => {
                indent = before;
                files.push((name.trim(), Vec::new()));
            }
            None => match files.last_mut() {
                Some((_, bytes)) => bytes.extend(line.strip_prefix(indent).unwrap_or(line).bytes()),
                None => assert_eq!(line.trim(), "", "a fixture starts with a `//- name` line"),
            },
        }
    }
    parse_files(files)
}

/// Decodes and parses the first of `files`. The others are its companions.
pub fn parse_files<N: AsRef<Path>>(files: Vec<(N, Vec<u8>)>) -> Document {
    let path = Path::new(ROOT).join(&files[0].0);
    let format = NATIVE_FORMATS.into_iter().find(|format| format.matches_path(&path));
    let format = format.expect("a format matches the first file's name");
    let decoded = format.decode(&files[0].1);
    let files = files.into_iter().map(|(name, bytes)| (Path::new(ROOT).join(name), bytes));
    let reader = Arc::new(MemoryReader(files.collect()));
    let context = ParseContext::new(Some(path.into()), Arc::default(), Some(reader));
    let mut document = Document::parse(format, decoded.text, context);
    decoded.error.into_iter().for_each(|error| document.add_error(error));
    document
}

/// The first screen or component whose name or label is `name`.
pub fn find_component<'a>(document: &'a Document, name: &str) -> &'a Component {
    let mut components = document.screens().iter().flat_map(Component::walk);
    let found = components.find(|c| c.title() == name || c.label.as_deref() == Some(name));
    found.unwrap_or_else(|| panic!("no component `{name}` in\n{}", format_model(document)))
}

/// A component to insert. `[x, y, w, h]` is its box.
pub fn create_component(kind: &str, name: &str, label: &str, [x, y, w, h]: [i64; 4]) -> Component {
    Component {
        name: (!name.is_empty()).then(|| Name::new(name)),
        label: (!label.is_empty()).then(|| label.into()),
        ..Component::from_rect(Kind::new(kind), Rect::from_units(x, y, w, h))
    }
}

/// A `SetRect` for the component called `name`.
pub fn create_set_rect(document: &Document, name: &str, [x, y, w, h]: [i64; 4]) -> Change {
    Change::SetRect(find_component(document, name).id, Rect::from_units(x, y, w, h))
}

/// The model of `fixture`, as [`format_model`] prints it.
pub fn check(fixture: &str) -> String {
    format_model(&parse_fixture(fixture))
}

/// One line for each component, then one for each violation, geometry issue and error.
pub fn format_model(document: &Document) -> String {
    let mut output = String::new();
    let get_title = |id| document.find_node(id).unwrap().title();
    for screen in document.screens() {
        write_component(&mut output, screen, 0);
        let mut lines = Vec::from_iter(find_violations(screen).into_iter().map(|v| match v {
            Violation::Overlap { earlier, later } => {
                format!("overlap: {} and {}\n", get_title(earlier), get_title(later))
            }
            Violation::Overhang(id) => format!("out-of-canvas: {}\n", get_title(id)),
            Violation::Relation(id, index) => format!("relation {index}: {}\n", get_title(id)),
        }));
        lines.sort();
        output.extend(lines);
    }
    for issue in document.geometry_issues() {
        writeln!(output, "issue: {}: {:?}", get_title(issue.node), issue.kind).unwrap();
    }
    for error in document.errors() {
        let (line, column) =
            document.line_index().line_and_column(document.text(), error.span.start);
        writeln!(output, "error at {line}:{column}: {}", error.message).unwrap();
    }
    output
}

fn write_component(output: &mut String, component: &Component, depth: usize) {
    let Component { kind, variant, name, label, size, position, computed_fields: computed, .. } =
        component;
    let fields = [(computed.x, 'x'), (computed.y, 'y'), (computed.w, 'w'), (computed.h, 'h')];
    let fields: String = fields.into_iter().filter_map(|(set, name)| set.then_some(name)).collect();
    let parts = [
        Some(variant.as_ref().map_or(kind.to_string(), |variant| format!("{kind}.{variant}"))),
        name.as_ref().map(Name::to_string),
        label.as_ref().map(|label| format!("{label:?}")),
        size.map(|size| size.to_string()),
        position.map(|position| format!("at {position}")),
        component.is_hidden.then(|| "hidden".into()),
        (!fields.is_empty()).then(|| format!("computed({fields})")),
    ];
    let parts = parts.into_iter().flatten().chain(component.flags.keywords().map(String::from));
    writeln!(output, "{}{}", "  ".repeat(depth), Vec::from_iter(parts).join(" ")).unwrap();
    component.children.iter().for_each(|child| write_component(output, child, depth + 1));
}

/// The diff that the changes make to the files of `fixture`, then the notes. Or the refusal.
pub fn check_edit(fixture: &str, create_changes: impl FnOnce(&Document) -> Vec<Change>) -> String {
    let document = parse_fixture(fixture);
    let change = match document.compute_edits(&create_changes(&document)) {
        Ok(change) => change,
        Err(refusal) => return format!("refused: {refusal}"),
    };
    assert_eq!(document.apply(&change).errors(), [], "the edited text has errors");
    let mut output = format_diff(document.text(), &apply_edits(document.text(), &change.edits));
    for companion in &change.companion_edits {
        let (path, text) = (companion.file.path.strip_prefix(ROOT).unwrap(), &companion.file.text);
        let diff = format_diff(text, &apply_edits(text, &companion.edits));
        write!(output, "//- {}\n{diff}", path.display()).unwrap();
    }
    output.extend(change.notes.iter().map(|note| format!("note: {note}\n")));
    output
}

fn format_diff(old_text: &str, new_text: &str) -> String {
    similar::TextDiff::from_lines(old_text, new_text).unified_diff().context_radius(1).to_string()
}

pub fn count_violations(fixture: &str) -> usize {
    let document = parse_fixture(fixture);
    assert!(!document.screens().is_empty(), "no screen: {:?}", document.errors());
    document.screens().iter().flat_map(reglet_layout::find_violations).count()
}
