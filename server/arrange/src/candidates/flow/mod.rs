//! Lays children out in rows, in document order, by the conventions of their roles.
//! It needs no library and no model, and accepts any number of children.

mod builder;
mod row_layout;

use reglet_layout::{Axis, Length, Rect};

use self::builder::FlowBuilder;
use super::layout::{CandidateLayout, position_overlays};
use crate::geometry::scale_length;
use crate::problem::Problem;
use crate::role::Role;
use crate::rows::group_into_runs;

#[derive(Clone, Copy)]
struct FlowStyle {
    has_inline_labels: bool,
    is_dense: bool,
    /// Whether a container that follows a form goes beside it.
    allows_side_column: bool,
    /// The factor on the preferred heights of panels.
    height_factor: f64,
    prior_cost: f64,
}

const DEFAULT_STYLE: FlowStyle = FlowStyle {
    has_inline_labels: false,
    is_dense: false,
    allows_side_column: true,
    height_factor: 1.0,
    prior_cost: 0.55,
};

/// From the least to the most compact.
const FLOW_STYLES: [FlowStyle; 7] = [
    DEFAULT_STYLE,
    FlowStyle { allows_side_column: false, prior_cost: 0.6, ..DEFAULT_STYLE },
    FlowStyle { has_inline_labels: true, prior_cost: 0.6, ..DEFAULT_STYLE },
    FlowStyle { height_factor: 0.7, prior_cost: 0.64, ..DEFAULT_STYLE },
    FlowStyle { has_inline_labels: true, height_factor: 0.45, prior_cost: 0.7, ..DEFAULT_STYLE },
    FlowStyle { is_dense: true, prior_cost: 0.8, ..DEFAULT_STYLE },
    FlowStyle {
        has_inline_labels: true,
        is_dense: true,
        height_factor: 0.6,
        prior_cost: 0.85,
        ..DEFAULT_STYLE
    },
];

pub fn generate_candidates(problem: &Problem) -> Vec<CandidateLayout> {
    if is_single_row(problem) {
        return vec![CandidateLayout {
            rects: lay_out_single_row(problem, Some(problem.canvas.h)),
            prior_cost: DEFAULT_STYLE.prior_cost,
        }];
    }
    let max_bottom =
        (!problem.block.parent.flags.scroll).then_some(problem.canvas.h - problem.margin);
    let create_candidate = |flow_style: FlowStyle| CandidateLayout {
        rects: lay_out_rows(problem, flow_style, max_bottom),
        prior_cost: flow_style.prior_cost,
    };
    let mut candidates: Vec<CandidateLayout> = FLOW_STYLES.map(create_candidate).into();
    candidates.dedup_by(|later, earlier| later.rects == earlier.rects);
    candidates
}

/// For a container whose height will be derived from its children.
pub fn lay_out_unbounded(problem: &Problem) -> Vec<Rect> {
    match Role::from_kind(&problem.block.parent.kind).is_full_width()
        && !problem.style().is_cell_grid
    {
        true => lay_out_single_row(problem, None),
        false => {
            lay_out_rows(problem, FlowStyle { allows_side_column: false, ..DEFAULT_STYLE }, None)
        }
    }
}

fn is_single_row(problem: &Problem) -> bool {
    let max_height =
        problem.items.iter().map(|item| item.preferred_size.h).max().unwrap_or_default();
    let is_short = problem.canvas.h
        < (max_height * 2).min(problem.style().control_height * 2) + problem.margin;
    is_short && !problem.block.parent.flags.scroll && !problem.style().is_cell_grid
}

/// One row, centred in `height`. Trailing buttons, links and icons are right-aligned.
fn lay_out_single_row(problem: &Problem, height: Option<Length>) -> Vec<Rect> {
    let (style, mut rects) = (problem.style(), problem.create_initial_rects());
    let cells = group_into_runs(problem, true).concat();
    let row: Vec<usize> = cells.iter().flat_map(|c| c.label.into_iter().chain([c.index])).collect();
    let max_height = row.iter().map(|&index| rects[index].h).max().unwrap_or_default();
    let height = height.unwrap_or(max_height + problem.margin);
    let is_action = |&&index: &&usize| {
        matches!(problem.items[index].role, Role::Button | Role::Link | Role::Icon)
    };
    let action_count = row.iter().skip(1).rev().take_while(is_action).count();
    let gap = style.gap(Axis::X);
    let mut free_width =
        problem.canvas.w - problem.margin * 2 + gap - row.iter().map(|&i| rects[i].w + gap).sum();
    for &index in row.iter().filter(|&&index| problem.items[index].has_default_size) {
        let reduction = (-free_width)
            .round_up_to(style.step)
            .clamp(Length::ZERO, (rects[index].w / 2).round_down_to(style.step));
        if rects[index].w > style.control_height * 6 {
            (rects[index].w, free_width) = (rects[index].w - reduction, free_width + reduction);
        }
    }
    let mut x = problem.margin;
    for (order_index, &index) in row.iter().enumerate() {
        if order_index == row.len() - action_count {
            x += free_width.max(Length::ZERO);
        }
        if problem.children()[index].position.is_none() {
            (rects[index].x, rects[index].y) = (x, (height - rects[index].h) / 2);
        }
        x = rects[index].right() + gap;
    }
    position_overlays(problem, &mut rects);
    rects
}

fn lay_out_rows(problem: &Problem, flow_style: FlowStyle, max_bottom: Option<Length>) -> Vec<Rect> {
    let (margin, mut rects) = (problem.margin, problem.create_initial_rects());
    let lacks_size = |index: &usize| {
        problem.children()[*index].size.is_none() && problem.children()[*index].children.is_empty()
    };
    for index in problem
        .iter_unplaced()
        .filter(lacks_size)
        .filter(|&index| problem.items[index].role.is_panel())
    {
        if flow_style.height_factor < 1.0 && max_bottom.is_some() {
            rects[index].h = problem
                .style()
                .round_extent(scale_length(rects[index].h, flow_style.height_factor));
        }
    }
    let runs = group_into_runs(problem, flow_style.is_dense);
    let labels = runs.iter().flatten().filter_map(|cell| Some(rects[cell.label?].w));
    let label_width = labels.max().filter(|_| flow_style.has_inline_labels);
    let right = problem.canvas.w - margin;
    let mut builder = FlowBuilder {
        problem,
        label_width,
        allows_side_column: flow_style.allows_side_column,
        rects,
        left: margin,
        right,
        top: margin,
        y: margin,
        content_right: margin,
        max_bottom,
    };
    runs.iter().for_each(|run| builder.add_run(run));
    position_overlays(problem, &mut builder.rects);
    builder.rects
}
