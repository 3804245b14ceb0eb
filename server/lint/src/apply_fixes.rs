//! Applies fixes until none is left, keeping only those that a new check confirms.

use reglet_layout::{Change, MAX_OVERLAPS, NodeId, Screen};
use reglet_source::{Document, NodePart};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Anchor, CauseSubject};
use crate::fix::FixContext;
use crate::{Applicability, Diagnostic, Level, LintContext, Rule, check};

const MAX_PASSES: usize = 100;
/// How often one pass may check the file while it bisects the fixes that add errors.
const MAX_TRIALS: usize = 100;
/// A move compares its component with each sibling. This many comparisons are allowed in one file.
const MAX_COMPARISONS: usize = 5_000_000;

pub struct FixedDocument {
    pub document: Document,
    pub fix_count: usize,
}

/// The document with every fix up to `allowed` applied, or `None` if there is none to apply.
/// `select` returns the diagnostics to fix. A file with syntax errors is left alone.
pub fn apply_fixes(
    document: &Document,
    context: &LintContext,
    allowed: Applicability,
    select: impl Fn(&[Screen], Vec<Diagnostic>) -> Vec<Diagnostic>,
) -> Option<FixedDocument> {
    let mut planner = FixPlanner { context, allowed, comparison_count: 0 };
    let mut fixed: Option<FixedDocument> = None;
    for _ in 0..if document.errors().is_empty() { MAX_PASSES } else { 0 } {
        let (current, count) = fixed.as_ref().map_or((document, 0), |f| (&f.document, f.fix_count));
        let diagnostics = check(current, context);
        // Comments are fixed last, since a move can make a suppression unused.
        let (on_nodes, on_comments): (Vec<_>, Vec<_>) =
            select(current.screens(), diagnostics.clone())
                .into_iter()
                .partition(|diagnostic| diagnostic.node.is_some());
        let mut run_pass = |selected: &[Diagnostic]| {
            apply_verified_changes(current, context, &diagnostics, &planner.plan(current, selected))
        };
        let Some(next) = run_pass(&on_nodes).or_else(|| run_pass(&on_comments)) else { break };
        fixed = Some(FixedDocument { fix_count: count + next.fix_count, ..next });
    }
    fixed
}

struct FixPlanner<'a> {
    context: &'a LintContext<'a>,
    allowed: Applicability,
    comparison_count: usize,
}

impl FixPlanner<'_> {
    /// At most one change for each node or comment. Each sees the moves before it, so that two
    /// never take one position.
    fn plan(&mut self, document: &Document, diagnostics: &[Diagnostic]) -> Vec<Change> {
        if diagnostics.is_empty() {
            return Vec::new();
        }
        let mut screens = document.screens().to_vec();
        let (mut changes, mut targets) = (Vec::new(), FxHashSet::default());
        for diagnostic in diagnostics {
            let target =
                diagnostic.node.ok_or_else(|| document.line_index().line_of(diagnostic.span.start));
            if targets.contains(&target) {
                continue;
            }
            let fix_context = FixContext::new(document, self.context, diagnostic, &screens);
            let Some(change) = self.find_change(&fix_context) else { continue };
            if let Change::SetRect(node, rect) = change {
                let index = screens.partition_point(|screen| screen.id <= node) - 1;
                screens[index].find_mut(node).expect("the node is in this screen").set_rect(rect);
            }
            targets.insert(target);
            changes.push(change);
        }
        changes
    }

    fn find_change(&mut self, fix_context: &FixContext) -> Option<Change> {
        let rule = fix_context.diagnostic.rule;
        if !matches!(rule, Rule::UnusedIgnore | Rule::StalePosition) {
            let screen_count = fix_context.document.screens().len();
            self.comparison_count +=
                fix_context.subject.map_or(screen_count, |(block, _)| block.children().len());
            if self.allowed == Applicability::Safe || self.comparison_count > MAX_COMPARISONS {
                return None;
            }
        }
        let fixes = (rule.definition().compute_fixes)(fix_context);
        fixes.into_iter().find(|fix| fix.applicability <= self.allowed).map(|fix| fix.change)
    }
}

/// Applies all the changes together or, if that adds an error, bisects them for those that add none.
fn apply_verified_changes(
    document: &Document,
    context: &LintContext,
    before: &[Diagnostic],
    changes: &[Change],
) -> Option<FixedDocument> {
    changes.first()?;
    let known_errors = index_errors(document, before);
    let (mut kept, mut best, mut best_counts) = (Vec::new(), None, count_by_severity(before));
    let mut groups = vec![changes];
    for _ in 0..MAX_TRIALS {
        let Some(group) = groups.pop() else { break };
        let verified = document.compute_edits(&[&kept, group].concat()).ok().and_then(|edits| {
            let edited = document.apply(&edits);
            let after = check(&edited, context);
            let counts = count_by_severity(&after);
            let is_improved = counts < best_counts
                && edited.errors().is_empty()
                && count_nodes(&edited) == count_nodes(document)
                && are_known(&index_errors(&edited, &after), &known_errors);
            is_improved.then_some((edited, counts))
        });
        if let Some((edited, counts)) = verified {
            kept.extend_from_slice(group);
            (best, best_counts) = (Some(edited), counts);
        } else if group.len() > 1 {
            let (first, second) = group.split_at(group.len() / 2);
            groups.extend([second, first]);
        }
    }
    best.map(|document| FixedDocument { document, fix_count: kept.len() })
}

/// The causes of each error, by rule, node and relation index. Nodes are numbered in text order,
/// which a fix keeps even when it moves a control into another frame.
type ErrorIndex = FxHashMap<(Rule, NodeId, usize), Vec<CauseSubject>>;

fn index_errors(document: &Document, diagnostics: &[Diagnostic]) -> ErrorIndex {
    let get_offset = |node| document.get_node_source(node).head.start;
    let mut offsets: Vec<_> = (0..count_nodes(document)).map(NodeId).map(get_offset).collect();
    offsets.sort_unstable();
    let renumber = |node| NodeId(offsets.partition_point(|&other| other < get_offset(node)) as u32);
    let mut index = ErrorIndex::default();
    for error in diagnostics.iter().filter(|diagnostic| diagnostic.level == Level::Error) {
        let Some(node) = error.node else { continue };
        let relation_index = match error.anchor {
            Anchor::Part(NodePart::Relation(index) | NodePart::RelationTarget(index)) => index,
            _ => 0,
        };
        let causes = error.causes.iter().map(|cause| match &cause.subject {
            CauseSubject::Sibling(sibling) => CauseSubject::Sibling(renumber(*sibling)),
            text => text.clone(),
        });
        index.entry((error.rule, renumber(node), relation_index)).or_default().extend(causes);
    }
    index
}

fn are_known(errors: &ErrorIndex, known: &ErrorIndex) -> bool {
    errors.iter().all(|(key, causes)| {
        // A full list is only a sample of the causes.
        known.get(key).is_some_and(|old| {
            old.len() == MAX_OVERLAPS || causes.iter().all(|cause| old.contains(cause))
        })
    })
}

fn count_nodes(document: &Document) -> u32 {
    document.screens().last().map_or(0, |screen| screen.last_id().next().0)
}

/// Errors, warnings and hints. Every pass lowers it, so the passes end, and a second run does nothing.
fn count_by_severity(diagnostics: &[Diagnostic]) -> [usize; 3] {
    [Level::Error, Level::Warning, Level::Hint]
        .map(|level| diagnostics.iter().filter(|diagnostic| diagnostic.level == level).count())
}
