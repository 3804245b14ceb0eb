use logos::{Lexer, Logos};
use reglet_source::Span;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\x0b\x0c\x1a\u{a0}\u{3000}\u{feff}]+")]
#[logos(subpattern letter = r"[a-zA-Z_\u{a1}-\u{2fff}\u{3001}-\u{fefe}\u{ff00}-\u{10ffff}]")]
pub enum Token {
    /// An identifier, a keyword or a chain of members, such as `this.ok.Location`.
    #[regex(r"@?(?&letter)((?&letter)|[0-9.@]|::)*")]
    Path,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
    #[regex(r#"@"([^"]|"")*""#)]
    #[regex(r#"\$*"{3,}"#, skip_raw_string)]
    String,
    #[regex(r#"(\$|\$@|@\$)""#, skip_interpolated_string)]
    InterpolatedString,
    #[regex(r"'([^'\\\r\n]|\\[^\r\n][0-9a-fA-F]*)'")]
    Character,
    #[token("//", skip_line)]
    #[token("/*", skip_block_comment)]
    Comment,
    #[token("#", skip_line)]
    Directive,
    #[regex(r"[(\[]")]
    OpenParenthesis,
    #[regex(r"[)\]]")]
    CloseParenthesis,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token(";")]
    Semicolon,
    #[token(",")]
    Comma,
    #[token("=")]
    Equals,
    #[regex(r"[-+*/|&]=")]
    CompoundAssignment,
    #[regex(r"[0-9][0-9a-zA-Z_.]*|[-+*/|&<>!?:.%^~]|[=!<>]=|=>")]
    Other,
    /// Text that is not C#, such as an unterminated string.
    #[token("<<<<<<<")]
    Invalid,
}

fn skip_line(lexer: &mut Lexer<Token>) {
    let rest = lexer.remainder();
    lexer.bump(memchr::memchr2(b'\r', b'\n', rest.as_bytes()).unwrap_or(rest.len()));
}

/// Consumes the text through `delimiter`. Without one, consumes all of it and returns `false`.
fn skip_through(lexer: &mut Lexer<Token>, delimiter: &str) -> bool {
    let end = lexer.remainder().find(delimiter).map(|start| start + delimiter.len());
    lexer.bump(end.unwrap_or(lexer.remainder().len()));
    end.is_some()
}

fn skip_block_comment(lexer: &mut Lexer<Token>) -> bool {
    skip_through(lexer, "*/")
}

fn skip_raw_string(lexer: &mut Lexer<Token>) -> bool {
    let quotes = lexer.slice().trim_start_matches('$');
    skip_through(lexer, quotes)
}

/// A quotation mark inside an interpolation starts a nested string.
fn skip_interpolated_string(lexer: &mut Lexer<Token>) -> bool {
    let (is_verbatim, rest) = (lexer.slice().contains('@'), lexer.remainder().as_bytes());
    let (mut offset, mut depth, mut is_nested) = (0, 0, false);
    while offset < rest.len() {
        match rest[offset..] {
            [b'\\', ..] if !is_verbatim => offset += 1,
            [b'"', b'"', ..] if depth == 0 && is_verbatim => offset += 1,
            [b'{', b'{', ..] if depth == 0 => offset += 1,
            [b'"', ..] if depth == 0 => {
                lexer.bump(offset + 1);
                return true;
            }
            [b'\'', b'"', b'\'', ..] if depth > 0 && !is_nested => offset += 2,
            [b'"', ..] => is_nested = !is_nested,
            [b'{', ..] if !is_nested => depth += 1,
            [b'}', ..] if !is_nested && depth > 0 => depth -= 1,
            _ => {}
        }
        offset += 1;
    }
    lexer.bump(rest.len());
    false
}

pub fn tokenize(text: &str) -> impl Iterator<Item = (Token, Span)> {
    let tokens = Token::lexer(text).spanned();
    tokens.map(|(token, range)| (token.unwrap_or(Token::Invalid), range.into()))
}

/// The items of a comma-separated list, without the comments and white space around them.
pub fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut tokens = tokenize(text).filter(|(token, _)| *token != Token::Comment);
    std::iter::from_fn(move || {
        let (mut item, mut depth) = (None::<Span>, 0);
        for (token, span) in tokens.by_ref() {
            match token {
                Token::Comma if depth == 0 => break,
                Token::OpenParenthesis | Token::OpenBrace => depth += 1,
                Token::CloseParenthesis | Token::CloseBrace => depth -= 1,
                _ => {}
            }
            item = Some(item.map_or(span, |item| item.cover(span)));
        }
        Some(item?.of(text))
    })
}

/// `path` relative to the form. The form itself is the empty path.
pub fn strip_this(path: &str) -> &str {
    match path.strip_prefix("this").or_else(|| path.strip_prefix("base")) {
        Some(rest) if rest.is_empty() || rest.starts_with('.') => rest.trim_start_matches('.'),
        _ => path,
    }
}
