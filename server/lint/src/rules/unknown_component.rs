use reglet_layout::{Block, Catalogue, Change, Component, Kind};
use reglet_source::{NodePart, find_closest_match};

use super::support::iter_parsed_children;
use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::fix::FixContext;
use crate::{Diagnostic, Fix, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "A catalogue is declared, and the type or variant is not in it.",
        details: "
Without `[components]` in `reglet.toml`, any type is allowed. `reglet init` writes a catalogue from
the screens that a project has.

The unsafe fix corrects a misspelt type or variant.",
        settings: r#"
[components.button]
variants = ["primary", "danger"]"#,
        language: "layout",
        bad: "
screen home 400x300 {
  button/primry save 120x40 at 16,16
}",
        good: "
screen home 400x300 {
  button/primary save 120x40 at 16,16
}",
    },
    passes: &[Pass::Block(check)],
    compute_fixes,
};

fn check(block: &Block, checker: &mut Checker) {
    for child in iter_parsed_children(block) {
        let Some((part, word, known)) = find_unknown_word(child, checker.context.catalogue) else {
            continue;
        };
        let advice = checker.format_spelling_advice(word.as_str(), known);
        let message = match part {
            NodePart::Kind => format!("the catalogue has no `{word}`{advice}"),
            _ => format!("the catalogue's `{}` has no variant `{word}`{advice}", child.kind),
        };
        let diagnostic =
            Diagnostic::new(Rule::UnknownComponent, child.id, Anchor::Part(part), message);
        checker.report(block.screen, diagnostic.with_cause(word));
    }
}

/// The type or variant that the catalogue lacks, and the words that it has instead.
fn find_unknown_word<'a>(
    component: &'a Component,
    catalogue: &'a Catalogue,
) -> Option<(NodePart, &'a Kind, Vec<&'a str>)> {
    let Some(entry) = catalogue.get(&component.kind) else {
        return Some((
            NodePart::Kind,
            &component.kind,
            catalogue.keys().map(Kind::as_str).collect(),
        ));
    };
    let variant = component.variant.as_ref().filter(|variant| !entry.variants.contains(variant))?;
    Some((NodePart::Variant, variant, entry.variants.iter().map(Kind::as_str).collect()))
}

fn compute_fixes(fix_context: &FixContext) -> Vec<Fix> {
    let create_fix = |(_, child): (Block, &Component)| {
        let (part, word, known) = find_unknown_word(child, fix_context.context.catalogue)?;
        let correction = find_closest_match(word.as_str(), known)?;
        let change = if part == NodePart::Kind { Change::SetKind } else { Change::SetVariant };
        Some(Fix::from_correction(correction, change(child.id, Kind::new(correction))))
    };
    Vec::from_iter(fix_context.subject.and_then(create_fix))
}
