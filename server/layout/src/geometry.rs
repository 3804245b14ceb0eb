use std::fmt;
use std::ops::{Add, Sub};

use serde::Serialize;

use crate::Length;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Top, Self::Right, Self::Bottom];

    pub fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::X,
            Self::Top | Self::Bottom => Axis::Y,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Top => "top",
            Self::Right => "right",
            Self::Bottom => "bottom",
        }
    }
}

/// One of a box's three lines on an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alignment {
    Start,
    Centre,
    End,
}

impl Alignment {
    pub const ALL: [Self; 3] = [Self::Start, Self::Centre, Self::End];

    /// How far this line lies from the start of a box of this extent.
    #[inline]
    pub fn offset(self, extent: Length) -> Length {
        match self {
            Self::Start => Length::ZERO,
            Self::Centre => extent / 2,
            Self::End => extent,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Point {
    pub x: Length,
    pub y: Length,
}

impl Point {
    pub const ORIGIN: Self = Self { x: Length::ZERO, y: Length::ZERO };

    #[inline]
    pub fn on(self, axis: Axis) -> Length {
        match axis {
            Axis::X => self.x,
            Axis::Y => self.y,
        }
    }

    pub fn with(self, axis: Axis, value: Length) -> Self {
        match axis {
            Axis::X => Self { x: value, ..self },
            Axis::Y => Self { y: value, ..self },
        }
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Size {
    pub w: Length,
    pub h: Length,
}

impl Size {
    pub const fn from_units(w: i64, h: i64) -> Self {
        Self { w: Length::from_units(w), h: Length::from_units(h) }
    }

    #[inline]
    pub fn on(self, axis: Axis) -> Length {
        match axis {
            Axis::X => self.w,
            Axis::Y => self.h,
        }
    }

    /// In square hundredths.
    pub fn area(self) -> i64 {
        self.w.hundredths() * self.h.hundredths()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.w, self.h)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Rect {
    pub x: Length,
    pub y: Length,
    pub w: Length,
    pub h: Length,
}

impl Rect {
    #[inline]
    pub fn new(position: Point, size: Size) -> Self {
        Self { x: position.x, y: position.y, w: size.w, h: size.h }
    }

    pub const fn from_units(x: i64, y: i64, w: i64, h: i64) -> Self {
        Self {
            x: Length::from_units(x),
            y: Length::from_units(y),
            w: Length::from_units(w),
            h: Length::from_units(h),
        }
    }

    #[inline]
    pub fn position(self) -> Point {
        Point { x: self.x, y: self.y }
    }

    #[inline]
    pub fn size(self) -> Size {
        Size { w: self.w, h: self.h }
    }

    #[inline]
    pub fn right(self) -> Length {
        self.x + self.w
    }

    #[inline]
    pub fn bottom(self) -> Length {
        self.y + self.h
    }

    #[inline]
    pub fn start(self, axis: Axis) -> Length {
        self.position().on(axis)
    }

    #[inline]
    pub fn end(self, axis: Axis) -> Length {
        self.start(axis) + self.size().on(axis)
    }

    #[inline]
    pub fn compute_alignment_coordinate(self, axis: Axis, alignment: Alignment) -> Length {
        self.start(axis) + alignment.offset(self.size().on(axis))
    }

    pub fn translate(self, by: Point) -> Self {
        Self::new(self.position() + by, self.size())
    }

    /// The length of `axis` that both boxes cover. When negative, it is the gap between them.
    #[inline]
    pub fn compute_overlap_length(self, other: Self, axis: Axis) -> Length {
        self.end(axis).min(other.end(axis)) - self.start(axis).max(other.start(axis))
    }

    /// Whether the boxes intersect by more than the tolerance on both axes.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.compute_overlap_length(other, Axis::Y) > Length::TOLERANCE
            && self.compute_overlap_length(other, Axis::X) > Length::TOLERANCE
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self {
            x: self.x.max(other.x),
            y: self.y.max(other.y),
            w: self.compute_overlap_length(other, Axis::X),
            h: self.compute_overlap_length(other, Axis::Y),
        })
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, w: right - x, h: bottom - y }
    }

    /// Intersection over union.
    pub fn iou(self, other: Self) -> f64 {
        let overlap = self.intersection(other).map_or(0, |overlap| overlap.size().area());
        overlap as f64 / (self.size().area() + other.size().area() - overlap).max(1) as f64
    }
}

/// As the language writes it: `120x40 at 32,96`.
impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.size(), self.position())
    }
}
