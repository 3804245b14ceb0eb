use crate::{Block, Component, Interval, Length, Point, Rect, Region, Relation, Size};

/// The boxes that one component may take among its siblings without adding an error.
#[derive(Clone)]
pub struct PlacementConstraints<'a> {
    subject: &'a Component,
    bounds: Region,
    /// What holds at any size: the overlays inside it must stay on the screen, and computed
    /// coordinates cannot change.
    position_limits: Region,
    /// Its own relations, each with its target's box.
    outgoing_relations: Vec<(&'a Relation, Rect)>,
    /// Its placed siblings' relations to it, each with that sibling's box.
    incoming_relations: Vec<(&'a Relation, Rect)>,
    /// Sorted by left edge.
    obstacles: Vec<Rect>,
}

impl<'a> PlacementConstraints<'a> {
    /// For `subject`, which is one of the block's own children (placed or not) or a new component.
    pub fn new(block: &Block<'a>, subject: &'a Component) -> Self {
        let siblings = || block.children().iter().filter(|child| !std::ptr::eq(*child, subject));
        let placed = || siblings().filter_map(|sibling| Some((sibling, sibling.rect()?)));

        let outgoing_relations =
            subject.relations.iter().filter(|relation| !relation.target.is(subject));
        let incoming_relations = placed().flat_map(|(sibling, rect)| {
            sibling.relations.iter().filter(|r| r.target.is(subject)).map(move |r| (r, rect))
        });
        let obstacles = placed().filter(|(sibling, _)| !subject.may_overlap(sibling));
        let mut obstacles: Vec<Rect> = obstacles.map(|(_, rect)| rect).collect();
        obstacles.sort_unstable_by_key(|rect| rect.x);

        let position_limits = compute_overlay_position_range(subject, block.overlay_bounds);
        let mut bounds = block.bounds_for(subject);
        if block.parent.content_origin != Point::ORIGIN && !subject.flags.overlay {
            (bounds.x.min, bounds.y.min) =
                (block.parent.content_origin.x, block.parent.content_origin.y);
        }
        Self {
            subject,
            bounds,
            position_limits: position_limits.intersection(compute_editable_range(subject)),
            outgoing_relations: outgoing_relations
                .filter_map(|r| Some((r, block.target_rect(&r.target)?)))
                .collect(),
            incoming_relations: incoming_relations.collect(),
            obstacles,
        }
    }

    /// Also keeps the position inside `positions`.
    pub fn restrict_to(self, positions: Region) -> Self {
        Self { position_limits: self.position_limits.intersection(positions), ..self }
    }

    /// The boxes that it must not overlap.
    pub fn obstacles(&self) -> &[Rect] {
        &self.obstacles
    }

    /// Whether `rect` is a valid box.
    pub fn allows(&self, rect: Rect) -> bool {
        self.allows_size(rect.size())
            && self
                .compute_position_range(rect.size())
                .expand(Length::TOLERANCE)
                .contains(rect.position())
            && self
                .subject
                .rect()
                .is_none_or(|old| self.subject.computed_fields.allows_change(old, rect))
            && self.is_clear(rect)
    }

    /// Whether `rect` overlaps no obstacle.
    pub fn is_clear(&self, rect: Rect) -> bool {
        let reachable = self.obstacles.partition_point(|obstacle| obstacle.x < rect.right());
        !self.obstacles[..reachable].iter().any(|obstacle| obstacle.overlaps(rect))
    }

    /// Whether relations and its own children allow this size.
    pub fn allows_size(&self, size: Size) -> bool {
        let extents = Interval::new(Length::TOLERANCE, Length::MAX);
        extents.contains(size.w)
            && extents.contains(size.h)
            && self.subject.rect().is_none_or(|old| {
                self.subject.computed_fields.allows_change(old, Rect::new(old.position(), size))
            })
            && self.outgoing_relations.iter().all(|(r, target)| r.allows_sizes(size, target.size()))
            && self
                .incoming_relations
                .iter()
                .all(|(r, sibling)| r.allows_sizes(sibling.size(), size))
            && (self.subject.size == Some(size) || self.subject.fits_children_at(size))
    }

    /// The positions that the bounds and relations allow at this size, obstacles aside.
    pub fn compute_position_range(&self, size: Size) -> Region {
        let outgoing = self.outgoing_relations.iter().map(|(relation, target)| {
            relation.offsets(size, target.size()).translate(target.position())
        });
        let incoming = self.incoming_relations.iter().map(|(relation, sibling)| {
            relation.offsets(sibling.size(), size).negate().translate(sibling.position())
        });
        let writable = Length::MAX - Length::TOLERANCE;
        let writable = Interval::new(-writable, writable);
        outgoing
            .chain(incoming)
            .chain([self.position_limits, Region { x: writable, y: writable }])
            .fold(self.bounds.compute_position_range(size), Region::intersection)
    }

    /// The valid box of this size nearest to `target`. `None` means that there is none.
    pub fn find_nearest_valid_rect(&self, size: Size, target: Point) -> Option<Rect> {
        if !self.allows_size(size) {
            return None;
        }
        // Search with tolerance 0 first: `Length::TOLERANCE` yields coordinates offset by 0.01.
        [Length::ZERO, Length::TOLERANCE]
            .into_iter()
            .find_map(|tolerance| self.find_nearest_position(size, target, tolerance))
            .map(|position| Rect::new(position, size))
    }

    /// The nearest position is level with the target, or flush with an obstacle or a bound.
    fn find_nearest_position(&self, size: Size, target: Point, tolerance: Length) -> Option<Point> {
        let positions = self.compute_position_range(size).expand(tolerance);
        if positions.is_empty() {
            return None;
        }
        let flush =
            self.obstacles.iter().flat_map(|o| [o.y - size.h + tolerance, o.bottom() - tolerance]);
        let mut rows: Vec<Length> = flush.filter(|&y| positions.y.contains(y)).collect();
        rows.push(target.y.clamp(positions.y.min, positions.y.max));
        rows.sort_unstable_by_key(|&y| ((y - target.y).abs(), -y));
        rows.dedup();

        let distance =
            |position: Point| (position.x - target.x).abs() + (position.y - target.y).abs();
        let mut best: Option<Point> = None;
        for y in rows {
            if best.is_some_and(|best| distance(best) <= (y - target.y).abs()) {
                break;
            }
            let free = self.find_free_x_intervals(size, y, positions.x, tolerance);
            let found =
                free.map(|x_range| Point { x: target.x.clamp(x_range.min, x_range.max), y });
            best = best.into_iter().chain(found).min_by_key(|&position| distance(position));
        }
        best
    }

    /// The stretches of `x_range` where a box of this size, with its top at `y`, is clear.
    fn find_free_x_intervals(
        &self,
        size: Size,
        y: Length,
        x_range: Interval,
        tolerance: Length,
    ) -> impl Iterator<Item = Interval> {
        let in_row = move |o: &&Rect| o.bottom().min(y + size.h) - o.y.max(y) > tolerance;
        let blocked = self.obstacles.iter().filter(in_row);
        let blocked = blocked.map(move |o| (o.x - size.w + tolerance, o.right() - tolerance));
        blocked
            .chain([(x_range.max, Length::UNBOUNDED)])
            .scan(x_range.min, move |from, (before, after)| {
                let free = Interval::new(*from, before.min(x_range.max));
                *from = after.max(*from);
                Some(free)
            })
            .filter(|free| !free.is_empty())
    }
}

/// The positions that leave the computed coordinates of `subject` as they are.
fn compute_editable_range(subject: &Component) -> Region {
    let Some(position) = subject.position else { return Region::UNBOUNDED };
    let range =
        |is_computed, value| if is_computed { Interval::from_value(value) } else { Interval::ALL };
    Region {
        x: range(subject.computed_fields.x, position.x),
        y: range(subject.computed_fields.y, position.y),
    }
}

/// Where `container`'s position may lie so that the overlays inside it stay within `screen`.
fn compute_overlay_position_range(container: &Component, screen: Region) -> Region {
    let screen = container.flags.open_edges(screen);
    let of_child = |child: &Component| {
        let rect = child.rect()?;
        let own = if child.flags.overlay { screen } else { Region::UNBOUNDED };
        let both = own
            .compute_position_range(rect.size())
            .intersection(compute_overlay_position_range(child, screen));
        Some(both.translate(Point::ORIGIN - rect.position()))
    };
    container.children.iter().filter_map(of_child).fold(Region::UNBOUNDED, Region::intersection)
}
