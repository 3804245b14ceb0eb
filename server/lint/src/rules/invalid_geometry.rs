use reglet_source::{Document, GeometryIssueKind};

use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::{Applicability, Diagnostic, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "A native file states a value that its tool rejects or alters.",
        details: "
Examples are a Grafana `h` of 0, or an `x` of 12.5. The message names the field and what the tool
does with it.

The unsafe fix writes the geometry that the tool displays.",
        settings: "",
        language: "json",
        bad: r#"
{"title": "Health", "panels": [
  {"type": "stat", "title": "Uptime", "gridPos": {"x": 0, "y": 0, "w": 12, "h": 0}}
]}"#,
        good: r#"
{"title": "Health", "panels": [
  {"type": "stat", "title": "Uptime", "gridPos": {"x": 0, "y": 0, "w": 12, "h": 4}}
]}"#,
    },
    passes: &[Pass::File(check)],
    compute_fixes: |fix_context| {
        Vec::from_iter(fix_context.write_displayed_rect(Applicability::Unsafe))
    },
};

fn check(document: &Document, checker: &mut Checker) {
    for issue in document.geometry_issues() {
        let GeometryIssueKind::InvalidValue { field, message } = &issue.kind else { continue };
        let Some(screen) = document.find_screen(issue.node) else { continue };
        let anchor = Anchor::Span(issue.span);
        let diagnostic =
            Diagnostic::new(Rule::InvalidGeometry, issue.node, anchor, message.clone());
        checker.report(screen, diagnostic.with_cause(field));
    }
}
