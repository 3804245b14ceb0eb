//! The tokens of resource scripts and of the C headers that they include.

use logos::Logos;
use memchr::{memchr2, memmem};
use reglet_source::{Span, SyntaxError};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\x0b\x0c\x1a\u{a0}\u{200b}\u{3000}\u{feff}]+|\\\r?\n")]
pub enum TokenKind {
    #[regex(r"[A-Za-z_\p{Alphabetic}][A-Za-z0-9_\p{Alphabetic}]*")]
    Word,
    #[regex("[0-9][A-Za-z0-9_]*")]
    Number,
    #[regex("[Ll]?\"", lex_string)]
    String,
    #[regex("//|;", lex_line_comment)]
    #[token("/*", lex_block_comment)]
    Comment,
    #[regex(r"[\r\n]+")]
    Newline,
    #[token(",")]
    Comma,
    #[regex(r"[-+*/%|&^~!<>(){}#]|&&|\|\||<<|>>|[<>=!]=")]
    Punctuation,
    /// A `*`, `/` or `%` with no space on either side. GNU's compiler applies it, and Microsoft's takes
    /// it for the end of a number.
    JoinedOperator,
    /// Also an unterminated string or comment.
    Invalid,
}

/// A string ends on its line. `""` is a quotation mark, and so is `\"` unless it is the last.
fn lex_string(lexer: &mut logos::Lexer<TokenKind>) -> bool {
    let bytes = lexer.remainder().as_bytes();
    let (mut index, mut escaped_quote_end) = (0, None);
    let end = loop {
        index += match bytes[index..] {
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', b'"', ..] => {
                escaped_quote_end = Some(index + 2);
                2
            }
            [b'\\', b'\\' | b'\n', ..] | [b'"', b'"', ..] => 2,
            [b'"', ..] => break Some(index + 1),
            [] | [b'\r' | b'\n', ..] => break escaped_quote_end,
            _ => 1,
        };
    };
    lexer.bump(end.unwrap_or(index));
    end.is_some()
}

fn lex_line_comment(lexer: &mut logos::Lexer<TokenKind>) {
    let rest = lexer.remainder().as_bytes();
    lexer.bump(memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
}

fn lex_block_comment(lexer: &mut logos::Lexer<TokenKind>) -> bool {
    let rest = lexer.remainder().as_bytes();
    let end = memmem::find(rest, b"*/");
    lexer.bump(end.map_or(rest.len(), |index| index + 2));
    end.is_some()
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// For a number that a macro stands for, the macro's name.
    pub text: &'a str,
    /// The value of a number.
    pub value: u32,
    /// For a token that a macro produced, the span of the invocation.
    pub span: Span,
    pub is_expanded: bool,
}

impl Token<'_> {
    /// Keywords are case-insensitive.
    pub fn is(&self, text: &str) -> bool {
        self.kind != TokenKind::Number && self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_block_start(&self) -> bool {
        self.is("BEGIN") || self.is("{")
    }

    pub fn is_block_end(&self) -> bool {
        self.is("END") || self.is("}")
    }

    pub fn create_unexpected_error(&self, expected: &str) -> SyntaxError {
        let message = match self.kind {
            TokenKind::Invalid if self.text.contains('"') => "unterminated string".into(),
            _ => {
                let found = reglet_layout::naming::truncate(self.text, 40);
                format!("expected {expected}, found `{}`", found.escape_debug())
            }
        };
        SyntaxError { span: self.span, message }
    }
}

#[derive(Clone)]
pub struct Lexer<'a>(logos::Lexer<'a, TokenKind>);

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(TokenKind::lexer(text))
    }

    /// The end of the last token.
    pub fn offset(&self) -> usize {
        self.0.span().end
    }

    /// Whether a letter or digit directly precedes the last token, and one directly follows it.
    fn is_token_joined(&self) -> bool {
        self.0.source()[..self.0.span().start].ends_with(char::is_alphanumeric)
            && self.0.remainder().starts_with(char::is_alphanumeric)
    }

    /// The next token that is neither a comment nor a line ending.
    pub fn next_code_token(&mut self) -> Option<Token<'a>> {
        self.find(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::Newline))
    }

    /// The tokens up to the end of the line, without comments. Consumes the line ending.
    pub fn read_line(&mut self) -> impl Iterator<Item = Token<'a>> {
        let line = self.take_while(|token| token.kind != TokenKind::Newline);
        line.filter(|token| token.kind != TokenKind::Comment)
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let (kind, text) = (self.0.next()?.unwrap_or(TokenKind::Invalid), self.0.slice());
        let (kind, value) = match kind {
            TokenKind::Number => parse_number(text).map_or((TokenKind::Word, 0), |n| (kind, n)),
            TokenKind::Punctuation if matches!(text, "*" | "/" | "%") && self.is_token_joined() => {
                (TokenKind::JoinedOperator, 0)
            }
            _ => (kind, 0),
        };
        Some(Token { kind, text, value, span: self.0.span().into(), is_expanded: false })
    }
}

/// Wraps at 32 bits. A leading zero does not make a number octal, as in Microsoft's compiler.
#[inline]
fn parse_number(text: &str) -> Option<u32> {
    let (radix, mut digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'o', digits @ ..] => (8, digits),
        digits => (10, digits),
    };
    while let [rest @ .., b'L' | b'l' | b'U' | b'u'] = digits {
        digits = rest;
    }
    digits.iter().try_fold(0_u32, |value, &digit| {
        Some(value.wrapping_mul(radix).wrapping_add(char::from(digit).to_digit(radix)?))
    })
}
