//! Turns a candidate layout into the nearest valid boxes.

mod domains;
mod edges;
mod explain;
mod guides;
mod search;
mod sizes;

use reglet_layout::Rect;

use self::search::{Strategy, search_layout, solve_at_sizes};
use crate::Conflict;
use crate::problem::Problem;

/// Valid boxes at the sizes of `targets`, if one guided search finds them.
pub fn solve_at_initial_sizes(problem: &Problem, targets: &[Rect]) -> Option<Vec<Rect>> {
    let sizes = sizes::compute_sizes(problem, targets, 1.0);
    solve_at_sizes(problem, targets, &sizes, Strategy::Guided).ok()
}

/// Valid boxes at any distance from `targets`. Sizes that are not given shrink as needed.
pub fn solve_with_shrinking(problem: &Problem, targets: &[Rect]) -> Result<Vec<Rect>, Conflict> {
    search_layout(problem, targets)
        .map_err(|failed_index| explain::explain_failure(problem, targets, failed_index))
}
