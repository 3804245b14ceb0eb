//! The C preprocessor, as far as resource scripts use it.
//!
//! The default configuration defines only `RC_INVOKED` and `_WIN32`. The script's other `#if`
//! branches become separate token lists, whose definitions are undone where the branch ends.

mod conditionals;
mod includes;
mod macros;

use reglet_source::{ParseContext, SourceFormat, Span, SyntaxError};

use super::encoding::find_code_page;
use super::lexer::{Lexer, Token, TokenKind};
use conditionals::Conditional;
pub use includes::IncludeArena;
use includes::IncludeState;
use macros::MacroTable;

#[derive(Default)]
pub struct Preprocessed<'a> {
    /// The script's own code in the default configuration. Included files only define macros.
    pub tokens: Vec<Token<'a>>,
    pub inactive_branches: Vec<InactiveBranch<'a>>,
    /// Each is from an `#if` to the end of its `#endif`.
    pub conditionals: Vec<Span>,
    pub comments: Vec<Span>,
    /// The first error.
    pub error: Option<SyntaxError>,
}

pub struct InactiveBranch<'a> {
    pub offset: usize,
    pub tokens: Vec<Token<'a>>,
}

struct Preprocessor<'a> {
    macros: MacroTable<'a>,
    includes: IncludeState<'a>,
    output: Preprocessed<'a>,
}

/// Included files are read through `context`, decoded by `format` and kept in `arena`.
pub fn preprocess<'a>(
    text: &'a str,
    context: &'a ParseContext,
    arena: &'a IncludeArena,
    format: &'a dyn SourceFormat,
) -> Preprocessed<'a> {
    let mut preprocessor = Preprocessor {
        macros: MacroTable::new(text.len()),
        includes: IncludeState::new(context, arena, format),
        output: Preprocessed { tokens: Vec::with_capacity(text.len() / 8), ..Default::default() },
    };
    preprocessor.process_file(text);
    preprocessor.output.inactive_branches.sort_by_key(|branch| branch.offset);
    preprocessor.output
}

impl<'a> Preprocessor<'a> {
    fn process_file(&mut self, text: &'a str) {
        let is_script = self.includes.is_in_script();
        let (mut lexer, mut stack) = (Lexer::new(text), Vec::<Conditional>::new());
        let (mut is_line_start, mut is_skipping, mut line) = (true, false, Vec::new());
        while let Some(token) = lexer.next() {
            match token.kind {
                TokenKind::Newline => is_line_start = true,
                TokenKind::Comment if is_script && !is_skipping => {
                    self.output.comments.push(token.span);
                }
                TokenKind::Comment => {}
                TokenKind::Punctuation if is_line_start && token.text == "#" => {
                    line.clear();
                    line.extend(lexer.read_line());
                    let span = line.last().map_or(token.span, |last| token.span.cover(last.span));
                    self.process_directive(text, span, &line, &mut stack);
                    is_skipping = stack.last().is_some_and(Conditional::is_skipping);
                }
                TokenKind::Invalid if is_script && token.text.starts_with("/*") => {
                    let span = Span::new(token.span.start, token.span.start + 2);
                    self.report_error(span, "unterminated comment".into());
                }
                _ if is_skipping || !is_script => is_line_start = false,
                _ => {
                    is_line_start = false;
                    let tokens = &mut self.output.tokens;
                    if let Err(message) = self.macros.expand(token, &mut lexer, tokens) {
                        self.report_error(token.span, message);
                    }
                }
            }
        }
        self.close_unterminated_conditionals(stack);
    }

    /// `line` is the directive at `span` of `text`, without its `#`.
    fn process_directive(
        &mut self,
        text: &'a str,
        span: Span,
        line: &[Token<'a>],
        stack: &mut Vec<Conditional<'a>>,
    ) {
        let Some((name, arguments)) = line.split_first() else { return };
        match (name.text, arguments) {
            ("if" | "ifdef" | "ifndef" | "elif" | "else" | "endif", _) => {
                self.process_conditional(name.text, text, span, arguments, stack);
            }
            _ if stack.last().is_some_and(Conditional::is_skipping) => {}
            ("define", _) => self.macros.define(text, arguments),
            ("undef", [name, ..]) => self.macros.undefine(name.text),
            ("include", [path, ..]) if path.kind == TokenKind::String => {
                self.process_include(span, path.text.trim_matches('"'));
            }
            ("pragma", [name]) if name.is("once") => self.includes.mark_once(),
            ("pragma", [name, _, argument, ..])
                if name.text == "code_page"
                    && self.includes.is_in_script()
                    && find_code_page(argument.text).is_none() =>
            {
                let message = format!("code page `{}` is not supported", argument.text);
                self.report_error(argument.span, message);
            }
            _ => {}
        }
    }

    fn process_include(&mut self, span: Span, path: &str) {
        if self.output.error.is_some() {
            return;
        }
        match self.includes.enter_file(span, path) {
            Ok(Some(text)) => {
                self.process_file(text);
                self.includes.leave_file();
            }
            Ok(None) => {}
            Err(message) => self.report_error(span, message),
        }
    }

    /// An error in an included file is reported at the script's `#include`.
    fn report_error(&mut self, span: Span, message: String) {
        let span = self.includes.get_outermost_directive().unwrap_or(span);
        self.output.error.get_or_insert(SyntaxError { span, message });
    }
}
