//! Evaluates the expressions of statements and of `#if` directives.

use reglet_source::{Span, SyntaxError};

use super::lexer::{Token, TokenKind};
use super::styles;

const MAX_NESTING_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    pub number: i32,
    /// The bits that `NOT` removes from a default style.
    pub cleared_bits: i32,
    /// It depends on the compiler, or on a name that no file defines. Such a name counts as a style
    /// constant or as 0.
    pub is_unresolved: bool,
}

impl Value {
    pub fn apply_to_style(self, default_style: u32) -> u32 {
        default_style & !self.cleared_bits as u32 | self.number as u32
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// `+ - | &` have one precedence, as in Microsoft's compiler. Only GNU's has `* / %`.
    Statement,
    /// The operators and precedence of C.
    Directive,
}

impl Dialect {
    fn get_precedence(self, operator: &Token) -> Option<u8> {
        if !matches!(operator.kind, TokenKind::Punctuation | TokenKind::JoinedOperator) {
            return None;
        }
        Some(match (self, operator.text) {
            (_, "*" | "/" | "%") => 10,
            (_, "+" | "-") | (Self::Statement, "|" | "&") => 9,
            (Self::Statement, _) => return None,
            (_, "<<" | ">>") => 8,
            (_, "<" | ">" | "<=" | ">=") => 7,
            (_, "==" | "!=") => 6,
            (_, "&") => 5,
            (_, "^") => 4,
            (_, "|") => 3,
            (_, "&&") => 2,
            (_, "||") => 1,
            _ => return None,
        })
    }
}

/// Consumes one expression from the start of `tokens`. An error at their end has `end_span`.
pub fn evaluate_expression(
    tokens: &mut &[Token],
    dialect: Dialect,
    end_span: Span,
) -> Result<Value, SyntaxError> {
    Evaluator { tokens, dialect, end_span }.evaluate_binary(0, 0)
}

struct Evaluator<'r, 't, 'a> {
    tokens: &'r mut &'t [Token<'a>],
    dialect: Dialect,
    end_span: Span,
}

impl<'t, 'a> Evaluator<'_, 't, 'a> {
    fn take_token(&mut self) -> Result<&'t Token<'a>, SyntaxError> {
        let message = || "unexpected end of file in an expression".into();
        let token = self.tokens.split_off_first();
        token.ok_or_else(|| SyntaxError { span: self.end_span, message: message() })
    }

    fn evaluate_binary(&mut self, min_precedence: u8, depth: usize) -> Result<Value, SyntaxError> {
        let mut left = self.evaluate_operand(depth)?;
        while let Some(precedence) =
            self.tokens.first().and_then(|t| self.dialect.get_precedence(t))
            && precedence >= min_precedence
        {
            let operator = self.take_token()?;
            let right = self.evaluate_binary(precedence + 1, depth)?;
            let number =
                apply_operator(operator.text, left.number & !right.cleared_bits, right.number);
            left = Value {
                number: number.unwrap_or_default(),
                cleared_bits: left.cleared_bits | right.cleared_bits,
                is_unresolved: left.is_unresolved
                    || right.is_unresolved
                    || number.is_none()
                    || operator.kind == TokenKind::JoinedOperator,
            };
        }
        Ok(left)
    }

    fn evaluate_operand(&mut self, depth: usize) -> Result<Value, SyntaxError> {
        let token = self.take_token()?;
        if depth > MAX_NESTING_DEPTH {
            let message = format!("the expression is nested more than {MAX_NESTING_DEPTH} deep");
            return Err(SyntaxError { span: token.span, message });
        }
        let apply_unary: fn(i32) -> i32 = match (token.kind, token.text) {
            (TokenKind::Number, _) => {
                return Ok(Value { number: token.value as i32, ..Value::default() });
            }
            (TokenKind::Word, _) if token.is("NOT") => {
                let operand = self.evaluate_operand(depth + 1)?;
                return Ok(Value { number: 0, cleared_bits: operand.number, ..operand });
            }
            (TokenKind::Word, name) => {
                self.skip_macro_arguments()?;
                let number = styles::find_constant(name).unwrap_or_default() as i32;
                return Ok(Value { number, cleared_bits: 0, is_unresolved: true });
            }
            (_, "(") => {
                let value = self.evaluate_binary(0, depth + 1)?;
                let close = self.take_token()?;
                return if close.is(")") {
                    Ok(value)
                } else {
                    Err(close.create_unexpected_error("`)`"))
                };
            }
            (_, "+") => |number| number,
            (_, "-") => i32::wrapping_neg,
            (_, "~") => |number| !number,
            (_, "!") => |number| (number == 0).into(),
            _ => return Err(token.create_unexpected_error("a number")),
        };
        let operand = self.evaluate_operand(depth + 1)?;
        Ok(Value { number: apply_unary(operand.number), ..operand })
    }

    /// Skips the argument list of a function-like macro that no file defines.
    fn skip_macro_arguments(&mut self) -> Result<(), SyntaxError> {
        let mut depth = 0;
        while depth > 0 || self.tokens.first().is_some_and(|token| token.is("(")) {
            let token = self.take_token()?;
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        }
        Ok(())
    }
}

/// `None` on division by zero.
fn apply_operator(operator: &str, left: i32, right: i32) -> Option<i32> {
    Some(match operator {
        "|" => left | right,
        "&" => left & right,
        "^" => left ^ right,
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right)?,
        "%" => left.checked_rem(right)?,
        "<<" => left.wrapping_shl(right as u32),
        ">>" => left.wrapping_shr(right as u32),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "&&" => (left != 0 && right != 0).into(),
        _ => (left != 0 || right != 0).into(),
    })
}
