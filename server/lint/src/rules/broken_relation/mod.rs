mod contradiction;
mod cycle;

use reglet_layout::{
    Axis, Block, Comparison, Component, Condition, Length, NodeId, Rect, Relation, Side, Size,
    Target,
};
use reglet_source::NodePart;

use super::support::{iter_parsed_children, join_list};
use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::fix::FixContext;
use crate::{Diagnostic, Fix, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "A placed component breaks its `where`, or a `where` can never hold.",
        details: "
A `where` stays after the component is placed, as an assertion. The diagnostic says how far off the
component is. Assertions about an unplaced sibling wait until it is placed.

A `where` that names its own component or contradicts itself, as `above a, below a` does, is
reported at once, even while sizes are unknown. So is a cycle, such as `a` below `b` and `b` below `a`.

The unsafe fix moves the component to a free position near its own where all its relations hold.",
        settings: "",
        language: "layout",
        bad: "
screen login 400x300 {
  input email 320x40 at 40,40
  button submit 120x40 at 40,100 where below email by 16
}",
        good: "
screen login 400x300 {
  input email 320x40 at 40,40
  button submit 120x40 at 40,96 where below email by 16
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
    let target = |relation: &Relation| match &relation.target {
        Target::Canvas => Some((block.parent, block.canvas()?)),
        Target::Sibling(name) => {
            let sibling = &block.children()[*names.get(name)?];
            Some((sibling, sibling.rect()?))
        }
    };
    let mut contradicted = Vec::new();
    for child in iter_parsed_children(block).filter(|child| !child.relations.is_empty()) {
        let impossible =
            contradiction::find_contradiction(child, |r| target(r).map(|(_, rect)| rect));
        if let Some((index, message)) = impossible {
            checker.report(block.screen, create_diagnostic(child, index, message, None));
            contradicted.push(child.id);
            continue;
        }
        for (index, relation) in child.relations.iter().enumerate() {
            let Some((rect, (other, theirs))) = child.rect().zip(target(relation)) else {
                continue;
            };
            if !relation.is_satisfied(rect, theirs) {
                let message = format!(
                    "{child} breaks `{relation}`: {}",
                    describe_failure(relation, rect, theirs)
                );
                let note = format!("this {} is {theirs}", other.kind);
                checker.report(
                    block.screen,
                    create_diagnostic(
                        child,
                        index,
                        message,
                        Some(measure_miss(relation, rect, theirs)),
                    )
                    .with_related(other, note),
                );
            }
        }
    }
    // Among placed components, a cycle shows as a relation that does not hold.
    if block.children().iter().any(Component::is_unplaced) {
        report_cycles(block, &contradicted, checker);
    }
}

fn report_cycles(block: &Block, contradicted: &[NodeId], checker: &mut Checker) {
    const MAX_NAMED: usize = 5;
    for cycle in cycle::find_cycles(block) {
        let members = || cycle.members.iter().map(|&index| &block.children()[index]);
        let is_reported = |member: &Component| {
            member.has_syntax_error || contradicted.binary_search(&member.id).is_ok()
        };
        if members().any(is_reported) || !members().any(Component::is_unplaced) {
            continue;
        }
        let mut names: Vec<_> = members().take(MAX_NAMED).map(Component::to_string).collect();
        if cycle.members.len() > MAX_NAMED {
            names.push(format!("{} more", cycle.members.len() - MAX_NAMED));
        }
        let owner = &block.children()[cycle.owner];
        let relation = &owner.relations[cycle.relation_index];
        let message = format!(
            "`{relation}` can never hold: the relations of {} form a cycle",
            join_list(&names)
        );
        let others = members().take(MAX_NAMED).filter(|member| member.id != owner.id);
        let diagnostic = others.fold(
            create_diagnostic(owner, cycle.relation_index, message, None),
            |diagnostic, other| {
                diagnostic.with_related(other, format!("this {} is in the cycle", other.kind))
            },
        );
        checker.report(block.screen, diagnostic);
    }
}

fn create_diagnostic(
    component: &Component,
    index: usize,
    message: String,
    size: Option<Length>,
) -> Diagnostic {
    Diagnostic::new(
        Rule::BrokenRelation,
        component.id,
        Anchor::Part(NodePart::Relation(index)),
        message,
    )
    .with_sized_cause(&component.relations[index], size)
}

/// How far the boxes are from satisfying `relation`. Areas are compared by their square roots.
fn measure_miss(relation: &Relation, subject: Rect, target: Rect) -> Length {
    let root = |rect: Rect| Length::from_hundredths(rect.size().area().isqrt());
    match relation.condition {
        Condition::Sized(Comparison::Same(axis)) => {
            subject.size().on(axis) - target.size().on(axis)
        }
        Condition::Sized(Comparison::SameArea) => root(subject) - root(target),
        Condition::Sized(Comparison::Larger) => root(target) * 21 / 20 - root(subject),
        Condition::Sized(Comparison::Smaller) => root(subject) - root(target) * 19 / 20,
        _ => iter_misses(relation, subject, target).map(|(_, amount)| amount).sum(),
    }
}

fn iter_misses(
    relation: &Relation,
    subject: Rect,
    target: Rect,
) -> impl Iterator<Item = (Side, Length)> + use<> {
    let allowed = relation.offsets(subject.size(), target.size());
    allowed.overhangs(Rect::new(subject.position() - target.position(), Size::default()))
}

fn describe_failure(relation: &Relation, subject: Rect, target: Rect) -> String {
    match relation.condition {
        Condition::Over => "they do not intersect".into(),
        Condition::Sized(Comparison::Same(axis)) => {
            let extent = if axis == Axis::X { "wide" } else { "high" };
            format!("it is {} {extent}, not {}", subject.size().on(axis), target.size().on(axis))
        }
        Condition::Sized(_) => {
            let ratio = subject.size().area() as f64 / target.size().area() as f64;
            format!("it has {ratio:.2} times the area")
        }
        _ => iter_misses(relation, subject, target)
            .map(|(side, amount)| describe_miss(side, amount))
            .collect(),
    }
}

fn describe_miss(side: Side, amount: Length) -> String {
    let direction = match side {
        Side::Left => "far left",
        Side::Right => "far right",
        Side::Top => "high",
        Side::Bottom => "low",
    };
    format!("it is {amount} too {direction}")
}

fn compute_fixes(fix_context: &FixContext) -> Vec<Fix> {
    let Some((block, component)) = fix_context.subject else { return Vec::new() };
    let same_extent = |relation: &Relation, axis| {
        (relation.condition == Condition::Sized(Comparison::Same(axis)))
            .then(|| Some(block.target_rect(&relation.target)?.size().on(axis)))?
    };
    let extent = |axis| component.relations.iter().find_map(|relation| same_extent(relation, axis));
    let kept = fix_context.relocate(["Make", "keep its `where`"], |constraints, rect| {
        let (w, h) = (extent(Axis::X).unwrap_or(rect.w), extent(Axis::Y).unwrap_or(rect.h));
        fix_context.find_nearest_valid(constraints, Rect { w, h, ..rect })
    });
    kept.filter(|_| !component.relations.iter().any(|r| r.target.is(component)))
        .into_iter()
        .collect()
}
