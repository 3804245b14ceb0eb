//! Splits a method's body into statements.

use reglet_source::{Span, SyntaxError};

use super::Token;

#[derive(Clone, Copy, Debug)]
pub struct Statement {
    /// With the semicolon.
    pub span: Span,
    pub kind: StatementKind,
    /// The path that is assigned or called.
    pub target: Span,
    /// The assigned value, or the arguments without their parentheses.
    pub operand: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatementKind {
    Assignment,
    /// Such as `+=`, which subscribes to an event.
    CompoundAssignment,
    Call,
    /// A block or a control-flow statement. The designer writes none, and they are not evaluated.
    ControlFlow,
    Other,
}

/// Consumes `tokens` through the `}` that matches `open_brace`. Returns the statements and that `}`.
pub fn parse_body(
    text: &str,
    open_brace: Span,
    tokens: &mut impl Iterator<Item = (Token, Span)>,
) -> Result<(Vec<Statement>, Span), SyntaxError> {
    let (mut statements, mut current) = (Vec::new(), Vec::<(Token, Span)>::new());
    let mut closers = Vec::new();
    for (token, span) in tokens {
        let is_valid = match token {
            Token::CloseBrace if closers.is_empty() && current.is_empty() => {
                return Ok((statements, span));
            }
            Token::OpenParenthesis | Token::OpenBrace => {
                let is_brace = token == Token::OpenBrace;
                closers.push(if is_brace { Token::CloseBrace } else { Token::CloseParenthesis });
                true
            }
            Token::CloseParenthesis | Token::CloseBrace => closers.pop() == Some(token),
            // Only the header of a `for` has semicolons in parentheses.
            Token::Semicolon if closers == [Token::CloseParenthesis] => {
                is_control_flow(current[0].1.of(text))
            }
            _ => token != Token::Invalid,
        };
        if !is_valid {
            let character = span.of(text).chars().next().unwrap_or_default();
            let message = match character {
                '<' => "unresolved merge conflict in `InitializeComponent`".into(),
                '"' => "unterminated string in `InitializeComponent`".into(),
                _ => format!("unexpected `{}` in `InitializeComponent`", character.escape_debug()),
            };
            let span = Span::new(span.start, span.start + character.len_utf8());
            return Err(SyntaxError { span, message });
        }
        current.push((token, span));
        let is_end = token == Token::Semicolon
            || token == Token::CloseBrace && is_control_flow(current[0].1.of(text));
        if is_end && closers.is_empty() {
            statements.push(classify_statement(text, &current));
            current.clear();
        }
    }
    let message = "the file ends before the `}` of `InitializeComponent`".into();
    Err(SyntaxError { span: open_brace, message })
}

fn is_control_flow(first_token: &str) -> bool {
    const KEYWORDS: [&str; 14] = [
        "{", "if", "else", "for", "foreach", "while", "do", "switch", "try", "catch", "finally",
        "using", "lock", "void",
    ];
    KEYWORDS.contains(&first_token)
}

fn classify_statement(text: &str, tokens: &[(Token, Span)]) -> Statement {
    let span = tokens[0].1.cover(tokens[tokens.len() - 1].1);
    let (kind, target, operand) = match tokens {
        [(_, first), ..] if is_control_flow(first.of(text)) => {
            (StatementKind::ControlFlow, *first, &[][..])
        }
        [(Token::Path, target), (Token::Equals, _), value @ .., _]
        | [(Token::Path, _), (Token::Path, target), (Token::Equals, _), value @ .., _] => {
            (StatementKind::Assignment, *target, value)
        }
        [(Token::Path, target), (Token::CompoundAssignment, _), value @ .., _] => {
            (StatementKind::CompoundAssignment, *target, value)
        }
        [
            (Token::Path, target),
            (Token::OpenParenthesis, _),
            arguments @ ..,
            (Token::CloseParenthesis, _),
            _,
        ] => (StatementKind::Call, *target, arguments),
        _ => (StatementKind::Other, tokens[0].1, &[][..]),
    };
    let bounds = operand.first().zip(operand.last());
    let operand = bounds.map_or(Span::empty(span.end), |(first, last)| first.1.cover(last.1));
    Statement { span, kind, target, operand }
}
