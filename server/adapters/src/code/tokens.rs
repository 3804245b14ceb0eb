//! The tokens of Pascal, C and C++.

use reglet_source::Span;

pub(super) fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..)
}

/// Words and single punctuation marks, without comments and string literals.
pub(crate) fn tokenize(text: &str, is_cpp: bool) -> impl Iterator<Item = Span> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (offset, &text.as_bytes()[offset..]);
            let measure_comment = |closing: &str| {
                text[start + 1..].find(closing).map_or(rest.len(), |n| 1 + n + closing.len())
            };
            offset += match (rest, is_cpp) {
                ([], _) => return None,
                ([b'/', b'/', ..], _) => measure_comment("\n"),
                ([b'/', b'*', ..], true) => measure_comment("*/"),
                ([b'(', b'*', ..], false) => measure_comment("*)"),
                ([b'{', ..], false) => measure_comment("}"),
                ([b'"', ..], true) | ([b'\'', ..], _) => measure_literal(rest, is_cpp),
                ([byte, ..], _) if byte.is_ascii_whitespace() => 1,
                _ => {
                    offset += rest.iter().take_while(|byte| is_word_byte(byte)).count().max(1);
                    return Some(Span::new(start, offset));
                }
            };
        }
    })
}

/// The length of the literal that starts `bytes`. An unterminated one ends with its line.
fn measure_literal(bytes: &[u8], has_escapes: bool) -> usize {
    let mut is_escaped = false;
    let end = bytes[1..].iter().position(|&byte| {
        let is_end = !is_escaped && (byte == bytes[0] || byte == b'\n');
        is_escaped = has_escapes && !is_escaped && byte == b'\\';
        is_end
    });
    end.map_or(bytes.len(), |index| index + 2)
}
