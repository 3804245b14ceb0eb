use reglet_layout::{Change, Component, NodeId, Screen};
use reglet_source::{Document, Span, Suppression, find_closest_match};

use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::fix::FixContext;
use crate::{Applicability, Diagnostic, Fix, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "An ignore comment names a rule that ran and found nothing there.",
        details: "
A comment that is no longer needed would hide the next real fault. This rule also reports a comment
that can suppress nothing: one that names no rule, an unknown rule or `syntax`, or that is not on or
right above a component or screen. Rules that did not run, such as hints without `--hints`, are not
reported. Neither is anything in a screen with a syntax error, or a rule about geometry in a screen
with an unplaced component.

The safe fix removes the name, and with the last name the comment; a remark after the names stays.
The unsafe fix corrects a misspelt rule.",
        settings: "",
        language: "layout",
        bad: "
screen home 400x300 {
  button save 120x40 at 16,16 // reglet: ignore overlap
}",
        good: "
screen home 400x300 {
  button save 120x40 at 16,16
}",
    },
    passes: &[Pass::File(check)],
    compute_fixes,
};

fn check(document: &Document, checker: &mut Checker) {
    let find_screen = |suppression: &Suppression| match suppression.target {
        Some(target) => document.find_screen(target),
        None => {
            let (screens, offset) = (document.screens(), suppression.comment.start);
            let get_range = |screen: &Screen| document.get_node_source(screen.id).range;
            let started = screens.partition_point(|screen| get_range(screen).start <= offset);
            screens[..started].last().filter(|screen| get_range(screen).touches(offset))
        }
    };
    let get_id = |suppression| find_screen(suppression).map(|screen| screen.id);
    for in_screen in
        document.suppressions().iter().collect::<Vec<_>>().chunk_by(|a, b| get_id(a) == get_id(b))
    {
        let screen = find_screen(in_screen[0]);
        let has_unplaced = screen.is_some_and(|screen| screen.walk().any(Component::is_unplaced));
        for suppression in in_screen {
            check_suppression(suppression, screen, has_unplaced, checker);
        }
    }
}

fn check_suppression(
    suppression: &Suppression,
    screen: Option<&Screen>,
    has_unplaced: bool,
    checker: &mut Checker,
) {
    let (document, screen_id) = (checker.document, screen.map(|screen| screen.id));
    let line = document.line_index().line_of(suppression.comment.start);
    let scope = screen_id.map_or_else(
        || document.line_span(line).cover(document.line_span(line + 1)),
        |screen| document.get_node_source(screen).range,
    );
    let mut nodes = suppression.target.into_iter().chain(screen_id);
    if has_syntax_error(document, scope)
        || nodes.any(|node| checker.suppressions.contains(node, Rule::UnusedIgnore))
    {
        return;
    }
    let format_path = || screen?.format_path(suppression.target.or(screen_id)?);
    let create_diagnostic =
        |span, message| Diagnostic::from_span(Rule::UnusedIgnore, span, message);
    if suppression.rules.is_empty() {
        let message = "this comment names no rule, as `// reglet: ignore overlap` does";
        checker.push(format_path(), create_diagnostic(suppression.comment, message.into()));
    }
    for &span in &suppression.rules {
        let word = span.of(document.text());
        if let Some(message) = describe_problem(word, suppression.target, has_unplaced, checker) {
            checker.push(format_path(), create_diagnostic(span, message).with_cause(word));
        }
    }
}

fn has_syntax_error(document: &Document, scope: Span) -> bool {
    let next = document.errors().partition_point(|error| error.span.start < scope.start);
    document.errors().get(next).is_some_and(|error| error.span.start <= scope.end)
}

fn describe_problem(
    word: &str,
    target: Option<NodeId>,
    has_unplaced: bool,
    checker: &mut Checker,
) -> Option<String> {
    match (Rule::from_name(word), target) {
        (None, _) => {
            let advice = checker.format_spelling_advice(word, Rule::ALL.map(Rule::name));
            Some(format!("there is no rule `{word}`{advice}"))
        }
        (Some(Rule::Syntax), _) => Some("`syntax` cannot be silenced".into()),
        (Some(_), None) => Some(format!(
            "this does not silence `{word}`: it must be on a component's line or right above it"
        )),
        // The rule may report again as soon as the component is placed.
        (Some(rule), Some(_)) if has_unplaced && depends_on_geometry(rule) => None,
        (Some(rule), Some(node)) => {
            let is_unused =
                checker.context.can_run(rule) && !checker.suppressions.is_used(node, rule);
            is_unused.then(|| format!("there is no `{word}` diagnostic to ignore here"))
        }
    }
}

fn depends_on_geometry(rule: Rule) -> bool {
    use Rule::{DuplicateName, UnknownComponent, UnknownName, Unplaced, UnusedIgnore};
    !matches!(rule, DuplicateName | UnknownComponent | UnknownName | Unplaced | UnusedIgnore)
}

fn compute_fixes(fix_context: &FixContext) -> Vec<Fix> {
    let (document, span) = (fix_context.document, fix_context.diagnostic.span);
    let comment_index =
        document.suppressions().partition_point(|other| other.comment.end < span.end);
    let suppression = &document.suppressions()[comment_index];
    let Some(rule_index) = suppression.rules.iter().position(|&rule| rule == span) else {
        return Vec::new();
    };
    let set_rule = |rule| Change::SetSuppressedRule { comment_index, rule_index, rule };
    let word = span.of(document.text());
    let is_rule = Rule::from_name(word).is_some();
    // A misspelt or misplaced comment was meant to do something, and its author should see it.
    let applicability = if is_rule && suppression.target.is_some() {
        Applicability::Safe
    } else {
        Applicability::Manual
    };
    let correction = find_closest_match(word, Rule::ALL.map(Rule::name)).filter(|_| !is_rule);
    let corrected = correction.map(|rule| Fix::from_correction(rule, set_rule(Some(rule))));
    let removed = Fix::new(applicability, format!("Stop ignoring `{word}`"), set_rule(None));
    corrected.into_iter().chain([removed]).collect()
}
