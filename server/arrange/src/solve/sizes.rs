//! Sizes for the children that have none, as near to the targets as relations allow.

use reglet_layout::{Alignment, Axis, Comparison, Condition, Length, Rect, Side, Size};

use super::edges::EdgeOffsets;
use crate::geometry::scale_length;
use crate::problem::{Constraint, Problem};

/// One for each child. `shrink_factor` scales the target extents that are not given.
pub fn compute_sizes(problem: &Problem, targets: &[Rect], shrink_factor: f64) -> Vec<Size> {
    let get_target_size =
        |index| compute_target_size(problem, index, targets[index].size(), shrink_factor);
    let mut sizes: Vec<Size> = (0..targets.len()).map(get_target_size).collect();
    for _ in 0..problem.constraints.len().min(8) {
        Axis::BOTH.into_iter().for_each(|axis| stretch_between_edges(problem, &mut sizes, axis));
        let is_satisfied = |constraint: &&Constraint, sizes: &[Size]| {
            let target = constraint.target.map_or(problem.canvas, |target| sizes[target]);
            constraint.relation.allows_sizes(sizes[constraint.subject], target)
        };
        if problem.constraints.iter().all(|constraint| is_satisfied(&constraint, &sizes)) {
            break;
        }
        for constraint in &problem.constraints {
            if !is_satisfied(&constraint, &sizes) {
                satisfy_comparison(problem, &mut sizes, constraint);
            }
        }
    }
    sizes
}

fn compute_target_size(
    problem: &Problem,
    index: usize,
    target_size: Size,
    shrink_factor: f64,
) -> Size {
    let (child, item, step) =
        (&problem.children()[index], &problem.items[index], problem.style().step);
    if let Some(size) = child.size {
        return size;
    }
    let bounds = problem.block.bounds_for(child);
    let [w, h] = Axis::BOTH.map(|axis| {
        let mut extent = target_size.on(axis);
        if !child.children.is_empty() {
            extent = extent.max(item.preferred_size.on(axis));
        }
        if shrink_factor < 1.0 {
            extent = scale_length(extent, shrink_factor).round_down_to(step);
        }
        let start = child.position.map_or(bounds.on(axis).min, |position| position.on(axis));
        let extent = extent.max(item.min_size.on(axis)).min(bounds.on(axis).max - start);
        extent.min(item.size_limits[axis as usize].max).max(item.size_limits[axis as usize].min)
    });
    match child.position {
        Some(position) if !child.flags.overlay => {
            clip_to_siblings(problem, index, Rect::new(position, Size { w, h }))
        }
        _ => Size { w, h },
    }
}

/// The size of a positioned `rect`, clipped so that it overlaps no positioned sibling.
fn clip_to_siblings(problem: &Problem, index: usize, mut rect: Rect) -> Size {
    let (child, style) = (&problem.children()[index], problem.style());
    for (_, other) in problem.children().iter().enumerate().filter(|&(other, _)| other != index) {
        let Some(position) = other.position.filter(|_| !child.may_overlap(other)) else { continue };
        let other_rect =
            Rect::new(position, other.size.unwrap_or(Size { w: style.step, h: style.step }));
        if rect.overlaps(other_rect) {
            let [w, h] = Axis::BOTH.map(|axis| {
                let available = other_rect.start(axis) - rect.start(axis);
                if available > style.gap(axis) * 2 {
                    available - style.gap(axis)
                } else {
                    available
                }
            });
            let clipped = [Rect { w, ..rect }, Rect { h, ..rect }].into_iter();
            let clipped = clipped.filter(|candidate| candidate.w.min(candidate.h) > Length::ZERO);
            rect = clipped.max_by_key(|candidate| candidate.size().area()).unwrap_or(rect);
        }
    }
    rect.size()
}

