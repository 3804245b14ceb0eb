//! The valid positions of a box of one size, indexed for thousands of tests.

use reglet_layout::{
    Axis, Block, Interval, Length, PlacementConstraints, Point, Rect, RectIndex, Region, Size,
};

pub(crate) struct FeasibleRegion {
    pub size: Size,
    pub positions: Region,
    /// The grid step, on each axis where the constraints allow a multiple of it.
    grid: [Option<Length>; 2],
    obstacles: RectIndex,
}

impl FeasibleRegion {
    /// `position` is the subject's position, if that is fixed.
    pub fn new(
        block: &Block,
        constraints: &PlacementConstraints,
        size: Size,
        position: Option<Point>,
        grid: Option<Length>,
    ) -> Self {
        let mut positions = constraints.compute_position_range(size);
        if let Some(at) = position {
            positions = positions.intersection(Region {
                x: Interval::from_value(at.x),
                y: Interval::from_value(at.y),
            });
        } else if block.parent.size.is_none() {
            // The parent will be sized to enclose its children, starting at its origin.
            let non_negative = Interval::new(Length::ZERO, Length::UNBOUNDED);
            positions = positions.intersection(Region { x: non_negative, y: non_negative });
        }
        let grid = Axis::BOTH.map(|axis| {
            let allowed = positions.on(axis);
            grid.filter(|&step| allowed.contains(allowed.min.round_up_to(step)))
        });
        let obstacles = RectIndex::new(constraints.obstacles().iter().copied().enumerate());
        Self { size, positions, grid, obstacles }
    }

    pub fn is_pinned(&self, axis: Axis) -> bool {
        self.positions.on(axis).min == self.positions.on(axis).max
    }

    /// The only valid coordinate if there is just one, else the grid line nearest to `target`.
    #[inline]
    pub fn snap(&self, axis: Axis, target: Length) -> Length {
        match self.grid[axis as usize] {
            _ if self.is_pinned(axis) => self.positions.on(axis).min,
            Some(step) => target.round_to(step),
            None => target,
        }
    }

    /// The first coordinate from `minimum` on that the bounds and the grid allow.
    pub fn find_first_coordinate(&self, axis: Axis, minimum: Length) -> Length {
        let minimum = minimum.max(self.positions.on(axis).min);
        self.grid[axis as usize].map_or(minimum, |step| minimum.round_up_to(step))
    }

    #[inline]
    pub fn rect(&self, position: Point) -> Rect {
        Rect::new(position, self.size)
    }

    #[inline]
    pub fn allows(&self, position: Point) -> bool {
        self.positions.contains(position)
            && !self.obstacles.any_overlap(self.rect(position), usize::MAX, |_, _| true)
    }
}
