use reglet_layout::{Axis, Block, Component, Length};
use reglet_source::NodePart;

use super::support::describe_sibling;
use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::misalignment::{self, Edge, MAX_CANDIDATES, Neighborhood, SolidBox};
use crate::{Diagnostic, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "One gap in a run of like components is slightly unlike the rest.",
        details: "
A run is four or more siblings of one type in a row or a column. \"Slightly\" is as for `near-miss`,
so a wider gap between groups is fine. A component that sits off-centre between its neighbours
counts as one uneven gap.

The unsafe fix moves the component, if moving that one evens out the run.",
        settings: "",
        language: "layout",
        bad: "
screen toolbar 400x64 {
  button cut 64x32 at 16,16
  button copy 64x32 at 88,16
  button paste 64x32 at 160,16
  button undo 64x32 at 235,16
}",
        good: "
screen toolbar 400x64 {
  button cut 64x32 at 16,16
  button copy 64x32 at 88,16
  button paste 64x32 at 160,16
  button undo 64x32 at 232,16
}",
    },
    passes: &[Pass::Block(check)],
    compute_fixes: |fix_context| misalignment::create_move_fix(fix_context, "to even out the gaps"),
};

/// The least score that is reported. It keeps all the hints within 1% of untouched components.
const THRESHOLD: f32 = 3.0;
const MIN_RUN_LENGTH: usize = 4;

/// The component that is misaligned in a run.
struct SpacingOutlier<'a> {
    solid: SolidBox<'a>,
    neighbor: &'a Component,
    axis: Axis,
    gap: Length,
    usual: Length,
    run_length: usize,
    /// What evens out the run, unless the components after it would have to move too.
    shift: Option<Length>,
}

fn check(block: &Block, checker: &mut Checker) {
    let has_enough_children = block.children().len() >= MIN_RUN_LENGTH;
    let Some(max_shift) =
        misalignment::compute_max_shift(block.screen).filter(|_| has_enough_children)
    else {
        return;
    };
    let solids = misalignment::collect_solid_boxes(block);
    for outlier in find_outliers(&solids, max_shift).into_iter().take(MAX_CANDIDATES) {
        let (component, rect) = outlier.solid;
        let expected =
            outlier.shift.map(|shift| misalignment::translate_on_axis(rect, outlier.axis, shift));
        let gain = match outlier.shift {
            Some(shift) => Neighborhood::new(block, component, rect, max_shift)
                .score_shift(outlier.axis, shift),
            None if misalignment::is_aligned(block, component, rect, outlier.axis)
                || !component.relations.is_empty() =>
            {
                continue;
            }
            None => 0.0,
        };
        let is_misaligned =
            gain + misalignment::score_dominance(outlier.run_length, solids.len()) >= THRESHOLD;
        if is_misaligned
            && expected
                .is_none_or(|at| misalignment::is_acceptable(block, component, at, checker.context))
        {
            checker.report(block.screen, Diagnostic { expected, ..create_diagnostic(&outlier) });
        }
    }
}

fn find_outliers<'a>(solids: &[SolidBox<'a>], max_shift: Length) -> Vec<SpacingOutlier<'a>> {
    let (mut outlier, mut edges, mut row) =
        (Vec::new(), Vec::new(), Vec::with_capacity(solids.len()));
    for (axis, across) in [(Axis::X, Axis::Y), (Axis::Y, Axis::X)] {
        Edge::sort_into(&mut edges, solids, |rect| rect.start(across));
        for line in edges.chunk_by(|a, b| a.at() == b.at()).filter(|l| l.len() >= MIN_RUN_LENGTH) {
            row.clear();
            row.extend(line.iter().map(|edge| solids[edge.index()]));
            row.sort_by_key(|&(component, rect)| (&component.kind, rect.start(axis)));
            for alike in
                row.chunk_by(|a, b| a.0.kind == b.0.kind).filter(|l| l.len() >= MIN_RUN_LENGTH)
            {
                outlier.extend(
                    split_runs(alike, axis, max_shift)
                        .filter_map(|run| find_outlier(run, axis, max_shift)),
                );
            }
        }
    }
    outlier
}

fn compute_gap(pair: &[SolidBox], axis: Axis) -> Length {
    pair[1].1.start(axis) - pair[0].1.end(axis)
}

/// The slices of `alike` whose gaps are all much the same. Neighbouring runs share a component.
fn split_runs<'s, 'a>(
    alike: &'s [SolidBox<'a>],
    axis: Axis,
    max_shift: Length,
) -> impl Iterator<Item = &'s [SolidBox<'a>]> {
    let mut start = 0;
    (2..=alike.len()).filter_map(move |end| {
        let changes = |next: &[SolidBox]| {
            (compute_gap(next, axis) - compute_gap(&alike[end - 2..], axis)).abs() > max_shift * 2
        };
        alike
            .get(end - 1..=end)
            .is_none_or(changes)
            .then(|| &alike[std::mem::replace(&mut start, end - 1)..end])
    })
}

fn find_outlier<'a>(
    run: &[SolidBox<'a>],
    axis: Axis,
    max_shift: Length,
) -> Option<SpacingOutlier<'a>> {
    let gaps = || run.windows(2).map(|pair| compute_gap(pair, axis));
    if run.len() < MIN_RUN_LENGTH || gaps().all(|other| other == compute_gap(run, axis)) {
        return None;
    }
    // At most two gaps differ from the usual one, so it is the median of any five, or of all.
    let mut first: Vec<Length> = gaps().take(5).collect();
    first.sort_unstable();
    let usual = first[first.len() / 2];
    let misses = gaps().map(|gap| gap - usual).enumerate();
    let misses: Vec<_> =
        misses.filter(|(_, miss)| miss.abs() > Length::TOLERANCE).take(3).collect();
    let (index, miss) = *misses.first().filter(|(_, miss)| miss.abs() <= max_shift)?;
    let (component, neighbor, shift) = match misses[1..] {
        [] if index == 0 => (0, 1, Some(miss)),
        [] => (index + 1, index, (index + 2 == run.len()).then_some(-miss)),
        [second] if second == (index + 1, -miss) => (index + 1, index, Some(-miss)),
        _ => return None,
    };
    let (solid, neighbor) = (run[component], run[neighbor].0);
    Some(SpacingOutlier {
        solid,
        neighbor,
        axis,
        gap: usual + miss,
        usual,
        run_length: run.len(),
        shift,
    })
}

fn create_diagnostic(outlier: &SpacingOutlier) -> Diagnostic {
    let SpacingOutlier { solid: (component, _), neighbor, axis, gap, usual, .. } = *outlier;
    let run = if axis == Axis::X { "row" } else { "column" };
    let message = format!(
        "{component} is {gap} from {}, but the usual gap in this {run} is {usual}",
        describe_sibling(neighbor)
    );
    Diagnostic::new(Rule::UnevenSpacing, component.id, Anchor::Part(NodePart::Position), message)
        .with_sized_cause(run, [gap - usual])
        .with_related(neighbor, format!("{gap} from this {}", neighbor.kind))
}
