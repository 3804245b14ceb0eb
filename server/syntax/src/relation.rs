use reglet_layout::{Condition, Name, Relation, Target};
use reglet_source::{Span, find_closest_match};

use crate::cursor::{Cursor, ParseResult, fail_at};

/// One relation of a `where`, as written.
#[derive(Clone, Debug)]
pub struct RelationSyntax {
    pub value: Relation,
    pub span: Span,
    /// Both words, for `in top` and its like.
    pub keyword: Span,
    pub target: Option<Span>,
    /// The keyword `by`, and its number.
    pub by: Option<(Span, Span)>,
}

impl Cursor<'_> {
    pub fn parse_relation(&mut self) -> ParseResult<RelationSyntax> {
        let (condition, keyword) = self.parse_condition()?;
        let (target, target_span) = match condition {
            Condition::In(_) => (Target::Canvas, None),
            _ => self.parse_target(condition).map(|(target, span)| (target, Some(span)))?,
        };
        let (mut by, mut by_spans) = (None, None);
        if let Some(by_keyword) = self.eat_keyword("by") {
            if !condition.takes_by() {
                return fail_at(by_keyword, format!("`{}` takes no `by`", condition.keyword()));
            }
            let (amount, number) = self.parse_number("a number after `by`")?;
            self.reject_decimal_comma()?;
            (by, by_spans) = (Some(amount), Some((by_keyword, number)));
        }
        Ok(RelationSyntax {
            value: Relation { condition, target, by },
            span: Span::new(keyword.start, self.token_end),
            keyword,
            target: target_span,
            by: by_spans,
        })
    }

    fn parse_condition(&mut self) -> ParseResult<(Condition, Span)> {
        let start = self.at;
        let prefix = if self.eat_keyword("in").is_some() { "in " } else { "" };
        let word = self.peek_word();
        let spelled = |keyword: &'static str| keyword.strip_prefix(prefix);
        let found = Condition::KEYWORDS.iter().find(|(keyword, _)| {
            spelled(keyword).is_some_and(|keyword| keyword.eq_ignore_ascii_case(word))
        });
        if let Some(&(_, condition)) = found {
            return Ok((condition, Span::new(start, self.advance(word.len()).end)));
        }
        match find_closest_match(
            word,
            Condition::KEYWORDS.iter().filter_map(|(keyword, _)| spelled(keyword)),
        ) {
            Some(meant) => self.fail(format!("unknown relation `{word}`; did you mean `{meant}`?")),
            None if prefix.is_empty() => {
                self.fail_expected("a relation, as in `below email by 16`")
            }
            None => self.fail_expected("`top`, `middle` or `bottom` after `in`"),
        }
    }

    fn parse_target(&mut self, condition: Condition) -> ParseResult<(Target, Span)> {
        if let Some(canvas) = self.eat_keyword("canvas") {
            return match condition {
                Condition::Aligned(..) => Ok((Target::Canvas, canvas)),
                _ => fail_at(canvas, "only an `align-` relation takes `canvas`; name a sibling"),
            };
        }
        let word = self.peek_word();
        if word.is_empty() || Name::is_reserved(word) {
            return self
                .fail_expected(&format!("a sibling's name after `{}`", condition.keyword()));
        }
        Ok((Target::Sibling(Name::new(word)), self.advance(word.len())))
    }
}
