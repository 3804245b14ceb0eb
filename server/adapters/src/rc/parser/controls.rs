//! Control statements.

use reglet_source::SyntaxError;

use super::parameters::{Parameter, Parser, find_statement_type, is_dialog_keyword};
use crate::rc::classes::{StatementType, WindowClass};
use crate::rc::expression::{Dialect, evaluate_expression};
use crate::rc::lexer::{Token, TokenKind};
use crate::rc::syntax::Control;

impl Parser<'_, '_> {
    /// Consumes statements up to an `END` or the last token.
    pub(super) fn parse_controls(&mut self) -> Result<Vec<Control>, SyntaxError> {
        let mut controls = Vec::new();
        while let Some(keyword) = self.tokens.first().filter(|token| !token.is_block_end()) {
            if let Some(statement_type) = find_statement_type(keyword) {
                controls.extend(self.parse_control(statement_type)?);
            } else if keyword.kind == TokenKind::Word
                && !is_dialog_keyword(keyword)
                && !keyword.is_block_start()
            {
                // An undefined macro: its controls are unknown.
                evaluate_expression(&mut self.tokens, Dialect::Statement, keyword.span)?;
                self.parse_parameters(keyword.span, is_dialog_keyword)?;
                self.skip_data_block(keyword)?;
            } else {
                return Err(keyword.create_unexpected_error("a control statement or `END`"));
            }
        }
        Ok(controls)
    }

    /// `None` if an undefined macro stands for several of the leading parameters.
    fn parse_control(
        &mut self,
        statement_type: &StatementType,
    ) -> Result<Option<Control>, SyntaxError> {
        let statement = self.tokens;
        let keyword = self.tokens.split_off_first().expect("the caller saw the keyword");
        let parameters = self.parse_parameters(keyword.span, is_dialog_keyword)?;
        self.skip_data_block(keyword)?;
        let identifier_index = usize::from(statement_type.has_caption);
        let leading_count = identifier_index + if statement_type.class.is_some() { 1 } else { 3 };
        let create_error = |expected: &str| {
            let message = format!("`{}` needs {expected}", statement_type.keyword);
            Err(SyntaxError { span: keyword.span, message })
        };
        let Some((leading, rest)) = parameters.split_at_checked(leading_count) else {
            return match parameters
                .last()
                .is_some_and(|last| last.tokens[0].kind == TokenKind::Word)
            {
                true => Ok(None),
                false => {
                    create_error(&format!("{leading_count} parameters before its coordinates"))
                }
            };
        };
        let (coordinates, styles) = rest.split_at(rest.len().min(4));
        let (class, style, extended_style) = match (statement_type.class, leading) {
            (None, [.., class, style]) => (parse_class(class), Some(style), styles.first()),
            (class, _) => (class.unwrap_or(WindowClass::Custom), styles.first(), styles.get(1)),
        };
        let has_macro_class =
            class == WindowClass::Custom && leading[2].tokens[0].kind == TokenKind::Word;
        let is_unresolved = coordinates.iter().any(Parameter::is_unresolved)
            || has_macro_class && coordinates.len() < 4;
        if coordinates.len() % 2 == 1 && !is_unresolved {
            return create_error("x, y, width and height");
        }
        let caption = leading.first().filter(|_| statement_type.has_caption);
        let default_style = statement_type.default_style;
        let last_token = &statement[statement.len() - self.tokens.len() - 1];
        Ok(Some(Control {
            range: keyword.span.cover(last_token.span),
            keyword: keyword.span,
            caption: caption.and_then(Parameter::to_text),
            caption_span: caption.map(Parameter::span),
            identifier: leading[identifier_index].to_identifier(self.text),
            class,
            style: style.map_or(default_style, |style| style.value.apply_to_style(default_style)),
            extended_style: extended_style.map_or(0, |style| style.value.apply_to_style(0)),
            coordinates: [0, 1, 2, 3]
                .map(|index| coordinates.get(index).map(Parameter::to_coordinate)),
            parameters_end: parameters[leading_count + coordinates.len() - 1].span().end,
            is_unresolved,
            is_expanded: keyword.is_expanded,
            is_inactive: false,
        }))
    }

    /// In a `DIALOGEX`, a block of control-specific data may follow a statement.
    fn skip_data_block(&mut self, keyword: &Token) -> Result<(), SyntaxError> {
        if self.take_if(Token::is_block_start).is_some() {
            self.parse_parameters(keyword.span, is_dialog_keyword)?;
            self.take_if(Token::is_block_end).ok_or_else(|| self.create_error(keyword, "`END`"))?;
        }
        Ok(())
    }
}

fn parse_class(parameter: &Parameter) -> WindowClass {
    let token = parameter.tokens[0];
    match token.kind {
        TokenKind::Number => WindowClass::from_ordinal(parameter.value.number),
        TokenKind::String => {
            WindowClass::from_name(token.text.trim_start_matches(['L', 'l']).trim_matches('"'))
        }
        _ => WindowClass::from_name(token.text),
    }
}
