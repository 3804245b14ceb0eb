//! The `#define`s of a resource header, and where to add more.

use reglet_source::{CompanionFile, LineIndex, SourceChange, Span, TextEdit};
use smol_str::SmolStr;

use crate::rc::lexer::{Lexer, TokenKind};

/// Visual Studio's record of the next free value.
const COUNTER_NAME: &str = "_APS_NEXT_CONTROL_VALUE";
/// The width that Visual Studio pads a name to, with the space after it.
const DEFAULT_NAME_WIDTH: usize = 32;

pub struct Definition {
    pub name: SmolStr,
    name_span: Span,
    /// The value and its span, if the body is one number.
    pub number: Option<(u32, Span)>,
    /// The number of conditionals around it.
    depth: usize,
}

/// The `#define`s in every branch of `text`.
pub fn list_definitions(text: &str) -> Vec<Definition> {
    let (mut lexer, mut definitions, mut depth) = (Lexer::new(text), Vec::new(), 0_usize);
    while lexer.any(|token| token.is("#")) {
        match &Vec::from_iter(lexer.read_line())[..] {
            [directive, ..] if directive.text.starts_with("if") => depth += 1,
            [directive, ..] if directive.is("endif") => depth = depth.saturating_sub(1),
            [directive, name, body @ ..] if directive.is("define") => {
                let number = match body {
                    [only] if only.kind == TokenKind::Number => Some((only.value, only.span)),
                    _ => None,
                };
                definitions.push(Definition {
                    name: name.text.into(),
                    name_span: name.span,
                    number,
                    depth,
                });
            }
            _ => {}
        }
    }
    definitions
}

pub struct Header {
    file: CompanionFile,
    pub definitions: Vec<Definition>,
    /// The names to define, by increasing value.
    pub additions: Vec<(String, u32)>,
}

impl Header {
    pub fn new(file: CompanionFile) -> Self {
        Self { definitions: list_definitions(&file.text), file, additions: Vec::new() }
    }

    /// The value of `_APS_NEXT_CONTROL_VALUE`, with its span.
    pub fn find_counter(&self) -> Option<(u32, Span)> {
        self.definitions.iter().find(|definition| definition.name == COUNTER_NAME)?.number
    }

    /// The definition with the nearest lower value, among the least conditional ones.
    fn find_predecessor(&self, value: u32) -> Option<&Definition> {
        let identifiers = self.definitions.iter().filter(|d| !d.name.starts_with("_APS_"));
        identifiers.filter(|definition| definition.number.is_some()).max_by_key(|definition| {
            let lower_value = definition.number.map(|(own, _)| own).filter(|&own| own < value);
            (std::cmp::Reverse(definition.depth), lower_value)
        })
    }

    pub fn write_additions(&self, change: &mut SourceChange) {
        let (Some(first), Some(last)) = (self.additions.first(), self.additions.last()) else {
            return;
        };
        let (text, predecessor) = (&*self.file.text, self.find_predecessor(first.1));
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let gap = predecessor
            .and_then(|d| Some((d.name.len(), &text[d.name_span.end..d.number?.1.start])));
        let mut lines = String::from_iter(self.additions.iter().map(|(name, value)| {
            let width = match gap {
                Some((_, gap)) if gap.chars().all(|c| c == '\t') => {
                    return format!("#define {name}{gap}{value}{newline}");
                }
                Some((_, " ")) => 0,
                Some((name_length, gap)) => name_length + gap.len() - 1,
                None => DEFAULT_NAME_WIDTH - 1,
            };
            format!("#define {name:width$} {value}{newline}")
        }));
        let offset = predecessor.map_or(text.len(), |definition| {
            // A comment after the value may span lines.
            let start = definition.name_span.end;
            let ending = Lexer::new(&text[start..]).find(|token| token.kind == TokenKind::Newline);
            let line_index = LineIndex::new(text);
            ending.map_or(text.len(), |token| {
                line_index.full_span(text, line_index.line_of(start + token.span.start)).end
            })
        });
        if !text[..offset].ends_with(['\n', '\r']) && !text.is_empty() {
            lines.insert_str(0, newline);
        }
        change.add_companion_edit(&self.file, TextEdit::insert(offset, lines));
        if let Some((_, span)) = self.find_counter() {
            change
                .add_companion_edit(&self.file, TextEdit::replace(span, (last.1 + 1).to_string()));
        }
    }
}
