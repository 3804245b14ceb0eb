//! `#if` and its relatives.

use std::mem;

use reglet_source::Span;

use super::{InactiveBranch, Preprocessor};
use crate::rc::expression::{Dialect, evaluate_expression};
use crate::rc::lexer::{Lexer, Token, TokenKind};

pub struct Conditional<'a> {
    opening_directive: Span,
    is_parent_skipping: bool,
    has_active_branch: bool,
    branch: Branch<'a>,
}

enum Branch<'a> {
    Active,
    /// Another configuration compiles it.
    Inactive {
        offset: usize,
        outer_tokens: Vec<Token<'a>>,
    },
    /// `#if 0`, or an inactive branch of an included file.
    Skipped,
}

impl Conditional<'_> {
    pub fn is_skipping(&self) -> bool {
        matches!(self.branch, Branch::Skipped)
    }
}

impl<'a> Preprocessor<'a> {
    /// Processes the directive `#name arguments`, which is at `span` of `text`.
    pub(super) fn process_conditional(
        &mut self,
        name: &str,
        text: &'a str,
        span: Span,
        arguments: &[Token<'a>],
        stack: &mut Vec<Conditional<'a>>,
    ) {
        let is_script = self.includes.is_in_script();
        if name.starts_with("if") {
            stack.push(Conditional {
                opening_directive: span,
                is_parent_skipping: stack.last().is_some_and(Conditional::is_skipping),
                has_active_branch: false,
                branch: Branch::Skipped,
            });
        }
        let Some(mut conditional) = stack.pop() else {
            if is_script {
                self.report_error(span, format!("`#{name}` has no matching `#if`"));
            }
            return;
        };
        self.leave_branch(mem::replace(&mut conditional.branch, Branch::Skipped));
        if name == "endif" {
            let range = conditional.opening_directive.cover(span);
            return self.output.conditionals.extend(is_script.then_some(range));
        }
        let is_disabled = matches!(arguments, [Token { kind: TokenKind::Number, value: 0, .. }]);
        if !conditional.is_parent_skipping && !is_disabled {
            if !conditional.has_active_branch && self.evaluate_condition(name, text, arguments) {
                (conditional.branch, conditional.has_active_branch) = (Branch::Active, true);
            } else if is_script {
                self.macros.begin_transaction();
                let outer_tokens = mem::take(&mut self.output.tokens);
                conditional.branch = Branch::Inactive { offset: span.start, outer_tokens };
            }
        }
        stack.push(conditional);
    }

    pub(super) fn close_unterminated_conditionals(&mut self, stack: Vec<Conditional<'a>>) {
        for Conditional { opening_directive, branch, .. } in stack.into_iter().rev() {
            self.leave_branch(branch);
            if self.includes.is_in_script() {
                let message = "unexpected end of file: this `#if` has no `#endif`";
                self.report_error(opening_directive, message.into());
            }
        }
    }

    fn leave_branch(&mut self, branch: Branch<'a>) {
        if let Branch::Inactive { offset, outer_tokens } = branch {
            self.macros.roll_back_transaction();
            let tokens = mem::replace(&mut self.output.tokens, outer_tokens);
            self.output.inactive_branches.push(InactiveBranch { offset, tokens });
        }
    }

    /// A malformed condition is false.
    fn evaluate_condition(&mut self, name: &str, text: &'a str, arguments: &[Token<'a>]) -> bool {
        match (name, arguments) {
            ("else", _) => true,
            ("ifdef" | "ifndef", [symbol, ..]) => {
                self.macros.is_defined(symbol.text) == (name == "ifdef")
            }
            (_, [first, ..]) => {
                let span = first.span.cover(arguments[arguments.len() - 1].span);
                let tokens = self.expand_condition(span.of(text)).unwrap_or_default();
                let value = evaluate_expression(&mut &tokens[..], Dialect::Directive, span);
                value.is_ok_and(|value| value.number != 0)
            }
            _ => false,
        }
    }

    fn expand_condition(&mut self, condition: &'a str) -> Option<Vec<Token<'a>>> {
        let (mut lexer, mut tokens) = (Lexer::new(condition), Vec::new());
        while let Some(token) = lexer.next_code_token() {
            if token.text != "defined" {
                self.macros.expand(token, &mut lexer, &mut tokens).ok()?;
                continue;
            }
            let mut symbol = lexer.next_code_token()?;
            if symbol.is("(") {
                symbol = lexer.next_code_token()?;
                lexer.next_code_token()?;
            }
            let value = self.macros.is_defined(symbol.text).into();
            tokens.push(Token { kind: TokenKind::Number, value, ..token });
        }
        Some(tokens)
    }
}
