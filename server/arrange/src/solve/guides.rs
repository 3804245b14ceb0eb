//! Finds the valid box nearest to a goal, on the grid and aligned with the placed siblings.

use reglet_layout::{
    Alignment, Axis, Block, Component, Condition, Interval, Length, PlacementConstraints, Point,
    Rect, Side, Size,
};

use crate::geometry::list_grid_neighbours;
use crate::problem::Problem;
use crate::role::Role;

/// The number of coordinates tried on each axis.
const MAX_GUIDES: usize = 24;

/// For the child at `index` of `block`, which holds the siblings that are placed so far.
pub fn find_guided_rect(
    problem: &Problem,
    block: &Block,
    index: usize,
    placement: &PlacementConstraints,
    goal: Rect,
) -> Option<Rect> {
    let (size, positions) = (goal.size(), placement.compute_position_range(goal.size()));
    if positions.is_empty() || !placement.allows_size(size) {
        return placement.find_nearest_valid_rect(size, goal.position());
    }
    let goal = adjust_for_relations(problem, block, &block.children()[index], goal);
    let [x, y] =
        Axis::BOTH.map(|axis| clamp_to_grid(problem, positions.on(axis), goal.start(axis)));
    let goal = Rect { x, y, ..goal };
    if placement.is_clear(goal) {
        return Some(goal);
    }

    let [lefts, tops] =
        Axis::BOTH.map(|axis| list_guides(problem, placement, goal, axis, positions.on(axis)));
    let mut candidates: Vec<Rect> =
        tops.iter().flat_map(|&y| lefts.iter().map(move |&x| Rect { x, y, ..goal })).collect();
    // Moving up breaks the reading order, and moving a button vertically splits its row.
    let compute_upward_distance = |rect: &Rect| (goal.y - rect.y).max(Length::ZERO);
    let row_weight = if problem.items[index].role == Role::Button { 4 } else { 1 };
    candidates.sort_by_key(|p| {
        (p.x - goal.x).abs() + (p.y - goal.y).abs() * row_weight + compute_upward_distance(p)
    });
    let with_clearance = candidates.iter().find(|&&rect| has_clearance(problem, placement, rect));
    let found =
        with_clearance.or_else(|| candidates.iter().find(|&&rect| placement.is_clear(rect)));
    found.copied().or_else(|| find_nearest_on_grid(problem, placement, size, goal.position()))
}

/// The nearest valid box, moved to an adjacent grid position if one is valid.
pub fn find_nearest_on_grid(
    problem: &Problem,
    placement: &PlacementConstraints,
    size: Size,
    goal: Point,
) -> Option<Rect> {
    let free = placement.find_nearest_valid_rect(size, goal)?;
    let mut on_grid = list_grid_neighbours(free, problem.style().grid);
    Some(on_grid.find(|&rect| placement.allows(rect)).unwrap_or(free))
}

/// `right-of a` allows any y, but implies the row of `a`. Likewise for the other sides and `over`.
fn adjust_for_relations(
    problem: &Problem,
    block: &Block,
    child: &Component,
    mut goal: Rect,
) -> Rect {
    for relation in &child.relations {
        let Some(target) = block.target_rect(&relation.target) else { continue };
        if relation.is_satisfied(goal, target) {
            continue;
        }
        let align = |goal: Rect, axis, alignment: Alignment| {
            let start = target.compute_alignment_coordinate(axis, alignment)
                - alignment.offset(goal.size().on(axis));
            Rect::new(goal.position().with(axis, start), goal.size())
        };
        match relation.condition {
            Condition::Beside(side) => {
                let (axis, gap) = (side.axis(), problem.style().gap(side.axis()));
                let start = match side {
                    Side::Left | Side::Top => target.start(axis) - gap - goal.size().on(axis),
                    Side::Right | Side::Bottom => target.end(axis) + gap,
                };
                goal = Rect::new(goal.position().with(axis, start), goal.size());
                let is_small = axis == Axis::X && target.h <= problem.style().control_height * 2;
                if axis == Axis::X || goal.compute_overlap_length(target, Axis::X) <= Length::ZERO {
                    let alignment = if is_small { Alignment::Centre } else { Alignment::Start };
                    goal = align(goal, axis.other(), alignment);
                }
            }
            Condition::Over => {
                goal = align(align(goal, Axis::X, Alignment::Centre), Axis::Y, Alignment::Centre);
            }
            _ => {}
        }
    }
    goal
}

/// The value in `allowed` nearest to `goal`, on the grid where possible.
fn clamp_to_grid(problem: &Problem, allowed: Interval, goal: Length) -> Length {
    let clamped = goal.clamp(allowed.min, allowed.max);
    let style = problem.style();
    let needs_rounding = (!goal.is_multiple_of(Length::from_units(1)) || clamped != goal)
        && style.step >= Length::from_units(1);
    let Some(step) = style.grid.or(needs_rounding.then_some(Length::from_units(1))) else {
        return clamped;
    };
    let near = [clamped.round_to(step), clamped.round_up_to(step), clamped.round_down_to(step)];
    near.into_iter().find(|&value| allowed.contains(value)).unwrap_or(clamped)
}

/// The starts that align the box with a sibling or a margin, or leave the common gap to a sibling.
fn list_guides(
    problem: &Problem,
    placement: &PlacementConstraints,
    goal: Rect,
    axis: Axis,
    allowed: Interval,
) -> Vec<Length> {
    let (extent, gap) = (goal.size().on(axis), problem.style().gap(axis));
    let step = problem.style().grid.unwrap_or(Length::TOLERANCE);
    let beside = placement.obstacles().iter().flat_map(|other| {
        let (start, end) = (other.start(axis), other.end(axis));
        [
            start,
            end - extent,
            (end + gap).round_up_to(step),
            (start - gap - extent).round_down_to(step),
        ]
    });
    let margins = [problem.margin, problem.canvas.on(axis) - problem.margin - extent];
    let on_grid = beside.chain(margins).map(|guide| guide.round_to(step));
    let mut guides: Vec<Length> = on_grid.filter(|&guide| allowed.contains(guide)).collect();
    guides.push(goal.start(axis));
    guides.sort_unstable_by_key(|&guide| ((guide - goal.start(axis)).abs(), guide));
    guides.dedup();
    guides.truncate(MAX_GUIDES);
    guides
}

/// Whether `rect` is at least half a gap from every sibling and from the block's edges.
fn has_clearance(problem: &Problem, placement: &PlacementConstraints, rect: Rect) -> bool {
    let [x_gap, y_gap] = Axis::BOTH.map(|axis| problem.style().gap(axis) / 2);
    let padded =
        Rect { x: rect.x - x_gap, y: rect.y - y_gap, w: rect.w + x_gap * 2, h: rect.h + y_gap * 2 };
    problem.block.parent.interior().overhangs(padded).next().is_none() && placement.is_clear(padded)
}
