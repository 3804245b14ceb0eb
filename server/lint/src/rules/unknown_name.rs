use reglet_layout::{Block, Change, Component, Name, Target, is_identifier_char};
use reglet_source::{Document, NodePart, find_closest_match};
use rustc_hash::FxHashSet;

use super::support::iter_parsed_children;
use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::fix::FixContext;
use crate::{Diagnostic, Fix, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "A relation names no sibling.",
        details: "
A relation can only refer to a component in the same block, or to `canvas`. Names are
case-sensitive.

The unsafe fix corrects a misspelt name.",
        settings: "",
        language: "layout",
        bad: "
screen login 400x300 {
  input email 320x40 at 40,40
  button submit 120x40 at 40,96 where below emial
}",
        good: "
screen login 400x300 {
  input email 320x40 at 40,40
  button submit 120x40 at 40,96 where below email
}",
    },
    passes: &[Pass::Block(check)],
    compute_fixes,
};

fn check(block: &Block, checker: &mut Checker) {
    if block.children().iter().all(|child| child.relations.is_empty()) {
        return;
    }
    let names = block.index_names();
    let unparsed = collect_unparsed_words(checker.document, block);
    for child in iter_parsed_children(block) {
        for (index, relation) in child.relations.iter().enumerate() {
            let Target::Sibling(name) = &relation.target else { continue };
            if names.contains_key(name) || unparsed.contains(name) {
                continue;
            }
            let advice = match block.parent.name.as_ref() == Some(name) {
                true => "; a relation calls its parent `canvas`".into(),
                false => {
                    checker.format_spelling_advice(name.as_str(), iter_sibling_names(block, child))
                }
            };
            let message = format!("{child} has no sibling named `{name}`{advice}");
            let diagnostic = Diagnostic::new(
                Rule::UnknownName,
                child.id,
                Anchor::Part(NodePart::RelationTarget(index)),
                message,
            );
            checker.report(block.screen, diagnostic.with_cause(name));
        }
    }
}

/// The words on invalid lines, any of which may be a name that could not be read.
fn collect_unparsed_words(document: &Document, block: &Block) -> FxHashSet<Name> {
    let invalid = block.children().iter().filter(|child| child.has_syntax_error);
    let lines = invalid
        .map(|child| document.line_span(document.get_node_line(child.id)).of(document.text()));
    lines.flat_map(|line| line.split(|c| !is_identifier_char(c))).map(Name::new).collect()
}

fn iter_sibling_names<'a>(
    block: &Block<'a>,
    component: &Component,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let id = component.id;
    let siblings = block.children().iter().filter(move |child| child.id != id);
    siblings.filter_map(|sibling| Some(sibling.name.as_ref()?.as_str()))
}

fn compute_fixes(fix_context: &FixContext) -> Vec<Fix> {
    let create_fix = |(block, child): (Block, &Component)| {
        let Anchor::Part(NodePart::RelationTarget(relation_index)) = fix_context.diagnostic.anchor
        else {
            return None;
        };
        let written = fix_context.diagnostic.span.of(fix_context.document.text());
        let correction = find_closest_match(written, iter_sibling_names(&block, child))?;
        let change = Change::SetRelationTarget {
            node: child.id,
            relation_index,
            target: Name::new(correction),
        };
        Some(Fix::from_correction(correction, change))
    };
    Vec::from_iter(fix_context.subject.and_then(create_fix))
}
