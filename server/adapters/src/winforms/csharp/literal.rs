//! String literals.

use std::fmt::Write;

use super::{Token, tokenize};

/// The value of a literal, or of several that `+` joins. `None` for any other expression.
pub fn parse_string(expression: &str) -> Option<String> {
    let mut value = String::new();
    for (token, span) in tokenize(expression) {
        match (token, span.of(expression)) {
            (Token::String, literal) if !literal.trim_start_matches('$').starts_with("\"\"\"") => {
                let content = &literal[..literal.len() - 1];
                match content.strip_prefix("@\"") {
                    Some(verbatim) => value += &verbatim.replace("\"\"", "\""),
                    None => append_unescaped(&mut value, &content[1..]),
                }
            }
            (Token::Comment, _) | (_, "+") => {}
            _ => return None,
        }
    }
    Some(value)
}

fn append_unescaped(value: &mut String, mut content: &str) {
    // A character outside the Basic Multilingual Plane can be written as two `\u` escapes.
    let mut code_units = Vec::new();
    while let Some((before, escape)) = content.split_once('\\') {
        code_units.extend(before.encode_utf16());
        let mut characters = escape.chars();
        let letter = characters.next().unwrap_or_default();
        let max_digit_count = match letter {
            'u' | 'x' => 4,
            'U' => 8,
            _ => 0,
        };
        let rest = characters.as_str();
        let digits = rest.bytes().take(max_digit_count).take_while(u8::is_ascii_hexdigit);
        let (digits, rest) = rest.split_at(digits.count());
        content = rest;
        let character = match (u32::from_str_radix(digits, 16), letter) {
            (Ok(code @ ..=0xffff), _) => {
                code_units.push(code as u16);
                continue;
            }
            (Ok(code), _) => char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER),
            (_, 'n') => '\n',
            (_, 'r') => '\r',
            (_, 't') => '\t',
            (_, '0' | 'a' | 'b' | 'e' | 'f' | 'v') => continue,
            _ => letter,
        };
        code_units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
    value.extend([&String::from_utf16_lossy(&code_units), content]);
}

/// `value` as a literal. Unless `is_unicode_file`, the literal is ASCII.
pub fn format_string(value: &str, is_unicode_file: bool) -> String {
    let mut literal = String::from('"');
    for character in value.chars() {
        let ends_line = character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            _ if !ends_line && (character.is_ascii() || is_unicode_file) => literal.push(character),
            _ => {
                for code_unit in character.encode_utf16(&mut [0; 2]) {
                    write!(literal, "\\u{code_unit:04X}").expect("a `String` accepts any write");
                }
            }
        }
    }
    literal + "\""
}
