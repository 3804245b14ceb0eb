use reglet_layout::{NodeId, take_leading_identifier};

use crate::{Span, TextEdit};

/// A `reglet: ignore overlap, off-grid` comment.
#[derive(Clone, Debug, PartialEq)]
pub struct Suppression {
    /// With its delimiters.
    pub comment: Span,
    /// Without its delimiters.
    pub body: Span,
    /// The rules that it names, which may be misspelt. Words after the list are a remark.
    pub rules: Vec<Span>,
    /// The component or screen that it applies to, if there is one.
    pub target: Option<NodeId>,
}

impl Suppression {
    /// `None` if the `body` of this `comment` is not a suppression.
    pub fn parse(text: &str, comment: Span, body: Span) -> Option<Self> {
        let mut rest = body.of(text);
        take_word(&mut rest).filter(|word| word.eq_ignore_ascii_case("reglet"))?;
        rest = rest.trim_start_matches(is_blank).strip_prefix(':')?;
        take_word(&mut rest).filter(|word| word.eq_ignore_ascii_case("ignore"))?;
        let mut rules = Vec::from_iter(take_word(&mut rest));
        while let Some(after_comma) = rest.trim_start_matches(is_blank).strip_prefix(',') {
            rest = after_comma;
            rules.extend(take_word(&mut rest));
        }
        let rules = rules.into_iter().map(|rule| Span::from_substring(text, rule)).collect();
        Some(Self { comment, body, rules, target: None })
    }

    /// Adds `rule` after the last one, if it names any.
    pub fn append_rule(&self, rule: &str) -> Option<TextEdit> {
        Some(TextEdit::insert(self.rules.last()?.end, format!(", {rule}")))
    }

    /// Replaces the rule at `rule_index`, or removes it. With the last rule goes the comment,
    /// unless it has a remark, and with a comment that stands alone goes its line.
    pub fn set_rule(&self, text: &str, rule_index: usize, rule: Option<&str>) -> TextEdit {
        match rule {
            Some(rule) => TextEdit::replace(self.rules[rule_index], rule),
            None => TextEdit::delete(self.compute_removal_span(text, rule_index)),
        }
    }

    fn compute_removal_span(&self, text: &str, index: usize) -> Span {
        let rule = self.rules[index];
        if let Some(next) = self.rules.get(index + 1) {
            return Span::new(rule.start, next.start);
        }
        if index > 0 {
            return Span::new(self.rules[index - 1].end, rule.end);
        }
        if text[rule.end..self.body.end].contains(char::is_alphanumeric) {
            return Span::new(self.body.start, rule.end);
        }
        let is_inline_blank = |c| is_blank(c) && !matches!(c, '\n' | '\r' | '\u{feff}');
        let before = text[..self.comment.start].trim_end_matches(is_inline_blank);
        let after = text[self.comment.end..].trim_start_matches(is_inline_blank);
        let starts_line = before.is_empty() || before.ends_with(['\n', '\r', '\u{feff}']);
        let next_line = after.strip_prefix("\r\n").or(after.strip_prefix(['\n', '\r']));
        match next_line.or(after.is_empty().then_some(after)) {
            Some(next_line) if starts_line => Span::new(before.len(), text.len() - next_line.len()),
            Some(_) => Span::new(before.len(), text.len() - after.len()),
            None => self.comment,
        }
    }
}

/// White space, with the invisible characters that pasted text brings.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}')
}

fn take_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let trimmed = rest.trim_start_matches(is_blank);
    let word = take_leading_identifier(trimmed);
    *rest = &trimmed[word.len()..];
    (!word.is_empty()).then_some(word)
}
