use reglet_layout::Block;

use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::{Diagnostic, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "A component has no position or no size.",
        details: "
An unplaced component asks for a suggestion. Accept one in the editor, or run
`reglet suggest --write`. A component without a size takes the catalogue's, if that has one.",
        settings: "",
        language: "layout",
        bad: "
screen home 400x300 {
  button save 120x40
}",
        good: "
screen home 400x300 {
  button save 120x40 at 264,244
}",
    },
    passes: &[Pass::Block(check)],
    compute_fixes: |_| Vec::new(),
};

fn check(block: &Block, checker: &mut Checker) {
    for child in block.children().iter().filter(|child| child.is_unplaced()) {
        let missing = match (child.size, child.position) {
            (Some(_), _) => "position",
            (None, Some(_)) => "size",
            (None, None) => "size or position",
        };
        let message = format!("{child} has no {missing}");
        checker
            .report(block.screen, Diagnostic::new(Rule::Unplaced, child.id, Anchor::Head, message));
    }
}
