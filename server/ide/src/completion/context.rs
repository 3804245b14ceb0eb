//! What the grammar allows at the cursor.

use reglet_layout::{Condition, Kind, is_identifier_char};
use reglet_source::Span;
use reglet_syntax::{LayoutDocument, Statement};

#[derive(Debug, PartialEq)]
pub(super) enum Expected {
    Type,
    Variant(Kind),
    /// A size, a position, a flag or `where`.
    Detail,
    /// The coordinates after the `at` that starts at this offset.
    Position(usize),
    Relation,
    Third,
    Target(Condition),
    By,
}

/// What is expected at `offset`, and the half-typed text that a completion replaces.
pub(super) fn find_expected(document: LayoutDocument, offset: usize) -> Option<(Expected, Span)> {
    let (text, line) = (document.text(), document.line_index().line_of(offset));
    let (span, statement) = (document.line_span(line), document.parse_line(line));
    if statement.comment.is_some_and(|comment| comment.start < offset) || offset > span.end {
        return None;
    }
    let (before, after) = (&text[span.start..offset], &text[offset..span.end]);
    let run = |is_part: fn(char) -> bool| {
        let end = span.end - after.trim_start_matches(is_part).len();
        Span::new(span.start + before.trim_end_matches(is_part).len(), end)
    };
    let parse_prefix = |end: usize| {
        let head = Statement::parse(text, Span::new(span.start, end));
        (head.error.is_none() && head.brace.is_none()).then_some(head)
    };
    let last_word = |end: usize| {
        let upto = text[span.start..end].trim_end();
        Span::new(
            span.start + upto.trim_end_matches(is_identifier_char).len(),
            span.start + upto.len(),
        )
    };

    let coordinates = run(|c| c.is_ascii_digit() || "-.,".contains(c));
    let at = last_word(coordinates.start);
    if at.of(text).eq_ignore_ascii_case("at")
        && at.end < coordinates.start
        && at.start > statement.code.start
    {
        return parse_prefix(at.start).map(|_| (Expected::Position(at.start), coordinates));
    }

    let word = run(is_identifier_char);
    let previous = last_word(word.start);
    let previous_word = previous.of(text).to_ascii_lowercase();
    let opens_relation = |end: usize| {
        let keyword = last_word(end);
        let comma =
            text[span.start..end].trim_end().strip_suffix(',').map(|rest| span.start + rest.len());
        match comma {
            Some(comma) => parse_prefix(comma).is_some_and(|head| !head.relations.is_empty()),
            None => {
                keyword.of(text).eq_ignore_ascii_case("where")
                    && parse_prefix(keyword.start).is_some_and(|h| h.kind.is_some())
            }
        }
    };
    let expected = if word.start <= statement.code.start {
        Expected::Type
    } else if let Some(kind) =
        statement.kind.filter(|kind| &text[kind.end.min(word.start)..word.start] == "/")
    {
        Expected::Variant(Kind::new(kind.of(text)))
    } else if opens_relation(word.start) {
        Expected::Relation
    } else if opens_relation(previous.start) {
        match Condition::KEYWORDS.iter().find(|(keyword, _)| *keyword == previous_word) {
            Some(&(_, condition)) => Expected::Target(condition),
            None => (previous_word == "in").then_some(Expected::Third)?,
        }
    } else {
        match parse_prefix(word.start)?.relations.last().map(|last| &last.value) {
            None => Expected::Detail,
            Some(last) => {
                (last.by.is_none() && last.condition.takes_by()).then_some(Expected::By)?
            }
        }
    };
    Some((expected, word))
}
