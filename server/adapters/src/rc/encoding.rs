//! A script is UTF-16, UTF-8, or in code pages that `#pragma code_page` switches between.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};
use memchr::{memmem, memrchr2};
use reglet_source::{DecodedText, EncodingError, Span, SyntaxError, encode_text};

const PRAGMA_NAME: &str = "code_page";

/// The encoding for the argument of `#pragma code_page`, if it is supported.
pub fn find_code_page(argument: &str) -> Option<&'static Encoding> {
    if argument.eq_ignore_ascii_case("DEFAULT") {
        return Some(WINDOWS_1252);
    }
    codepage::to_encoding(argument.parse().ok()?).filter(|found| found.is_ascii_compatible())
}

/// Resource compilers accept UTF-16LE without a byte-order mark.
pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, 1..=255, 0, ..])
}

/// The offset and encoding of each supported pragma. Pragmas are ASCII, so undecoded and decoded
/// `bytes` have the same ones.
fn list_pragmas(bytes: &[u8]) -> impl Iterator<Item = (usize, &'static Encoding)> {
    /// Bounds the search on both sides of a match, which keeps it linear in one long line.
    const MAX_DISTANCE: usize = 64;
    memmem::find_iter(bytes, PRAGMA_NAME).filter_map(|offset| {
        let before = &bytes[offset.saturating_sub(MAX_DISTANCE)..offset];
        let line = &before[memrchr2(b'\n', b'\r', before).map_or(0, |index| index + 1)..];
        line.trim_ascii().strip_prefix(b"#").filter(|name| name.trim_ascii() == b"pragma")?;
        let after = bytes[offset + PRAGMA_NAME.len()..].trim_ascii_start().strip_prefix(b"(")?;
        let argument = &after[..after.iter().take(MAX_DISTANCE).position(|&byte| byte == b')')?];
        Some((offset, find_code_page(str::from_utf8(argument).ok()?.trim())?))
    })
}

/// The ranges of `bytes` between pragmas. The first is in Windows-1252, which maps every byte.
fn list_sections(bytes: &[u8]) -> Vec<(Span, &'static Encoding)> {
    let mut sections = vec![(Span::new(0, bytes.len()), WINDOWS_1252)];
    for (offset, encoding) in list_pragmas(bytes) {
        sections.last_mut().expect("the list starts with one section").0.end = offset;
        sections.push((Span::new(offset, bytes.len()), encoding));
    }
    sections
}

/// The encoding that the last pragma before `offset` declares.
pub fn find_declared_encoding(text: &str, offset: usize) -> Option<&'static Encoding> {
    list_pragmas(&text.as_bytes()[..offset]).last().map(|(_, encoding)| encoding)
}

/// The resulting encoding is Windows-1252 for every script in code pages.
pub fn decode_script(bytes: &[u8]) -> DecodedText {
    if is_utf16(bytes) {
        return DecodedText::from_bytes(bytes, UTF_16LE);
    }
    // An included file inherits its code page, and editors convert files without updating pragmas.
    if Encoding::for_bom(bytes).is_some() || !bytes.is_ascii() && str::from_utf8(bytes).is_ok() {
        return DecodedText::from_unicode(bytes);
    }
    let (mut text, mut error) = (String::with_capacity(bytes.len()), None);
    for (span, encoding) in list_sections(bytes) {
        let (section, is_lossy) = decode_section(&bytes[span.range()], encoding);
        let offset = if is_lossy { section.find('\u{fffd}') } else { section.find('\0') };
        if let (Some(offset), None) = (offset, &error) {
            let message = match is_lossy {
                true => {
                    format!("this is not {} text, as `#pragma code_page` declares", encoding.name())
                }
                false => "this is a binary file, not a resource script".into(),
            };
            error = Some(SyntaxError { span: Span::empty(text.len() + offset), message });
        }
        text.push_str(&section);
    }
    DecodedText { text, encoding: WINDOWS_1252, error }
}

/// Visual Studio writes its comments in the system's code page, whatever the section declares. Such
/// a line becomes private-use characters, which encode to the same bytes.
fn decode_section<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> (Cow<'a, str>, bool) {
    let (section, is_lossy) = encoding.decode_without_bom_handling(bytes);
    if !is_lossy {
        return (section, false);
    }
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let is_comment = memmem::find(line, b"//").is_some_and(|index| line[..index].is_ascii());
        let line_encoding = if is_comment { X_USER_DEFINED } else { encoding };
        line_encoding.decode_without_bom_handling(line)
    });
    let (lines, lossy_flags): (Vec<_>, Vec<_>) = lines.unzip();
    (lines.concat().into(), lossy_flags.contains(&true))
}

pub fn encode_script(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, EncodingError> {
    if encoding.output_encoding() == UTF_8 {
        return encode_text(text, encoding);
    }
    let mut bytes = Vec::with_capacity(text.len());
    for (span, encoding) in list_sections(text.as_bytes()) {
        for line in span.of(text).split_inclusive('\n') {
            let is_raw = line.contains(|c| ('\u{f780}'..='\u{f7ff}').contains(&c));
            bytes.extend(encode_text(line, if is_raw { X_USER_DEFINED } else { encoding })?);
        }
    }
    Ok(bytes)
}
