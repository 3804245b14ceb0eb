//! Whether a caption fits its box.

use reglet_layout::{Caption, Length, Size, Wrapping};

use crate::measure::wrap_text;
use crate::{Font, Typeface};

/// A line is legible if this fraction of its height is visible.
const MIN_VISIBLE_FRACTION: f32 = 0.65;
/// In ems, for the bundled metrics. Most labels fit even at this width, and need no line breaking.
const MAX_ASCII_ADVANCE: f32 = 1.02;

/// The size that `caption` needs when its text is `expansion` times as wide, if it does not fit
/// `size`. It is wider if that is enough, and else taller.
pub fn find_overflow(
    caption: &Caption,
    size: Size,
    typeface: &Typeface,
    expansion: f32,
) -> Option<Size> {
    let text = caption.text.trim_end();
    let [width, height] =
        [size.w.to_f32() - caption.padding[0], size.h.to_f32() - caption.padding[1]];
    let font = Font { size: caption.font_size * expansion, is_bold: caption.is_bold };
    let is_one_line = text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    let max_width = text.len() as f32 * font.size * MAX_ASCII_ADVANCE;
    if matches!(typeface, Typeface::Bundled) && is_one_line && max_width <= width {
        return None;
    }
    let max_line_count =
        (height / caption.line_height + 1.0 - MIN_VISIBLE_FRACTION).max(1.0) as usize;
    let fits = |width: f32| {
        let max_width = if caption.wrapping == Wrapping::None { f32::INFINITY } else { width };
        let extent = wrap_text(text, typeface, font, max_width);
        let split_count = match caption.wrapping {
            _ if extent.width <= width => 0,
            Wrapping::Characters if width > 0.0 => (extent.width / width) as usize,
            _ => return false,
        };
        extent.line_count.saturating_add(split_count) <= max_line_count
    };
    let tolerance = caption.tolerance + typeface.compute_tolerance(text, font);
    if text.is_empty() || fits(width / (1.0 - tolerance)) || has_placeholder(text) {
        return None;
    }
    let unwrapped = wrap_text(text, typeface, font, f32::INFINITY);
    let round_up = |units: f32| Length::from_f64(units.ceil().into()).unwrap_or(Length::MAX);
    if unwrapped.line_count > max_line_count {
        let max_width = if caption.wrapping == Wrapping::None { f32::INFINITY } else { width };
        let extent = wrap_text(text, typeface, font, max_width);
        let h = round_up(extent.line_count as f32 * caption.line_height + caption.padding[1]);
        return Some(Size { w: size.w.max(round_up(extent.width + caption.padding[0])), h });
    }
    let (mut low, mut high) = (width.max(0.0), unwrapped.width);
    while high - low > (high / 1000.0).max(0.25) {
        let middle = low.midpoint(high);
        *(if fits(middle) { &mut high } else { &mut low }) = middle;
    }
    Some(Size { w: round_up(high + caption.padding[0]), ..size })
}

/// Whether the program fills in part of `text`, as in `%s`, `%1`, `{0}` or `${name}`.
fn has_placeholder(text: &str) -> bool {
    let is_conversion = |rest: &str| {
        let specifier = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        rest.starts_with(|c: char| c.is_ascii_digit())
            || specifier.starts_with(['s', 'S', 'd', 'i', 'u', 'f', 'x', 'l'])
    };
    let is_field = |rest: &str| rest.split_once('}').is_some_and(|(name, _)| !name.contains(' '));
    text.split('%').skip(1).any(is_conversion) || text.split('{').skip(1).any(is_field)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An ideograph is 10 wide, a digit 5.56 and a space 2.78.
    fn compute_needed(text: &str, wrapping: Wrapping, w: i64, h: i64) -> Option<String> {
        let caption = Caption {
            text: text.into(),
            font_size: 10.0,
            line_height: 10.0,
            is_bold: false,
            padding: [2.0, 0.0],
            wrapping,
            tolerance: 0.0,
            is_certain: true,
        };
        let needed = find_overflow(&caption, Size::from_units(w, h), &Typeface::Bundled, 1.0)?;
        Some(format!("{}x{}", needed.w, needed.h))
    }

    #[test]
    fn computes_the_least_size_that_fits() {
        for (text, wrapping, [w, h], expected) in [
            ("設定設定", Wrapping::None, [42, 10], None),
            ("設定設定", Wrapping::None, [41, 20], Some("42x20")),
            ("設定設定", Wrapping::Words, [22, 20], None),
            ("1111 1111", Wrapping::Words, [30, 16], Some("50x16")),
            ("1111 1111", Wrapping::Words, [30, 17], None),
            ("1111 1111", Wrapping::Words, [20, 20], Some("25x20")),
            ("11111111", Wrapping::Characters, [30, 20], None),
            ("1\n1\n1", Wrapping::Words, [30, 10], Some("30x30")),
            ("%d files", Wrapping::None, [9, 10], None),
            ("{0} files", Wrapping::None, [9, 10], None),
            ("1% 1", Wrapping::None, [9, 10], Some("25x10")),
        ] {
            assert_eq!(
                compute_needed(text, wrapping, w, h).as_deref(),
                expected,
                "{text} in {w}x{h}"
            );
        }
    }
}
