use reglet_layout::{Block, Side};

use super::support::{describe_component, join_list};
use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::fix::FixContext;
use crate::{Diagnostic, Fix, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "A component leaves its screen or container by more than 0.01.",
        details: "
The diagnostic names each side and the amount. Children of a `scroll` block may run past its bottom
edge, and those of a `scroll-x` block past its right edge. An `overlay` may overhang its container,
but not its screen.

The unsafe fix moves the component inside, if there is a free position near its own.",
        settings: "",
        language: "layout",
        bad: "
screen home 400x300 {
  button save 120x40 at 296,244
}",
        good: "
screen home 400x300 {
  button save 120x40 at 264,244
}",
    },
    passes: &[Pass::Block(check)],
    compute_fixes,
};

fn check(block: &Block, checker: &mut Checker) {
    for child in block.children() {
        let bounds = if child.flags.overlay { block.screen } else { block.parent };
        // A parent with a syntax error may have been meant to scroll.
        if block.overhangs(child).next().is_none() || bounds.has_syntax_error {
            continue;
        }
        let describe = |(side, amount): (Side, _)| format!("{amount} at the {}", side.name());
        let amounts: Vec<String> = block.overhangs(child).map(describe).collect();
        let message =
            format!("{} leaves {bounds} by {}", describe_component(child), join_list(&amounts));
        let size = bounds.size.unwrap_or_default();
        let diagnostic = Diagnostic::new(Rule::OutOfCanvas, child.id, Anchor::Head, message)
            .with_related(bounds, format!("this {} is {size}", bounds.kind));
        let diagnostic = block.overhangs(child).fold(diagnostic, |diagnostic, (side, amount)| {
            diagnostic.with_sized_cause(side.name(), [amount])
        });
        checker.report(block.screen, diagnostic);
    }
}

fn compute_fixes(fix_context: &FixContext) -> Vec<Fix> {
    let moved = fix_context.relocate(["Bring", "inside"], |constraints, rect| {
        fix_context.find_nearest_valid(constraints, rect)
    });
    moved.into_iter().chain(fix_context.mark_as_overlay()).collect()
}
