//! Places the unplaced children one at a time, retrying with other orders, strategies and sizes.

use std::cmp::Reverse;

use reglet_layout::{Axis, PlacementConstraints, Point, Rect, Size};

use super::domains::PositionDomains;
use super::{guides, sizes};
use crate::geometry::replace_parent;
use crate::problem::Problem;

/// The successive factors on the target extents of components that have no given size.
const SHRINK_FACTORS: [f64; 7] = [1.0, 0.85, 0.7, 0.5, 0.3, 0.15, 0.02];
/// Larger blocks get one attempt for each factor and strategy.
const MAX_CHILDREN_FOR_RETRY: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Strategy {
    /// Near the target, aligned with the placed siblings.
    Guided,
    /// Towards the top left with no gaps, the longest on this axis first.
    Packed(Axis),
}

const STRATEGIES: [Strategy; 3] =
    [Strategy::Guided, Strategy::Packed(Axis::Y), Strategy::Packed(Axis::X)];

/// Fails with the index of a child that has no valid position.
pub fn search_layout(problem: &Problem, targets: &[Rect]) -> Result<Vec<Rect>, usize> {
    let mut size_sets: Vec<Vec<Size>> =
        SHRINK_FACTORS.map(|factor| sizes::compute_sizes(problem, targets, factor)).into();
    size_sets.dedup();
    let (large_sets, small_sets) = size_sets.split_at(size_sets.len().min(4));
    let attempts = [large_sets, small_sets].into_iter().flat_map(|size_sets| {
        STRATEGIES
            .into_iter()
            .flat_map(|strategy| size_sets.iter().map(move |sizes| (strategy, sizes)))
    });
    let mut first_failure = None;
    for (strategy, sizes) in attempts {
        match solve_at_sizes(problem, targets, sizes, strategy) {
            Ok(rects) => return Ok(rects),
            Err(failed_index) => first_failure = first_failure.or(Some(failed_index)),
        }
    }
    Err(first_failure.expect("there is always an attempt"))
}

/// A child without a valid position is placed first in the next attempt. Fails with its index.
pub fn solve_at_sizes(
    problem: &Problem,
    targets: &[Rect],
    sizes: &[Size],
    strategy: Strategy,
) -> Result<Vec<Rect>, usize> {
    let domains = PositionDomains::new(problem, sizes)?;
    let mut order = compute_order(problem, sizes, strategy);
    let positioned_count =
        order.partition_point(|&index| problem.children()[index].position.is_some());
    let mut retry_count =
        if order.len() > MAX_CHILDREN_FOR_RETRY { 0 } else { 2 + problem.constraints.len().min(6) };
    loop {
        match place_in_order(problem, targets, sizes, domains.clone(), &order, strategy) {
            Err(order_index) if retry_count > 0 && order_index > positioned_count => {
                order[positioned_count..=order_index].rotate_right(1)
            }
            result => return result.map_err(|order_index| order[order_index]),
        }
        retry_count -= 1;
    }
}

/// Given positions first, then the children in relations, targets before their subjects.
fn compute_order(problem: &Problem, sizes: &[Size], strategy: Strategy) -> Vec<usize> {
    let mut depths: Vec<Option<usize>> = vec![None; problem.items.len()];
    // A fixed number of rounds resolves typical chains, and terminates on a cycle.
    for constraint in (0..8).flat_map(|_| &problem.constraints) {
        let depth = constraint.target.map_or(0, |index| *depths[index].get_or_insert(0) + 1);
        depths[constraint.subject] = depths[constraint.subject].max(Some(depth));
    }
    let mut order: Vec<usize> = problem.iter_unplaced().collect();
    order.sort_by_key(|&index| {
        let child = &problem.children()[index];
        let size = match strategy {
            Strategy::Guided => None,
            Strategy::Packed(axis) => {
                Some(Reverse([axis, axis.other()].map(|axis| sizes[index].on(axis))))
            }
        };
        (child.position.is_none(), depths[index].unwrap_or(usize::MAX), size)
    });
    order
}

/// Fails with the index in `order` of a child that has no valid position.
fn place_in_order(
    problem: &Problem,
    targets: &[Rect],
    sizes: &[Size],
    mut domains: PositionDomains,
    order: &[usize],
    strategy: Strategy,
) -> Result<Vec<Rect>, usize> {
    let mut parent = problem.block.parent.clone();
    order.iter().for_each(|&index| parent.children[index].position = None);
    let mut rects = targets.to_vec();
    for (order_index, &index) in order.iter().enumerate() {
        let (block, size) = (replace_parent(problem.block, &parent), sizes[index]);
        let placement = PlacementConstraints::new(&block, &parent.children[index])
            .restrict_to(domains.get(index));
        let found = match strategy {
            Strategy::Guided => guides::find_guided_rect(
                problem,
                &block,
                index,
                &placement,
                Rect::new(rects[index].position(), size),
            ),
            Strategy::Packed(_) => {
                guides::find_nearest_on_grid(problem, &placement, size, Point::ORIGIN)
            }
        };
        let (target, found) = (rects[index], found.ok_or(order_index)?);
        if problem.constraints.iter().any(|constraint| constraint.subject == index) {
            // The rest of its row follows it to the position that its relation forces.
            for &later in &order[order_index + 1..] {
                let is_movable = problem.children()[later].position.is_none();
                if is_movable && (rects[later].y, rects[later].h) == (target.y, target.h) {
                    rects[later].y = found.y;
                }
            }
        }
        rects[index] = found;
        parent.children[index].set_rect(rects[index]);
        domains.assign(index, rects[index].position()).map_err(|_| order_index)?;
    }
    Ok(rects)
}
