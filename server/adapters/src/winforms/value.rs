//! A property's value, as a C# expression or as the text of a `.resx` entry.

use reglet_layout::Length;
use reglet_source::Span;
use reglet_text::Font;
use smol_str::SmolStr;

use super::csharp::{parse_string, split_list};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Code,
    Resx,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub text: &'a str,
    pub origin: Origin,
    /// The file that `text` is a slice of.
    pub file_text: &'a str,
}

/// A `Point` or a `Size`.
#[derive(Clone, Copy, Debug, Default)]
pub enum Pair {
    #[default]
    Missing,
    /// The empty parentheses of `new Point()`.
    Blank(Span),
    /// An expression, or a number past the limit.
    Unknown,
    Literal {
        values: [Length; 2],
        spans: [Span; 2],
        origin: Origin,
    },
}

impl Pair {
    pub fn get_values(self) -> Option<[Length; 2]> {
        match self {
            Self::Literal { values, .. } => Some(values),
            _ => None,
        }
    }
}

impl<'a> Value<'a> {
    /// The arguments of `new T(…)`, or the whole text of a resource.
    fn get_arguments(self) -> Option<&'a str> {
        match self.origin {
            Origin::Code => self.text.strip_prefix("new")?.split_once('(')?.1.strip_suffix(')'),
            Origin::Resx => Some(self.text),
        }
    }

    pub fn parse_pair(self) -> Pair {
        let Some(arguments) = self.get_arguments() else { return Pair::Unknown };
        if self.origin == Origin::Code && arguments.trim().is_empty() {
            return Pair::Blank(Span::from_substring(self.file_text, arguments));
        }
        let mut items = split_list(arguments);
        let (Some(first), Some(second), None) = (items.next(), items.next(), items.next()) else {
            return Pair::Unknown;
        };
        let parse_number = |item: &str| Length::from_f64(item.trim_end_matches('F').parse().ok()?);
        let Some(values) = parse_number(first).zip(parse_number(second)) else {
            return Pair::Unknown;
        };
        let spans = [first, second].map(|item| Span::from_substring(self.file_text, item));
        Pair::Literal { values: values.into(), spans, origin: self.origin }
    }

    /// The name of an enumeration's member, without its type.
    pub fn get_member(self) -> &'a str {
        self.text.rsplit('.').next().unwrap_or_default().trim()
    }

    pub fn is_true(self) -> bool {
        self.text.trim().eq_ignore_ascii_case("true")
    }

    pub fn parse_integer(self) -> Option<i32> {
        self.text.trim().parse().ok()
    }

    pub fn parse_text(self) -> Option<SmolStr> {
        match self.origin {
            Origin::Code => parse_string(self.text).map(SmolStr::from),
            Origin::Resx => quick_xml::escape::unescape(self.text).ok().map(SmolStr::from),
        }
    }

    /// `new Font("Tahoma", 8.25F, FontStyle.Bold)`, or `Tahoma, 8.25pt, style=Bold`.
    pub fn parse_font(self) -> Option<Font> {
        let (_family, rest) = self.get_arguments()?.split_once(',')?;
        let size = rest.split(',').next()?.trim().trim_end_matches(char::is_alphabetic);
        let size = size.parse().ok().filter(|size| (1.0..1000.0).contains(size))?;
        let is_bold = rest.contains("Bold");
        let is_in_pixels = ["px", "Pixel", "orld"].iter().any(|unit| rest.contains(unit));
        Some(if is_in_pixels { Font { size, is_bold } } else { Font::from_points(size, is_bold) })
    }

    /// The left, top, right and bottom of a `Padding`.
    pub fn parse_padding(self) -> Option<[i64; 4]> {
        let sides = self.get_arguments()?.split(',').map(|side| side.trim().parse::<i16>().ok());
        match sides.collect::<Option<Vec<_>>>()?[..] {
            [all] => Some([all.into(); 4]),
            [left, top, right, bottom] => Some([left, top, right, bottom].map(i64::from)),
            _ => None,
        }
    }
}
