//! Macro definitions and their expansion, without the `#` and `##` operators.

use reglet_source::Span;
use rustc_hash::FxHashMap;

use crate::rc::lexer::{Lexer, Token, TokenKind};

const MAX_EXPANSION_DEPTH: usize = 64;
const MAX_PARAMETER_COUNT: usize = 127;
/// All expansions together may read this many bytes, plus a multiple of the script's length.
const BASE_EXPANSION_BUDGET: usize = 1 << 20;
const EXPANSION_BUDGET_PER_BYTE: usize = 8;

#[derive(Clone, Copy)]
enum Macro<'a> {
    /// Most macros are resource identifiers, which need no lexing.
    Number(u32),
    Object {
        body: &'a str,
    },
    Function {
        parameters: &'a str,
        body: &'a str,
    },
}

/// A parameter of a function-like macro, with its expanded argument.
type Binding<'a> = (&'a str, Vec<Token<'a>>);

pub struct MacroTable<'a> {
    definitions: FxHashMap<&'a str, Macro<'a>>,
    /// For each open transaction, the definitions that it replaced.
    undo_logs: Vec<Vec<(&'a str, Option<Macro<'a>>)>>,
    /// The macros being expanded, which do not expand again inside themselves.
    active_names: Vec<&'a str>,
    remaining_budget: usize,
}

impl<'a> MacroTable<'a> {
    pub fn new(script_length: usize) -> Self {
        let predefined = ["RC_INVOKED", "_WIN32"].map(|name| (name, Macro::Number(1)));
        Self {
            definitions: FxHashMap::from_iter(predefined),
            undo_logs: Vec::new(),
            active_names: Vec::new(),
            remaining_budget: BASE_EXPANSION_BUDGET + EXPANSION_BUDGET_PER_BYTE * script_length,
        }
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    /// `arguments` are the tokens of `text` that follow `#define`.
    pub fn define(&mut self, text: &'a str, arguments: &[Token<'a>]) {
        let get_text = |tokens: &[Token]| match (tokens.first(), tokens.last()) {
            (Some(first), Some(last)) => first.span.cover(last.span).of(text),
            _ => "",
        };
        let definition = match arguments {
            [] => return,
            [_, Token { kind: TokenKind::Number, value, .. }] => Macro::Number(*value),
            [name, open, rest @ ..] if open.is("(") && open.span.start == name.span.end => {
                let Some(close) = rest.iter().position(|token| token.is(")")) else { return };
                Macro::Function {
                    parameters: get_text(&rest[..close]),
                    body: get_text(&rest[close + 1..]),
                }
            }
            [_, body @ ..] => Macro::Object { body: get_text(body) },
        };
        let previous = self.definitions.insert(arguments[0].text, definition);
        self.record_undo(arguments[0].text, previous);
    }

    pub fn undefine(&mut self, name: &'a str) {
        let previous = self.definitions.remove(name);
        self.record_undo(name, previous);
    }

    fn record_undo(&mut self, name: &'a str, previous: Option<Macro<'a>>) {
        if let Some(log) = self.undo_logs.last_mut() {
            log.push((name, previous));
        }
    }

    pub fn begin_transaction(&mut self) {
        self.undo_logs.push(Vec::new());
    }

    pub fn roll_back_transaction(&mut self) {
        for (name, previous) in self.undo_logs.pop().unwrap_or_default().into_iter().rev() {
            match previous {
                Some(definition) => self.definitions.insert(name, definition),
                None => self.definitions.remove(name),
            };
        }
    }

    /// Appends `token` or its expansion to `output`. A macro's arguments are taken from `rest`.
    #[inline]
    pub fn expand(
        &mut self,
        token: Token<'a>,
        rest: &mut Lexer<'a>,
        output: &mut Vec<Token<'a>>,
    ) -> Result<(), String> {
        if token.kind != TokenKind::Word || !self.is_defined(token.text) {
            output.push(token);
            return Ok(());
        }
        let first_index = output.len();
        self.active_names.clear();
        let result = self.expand_nested(token, rest, &[], output, 0);
        for expanded in &mut output[first_index..] {
            expanded.span = Span::new(token.span.start, rest.offset());
            expanded.is_expanded = true;
        }
        result
    }

    fn expand_nested(
        &mut self,
        token: Token<'a>,
        rest: &mut Lexer<'a>,
        bindings: &[Binding<'a>],
        output: &mut Vec<Token<'a>>,
        depth: usize,
    ) -> Result<(), String> {
        if depth > MAX_EXPANSION_DEPTH {
            return Err(format!("macros are nested more than {MAX_EXPANSION_DEPTH} deep"));
        }
        if let Some((_, argument)) = bindings.iter().find(|(name, _)| *name == token.text) {
            self.consume_budget(argument.iter().map(|token| token.text.len()).sum())?;
            output.extend_from_slice(argument);
            return Ok(());
        }
        let definition = self.definitions.get(token.text).copied();
        let (body, own_bindings) =
            match definition.filter(|_| !self.active_names.contains(&token.text)) {
                Some(Macro::Number(value)) => {
                    output.push(Token { kind: TokenKind::Number, value, ..token });
                    return Ok(());
                }
                Some(Macro::Object { body }) => (body, Vec::new()),
                Some(Macro::Function { parameters, body })
                    if rest.clone().next_code_token().is_some_and(|next| next.is("(")) =>
                {
                    self.consume_budget(parameters.len())?;
                    let names = Lexer::new(parameters).filter(|name| name.kind == TokenKind::Word);
                    let arguments = self.read_arguments(rest, bindings, depth + 1)?;
                    let pairs = names.map(|name| name.text).zip(arguments);
                    (body, pairs.take(MAX_PARAMETER_COUNT).collect())
                }
                _ => {
                    output.push(token);
                    return Ok(());
                }
            };
        self.consume_budget(body.len())?;
        self.active_names.push(token.text);
        let mut lexer = Lexer::new(body);
        while let Some(inner) = lexer.next_code_token() {
            self.expand_nested(inner, &mut lexer, &own_bindings, output, depth + 1)?;
        }
        self.active_names.pop();
        Ok(())
    }

    /// Consumes the argument list that `rest` starts with, and expands each argument.
    fn read_arguments(
        &mut self,
        rest: &mut Lexer<'a>,
        bindings: &[Binding<'a>],
        depth: usize,
    ) -> Result<Vec<Vec<Token<'a>>>, String> {
        let (mut arguments, mut argument, mut open_count) = (Vec::new(), Vec::new(), 0);
        rest.next_code_token();
        while open_count >= 0 {
            let token = rest.next_code_token().ok_or("the macro's argument list has no `)`")?;
            open_count += i32::from(token.is("(")) - i32::from(token.is(")"));
            match open_count < 0 || open_count == 0 && token.kind == TokenKind::Comma {
                true => arguments.push(std::mem::take(&mut argument)),
                false => self.expand_nested(token, rest, bindings, &mut argument, depth)?,
            }
        }
        Ok(arguments)
    }

    fn consume_budget(&mut self, byte_count: usize) -> Result<(), String> {
        self.remaining_budget = self.remaining_budget.checked_sub(byte_count).ok_or_else(|| {
            format!("macro expansion exceeds 1 MiB plus {EXPANSION_BUDGET_PER_BYTE} times the file's size")
        })?;
        Ok(())
    }
}
