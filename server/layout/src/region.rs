use crate::{Axis, Length, Point, Rect, Side, Size};

/// The values from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub min: Length,
    pub max: Length,
}

impl Interval {
    pub const ALL: Self =
        Self::new(Length::from_hundredths(-Length::UNBOUNDED.hundredths()), Length::UNBOUNDED);

    pub const fn new(min: Length, max: Length) -> Self {
        Self { min, max }
    }

    pub fn from_value(value: Length) -> Self {
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    #[inline]
    pub fn contains(self, value: Length) -> bool {
        self.min <= value && value <= self.max
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    fn translate(self, by: Length) -> Self {
        Self::new(self.min + by, self.max + by)
    }

    fn expand(self, by: Length) -> Self {
        Self::new(self.min - by, self.max + by)
    }
}

/// An area whose edges may be open: where boxes may lie, or where their positions may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub x: Interval,
    pub y: Interval,
}

impl Region {
    pub const UNBOUNDED: Self = Self { x: Interval::ALL, y: Interval::ALL };

    /// Bounded on one axis alone.
    pub fn band(axis: Axis, interval: Interval) -> Self {
        match axis {
            Axis::X => Self { x: interval, ..Self::UNBOUNDED },
            Axis::Y => Self { y: interval, ..Self::UNBOUNDED },
        }
    }

    pub fn on(self, axis: Axis) -> Interval {
        match axis {
            Axis::X => self.x,
            Axis::Y => self.y,
        }
    }

    pub fn is_empty(self) -> bool {
        self.x.is_empty() || self.y.is_empty()
    }

    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.x.contains(point.x) && self.y.contains(point.y)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { x: self.x.intersection(other.x), y: self.y.intersection(other.y) }
    }

    pub fn translate(self, by: Point) -> Self {
        Self { x: self.x.translate(by.x), y: self.y.translate(by.y) }
    }

    pub fn expand(self, by: Length) -> Self {
        Self { x: self.x.expand(by), y: self.y.expand(by) }
    }

    /// Every point, reflected through the origin.
    pub(crate) fn negate(self) -> Self {
        let negate = |interval: Interval| Interval::new(-interval.max, -interval.min);
        Self { x: negate(self.x), y: negate(self.y) }
    }

    /// The positions that keep a box of this size inside.
    pub fn compute_position_range(mut self, size: Size) -> Self {
        self.x.max -= size.w;
        self.y.max -= size.h;
        self
    }

    /// The sides through which `rect` leaves by more than the tolerance, and by how much.
    #[inline]
    pub fn overhangs(self, rect: Rect) -> impl Iterator<Item = (Side, Length)> {
        [
            (Side::Left, self.x.min - rect.x),
            (Side::Top, self.y.min - rect.y),
            (Side::Right, rect.right() - self.x.max),
            (Side::Bottom, rect.bottom() - self.y.max),
        ]
        .into_iter()
        .filter(|&(_, amount)| amount > Length::TOLERANCE)
    }
}
