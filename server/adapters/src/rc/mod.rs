//! Win32 resource scripts: `DIALOG` and `DIALOGEX`, in dialog units.
//!
//! `preprocessor` turns text into tokens, `parser` tokens into the dialogs of `syntax`, and `model`
//! those into screens. `edit` and `export` write statements.

mod classes;
mod code;
mod edit;
mod encoding;
mod export;
mod expression;
mod identifiers;
mod lexer;
mod model;
mod parser;
mod preprocessor;
mod source_map;
mod statement;
mod strings;
mod styles;
mod suppressions;
mod syntax;

use std::path::Path;

use encoding_rs::Encoding;
use memchr::memmem;
use reglet_layout::{Screen, Units};
use reglet_source::{
    DecodedText, EncodingError, LineIndex, ParseContext, ParsedFile, SourceFormat,
    UnsupportedChange,
};

use crate::tree::build_parsed_file;
use crate::{ExportedFile, NativeFormat};
use code::Program;
use preprocessor::{IncludeArena, preprocess};
use source_map::{RcSourceMap, Script};

pub struct Rc;

impl SourceFormat for Rc {
    fn name(&self) -> &'static str {
        "rc"
    }

    fn matches_path(&self, path: &Path) -> bool {
        let has_extension = |name| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(name));
        ["rc", "rc2", "dlg"].into_iter().any(has_extension)
    }

    /// A macro can hide the `DIALOG` keyword, so the commonest control statements count too.
    fn may_contain_screens(&self, bytes: &[u8]) -> bool {
        let keywords = ["DIALOG", "dialog", "Dialog", "LTEXT", "CONTROL", "BUTTON"];
        keywords.into_iter().any(|keyword| {
            if !encoding::is_utf16(bytes) {
                return memmem::find(bytes, keyword.as_bytes()).is_some();
            }
            // Without its last zero byte, the pattern matches both byte orders.
            let wide = Vec::from_iter(keyword.bytes().flat_map(|byte| [byte, 0]));
            memmem::find(bytes, &wide[..wide.len() - 1]).is_some()
        })
    }

    fn decode(&self, bytes: &[u8]) -> DecodedText {
        encoding::decode_script(bytes)
    }

    fn encode(&self, text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, EncodingError> {
        encoding::encode_script(text, encoding)
    }

    fn parse(&self, text: &str, line_index: &LineIndex, context: &ParseContext) -> ParsedFile {
        let arena = IncludeArena::new();
        let preprocessed = preprocess(text, context, &arena, self);
        let dialogs = match parser::parse_dialogs(text, &preprocessed) {
            Ok(dialogs) if dialogs.is_empty() => return ParsedFile::empty(),
            Ok(dialogs) => dialogs,
            Err(error) => return ParsedFile::from_error(error.span, error.message),
        };
        let screens = model::create_screens(text, &dialogs, &Program::new(self, context, &dialogs));
        let script = Script { dialogs, conditionals: preprocessed.conditionals };
        let (mut geometry_issues, mut omissions) = (Vec::new(), Vec::new());
        let mut parsed = build_parsed_file(screens, |locations| {
            geometry_issues = model::find_geometry_issues(&script.dialogs, &locations);
            omissions = model::list_omissions(text, &script.dialogs, &locations);
            RcSourceMap { script, locations }
        });
        if parsed.errors.is_empty() {
            let comments = &preprocessed.comments;
            parsed.suppressions = suppressions::parse_all(text, line_index, comments, &parsed);
            (parsed.geometry_issues, parsed.omissions) = (geometry_issues, omissions);
        }
        parsed
    }
}

impl NativeFormat for Rc {
    fn units(&self) -> Units {
        Units::DialogUnits
    }

    fn export(&self, screen: &Screen) -> Result<Vec<ExportedFile>, UnsupportedChange> {
        export::export_screen(screen)
    }
}
