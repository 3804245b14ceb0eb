//! Bytes to text and back. A byte-order mark stays in the text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Span, SyntaxError};

pub struct DecodedText {
    pub text: String,
    pub encoding: &'static Encoding,
    /// The first byte sequence that could not be decoded.
    pub error: Option<SyntaxError>,
}

impl DecodedText {
    /// UTF-8, or UTF-16 with a byte-order mark.
    pub fn from_unicode(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes, UTF_8)
    }

    /// In the encoding of the byte-order mark, else in `declared`.
    pub fn from_bytes(bytes: &[u8], declared: &'static Encoding) -> Self {
        let encoding = Encoding::for_bom(bytes).map_or(declared, |(encoding, _)| encoding);
        let (text, is_lossy) = encoding.decode_without_bom_handling(bytes);
        let offset = if is_lossy { text.find('\u{fffd}') } else { text.find('\0') };
        let error = offset.map(|offset| SyntaxError {
            span: Span::empty(offset),
            message: format!("this is not {0} text; save the file as {0}", declared.name()),
        });
        Self { text: text.into_owned(), encoding, error }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the character `{character}` cannot be written in the file's encoding, {encoding_name}")]
pub struct EncodingError {
    pub character: char,
    pub encoding_name: &'static str,
}

pub fn encode_text(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, EncodingError> {
    if encoding == UTF_16LE {
        return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, is_lossy) = encoding.encode(text);
    let is_unmappable = |c: &char| encoding.encode(c.encode_utf8(&mut [0; 4])).2;
    match is_lossy.then(|| text.chars().find(is_unmappable)).flatten() {
        Some(character) => Err(EncodingError { character, encoding_name: encoding.name() }),
        None => Ok(bytes.into_owned()),
    }
}
