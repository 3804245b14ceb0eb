use reglet_layout::Component;
use reglet_source::Document;

use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::{Diagnostic, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "A line cannot be read.",
        details: "
The message says what was expected. The other lines are still understood and checked, and the
broken line causes no other diagnostic. No comment, setting or baseline suppresses this rule, and no
command rewrites a file that breaks it.",
        settings: "",
        language: "layout",
        bad: "
screen home 400x300 {
  button save 120x40 at 12,5,30
}",
        good: "
screen home 400x300 {
  button save 120x40 at 12.5,30
}",
    },
    passes: &[Pass::File(check)],
    compute_fixes: |_| Vec::new(),
};

fn check(document: &Document, checker: &mut Checker) {
    for error in document.errors() {
        let diagnostic = Diagnostic::from_span(Rule::Syntax, error.span, error.message.clone());
        checker.push(find_path(document, error.span.start), diagnostic.with_cause(&error.message));
    }
}

/// The path of the node whose head is on the line at `offset`, by binary search.
fn find_path(document: &Document, offset: usize) -> Option<String> {
    let line = document.line_index().line_of(offset);
    let starts_before = |node: &Component| document.get_node_line(node.id) <= line;
    let mut siblings = document.screens();
    loop {
        let node = siblings[..siblings.partition_point(starts_before)].last()?;
        if document.get_node_line(node.id) == line {
            return document.find_screen(node.id)?.format_path(node.id);
        }
        siblings = &node.children;
    }
}
