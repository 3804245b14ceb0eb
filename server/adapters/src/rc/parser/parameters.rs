//! The parser's cursor, and the parameter lists of statements.

use reglet_source::{Span, SyntaxError};
use smol_str::SmolStr;

use crate::rc::classes::{STATEMENT_TYPES, StatementType};
use crate::rc::expression::{Dialect, Value, evaluate_expression};
use crate::rc::lexer::{Token, TokenKind};
use crate::rc::strings::unescape_string;
use crate::rc::syntax::{Coordinate, Identifier};

pub struct Parser<'t, 'a> {
    pub text: &'a str,
    /// The tokens that are not consumed yet.
    pub tokens: &'t [Token<'a>],
}

/// An expression, or one or more adjacent strings.
pub struct Parameter<'t, 'a> {
    /// Never empty.
    pub tokens: &'t [Token<'a>],
    pub value: Value,
}

pub fn find_statement_type(token: &Token) -> Option<&'static StatementType> {
    let types = if token.kind == TokenKind::Word { STATEMENT_TYPES } else { &[] };
    types.iter().find(|statement_type| token.is(statement_type.keyword))
}

pub fn is_dialog_keyword(token: &Token) -> bool {
    token.is("DIALOG") || token.is("DIALOGEX")
}

impl<'t, 'a> Parser<'t, 'a> {
    pub fn new(text: &'a str, tokens: &'t [Token<'a>]) -> Self {
        Self { text, tokens }
    }

    pub fn take_if(&mut self, is_match: impl FnOnce(&Token<'a>) -> bool) -> Option<&'t Token<'a>> {
        self.tokens.first().filter(|token| is_match(token))?;
        self.tokens.split_off_first()
    }

    /// An error at the next token or, at the end of the file, at `statement`.
    pub fn create_error(&self, statement: &Token, expected: &str) -> SyntaxError {
        match self.tokens.first() {
            Some(token) => token.create_unexpected_error(expected),
            None => {
                let message = format!("unexpected end of file: expected {expected}");
                SyntaxError { span: statement.span, message }
            }
        }
    }

    /// Consumes the parameters and commas that follow `keyword`, up to the next statement. Commas
    /// are optional, as in Microsoft's compiler. `is_terminator` adds to the reserved words.
    pub fn parse_parameters(
        &mut self,
        keyword: Span,
        is_terminator: fn(&Token) -> bool,
    ) -> Result<Vec<Parameter<'t, 'a>>, SyntaxError> {
        let mut parameters = Vec::<Parameter>::with_capacity(10);
        loop {
            let mut has_comma = false;
            while self.take_if(|token| token.kind == TokenKind::Comma).is_some() {
                has_comma = true;
            }
            let (start, previous) = (self.tokens, parameters.last());
            let Some(token) = start.first() else { return Ok(parameters) };
            let value = match token.kind {
                TokenKind::String => {
                    while self.take_if(|token| token.kind == TokenKind::String).is_some() {}
                    Value { is_unresolved: true, ..Value::default() }
                }
                TokenKind::Word | TokenKind::Punctuation
                    if token.is_block_start()
                        || token.is_block_end()
                        || is_terminator(token)
                        || self.is_statement_keyword(token)
                        || !has_comma
                            && previous.is_some_and(|p| self.is_on_later_line(p, token)) =>
                {
                    return Ok(parameters);
                }
                _ => evaluate_expression(&mut self.tokens, Dialect::Statement, keyword)?,
            };
            parameters.push(Parameter { tokens: &start[..start.len() - self.tokens.len()], value });
        }
    }

    /// A keyword that a comma follows is a class name, as in `CONTROL "", 1, COMBOBOX, …`.
    fn is_statement_keyword(&self, token: &Token) -> bool {
        find_statement_type(token).is_some()
            && self.tokens.get(1).is_none_or(|next| next.kind != TokenKind::Comma)
    }

    /// A word that starts a line is an undefined macro that stands for statements.
    fn is_on_later_line(&self, previous: &Parameter, token: &Token) -> bool {
        let gap = self.text.get(previous.span().end..token.span.start).unwrap_or_default();
        token.kind == TokenKind::Word && gap.contains(['\n', '\r'])
    }
}

impl<'t, 'a> Parameter<'t, 'a> {
    pub fn from_token(token: &'t Token<'a>) -> Self {
        let is_unresolved = token.kind != TokenKind::Number;
        let value = Value { number: token.value as i32, cleared_bits: 0, is_unresolved };
        Self { tokens: std::slice::from_ref(token), value }
    }

    pub fn span(&self) -> Span {
        self.tokens[0].span.cover(self.tokens[self.tokens.len() - 1].span)
    }

    pub fn is_unresolved(&self) -> bool {
        self.value.is_unresolved
    }

    /// The value of a string parameter.
    pub fn to_text(&self) -> Option<SmolStr> {
        match self.tokens {
            [first, ..] if first.kind != TokenKind::String => None,
            [only] => Some(unescape_string(only.text).into()),
            parts => Some(String::from_iter(parts.iter().map(|p| unescape_string(p.text))).into()),
        }
    }

    /// `text` is the script.
    pub fn to_identifier(&self, text: &str) -> Identifier {
        let written = self.span().of(text);
        let spelling = match self.tokens {
            [Token { kind: TokenKind::String, .. }] => self.to_text(),
            [only] => Some(only.text.into()),
            _ => reglet_layout::is_identifier(written).then(|| written.into()),
        };
        let value = (!self.is_unresolved()).then_some(self.value.number);
        Identifier { span: self.span(), spelling, value }
    }

    pub fn to_coordinate(&self) -> Coordinate {
        let is_literal = match self.tokens {
            [number] => !number.is_expanded,
            [sign, number] => sign.is("-") && !sign.is_expanded && !number.is_expanded,
            _ => false,
        };
        Coordinate { value: self.value.number, span: self.span(), is_literal }
    }
}
