//! Delphi and C++Builder `.dfm` files and Lazarus `.lfm` files, as text.

mod ancestors;
mod classes;
mod code;
mod control;
mod export;
mod form;
mod geometry;
mod insertion;
mod layering;
mod literals;
mod model;
mod node;
mod paint;
mod palette;
mod parser;
mod placement;
mod source_map;
mod unit;
mod writer;

use std::path::Path;

use encoding_rs::{Encoding, WINDOWS_1252};
use reglet_layout::{NodeId, Screen};
use reglet_source::{
    DecodedText, GeometryIssue, GeometryIssueKind, LineIndex, ParseContext, ParsedFile,
    SourceFormat, Span, UnsupportedChange,
};

use crate::code::has_any_extension;
use crate::tree::build_parsed_file;
use crate::{ExportedFile, NativeFormat};
use ancestors::Ancestors;
use classes::has_suffix;
use code::FormCode;
use form::{Declaration, Key};
use geometry::BOUNDS_KEYS;
use layering::Layering;
use literals::{Library, parse_integer};
use model::ModelBuilder;
use node::Node;
use parser::{parse_form, parse_root_class};
use source_map::FormSourceMap;

/// A binary form starts with its signature, or with the header of a 16-bit resource.
const BINARY_PREFIXES: [&str; 2] = ["TPF0", "\u{ff}\n\0"];

pub struct Dfm;

impl SourceFormat for Dfm {
    fn name(&self) -> &'static str {
        "dfm"
    }

    fn matches_path(&self, path: &Path) -> bool {
        has_any_extension(path, &["dfm", "lfm"])
    }

    /// Nothing declares the ANSI code page of an old form or unit. Windows-1252 keeps every byte.
    fn decode(&self, bytes: &[u8]) -> DecodedText {
        if Encoding::for_bom(bytes).is_some() {
            return DecodedText::from_unicode(bytes);
        }
        let decoded = match str::from_utf8(bytes) {
            Ok(_) => DecodedText::from_unicode(bytes),
            Err(_) => DecodedText::from_bytes(bytes, WINDOWS_1252),
        };
        // The parser reports a binary file.
        DecodedText { error: None, ..decoded }
    }

    fn parse(&self, text: &str, _: &LineIndex, context: &ParseContext) -> ParsedFile {
        if BINARY_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) {
            let message =
                "this form is binary; save it with `Text DFM` selected in Delphi's form designer";
            return ParsedFile::from_error(Span::empty(0), message);
        }
        let form = match parse_form(text) {
            Ok(form) => form,
            Err(error) if text.lines().any(|line| parse_root_class(line).is_some()) => {
                return ParsedFile::from_error(error.span, error.message);
            }
            Err(_) => return ParsedFile::empty(),
        };
        let root = Declaration { text, form: &form, index: 0 };
        let is_lazarus = context.path().is_some_and(|path| has_any_extension(path, &["lfm"]))
            || root.find_value(Key::LclVersion).is_some();
        let library = if is_lazarus { Library::Lcl } else { Library::Vcl };
        let ancestors = Ancestors::load(root, self, context);
        let actions = root.iter_subtree().filter(|object| has_suffix(object.class(), "Action"));
        let screen = ModelBuilder {
            library,
            ancestors: &ancestors,
            layering: Layering { code: FormCode::new(self, context, root.name()) },
            action_captions: actions
                .filter_map(|action| Some((action.name(), action.find_value(Key::Caption)?)))
                .collect(),
        }
        .build_screen(root);
        let Some(screen) = screen else { return ParsedFile::empty() };
        let mut geometry_issues = Vec::new();
        find_invalid_values(&screen, root, &mut NodeId(0), &mut geometry_issues);
        let inherited_names = ancestors.list_names();
        let parsed = build_parsed_file(vec![screen], |nodes| FormSourceMap {
            form,
            library,
            nodes,
            inherited_names,
        });
        if parsed.errors.is_empty() { ParsedFile { geometry_issues, ..parsed } } else { parsed }
    }
}

impl NativeFormat for Dfm {
    fn export(&self, screen: &Screen) -> Result<Vec<ExportedFile>, UnsupportedChange> {
        export::export_screen(screen)
    }
}

/// Finds bounds that are not integers, in preorder from `next_id`.
fn find_invalid_values(
    node: &Node,
    root: Declaration,
    next_id: &mut NodeId,
    issues: &mut Vec<GeometryIssue>,
) {
    let id = std::mem::replace(next_id, next_id.next());
    let declaration = node.data.object_index.map(|index| Declaration { index, ..root });
    issues.extend(BOUNDS_KEYS.into_iter().filter_map(|key| {
        let (span, field) = (declaration?.find_property(key)?.value, key.name());
        parse_integer(span.of(root.text)).is_none().then(|| {
            let message = format!("`{field}` is not an integer, so the form fails to load");
            GeometryIssue {
                node: id,
                span,
                kind: GeometryIssueKind::InvalidValue { field, message },
            }
        })
    }));
    node.children.iter().for_each(|child| find_invalid_values(child, root, next_id, issues));
}
