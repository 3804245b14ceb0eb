use reglet_layout::{Block, Catalogue, Change, Length, NodeId, Rect, Screen};
use reglet_source::Document;

use crate::checker::Checker;
use crate::fix::FixContext;
use crate::rules::Pass;
use crate::{Applicability, Diagnostic, Fix, LintContext, Rule};

/// Every diagnostic in `document`, in text order.
pub fn check(document: &Document, context: &LintContext) -> Vec<Diagnostic> {
    let mut checker = Checker::new(context, document);
    // `unused-ignore` is last, since it depends on what the other rules reported.
    let mut rules = Rule::ALL;
    rules.sort_by_key(|&rule| rule == Rule::UnusedIgnore);
    let enabled = rules.into_iter().filter(|&rule| context.can_run(rule));
    let passes: Vec<&Pass> = enabled.flat_map(|rule| rule.definition().passes).collect();
    for block in document.screens().iter().flat_map(Block::iter_all) {
        for pass in &passes {
            if let Pass::Block(check) = pass {
                check(&block, &mut checker);
            }
        }
    }
    for pass in &passes {
        if let Pass::File(check) = pass {
            check(document, &mut checker);
        }
    }
    checker.diagnostics.sort_by_key(|diagnostic| (diagnostic.span.start, diagnostic.rule));
    checker.diagnostics
}

/// The box that each hint on `screen` expects, at the default levels and with no library.
pub fn find_hint_rects(
    screen: &Screen,
    catalogue: &Catalogue,
    grid: Option<Length>,
) -> Vec<(NodeId, Rect)> {
    let context = LintContext { grid, hints: true, ..LintContext::new(catalogue) };
    let diagnostics = check(&Document::from_screens(vec![screen.clone()]), &context);
    diagnostics.into_iter().filter_map(|hint| hint.node.zip(hint.expected)).collect()
}

/// The fixes for `diagnostic`, which came from checking this `document`. The best is first. The
/// document's format may not support all of them.
pub fn compute_fixes(
    document: &Document,
    context: &LintContext,
    diagnostic: &Diagnostic,
) -> Vec<Fix> {
    let fix_context = FixContext::new(document, context, diagnostic, document.screens());
    let mut fixes = (diagnostic.rule.definition().compute_fixes)(&fix_context);
    if let Some(node) = diagnostic.node {
        let rule = diagnostic.rule.name();
        let title = format!("Ignore `{rule}` here");
        fixes.push(Fix::new(Applicability::Manual, title, Change::Suppress(node, rule)));
    }
    fixes
}
