//! The cost of a solved layout. Lower is better.

use reglet_layout::{Alignment, Axis, Length, Rect};

use crate::candidates::CandidateLayout;
use crate::problem::Problem;
use crate::reading_order::{is_label_for, overlap_on, precedes};
use crate::role::Role;
use crate::rows::{Cell, group_into_runs};

/// Each component is compared with this many siblings before and after it.
const MAX_NEIGHBOURS: usize = 24;
/// Below this prior cost, a candidate's irregularities are mostly its template's, and weigh less.
const TRUSTED_PRIOR_COST: f64 = 0.12;

/// The candidate's prior cost plus penalties for `rects`. The sum of per-component penalties is
/// normalized sublinearly, since one defect is visible among any number of components.
pub fn compute_cost(problem: &Problem, candidate: &CandidateLayout, rects: &[Rect]) -> f64 {
    let children = problem.children();
    let is_solid =
        |&index: &usize| !children[index].flags.overlay && !children[index].has_syntax_error;
    let irregularity_weight = (candidate.prior_cost / TRUSTED_PRIOR_COST).clamp(0.2, 1.0);
    let compute_penalty = |index: usize| {
        let window =
            index.saturating_sub(MAX_NEIGHBOURS)..(index + MAX_NEIGHBOURS + 1).min(rects.len());
        let others = || window.clone().filter(is_solid).filter(move |&other| other != index);
        let (rect, other_rects) = (rects[index], || others().map(|other| rects[other]));
        let is_unaligned = !is_aligned(problem, rect, other_rects())
            && !other_rects().any(|other| are_row_neighbours(problem, other, rect));
        let previous = others().rfind(|&other| other < index);
        let is_out_of_order = previous.is_some_and(|previous| precedes(rect, rects[previous]));
        let lacks_gap =
            !problem.style().is_cell_grid && other_rects().any(|other| touches(rect, other));
        let irregularity =
            0.5 * f64::from(is_unaligned) + f64::from(is_out_of_order) + 0.3 * f64::from(lacks_gap);
        0.5 * (1.0 - rect.iou(candidate.rects[index])) + irregularity_weight * irregularity
    };
    let unplaced = problem.iter_unplaced().filter(is_solid);
    let penalty = unplaced.clone().map(compute_penalty).sum::<f64>();
    let split_penalty = (count_split_groups(problem, rects) as f64).sqrt();
    let bottoms = unplaced.clone().map(|index| rects[index].bottom());
    let content_height = bottoms.fold(problem.canvas.h, Length::max);
    let scroll_penalty = 0.3 * (content_height.to_f64() / problem.canvas.h.to_f64()).ln();
    let normalizer = (unplaced.count().max(1) as f64).powf(0.6);
    candidate.prior_cost + split_penalty + scroll_penalty + penalty / normalizer
}

/// Counts the labels that are away from their fields, and the split or unaligned button rows.
fn count_split_groups(problem: &Problem, rects: &[Rect]) -> usize {
    let (runs, control_height) = (group_into_runs(problem, false), problem.style().control_height);
    let has_distant_label = |cell: &&Cell| {
        (cell.label)
            .is_some_and(|label| !is_label_for(rects[label], rects[cell.index], control_height))
    };
    let is_button = |cell: &Cell| problem.items[cell.index].role == Role::Button;
    let is_split = |run: &&Vec<Cell>| {
        let own = || run.iter().map(|cell| rects[cell.index]);
        let bounds = own().reduce(Rect::union).unwrap_or_default();
        let others = (0..rects.len()).filter(|&other| run.iter().all(|cell| cell.index != other));
        let is_row = own().all(|rect| rect.h * 2 > bounds.h);
        let is_column =
            own().all(|rect| rect.w == bounds.w && rect.h * 3 * run.len() as i64 > bounds.h * 2);
        !(is_row || is_column) || !is_aligned(problem, bounds, others.map(|other| rects[other]))
    };
    let button_runs =
        runs.iter().filter(|run| (2..=4).contains(&run.len()) && run.iter().all(is_button));
    runs.iter().flatten().filter(has_distant_label).count() + button_runs.filter(is_split).count()
}

/// Whether `rect` shares an x coordinate with one of `others`, the margins or the canvas.
fn is_aligned(problem: &Problem, rect: Rect, mut others: impl Iterator<Item = Rect>) -> bool {
    let shares_coordinate = |other: Rect| {
        Alignment::ALL.into_iter().any(|alignment| {
            rect.compute_alignment_coordinate(Axis::X, alignment)
                == other.compute_alignment_coordinate(Axis::X, alignment)
        })
    };
    let margins = [rect.x, problem.canvas.w - rect.right()];
    margins[0] == margins[1]
        || margins.iter().any(|&margin| margin == problem.margin || margin == Length::ZERO)
        || others.any(shares_coordinate)
}

fn are_row_neighbours(problem: &Problem, one: Rect, other: Rect) -> bool {
    overlap_on(one, other, Axis::Y)
        && -one.compute_overlap_length(other, Axis::X) <= problem.style().control_height
}

fn touches(rect: Rect, other: Rect) -> bool {
    let [x, y] = Axis::BOTH.map(|axis| rect.compute_overlap_length(other, axis));
    x.min(y) == Length::ZERO && x.max(y) > Length::ZERO
}
