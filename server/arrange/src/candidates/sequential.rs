//! Gives each unplaced child in turn the suggester's best position that keeps the reading order.

use reglet_suggest::{Suggester, Suggestion};

use super::layout::{CandidateLayout, position_overlays};
use crate::geometry::replace_parent;
use crate::problem::Problem;
use crate::reading_order::{is_label_for, precedes};
use crate::rows::group_into_runs;

/// Errors accumulate, so a longer sequence is rarely selected.
const MAX_SEQUENCE_LENGTH: usize = 32;
const SUGGESTION_COUNT: usize = 6;

pub fn generate_candidate(problem: &Problem) -> Option<CandidateLayout> {
    let (children, suggester) = (problem.children(), problem.context.options.suggester);
    let indices: Vec<usize> =
        problem.iter_unplaced().filter(|&n| !children[n].flags.overlay).collect();
    let has_examples = suggester.library.screen_count() > 0
        || children.iter().any(|child| child.position.is_some());
    if indices.is_empty() || indices.len() > MAX_SEQUENCE_LENGTH || !has_examples {
        return None;
    }
    let suggester = Suggester { top: SUGGESTION_COUNT, fallback: None, ..suggester };
    let (mut parent, mut rects) = (problem.block.parent.clone(), problem.create_initial_rects());
    let (cells, mut total_confidence) = (group_into_runs(problem, false).concat(), 0.0);
    for &index in &indices {
        let item = &problem.items[index];
        if item.has_default_size || !parent.children[index].children.is_empty() {
            parent.children[index].size = Some(item.preferred_size);
        }
        if parent.children[index].rect().is_none() {
            let label = cells.iter().find(|cell| cell.index == index).and_then(|cell| cell.label);
            let previous =
                parent.children[..index].iter().rev().find_map(|child| child.solid_rect());
            let is_in_order = |&&Suggestion { rect, .. }: &&Suggestion| match label {
                Some(label) => is_label_for(rects[label], rect, problem.style().control_height),
                None => previous.is_none_or(|previous| !precedes(rect, previous)),
            };
            let block = replace_parent(problem.block, &parent);
            let suggestions = suggester.suggest_placements(&block, &parent.children[index]);
            let selected = suggestions.iter().find(is_in_order).or(suggestions.first())?;
            rects[index] = selected.rect;
            let weight = if item.has_default_size { 0.5 } else { 1.0 };
            total_confidence += weight * f64::from(selected.confidence);
        }
        parent.children[index].set_rect(rects[index]);
    }
    position_overlays(problem, &mut rects);
    Some(CandidateLayout { rects, prior_cost: 1.0 - total_confidence / indices.len() as f64 })
}
