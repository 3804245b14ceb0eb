//! The only conversion between LSP positions and byte offsets.

use reglet_source::{Document, LineIndex, Span, TextEdit};
use ropey::Rope;

use crate::lsp::{self, Position, Range};

/// Up to this many bytes, scanning a line is faster than querying a rope.
const MAX_SCANNED_BYTES: usize = if cfg!(test) { 4 } else { 512 };

/// The unit that columns are counted in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub const NAMES: [(&str, Self); 3] =
        [("utf-8", Self::Utf8), ("utf-16", Self::Utf16), ("utf-32", Self::Utf32)];

    fn measure_char(self, c: char) -> u32 {
        match self {
            Self::Utf8 => c.len_utf8() as u32,
            Self::Utf16 => c.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }

    pub fn width(self, text: &str) -> u32 {
        if text.is_ascii() {
            text.len() as u32
        } else {
            text.chars().map(|c| self.measure_char(c)).sum()
        }
    }

    /// The byte at `column`. Past the end of the line, or inside a character, it falls back.
    fn byte_in_line(self, line: &str, column: u32) -> usize {
        let (line, mut width) = (line.trim_end_matches(['\r', '\n']), 0);
        let passes = |&(_, c): &(usize, char)| {
            width += self.measure_char(c);
            width > column
        };
        line.char_indices().find(passes).map_or(line.len(), |(at, _)| at)
    }

    pub fn apply(self, text: &mut Rope, range: Range, replacement: &str) {
        let char_at = |position: Position| match text.get_line(position.line as usize) {
            Some(line) => {
                let (column, characters) =
                    (position.character as usize, line.chars_at(line.len_chars()).reversed());
                let ending_length = characters.take_while(|c| matches!(c, '\r' | '\n')).count();
                let index = match self {
                    Self::Utf8 => line.byte_to_char(column.min(line.len_bytes())),
                    Self::Utf16 => line.utf16_cu_to_char(column.min(line.len_utf16_cu())),
                    Self::Utf32 => column,
                };
                text.line_to_char(position.line as usize)
                    + index.min(line.len_chars() - ending_length)
            }
            None => text.len_chars(),
        };
        let (one, other) = (char_at(range.start), char_at(range.end));
        text.remove(one.min(other)..one.max(other));
        text.insert(one.min(other), replacement);
    }
}

/// Converts for one text.
#[derive(Clone, Copy)]
pub(crate) struct PositionConverter<'a> {
    pub text: &'a str,
    pub line_index: &'a LineIndex,
    pub encoding: Encoding,
    /// The same text. With it, a column on a long line takes logarithmic time.
    pub rope: Option<&'a Rope>,
}

impl<'a> PositionConverter<'a> {
    pub fn new(document: &'a Document, encoding: Encoding) -> Self {
        Self { text: document.text(), line_index: document.line_index(), encoding, rope: None }
    }

    pub fn offset(self, position: Position) -> usize {
        let line = self.line_index.span(self.text, position.line);
        line.start + self.encoding.byte_in_line(line.of(self.text), position.character)
    }

    pub fn position(self, offset: usize) -> Position {
        self.on_line(self.line_index.line_of(offset), offset)
    }

    /// For an offset whose line is known.
    pub fn on_line(self, line: u32, offset: usize) -> Position {
        let start = self.line_index.full_span(self.text, line).start;
        let character =
            match (self.encoding, self.rope.filter(|_| offset - start > MAX_SCANNED_BYTES)) {
                (Encoding::Utf8, _) => (offset - start) as u32,
                (Encoding::Utf16, Some(rope)) => {
                    rope.byte_slice(start..offset).len_utf16_cu() as u32
                }
                (Encoding::Utf32, Some(rope)) => rope.byte_slice(start..offset).len_chars() as u32,
                (_, None) => self.encoding.width(&self.text[start..offset]),
            };
        Position { line, character }
    }

    pub fn range(self, span: Span) -> Range {
        let start = self.position(span.start);
        let on_one_line = span.end < self.line_index.full_span(self.text, start.line).end;
        let end =
            if on_one_line { self.on_line(start.line, span.end) } else { self.position(span.end) };
        Range { start, end }
    }

    pub fn edit(self, edit: TextEdit) -> lsp::TextEdit {
        lsp::TextEdit { range: self.range(edit.span), new_text: edit.text }
    }

    pub fn edits(self, mut edits: Vec<TextEdit>) -> Vec<lsp::TextEdit> {
        edits.sort_by_key(|edit| edit.span);
        edits.into_iter().map(|edit| self.edit(edit)).collect()
    }
}

pub(crate) fn create_line_start_range(line: u32) -> Range {
    Range { start: Position { line, character: 0 }, end: Position { line, character: 0 } }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const TEXT: &str = "[aé😀\u{2028}\r\n]{0,8}";

    #[test]
    fn columns_count_in_the_agreed_unit_and_are_clamped() {
        let document = reglet_syntax::parse("é😀x\r\nz");
        let at = |encoding, line, character| {
            PositionConverter::new(&document, encoding).offset(Position { line, character })
        };
        assert_eq!(
            [at(Encoding::Utf8, 0, 6), at(Encoding::Utf16, 0, 3), at(Encoding::Utf32, 0, 2)],
            [6; 3]
        );
        assert_eq!(
            [at(Encoding::Utf16, 0, 2), at(Encoding::Utf16, 0, 99), at(Encoding::Utf16, 99, 0)],
            [2, 7, 10]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn edits_to_the_rope_agree_with_edits_to_the_text(
            encoding in 0..3usize,
            edits in prop::collection::vec((0..6u32, 0..8u32, 0..6u32, 0..8u32, TEXT), 1..12),
        ) {
            let (encoding, mut rope, mut text) = (Encoding::NAMES[encoding].1, Rope::new(), String::new());
            for (line, character, end_line, end_character, new) in edits {
                let range = Range { start: Position { line, character }, end: Position { line: end_line, character: end_character } };
                let positions = PositionConverter { text: &text, line_index: &LineIndex::new(&text), encoding, rope: Some(&rope) };
                let (one, other) = (positions.offset(range.start), positions.offset(range.end));
                prop_assert_eq!(positions.offset(positions.position(one)), one);
                text.replace_range(one.min(other)..one.max(other), &new);
                encoding.apply(&mut rope, range, &new);
                prop_assert_eq!(&rope, &text);
            }
        }
    }
}
