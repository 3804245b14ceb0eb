//! The remaining valid positions of each child.
//!
//! Once sizes are chosen, every relation bounds the difference between two positions. Propagating
//! these bounds keeps an early child from taking a position that leaves none for a later one.

use reglet_layout::{Axis, Condition, Interval, Length, Point, Region, Size};

use crate::problem::Problem;

#[derive(Clone)]
pub struct PositionDomains {
    /// One for each child, and then the canvas's.
    regions: Vec<Region>,
    offset_constraints: Vec<OffsetConstraint>,
}

#[derive(Clone, Copy)]
struct OffsetConstraint {
    subject: usize,
    target: usize,
    offsets: Region,
}

impl PositionDomains {
    /// Fails with the index of a child whose domain is empty.
    pub fn new(problem: &Problem, sizes: &[Size]) -> Result<Self, usize> {
        let children = problem.children();
        let mut regions: Vec<Region> = children
            .iter()
            .map(|child| child.position.map_or(Region::UNBOUNDED, create_point_region))
            .collect();
        let mut free_area = compute_area_limit(problem);
        for index in problem.iter_unplaced() {
            let (child, size) = (&children[index], sizes[index]);
            let inside = problem.block.bounds_for(child).compute_position_range(size);
            let tolerance = if child.position.is_some() { Length::TOLERANCE } else { Length::ZERO };
            regions[index] = regions[index].intersection(inside.expand(tolerance));
            free_area = free_area
                .map(|free_area| free_area - if child.flags.overlay { 0 } else { size.area() });
            if regions[index].is_empty() || free_area.is_some_and(|free_area| free_area < 0) {
                return Err(index);
            }
        }
        regions.push(create_point_region(Point::ORIGIN));

        let mut offset_constraints = Vec::new();
        for constraint in &problem.constraints {
            let (own, target_size) =
                (sizes[constraint.subject], constraint.target.map_or(problem.canvas, |t| sizes[t]));
            if !constraint.relation.allows_sizes(own, target_size) {
                return Err(constraint.subject);
            }
            let (subject, target) =
                (constraint.subject, constraint.target.unwrap_or(children.len()));
            offset_constraints.push(OffsetConstraint {
                subject,
                target,
                offsets: constraint.relation.offsets(own, target_size),
            });
        }
        let mut domains = Self { regions, offset_constraints };
        domains.propagate().map(|()| domains)
    }

    pub fn get(&self, index: usize) -> Region {
        self.regions[index]
    }

    pub fn assign(&mut self, index: usize, position: Point) -> Result<(), usize> {
        self.regions[index] = create_point_region(position);
        self.propagate()
    }

    /// Bellman-Ford: a region that still shrinks after one round per constraint is on a cycle.
    fn propagate(&mut self) -> Result<(), usize> {
        let mut last_narrowed = None;
        for _ in 0..=self.offset_constraints.len() {
            last_narrowed = None;
            for offset_constraint in
                self.offset_constraints.iter().chain(self.offset_constraints.iter().rev())
            {
                let ends = [
                    (offset_constraint.subject, offset_constraint.target, false),
                    (offset_constraint.target, offset_constraint.subject, true),
                ];
                for (own, other, is_reversed) in ends {
                    let reachable =
                        offset_region(self.regions[other], offset_constraint.offsets, is_reversed);
                    let narrowed = self.regions[own].intersection(reachable);
                    if narrowed.expand(Length::TOLERANCE).is_empty() {
                        return Err(offset_constraint.subject);
                    }
                    // Halving a centre can be off by 0.01, which is within `Length::TOLERANCE`.
                    if narrowed != self.regions[own] && !narrowed.is_empty() {
                        (self.regions[own], last_narrowed) =
                            (narrowed, Some(offset_constraint.subject));
                    }
                }
            }
            if last_narrowed.is_none() {
                break;
            }
        }
        last_narrowed.map_or(Ok(()), Err)
    }
}

/// The canvas's area, unless scrolling or `over` lets the children exceed it.
fn compute_area_limit(problem: &Problem) -> Option<i64> {
    let flags = problem.block.parent.flags;
    let has_layers = problem.constraints.iter().any(|l| l.relation.condition == Condition::Over);
    (!flags.scroll && !flags.scroll_x && !has_layers).then(|| problem.canvas.area())
}

fn create_point_region(point: Point) -> Region {
    Region { x: Interval::from_value(point.x), y: Interval::from_value(point.y) }
}

/// The Minkowski sum of `from` and `offsets`, which are negated if `is_reversed`.
fn offset_region(from: Region, offsets: Region, is_reversed: bool) -> Region {
    let [x, y] = Axis::BOTH.map(|axis| {
        let (from, Interval { min, max }) = (from.on(axis), offsets.on(axis));
        let (min, max) = if is_reversed { (-max, -min) } else { (min, max) };
        // An unbounded edge stays unbounded.
        let sum = |one: Length, other: Length, unbounded: Length| {
            if one.abs().max(other.abs()) > Length::UNBOUNDED / 2 { unbounded } else { one + other }
        };
        Interval::new(sum(from.min, min, -Length::UNBOUNDED), sum(from.max, max, Length::UNBOUNDED))
    });
    Region { x, y }
}
