//! Lays a block out like a library block. Extra children repeat matching rows, and unmatched rows
//! are removed.

mod matching;
mod transfer;

use reglet_layout::{Component, Length, Rect};
use reglet_suggest::IndexedBlock;

use self::matching::{Matching, find_matchings};
use self::transfer::transfer_layout;
use super::layout::CandidateLayout;
use crate::geometry::scale_length;
use crate::problem::Problem;
use crate::role::Role;

pub fn has_same_kinds(template: &IndexedBlock, children: &[Component]) -> bool {
    let solid = children.iter().filter(|child| !child.flags.overlay);
    let mut own_kinds: Vec<_> = solid.map(|child| &child.kind).collect();
    let mut template_kinds: Vec<_> =
        template.components.iter().map(|source| &source.kind).collect();
    own_kinds.sort_unstable();
    template_kinds.sort_unstable();
    own_kinds == template_kinds
}

pub fn generate_candidates(problem: &Problem, template: &IndexedBlock) -> Vec<CandidateLayout> {
    let template_rects = fit_to_canvas(problem, template);
    let width_ratio = problem.canvas.w.to_f64() / template.canvas.w.to_f64();
    // One role mismatch is visible in a block of any length, so its cost is not averaged.
    let is_role_mismatch = |&(index, source): &(usize, usize)| {
        let (own_role, source_role) =
            (problem.items[index].role, Role::from_kind(&template.components[source].kind));
        own_role != source_role && !(own_role.is_panel() && source_role.is_panel())
    };
    let create_candidate = |matching: Matching| CandidateLayout {
        rects: transfer_layout(problem, &template.components, &template_rects, &matching.pairs),
        prior_cost: matching.cost / matching.pairs.len().max(1) as f64
            + 0.4 * width_ratio.ln().abs()
            + 0.4 * f64::from(matching.pairs.iter().any(is_role_mismatch)),
    };
    find_matchings(problem, &template.components).into_iter().map(create_candidate).collect()
}

/// The template's boxes on a canvas as wide as the problem's.
pub fn fit_to_canvas(problem: &Problem, template: &IndexedBlock) -> Vec<Rect> {
    let (style, extra_width) = (problem.style(), problem.canvas.w - template.canvas.w);
    let rects = || template.components.iter().map(|source| source.rect);
    // Extra width is inserted at the vertical seam that crosses only wide boxes.
    let find_min_crossed_width =
        |x: &Length| rects().filter(|r| r.x < *x && *x < r.right()).map(|r| r.w).min();
    let seams = (3..=12).map(|sixteenths| template.canvas.w * sixteenths / 16);
    let seam =
        seams.max_by_key(|x| find_min_crossed_width(x).unwrap_or_default()).unwrap_or_default();
    let has_seam = !style.is_cell_grid
        && find_min_crossed_width(&seam).is_some_and(|w| w + extra_width * 2 > Length::ZERO);
    let ratio = problem.canvas.w.to_f64() / template.canvas.w.to_f64();
    let map_x = |x: Length| match has_seam {
        _ if extra_width == Length::ZERO => x,
        true if x < seam => x,
        true => x + extra_width,
        false if !style.is_cell_grid && extra_width > Length::ZERO => x,
        false => scale_length(x, ratio).round_to(style.step),
    };
    let map_rect = |r: Rect| Rect {
        x: map_x(r.x),
        w: (map_x(r.right()) - map_x(r.x)).max(r.w.min(style.step)),
        ..r
    };
    rects().map(map_rect).collect()
}
