use reglet_layout::{Block, Length};
use reglet_source::NodePart;

use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::fix::FixContext;
use crate::{Diagnostic, Fix, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "A grid is set, and a position is off it.",
        details: "
Positions are relative to the parent, so a container that is off the grid is reported once, not
with all its children. Sizes are not checked.

The unsafe fix moves the component to the nearest free point of the grid around it.",
        settings: "grid = 8",
        language: "layout",
        bad: "
screen home 400x300 {
  button save 120x40 at 18,16
}",
        good: "
screen home 400x300 {
  button save 120x40 at 16,16
}",
    },
    passes: &[Pass::Block(check)],
    compute_fixes,
};

fn check(block: &Block, checker: &mut Checker) {
    let Some(grid) = checker.context.grid else { return };
    for child in block.children() {
        let Some(at) =
            child.position.filter(|_| !child.computed_fields.x && !child.computed_fields.y)
        else {
            continue;
        };
        if at.x.is_multiple_of(grid) && at.y.is_multiple_of(grid) {
            continue;
        }
        let (x, y) = (at.x.round_to(grid), at.y.round_to(grid));
        let message = format!("{child} is off the grid of {grid}; the nearest point is {x},{y}");
        let diagnostic =
            Diagnostic::new(Rule::OffGrid, child.id, Anchor::Part(NodePart::Position), message);
        let axes = [("x", x - at.x), ("y", y - at.y)]
            .into_iter()
            .filter(|&(_, miss)| miss != Length::ZERO);
        checker.report(
            block.screen,
            axes.fold(diagnostic, |diagnostic, (axis, miss)| {
                diagnostic.with_sized_cause(axis, [miss])
            }),
        );
    }
}

fn compute_fixes(fix_context: &FixContext) -> Vec<Fix> {
    let moved = fix_context.relocate(["Snap", "to the grid"], |constraints, rect| {
        fix_context.find_nearest_on_grid(constraints, rect)
    });
    moved.into_iter().collect()
}
