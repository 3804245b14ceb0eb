use reglet_source::{Document, GeometryIssueKind};

use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::{Applicability, Diagnostic, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "Grafana displays a panel at other coordinates than the file states, with no visible harm.",
        details: "
Grafana floats every panel up into free space, and pushes one down that overlaps another. The file's
numbers then mislead whoever reads or edits them. A push that leaves a hole or splits a row is an
`overlap` instead.

The safe fix writes the displayed coordinates.",
        settings: "",
        language: "json",
        bad: r#"
{"title": "Health", "panels": [
  {"type": "stat", "title": "Uptime", "gridPos": {"x": 0, "y": 0, "w": 12, "h": 4}},
  {"type": "stat", "title": "Errors", "gridPos": {"x": 0, "y": 10, "w": 12, "h": 4}}
]}"#,
        good: r#"
{"title": "Health", "panels": [
  {"type": "stat", "title": "Uptime", "gridPos": {"x": 0, "y": 0, "w": 12, "h": 4}},
  {"type": "stat", "title": "Errors", "gridPos": {"x": 0, "y": 4, "w": 12, "h": 4}}
]}"#,
    },
    passes: &[Pass::File(check)],
    compute_fixes: |fix_context| {
        Vec::from_iter(fix_context.write_displayed_rect(Applicability::Safe))
    },
};

fn check(document: &Document, checker: &mut Checker) {
    for issue in document.geometry_issues() {
        let GeometryIssueKind::StalePosition { stated } = issue.kind else { continue };
        let Some((block, index)) = document.find_parent_block(issue.node) else { continue };
        let component = &block.children()[index];
        let Some(displayed) = component.rect() else { continue };
        let message = match displayed.size() == stated.size() {
            true => format!(
                "{component} is displayed at {}, not at {}",
                displayed.position(),
                stated.position()
            ),
            false => format!("{component} is displayed as {displayed}, not as {stated}"),
        };
        let diagnostic =
            Diagnostic::new(Rule::StalePosition, issue.node, Anchor::Span(issue.span), message);
        checker.report(block.screen, Diagnostic { expected: Some(displayed), ..diagnostic });
    }
}
