//! Finds a file's classes, with their fields and their `InitializeComponent` methods.

use reglet_source::{Span, SyntaxError};

use super::method::parse_body;
use super::{Statement, Token, tokenize};

pub struct Outline {
    /// Only those that have the method.
    pub classes: Vec<Class>,
    /// Only those that may be suppressions.
    pub comments: Vec<Span>,
}

#[derive(Default)]
pub struct Class {
    pub name: Span,
    pub is_partial: bool,
    pub fields: Vec<Field>,
    /// The body of `InitializeComponent`, with its braces.
    pub body: Span,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Copy)]
pub struct Field {
    /// From the first modifier to the semicolon.
    pub span: Span,
    pub type_name: Span,
    pub name: Span,
}

pub fn parse_outline(text: &str) -> Result<Outline, SyntaxError> {
    let mut comments = Vec::new();
    let mut conditionals = Conditionals::default();
    let mut tokens = tokenize(text).filter(|&(token, span)| {
        match token {
            Token::Directive => conditionals.apply_directive(span.of(text)),
            Token::Comment if span.of(text).contains(':') => comments.push(span),
            Token::Comment => {}
            _ => return conditionals.skipped_depth == 0,
        }
        false
    });
    let mut classes = Vec::new();
    // For each open brace, the class whose body it starts.
    let mut scopes: Vec<Option<Box<Class>>> = Vec::new();
    let mut declaration = Vec::new();
    while let Some((token, span)) = tokens.next() {
        let class = scopes.last_mut().and_then(Option::as_mut);
        match (token, class) {
            (Token::OpenBrace, Some(class)) if is_designer_method(text, &declaration) => {
                let (statements, close_brace) = parse_body(text, span, &mut tokens)?;
                (class.statements, class.body) = (statements, span.cover(close_brace));
            }
            (Token::OpenBrace, _) => scopes.push(parse_class_header(text, &declaration)),
            (Token::CloseBrace, _) => {
                let class = scopes.pop().flatten().filter(|class| !class.body.is_empty());
                classes.extend(class.map(|class| *class));
            }
            (Token::Semicolon, Some(class)) => class.fields.extend(parse_field(&declaration, span)),
            (Token::Semicolon, None) => {}
            _ => {
                declaration.push((token, span));
                continue;
            }
        }
        declaration.clear();
    }
    drop(tokens);
    if !scopes.is_empty() {
        let message = "the file ends before a closing `}`".into();
        return Err(SyntaxError { span: Span::empty(text.trim_end().len()), message });
    }
    Ok(Outline { classes, comments })
}

/// Symbols are unknown, so of each `#if` only the first branch that is not `false` is read.
#[derive(Default)]
struct Conditionals {
    /// The number of open `#if`s, counted from the one whose branch is being skipped.
    skipped_depth: usize,
    awaits_branch: bool,
}

impl Conditionals {
    fn apply_directive(&mut self, directive: &str) {
        let mut words = directive.split(|c: char| !c.is_alphanumeric() && c != '!');
        let mut next_word = || words.find(|word| !word.is_empty()).unwrap_or_default();
        match (next_word(), self.skipped_depth) {
            ("if", 0) if next_word() == "false" => {
                (self.skipped_depth, self.awaits_branch) = (1, true);
            }
            ("if", 1..) => self.skipped_depth += 1,
            ("else" | "elif", 0) => (self.skipped_depth, self.awaits_branch) = (1, false),
            ("else" | "elif", 1) if self.awaits_branch => self.skipped_depth = 0,
            ("endif", 1..) => self.skipped_depth -= 1,
            _ => {}
        }
    }
}

fn is_designer_method(text: &str, declaration: &[(Token, Span)]) -> bool {
    matches!(declaration, [.., (_, name), (Token::OpenParenthesis, _), (Token::CloseParenthesis, _)]
        if name.of(text) == "InitializeComponent")
}

fn parse_class_header(text: &str, declaration: &[(Token, Span)]) -> Option<Box<Class>> {
    let find_keyword = |keyword| declaration.iter().position(|(_, span)| span.of(text) == keyword);
    let &(_, name) = declaration.get(find_keyword("class")? + 1)?;
    let is_partial = find_keyword("partial").is_some();
    Some(Box::new(Class { name, is_partial, ..Class::default() }))
}

fn parse_field(declaration: &[(Token, Span)], semicolon: Span) -> Option<Field> {
    let before_initializer = declaration.split(|(token, _)| *token == Token::Equals).next()?;
    let &[.., (Token::Path, type_name), (Token::Path, name)] = before_initializer else {
        return None;
    };
    Some(Field { span: declaration[0].1.cover(semicolon), type_name, name })
}
