use reglet_layout::{Length, Point, Size};
use reglet_source::Span;

use crate::cursor::{Cursor, ParseResult, fail_at};

const DECIMAL_COMMA: &str =
    "decimal commas are not read: write `12.5` for `12,5`, and `1280` for `1,280`";

/// A size or a position, as written.
#[derive(Clone, Copy, Debug)]
pub struct Pair<T> {
    pub value: T,
    /// All of it, with the `at` of a position.
    pub span: Span,
    /// The two numbers, without any `px`.
    pub numbers: [Span; 2],
}

/// Reads a size that stands alone, such as the catalogue's `120x40`.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let mut cursor = Cursor::new(text, Span::new(0, text.len()));
    let size = cursor.parse_size().and_then(|size| match cursor.peek() {
        None => Ok(size.value),
        Some(_) => cursor.fail_expected("nothing after the size"),
    });
    size.map_err(|error| error.message)
}

impl Cursor<'_> {
    #[inline]
    pub fn is_at_number(&self) -> bool {
        matches!(self.bytes(), [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9' | b'.', ..])
            || self.bytes().starts_with("−".as_bytes())
    }

    #[inline]
    pub fn parse_size(&mut self) -> ParseResult<Pair<Size>> {
        let (w, first) = self.parse_number("a size, as in `120x40`")?;
        if !(self.eat("x") || self.eat("X") || self.eat("×")) {
            if self.peek() == Some(b',') && !self.rest().contains(['x', 'X', '×']) {
                return fail_at(first, "a position starts with `at`, as in `at 32,96`");
            }
            self.reject_decimal_comma()?;
            return self.fail_expected("`x` and a height, as in `120x40`");
        }
        let (h, second) = self.parse_number("a height, as in `120x40`")?;
        let span = Span::new(first.start, self.token_end);
        self.reject_decimal_comma()?;
        if w <= Length::ZERO || h <= Length::ZERO {
            return fail_at(span, "a width and a height must be at least 0.01");
        }
        Ok(Pair { value: Size { w, h }, span, numbers: [first, second] })
    }

    /// Reads what follows the keyword `at`.
    #[inline]
    pub fn parse_position(&mut self, keyword: Span) -> ParseResult<Pair<Point>> {
        let bracketed = self.eat("(");
        let (x, first) = self.parse_number("a position, as in `at 32,96`")?;
        if !self.eat(",") {
            return self.fail_expected("a comma and y, as in `at 32,96`");
        }
        let (y, second) = self.parse_number("y after the comma, as in `at 32,96`")?;
        self.reject_decimal_comma()?;
        if bracketed && !self.eat(")") {
            return self.fail_expected("`)`");
        }
        let span = Span::new(keyword.start, self.token_end);
        Ok(Pair { value: Point { x, y }, span, numbers: [first, second] })
    }

    #[inline]
    pub fn reject_decimal_comma(&self) -> ParseResult<()> {
        if self.peek() != Some(b',') {
            return Ok(());
        }
        let mut ahead = self.clone();
        ahead.advance(1);
        if ahead.is_at_number() { self.fail(DECIMAL_COMMA) } else { Ok(()) }
    }

    /// A decimal, rounded to hundredths, and the span of its sign and digits.
    #[inline]
    pub fn parse_number(&mut self, what: &str) -> ParseResult<(Length, Span)> {
        let bytes = self.bytes();
        let (sign, mut length) = match bytes {
            [b'-', ..] => (-1, 1),
            [b'+', ..] => (1, 1),
            _ if bytes.starts_with("−".as_bytes()) => (-1, "−".len()),
            _ => (1, 0),
        };
        let digit = |at: usize| bytes.get(at).filter(|b| b.is_ascii_digit()).map(|b| b - b'0');
        let starts_fraction = |at: usize| bytes.get(at) == Some(&b'.') && digit(at + 1).is_some();
        if digit(length).is_none() && !starts_fraction(length) {
            return self.fail_expected(what);
        }
        let mut thousandths = 0;
        while let Some(digit) = digit(length) {
            thousandths =
                (thousandths * 10 + i64::from(digit) * 1000).min(Length::UNBOUNDED.hundredths());
            length += 1;
        }
        if starts_fraction(length) {
            length += 1;
            let mut place = 100;
            while let Some(digit) = digit(length) {
                thousandths += i64::from(digit) * place;
                (place, length) = (place / 10, length + 1);
            }
        }
        let span = self.advance(length);
        let magnitude = Length::from_hundredths((thousandths + 5) / 10);
        if magnitude > Length::MAX {
            return fail_at(span, format!("numbers go up to {}", Length::MAX));
        }
        if matches!(self.bytes(), [b'p' | b'P', b'x' | b'X', ..]) {
            self.advance(2);
        }
        Ok((magnitude * sign, span))
    }
}
