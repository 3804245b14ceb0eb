use reglet_layout::take_leading_identifier;
use reglet_source::{Span, SyntaxError, is_blank};

/// Boxed, so that the parser's results stay small on the path without errors.
pub(crate) type ParseResult<T> = Result<T, Box<SyntaxError>>;

/// Reads one line. It always rests on the next token, past any blanks.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    /// The document, up to the end of this line.
    pub text: &'a str,
    pub at: usize,
    /// Where the last token ended.
    pub token_end: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub fn new(text: &'a str, line: Span) -> Self {
        let mut cursor = Self { text: &text[..line.end], at: line.start, token_end: line.start };
        cursor.advance(0);
        cursor
    }

    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline]
    pub fn bytes(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// Whether only a comment, or nothing, is left.
    #[inline]
    pub fn is_done(&self) -> bool {
        matches!(self.bytes(), [] | [b'/', b'/', ..])
    }

    /// Takes a token of this many bytes.
    #[inline]
    pub fn advance(&mut self, length: usize) -> Span {
        let token = Span::new(self.at, self.at + length);
        (self.at, self.token_end) = (token.end, token.end);
        while self.peek() == Some(b' ') {
            self.at += 1;
        }
        if self.peek().is_some_and(|byte| !byte.is_ascii_graphic()) {
            self.at = self.text.len() - self.rest().trim_start_matches(is_blank).len();
        }
        token
    }

    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.bytes().starts_with(token.as_bytes());
        if found {
            self.advance(token.len());
        }
        found
    }

    /// The identifier that comes next, or nothing.
    #[inline]
    pub fn peek_word(&self) -> &'a str {
        let bytes = self.bytes();
        if !self.peek().is_some_and(|b| b.is_ascii_alphabetic() || b == b'_' || !b.is_ascii()) {
            return "";
        }
        let plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        let length = bytes.iter().position(|byte| !plain(byte)).unwrap_or(bytes.len());
        if bytes.get(length).is_none_or(u8::is_ascii) {
            return &self.rest()[..length];
        }
        take_leading_identifier(self.rest())
    }

    #[inline]
    pub fn eat_word(&mut self) -> Option<Span> {
        let length = self.peek_word().len();
        (length > 0).then(|| self.advance(length))
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> Option<Span> {
        self.peek_word().eq_ignore_ascii_case(keyword).then(|| self.advance(keyword.len()))
    }

    /// The next run of characters up to a blank, or an empty span at the end of the code.
    pub fn next_span(&self) -> Span {
        if self.is_done() {
            return Span::empty(self.token_end);
        }
        Span::new(self.at, self.at + self.rest().find(is_blank).unwrap_or(self.rest().len()))
    }

    #[cold]
    pub fn fail<T>(&self, message: impl Into<String>) -> ParseResult<T> {
        fail_at(self.next_span(), message)
    }

    #[cold]
    pub fn fail_expected<T>(&self, what: &str) -> ParseResult<T> {
        match self.next_span().of(self.text) {
            "" => self.fail(format!("expected {what}")),
            found if found.starts_with(['“', '”', '„', '‟', '«', '‘', '’', '\'']) => {
                self.fail("a label takes straight double quotes, as in `\"Save\"`")
            }
            found if found.starts_with('#') || found.starts_with("/*") => {
                self.fail("a comment starts with `//`")
            }
            found => {
                let visible = |c: char| match c.is_control() {
                    true => c.escape_default().to_string(),
                    false => c.to_string(),
                };
                let found: String = found.chars().take(30).map(visible).collect();
                self.fail(format!("expected {what}, found `{found}`"))
            }
        }
    }
}

#[cold]
pub(crate) fn fail_at<T>(span: Span, message: impl Into<String>) -> ParseResult<T> {
    Err(Box::new(SyntaxError { span, message: message.into() }))
}
