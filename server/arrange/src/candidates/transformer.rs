//! Samples layouts from the Transformer, and snaps their edges.

use reglet_layout::{Component, Kind, Rect};
use reglet_neural::transformer::{GeneratedLayout, GenerationRequest, Goal};

use super::layout::{CandidateLayout, position_overlays};
use crate::geometry::replace_parent;
use crate::problem::Problem;
use crate::snap::{EdgeSnapper, SnapItem, snap_edges};

/// Each layout is the more typical of two samples.
const LAYOUT_COUNT: u64 = 4;

pub fn generate_candidates(problem: &Problem) -> Vec<CandidateLayout> {
    // Where the project has a size for a type, the model generates only the position.
    let mut parent = problem.block.parent.clone();
    for index in problem.iter_unplaced().filter(|&index| !problem.items[index].has_default_size) {
        let (child, item) = (&mut parent.children[index], &problem.items[index]);
        let is_constrained = problem.constraints.iter().any(|other| other.subject == index);
        if !child.children.is_empty() || !(is_constrained || item.role.is_panel()) {
            child.size = Some(item.preferred_size);
        }
    }
    let create_candidate = |layout: GeneratedLayout| {
        let rects = layout.rects.into_iter().zip(problem.create_initial_rects());
        let rects = rects.map(|(rect, initial)| rect.unwrap_or(initial)).collect();
        let mut rects = snap_rects(problem, problem.children(), rects);
        position_overlays(problem, &mut rects);
        CandidateLayout { rects, prior_cost: 0.5 - 0.2 * f64::from(layout.log_probability) }
    };
    sample_layouts(problem, &parent, Goal::Fill).into_iter().map(create_candidate).collect()
}

/// Alternative sets of new components for a fully placed block, most probable first.
pub fn generate_additions(problem: &Problem) -> Vec<Vec<Component>> {
    let mut layouts = sample_layouts(problem, problem.block.parent, Goal::More);
    layouts.sort_by(|left, right| right.log_probability.total_cmp(&left.log_probability));
    let create_components = |layout: GeneratedLayout| {
        let (mut children, mut rects) =
            (problem.children().to_vec(), problem.create_initial_rects());
        for (kind, rect) in layout.added {
            children.push(Component { kind, ..Component::default() });
            rects.push(rect);
        }
        let rects = snap_rects(problem, &children, rects);
        let additions = children.into_iter().zip(rects).skip(problem.items.len());
        additions.map(|(child, rect)| Component::from_rect(child.kind, rect)).collect()
    };
    layouts.into_iter().map(create_components).collect()
}

fn sample_layouts(problem: &Problem, parent: &Component, goal: Goal) -> Vec<GeneratedLayout> {
    let (suggester, seed) = (&problem.context.options.suggester, problem.context.options.seed);
    let Some(models) = suggester.fallback else { return Vec::new() };
    let catalogue = suggester.catalogue;
    let used_kinds = suggester.library.list_kind_usage().into_iter().map(|usage| usage.kind);
    let mut kinds: Vec<Kind> =
        used_kinds.filter(|kind| catalogue.is_empty() || catalogue.contains_key(kind)).collect();
    let unused_kinds: Vec<_> = catalogue.keys().filter(|kind| !kinds.contains(kind)).collect();
    kinds.extend(unused_kinds.into_iter().cloned());
    let request = GenerationRequest {
        kinds: &kinds,
        sample_count: 2,
        grid: problem.style().grid,
        ..GenerationRequest::new(replace_parent(problem.block, parent), goal)
    };
    let seeds = (0..LAYOUT_COUNT).map(|index| seed.wrapping_mul(LAYOUT_COUNT).wrapping_add(index));
    seeds
        .filter_map(|seed| models.transformer().generate(&request, seed, suggester.cancel))
        .collect()
}

/// The model quantizes the canvas to 128 steps, so its edges are only approximately aligned.
fn snap_rects(problem: &Problem, children: &[Component], rects: Vec<Rect>) -> Vec<Rect> {
    if problem.style().is_cell_grid {
        return rects;
    }
    let create_item = |(child, rect): (&Component, Rect)| {
        let mut item = SnapItem::new(child, rect);
        if child.position.is_some() {
            item.lock_position();
        }
        if child.size.is_some() {
            item.lock_size();
        }
        item
    };
    snap_edges(EdgeSnapper {
        items: children.iter().zip(rects).map(create_item).collect(),
        canvas: Some(problem.canvas),
        grid: problem.style().grid,
        tolerance: problem.canvas.w / 48,
    })
}
