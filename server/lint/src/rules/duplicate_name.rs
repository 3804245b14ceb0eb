use reglet_layout::{Block, Change, Component, Name, Screen};
use reglet_source::{Document, NodePart};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::fix::FixContext;
use crate::{Applicability, Diagnostic, Fix, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "Two siblings, or two screens in one file, have the same name.",
        details: "
Relations, paths and baselines find components by name. Names need only differ among siblings, so
every card may have a `title`.

The unsafe fix gives the later one a numbered name. Relations keep meaning the first.",
        settings: "",
        language: "layout",
        bad: "
screen home 400x300 {
  button save 120x40 at 16,16
  button save 120x40 at 152,16
}",
        good: "
screen home 400x300 {
  button save 120x40 at 16,16
  button save-as 120x40 at 152,16
}",
    },
    passes: &[Pass::Block(check_siblings), Pass::File(check_screens)],
    compute_fixes,
};

fn check_siblings(block: &Block, checker: &mut Checker) {
    for_each_duplicate(block.children(), |_, diagnostic| checker.report(block.screen, diagnostic));
}

fn check_screens(document: &Document, checker: &mut Checker) {
    for_each_duplicate(document.screens(), |screen, diagnostic| checker.report(screen, diagnostic));
}

fn for_each_duplicate(components: &[Component], mut report: impl FnMut(&Screen, Diagnostic)) {
    let named = || {
        components
            .iter()
            .filter(|c| !c.has_syntax_error)
            .filter_map(|c| Some((c.name.as_ref()?, c)))
    };
    let count = named().count();
    if count < 2 {
        return;
    }
    let mut firsts = FxHashMap::with_capacity_and_hasher(count, Default::default());
    for (name, component) in named() {
        let first = *firsts.entry(name).or_insert(component);
        if first.id != component.id {
            let other = if component.is_screen() {
                "screen in this file"
            } else {
                "component in this block"
            };
            let message = format!("another {other} is already named `{name}`");
            let diagnostic = Diagnostic::new(
                Rule::DuplicateName,
                component.id,
                Anchor::Part(NodePart::Name),
                message,
            );
            report(component, diagnostic.with_related(first, "first used here".into()));
        }
    }
}

fn compute_fixes(fix_context: &FixContext) -> Vec<Fix> {
    let siblings =
        fix_context.subject.map_or(fix_context.document.screens(), |(block, _)| block.children());
    let component =
        fix_context.diagnostic.node.and_then(|node| fix_context.document.find_node(node));
    let Some(Component { id: node, name: Some(name), .. }) = component else { return Vec::new() };
    let taken: FxHashSet<_> = siblings.iter().filter_map(|c| c.name.as_ref()).collect();
    // Each duplicate gets a number of its own, so that all can be renamed at once.
    let earlier = siblings.iter().filter(|c| c.id < *node && c.name.as_ref() == Some(name));
    let free = (2..).map(|n| Name::new(&format!("{name}-{n}"))).filter(|new| !taken.contains(new));
    let rename = |new: Name| {
        Fix::new(Applicability::Unsafe, format!("Rename to `{new}`"), Change::SetName(*node, new))
    };
    free.skip(earlier.count().saturating_sub(1)).take(1).map(rename).collect()
}
