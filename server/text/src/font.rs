use unicode_width::UnicodeWidthChar;

use crate::metrics::{BLOCKS, LINE_HEIGHT, UNITS_PER_EM};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// Pixels per em.
    pub size: f32,
    pub is_bold: bool,
}

impl Font {
    /// A font of `points` at 96 dpi.
    pub fn from_points(points: f32, is_bold: bool) -> Self {
        Self { size: points * 96.0 / 72.0, is_bold }
    }

    /// The distance between two baselines, in pixels.
    pub fn line_height(self) -> f32 {
        LINE_HEIGHT * self.size / UNITS_PER_EM
    }

    /// The advance width of `character`, in pixels.
    pub(crate) fn measure_advance(self, character: char) -> f32 {
        let advance =
            self.find_advance(character).unwrap_or_else(|| self.estimate_advance(character));
        f32::from(advance) * self.size / UNITS_PER_EM
    }

    /// Whether its advance is known. Ideographs and Hangul are one em in every font, unlike kana.
    pub(crate) fn has_metrics(self, character: char) -> bool {
        matches!(character, '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
            || self.find_advance(character).is_some()
    }

    fn find_advance(self, character: char) -> Option<u16> {
        BLOCKS.iter().find_map(|block| {
            let advances = if self.is_bold { block.bold } else { block.regular };
            let index = (character as usize).checked_sub(block.first as usize)?;
            advances.get(index).copied().filter(|&advance| advance > 0)
        })
    }

    /// The advance of a typical glyph of the same class as `character`.
    fn estimate_advance(self, character: char) -> u16 {
        let typical = match character.width() {
            None | Some(0) if character != '\t' => return 0,
            Some(2) => return UNITS_PER_EM as u16,
            _ if character.is_whitespace() => ' ',
            _ if character.is_uppercase() => 'E',
            _ => 'a',
        };
        self.find_advance(typical).unwrap_or_default()
    }
}