/// Gives a child whose two edges are both anchored by relations the extent between them.
fn stretch_between_edges(problem: &Problem, sizes: &mut [Size], axis: Axis) {
    let canvas = sizes.len();
    let (start, end) = (|index: usize| 2 * index, |index: usize| 2 * index + 1);
    let mut edges = EdgeOffsets::new(2 * canvas + 2);
    edges.set_distance(start(canvas), end(canvas), problem.canvas.on(axis));
    for (index, child) in problem.children().iter().enumerate() {
        child
            .position
            .inspect(|position| edges.set_distance(start(canvas), start(index), position.on(axis)));
    }
    let mut anchor_counts = vec![0; canvas];
    for constraint in &problem.constraints {
        let (own, other) = (constraint.subject, constraint.target.unwrap_or(canvas));
        let inset = constraint.relation.by.unwrap_or_default();
        match (constraint.relation.condition, constraint.relation.by) {
            (Condition::Aligned(own_axis, Alignment::Start), _) if own_axis == axis => {
                edges.set_distance(start(other), start(own), inset)
            }
            (Condition::Aligned(own_axis, Alignment::End), _) if own_axis == axis => {
                edges.set_distance(end(own), end(other), inset)
            }
            (Condition::Beside(side), Some(gap)) if side.axis() == axis => match side {
                Side::Left | Side::Top => edges.set_distance(end(own), start(other), gap),
                Side::Right | Side::Bottom => edges.set_distance(end(other), start(own), gap),
            },
            _ => continue,
        }
        anchor_counts[own] += 1;
    }
    // Children anchored on both sides come last, and take the remaining space.
    let mut order: Vec<usize> = (0..canvas).collect();
    order.sort_by_key(|&index| (problem.children()[index].size.is_none(), anchor_counts[index]));
    for index in order {
        let limits = problem.items[index].size_limits[axis as usize];
        match edges.find_distance(start(index), end(index)) {
            Some(forced) if limits.contains(forced) => set_extent(&mut sizes[index], axis, forced),
            _ => edges.set_distance(start(index), end(index), sizes[index].on(axis)),
        }
    }
}

/// Satisfies a size comparison by resizing its subject or its target.
fn satisfy_comparison(problem: &Problem, sizes: &mut [Size], constraint: &Constraint) {
    let (Condition::Sized(comparison), Some(target)) =
        (constraint.relation.condition, constraint.target)
    else {
        return;
    };
    // A container is the last to change, since its contents depend on its size.
    let get_rigidity = |index: usize| {
        let child = &problem.children()[index];
        (child.size.is_some(), !child.children.is_empty())
    };
    let resizes_subject = get_rigidity(constraint.subject) <= get_rigidity(target);
    let (own, other) =
        if resizes_subject { (constraint.subject, target) } else { (target, constraint.subject) };
    let (size, other_size, step) = (sizes[own], sizes[other], problem.style().step);
    let area_ratio = match comparison {
        _ if problem.children()[own].size.is_some() => return,
        Comparison::Same(axis) => return set_extent(&mut sizes[own], axis, other_size.on(axis)),
        Comparison::SameArea => return sizes[own] = other_size,
        Comparison::Larger => 1.25,
        Comparison::Smaller => 0.8,
    };
    let area_ratio: f64 = if resizes_subject { area_ratio } else { 1.0 / area_ratio };
    let area = other_size.area() as f64 * area_ratio;
    let round = if area_ratio > 1.0 { Length::round_up_to } else { Length::round_down_to };
    let rounded =
        |exact: Length| Some(round(exact, step)).filter(|&r| r > Length::ZERO).unwrap_or(exact);
    let constrains_height = |other: &&Constraint| {
        other.subject == own
            && other.relation.condition == Condition::Sized(Comparison::Same(Axis::Y))
    };
    let is_height_constrained = problem.constraints.iter().any(|other| constrains_height(&other));
    let factor = area / size.area() as f64;
    let w =
        rounded(scale_length(size.w, if is_height_constrained { factor } else { factor.sqrt() }));
    let w = w.min(problem.canvas.w).max(Length::TOLERANCE);
    let h = rounded(Length::from_hundredths((area / w.hundredths() as f64) as i64));
    sizes[own] =
        Size { w, h: if is_height_constrained { size.h } else { h.max(Length::TOLERANCE) } };
}

fn set_extent(size: &mut Size, axis: Axis, extent: Length) {
    match axis {
        Axis::X => size.w = extent,
        Axis::Y => size.h = extent,
    }
}
