//! Finds the dialogs among a script's tokens. Other resources are skipped unparsed.

mod controls;
mod parameters;

use std::collections::BTreeMap;

use reglet_layout::is_identifier;
use reglet_source::{Span, SyntaxError};

use super::lexer::{Token, TokenKind};
use super::preprocessor::Preprocessed;
use super::syntax::{Control, Dialog, DialogFont};
use parameters::{Parameter, Parser, find_statement_type, is_dialog_keyword};

/// Obsolete attributes that may follow a resource's type.
const MEMORY_FLAGS: [&str; 9] = [
    "DISCARDABLE",
    "MOVEABLE",
    "FIXED",
    "PURE",
    "IMPURE",
    "PRELOAD",
    "LOADONCALL",
    "SHARED",
    "NONSHARED",
];
const OPTION_KEYWORDS: [&str; 9] = [
    "STYLE",
    "EXSTYLE",
    "CAPTION",
    "FONT",
    "MENU",
    "CLASS",
    "LANGUAGE",
    "VERSION",
    "CHARACTERISTICS",
];
const BOLD_WEIGHT: i32 = 600;

/// The dialogs of every branch, in text order. A file without any has no error, since other
/// programs also use the extension `.rc`.
pub fn parse_dialogs(text: &str, source: &Preprocessed) -> Result<Vec<Dialog>, SyntaxError> {
    let mut dialogs = BTreeMap::new();
    let result = Parser::new(text, &source.tokens).parse_resources(&mut dialogs);
    // An inactive branch may hold part of a statement, so its errors are not the script's.
    for branch in &source.inactive_branches {
        let mut parser = Parser::new(text, &branch.tokens);
        match dialogs.range_mut(..branch.offset).next_back() {
            Some((_, dialog)) if branch.offset < dialog.range.end => {
                let is_in_body = dialog.body.is_some_and(|body| body.touches(branch.offset));
                let controls = parser.parse_controls().ok().filter(|_| is_in_body);
                let mark_inactive = |control| Control { is_inactive: true, ..control };
                dialog.controls.extend(controls.into_iter().flatten().map(mark_inactive));
            }
            _ => _ = parser.parse_resources(&mut dialogs),
        }
    }
    match &source.error {
        Some(error) if !dialogs.is_empty() || result.is_err() => Err(error.clone()),
        _ => result,
    }?;
    let mut dialogs = Vec::from_iter(dialogs.into_values());
    for dialog in dialogs.iter_mut().filter(|_| !source.inactive_branches.is_empty()) {
        dialog.controls.sort_by_key(|control| control.range.start);
    }
    Ok(dialogs)
}

impl Parser<'_, '_> {
    /// Adds each dialog to `dialogs`, under its offset.
    fn parse_resources(
        &mut self,
        dialogs: &mut BTreeMap<usize, Dialog>,
    ) -> Result<(), SyntaxError> {
        while let Some(name) = self.tokens.split_off_first() {
            // In a `DESIGNINFO` resource, a comma precedes the keyword.
            let is_name = name.is_expanded
                || matches!(name.kind, TokenKind::Word | TokenKind::Number | TokenKind::String);
            if is_name && let Some(keyword) = self.take_if(is_dialog_keyword) {
                let dialog = self.parse_dialog(name, keyword)?;
                dialogs.extend(dialog.map(|dialog| (dialog.range.start, dialog)));
            }
        }
        Ok(())
    }

    /// `None` if the tokens are not recognisably a dialog template.
    fn parse_dialog(
        &mut self,
        name: &Token,
        keyword: &Token,
    ) -> Result<Option<Dialog>, SyntaxError> {
        while self.take_if(|token| MEMORY_FLAGS.iter().any(|flag| token.is(flag))).is_some() {}
        let Some(first) = self.tokens.first() else { return Ok(None) };
        // A string names a compiled template, or is the caption of an OS/2 dialog.
        if first.kind == TokenKind::String {
            return Ok(None);
        }
        // Anything less may be prose, or another program's syntax.
        let is_certain = first.kind == TokenKind::Number && keyword.text.starts_with("DIALOG");
        let header = match self.parse_parameters(name.span, is_option_keyword) {
            Ok(header) if header.len() >= 4 => header,
            _ if !is_certain => return Ok(None),
            Ok(header) if header.iter().any(Parameter::is_unresolved) => return Ok(None),
            Ok(_) => return Err(self.create_error(name, "the dialog's x, y, width and height")),
            Err(error) => return Err(error),
        };
        let is_unresolved = header[2..4].iter().any(Parameter::is_unresolved);
        if is_unresolved && !is_certain {
            return Ok(None);
        }
        let mut identifier = Parameter::from_token(name).to_identifier(self.text);
        // The name may be a macro for an expression, of which `name` is the last token.
        if is_identifier(name.span.of(self.text)) {
            identifier.spelling = Some(name.span.of(self.text).into());
        }
        let mut dialog = Dialog {
            range: name.span,
            body: None,
            identifier,
            coordinates: [0, 1, 2, 3].map(|index| header[index].to_coordinate()),
            caption: None,
            style: 0,
            is_unresolved,
            font: DialogFont::default(),
            controls: Vec::new(),
        };
        let begin = self.parse_options(name, &mut dialog)?;
        dialog.controls = self.parse_controls()?;
        let end =
            self.take_if(Token::is_block_end).ok_or_else(|| self.create_error(name, "`END`"))?;
        dialog.range.end = end.span.end;
        dialog.body = (begin != end.span).then(|| Span::new(begin.end, end.span.start));
        Ok(Some(dialog))
    }

    /// Consumes the statements up to `BEGIN`, and returns that keyword's span.
    fn parse_options(&mut self, name: &Token, dialog: &mut Dialog) -> Result<Span, SyntaxError> {
        let is_option = |token: &Token| {
            token.kind == TokenKind::Word
                && !(token.is_block_start() || token.is_block_end() || is_dialog_keyword(token))
                && find_statement_type(token).is_none()
        };
        while let Some(keyword) = self.take_if(is_option) {
            let parameters = self.parse_parameters(keyword.span, is_option_keyword)?;
            match &parameters[..] {
                [caption, ..] if keyword.is("CAPTION") => dialog.caption = caption.to_text(),
                [style, ..] if keyword.is("STYLE") => dialog.style = style.value.apply_to_style(0),
                [size, face, rest @ ..] if keyword.is("FONT") => {
                    dialog.font = DialogFont {
                        point_size: if size.is_unresolved() { 8 } else { size.value.number },
                        face: face.to_text().unwrap_or_default(),
                        is_bold: rest
                            .first()
                            .is_some_and(|weight| weight.value.number >= BOLD_WEIGHT),
                    };
                }
                _ => {}
            }
        }
        let begin = self.take_if(Token::is_block_start).map(|token| token.span);
        begin.ok_or_else(|| self.create_error(name, "`BEGIN`"))
    }
}

fn is_option_keyword(token: &Token) -> bool {
    OPTION_KEYWORDS.iter().any(|keyword| token.is(keyword))
}
