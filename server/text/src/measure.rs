use reglet_layout::{Alignment, Insets, Length, Size};

use crate::{Font, Typeface};

/// The bounding box of laid-out text, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextExtent {
    pub width: f32,
    pub height: f32,
    pub line_count: usize,
}

impl TextExtent {
    /// The extent in other units, such as dialog units, whose two axes have different scales.
    pub fn scale(self, x_factor: f32, y_factor: f32) -> Self {
        Self { width: self.width * x_factor, height: self.height * y_factor, ..self }
    }

    /// The margins that the text leaves empty when it is aligned in a box of `size`.
    pub fn compute_insets(self, size: Size, horizontal: Alignment, vertical: Alignment) -> Insets {
        let split_margin = |available: Length, used: f32, alignment: Alignment| {
            let used = Length::from_f64(used.into()).unwrap_or(Length::MAX);
            let margin = (available - used).max(Length::ZERO);
            (alignment.offset(margin), margin - alignment.offset(margin))
        };
        let (left, right) = split_margin(size.w, self.width, horizontal);
        let (top, bottom) = split_margin(size.h, self.height, vertical);
        Insets { left, top, right, bottom }
    }
}

/// The width of the widest line of `text`, in pixels.
pub fn measure_width(text: &str, font: Font) -> f32 {
    text.lines().map(|line| sum_advances(line, font)).fold(0.0, f32::max)
}

/// The extent of `text` when wrapped to `max_width`, which may be infinite. Lines break as in
/// Unicode Standard Annex #14. A word is never split, so the width can exceed `max_width`. White
/// space at the end of a line has no width.
pub fn measure_wrapped(text: &str, font: Font, max_width: f32) -> TextExtent {
    wrap_text(text, &Typeface::Bundled, font, max_width)
}

pub(crate) fn wrap_text(text: &str, typeface: &Typeface, font: Font, max_width: f32) -> TextExtent {
    let (mut width, mut line_count) = (0.0_f32, 0);
    for paragraph in text.lines() {
        line_count += 1;
        let full_width = typeface.measure_line(paragraph.trim_end_matches(is_breaking_space), font);
        if full_width <= max_width {
            width = width.max(full_width);
            continue;
        }
        let (mut line_width, mut start) = (0.0, 0);
        for (end, _) in unicode_linebreak::linebreaks(paragraph) {
            let word = paragraph[start..end].trim_end_matches(is_breaking_space);
            let word_width = typeface.measure_line(word, font);
            if !word.is_empty() {
                if line_width > 0.0 && line_width + word_width > max_width {
                    (line_count, line_width) = (line_count + 1, 0.0);
                }
                width = width.max(line_width + word_width);
            }
            line_width +=
                word_width + typeface.measure_line(&paragraph[start + word.len()..end], font);
            start = end;
        }
    }
    TextExtent { width, height: line_count as f32 * font.line_height(), line_count }
}

fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

pub(crate) fn sum_advances(text: &str, font: Font) -> f32 {
    text.chars().map(|character| font.measure_advance(character)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One pixel is one font unit.
    const FONT: Font = Font { size: 2048.0, is_bold: false };

    #[test]
    fn sums_the_advances_of_the_widest_line() {
        assert_eq!(measure_width("i\r\nOK\n", FONT), 1593.0 + 1366.0);
        assert_eq!(measure_width("OK", Font { is_bold: true, ..FONT }), 1593.0 + 1479.0);
    }

    #[test]
    fn estimates_characters_without_metrics_by_class() {
        assert_eq!(measure_width("設定", FONT), 4096.0);
        assert_eq!(measure_width("e\u{301}", FONT), measure_width("e", FONT));
        assert_eq!(measure_width("Ωω", FONT), measure_width("Ea", FONT));
    }

    #[test]
    fn wraps_at_break_opportunities() {
        let max_width = measure_width("one one", FONT);
        for (text, expected_count) in [
            ("", 0),
            ("one one  ", 1),
            ("one one one", 2),
            ("one\u{a0}one\u{a0}one", 1),
            ("one\n\none", 3),
            ("設定設定設定設", 3),
        ] {
            let extent = measure_wrapped(text, FONT, max_width);
            assert_eq!(extent.line_count, expected_count, "{text:?}");
            assert_eq!(extent.height, 2355.0 * expected_count as f32);
        }
        assert_eq!(measure_wrapped("one one one", FONT, max_width).width, max_width);
    }

    #[test]
    fn insets_follow_the_alignment_and_are_never_negative() {
        let extent = TextExtent { width: 40.0, height: 30.0, line_count: 2 };
        let size = Size::from_units(100, 20);
        let insets = extent.compute_insets(size, Alignment::Centre, Alignment::End);
        let margin = Length::from_units(30);
        assert_eq!(insets, Insets { left: margin, right: margin, ..Insets::default() });
    }
}
