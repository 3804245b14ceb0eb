use reglet_layout::{
    Block, Component, Length, MAX_OVERLAPS, NodeId, Rect, RectIndex, Region, Size, for_each_overlap,
};
use reglet_source::{Document, GeometryIssueKind};
use rustc_hash::FxHashMap;

use super::support::{describe_component, describe_sibling, join_list};
use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::{Anchor, Cause, CauseSubject};
use crate::fix::FixContext;
use crate::{Applicability, Diagnostic, Fix, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "A component intersects an earlier sibling by more than 0.01 on both axes.",
        details: "
Touching is fine. The diagnostic is on the later component, and names up to three of the others with
the size of each intersection. An ignore comment on either component suppresses that pair.

If the overlap is intended, say so: `overlay` lets a badge, modal or background overlap any sibling,
and `where over NAME` allows one.

In a native form, only what is painted counts: not a hidden control, or the empty part of a label.
Grafana pushes an overlapping panel down, which is reported if it leaves a hole or splits a row.

The unsafe fix moves the later component to a free position near its own, keeping the block's most
common gap. If there is none nearby, the diagnostic stays.",
        settings: "",
        language: "layout",
        bad: "
screen login 400x300 {
  input email 320x40 at 40,40
  button submit 120x40 at 240,72
}",
        good: "
screen login 400x300 {
  input email 320x40 at 40,40
  button submit 120x40 at 240,96
  badge 16x16 at 352,88 overlay
}",
    },
    passes: &[Pass::Block(check), Pass::File(check_displacements)],
    compute_fixes,
};

const MAX_NAMED: usize = 3;

fn check(block: &Block, checker: &mut Checker) {
    let is_suppressed = |child: &&Component| checker.suppressions.contains(child.id, Rule::Overlap);
    let suppressed: Vec<_> = block.children().iter().filter(is_suppressed).collect();
    let is_checked =
        |child: &&Component| suppressed.binary_search_by_key(&child.id, |c| c.id).is_err();
    for_each_overlap(block.children().iter().filter(is_checked), |component, covered| {
        let overlaps = list_overlaps(component, covered, Component::rect);
        checker.report(block.screen, create_diagnostic(component, Anchor::Head, &overlaps));
    });
    if !suppressed.is_empty() {
        mark_used_suppressions(block, &suppressed, checker);
    }
}

/// Reports the overlaps in a file's numbers that its tool resolves by displacing a component.
fn check_displacements(document: &Document, checker: &mut Checker) {
    let issues = document.geometry_issues();
    let stated_rects: FxHashMap<NodeId, Rect> =
        issues.iter().filter_map(|issue| Some((issue.node, issue.kind.stated_rect()?))).collect();
    let get_stated_rect = |node: &Component| stated_rects.get(&node.id).copied().or(node.rect());
    for issue in issues {
        let GeometryIssueKind::Displaced { overlapped, .. } = &issue.kind else { continue };
        let Some((block, index)) = document.find_parent_block(issue.node) else { continue };
        let component = &block.children()[index];
        let others =
            overlapped.iter().take(MAX_OVERLAPS).filter_map(|&node| block.screen.find(node));
        let overlaps = list_overlaps(component, &others.collect::<Vec<_>>(), get_stated_rect);
        let mut diagnostic = create_diagnostic(component, Anchor::Span(issue.span), &overlaps);
        if let Some(position) = component.position {
            diagnostic.message += &format!(", so it is displayed at {position}");
        }
        // Unlike a row header, a horizontal repeat has its width computed but not its height.
        let mut involved = overlaps.iter().map(|&(other, _)| other).chain([component]);
        if let Some(repeated) = involved.find(|own| own.computed_fields.w && !own.computed_fields.h)
        {
            diagnostic.message += &format!("; {repeated} spans the grid because of its `repeat`");
        }
        checker.report(block.screen, diagnostic);
    }
}

/// Each of `others`, with the size of its intersection with `component`.
fn list_overlaps<'a>(
    component: &Component,
    others: &[&'a Component],
    get_rect: impl Fn(&Component) -> Option<Rect>,
) -> Vec<(&'a Component, Size)> {
    let intersect = |other| get_rect(other)?.intersection(get_rect(component)?);
    others.iter().map(|&other| (other, intersect(other).unwrap_or_default().size())).collect()
}

fn mark_used_suppressions(block: &Block, suppressed: &[&Component], checker: &mut Checker) {
    let children = block.children();
    let painted = children.iter().enumerate().filter_map(|(n, c)| Some((n, c.painted_rect()?)));
    let index = RectIndex::new(painted);
    for own in suppressed {
        let is_conflict = |other: &Component| other.id != own.id && !own.may_overlap(other);
        let has_conflict =
            |rect| index.any_overlap(rect, usize::MAX, |n, _| is_conflict(&children[n]));
        if own.painted_rect().is_some_and(has_conflict) {
            checker.suppressions.mark_used(own.id, Rule::Overlap);
        }
    }
}

fn create_diagnostic(
    component: &Component,
    anchor: Anchor,
    overlaps: &[(&Component, Size)],
) -> Diagnostic {
    let named = &overlaps[..overlaps.len().min(MAX_NAMED)];
    let describe = |(other, size): &(&Component, Size)| match size.area() {
        0 => describe_sibling(other),
        _ => format!("{} by {size}", describe_sibling(other)),
    };
    let mut parts: Vec<String> = named.iter().map(describe).collect();
    match overlaps.len() {
        MAX_OVERLAPS => parts.push("many more".into()),
        count if count > MAX_NAMED => parts.push(format!("{} more", count - MAX_NAMED)),
        _ => {}
    }
    let message = format!("{} overlaps {}", describe_component(component), join_list(&parts));
    let mut diagnostic = Diagnostic::new(Rule::Overlap, component.id, anchor, message);
    diagnostic.causes.extend(overlaps.iter().map(|(other, size)| Cause {
        subject: CauseSubject::Sibling(other.id),
        size: vec![size.w, size.h],
    }));
    named.iter().fold(diagnostic, |diagnostic, (other, _)| {
        diagnostic.with_related(other, format!("overlaps this {}", other.kind))
    })
}

fn compute_fixes(fix_context: &FixContext) -> Vec<Fix> {
    const TITLE: [&str; 2] = ["Move", "to a free position"];
    let mut issues = fix_context.document.geometry_issues().iter();
    let issue = issues.find(|issue| {
        Some(issue.node) == fix_context.diagnostic.node && issue.kind.stated_rect().is_some()
    });
    let Some(stated) = issue.and_then(|issue| issue.kind.stated_rect()) else {
        let moved = fix_context.relocate(TITLE, |constraints, rect| {
            fix_context.find_nearest_spaced(constraints, rect)
        });
        return moved.into_iter().chain(fix_context.mark_as_overlay()).collect();
    };
    // The tool floats components up, so only a position above the displayed one closes the hole.
    let moved = fix_context.relocate_from(stated, TITLE, |constraints, displayed| {
        let mut above = Region::UNBOUNDED;
        above.y.max = displayed.y - Length::from_units(1);
        constraints
            .clone()
            .restrict_to(above)
            .find_nearest_valid_rect(displayed.size(), stated.position())
    });
    let accepted = fix_context.write_displayed_rect(Applicability::Manual);
    moved.into_iter().chain(accepted).collect()
}
