//! String and integer literals, in both directions.

use std::borrow::Cow;
use std::fmt::Write;

/// The component library that a form is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Library {
    /// Delphi and C++Builder.
    Vcl,
    /// Lazarus.
    Lcl,
}

/// Decimal, or hexadecimal after `$`.
pub(super) fn parse_integer(literal: &str) -> Option<i64> {
    match literal.strip_prefix('$') {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => literal.parse().ok(),
    }
}

/// The text of a literal such as `'It'#39's' + ' here'`. A `#` code is a UTF-16 unit, except that
/// older versions of Lazarus write the bytes of UTF-8.
pub(super) fn parse_string(literal: &str, library: Library) -> Cow<'_, str> {
    if let Some(quoted) = literal.strip_circumfix('\'', '\'')
        && !quoted.contains('\'')
    {
        return quoted.into();
    }
    let mut units = Vec::new();
    // Parts alternate between outside and inside quotes. An empty outside part is a doubled quote.
    let mut parts = literal.split('\'').enumerate().peekable();
    while let Some((index, part)) = parts.next() {
        if index % 2 == 1 {
            units.extend(part.encode_utf16());
        } else if part.is_empty() && index > 0 && parts.peek().is_some() {
            units.push(u16::from(b'\''));
        } else {
            let codes = part.split(['#', '+']).filter_map(|code| parse_integer(code.trim()));
            units.extend(codes.filter_map(|code| u16::try_from(code).ok()));
        }
    }
    let bytes: Option<Vec<u8>> = units.iter().map(|&unit| u8::try_from(unit).ok()).collect();
    let utf8 = bytes.filter(|_| library == Library::Lcl).and_then(|b| String::from_utf8(b).ok());
    utf8.unwrap_or_else(|| String::from_utf16_lossy(&units)).into()
}

/// As the library's form designer writes it: Delphi escapes quotes and everything but ASCII.
pub(super) fn format_string(text: &str, library: Library) -> String {
    let is_plain = |c: char| match library {
        Library::Vcl => matches!(c, ' '..='~') && c != '\'',
        Library::Lcl => !c.is_control(),
    };
    let (mut literal, mut is_quoted) = (String::new(), false);
    for c in text.chars() {
        if is_plain(c) != is_quoted {
            is_quoted = !is_quoted;
            literal.push('\'');
        }
        match c {
            '\'' if is_quoted => literal.push_str("''"),
            _ if is_quoted => literal.push(c),
            _ => c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(literal, "#{unit}")),
        }
    }
    match (text.is_empty(), is_quoted) {
        (true, _) => "''".into(),
        (false, true) => literal + "'",
        (false, false) => literal,
    }
}
