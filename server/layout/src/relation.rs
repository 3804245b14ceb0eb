use std::fmt;

use crate::{Alignment, Axis, Component, Interval, Length, Name, Rect, Region, Side, Size};

/// One item of a `where` clause.
#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    pub condition: Condition,
    pub target: Target,
    /// The gap of a side, or the inset of an alignment.
    pub by: Option<Length>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Sibling(Name),
    /// The parent, at its declared size. Also the target of `in`.
    Canvas,
}

impl Target {
    pub fn is(&self, component: &Component) -> bool {
        matches!(self, Self::Sibling(name) if component.name.as_ref() == Some(name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// Wholly on this side of the target.
    Beside(Side),
    Aligned(Axis, Alignment),
    Sized(Comparison),
    Over,
    In(Third),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Larger,
    Smaller,
    SameArea,
    Same(Axis),
}

impl Comparison {
    /// Which of the three comparisons of area holds.
    pub fn from_areas(subject: Size, target: Size) -> Self {
        match (subject.area() * 10, target.area()) {
            (tenfold, target) if tenfold >= target * 11 => Self::Larger,
            (tenfold, target) if tenfold <= target * 9 => Self::Smaller,
            _ => Self::SameArea,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Third {
    Top,
    Middle,
    Bottom,
}

impl Condition {
    /// Every condition, as the language spells it.
    pub const KEYWORDS: [(&str, Self); 19] = [
        ("above", Self::Beside(Side::Top)),
        ("below", Self::Beside(Side::Bottom)),
        ("left-of", Self::Beside(Side::Left)),
        ("right-of", Self::Beside(Side::Right)),
        ("align-left", Self::Aligned(Axis::X, Alignment::Start)),
        ("align-center", Self::Aligned(Axis::X, Alignment::Centre)),
        ("align-right", Self::Aligned(Axis::X, Alignment::End)),
        ("align-top", Self::Aligned(Axis::Y, Alignment::Start)),
        ("align-middle", Self::Aligned(Axis::Y, Alignment::Centre)),
        ("align-bottom", Self::Aligned(Axis::Y, Alignment::End)),
        ("larger-than", Self::Sized(Comparison::Larger)),
        ("smaller-than", Self::Sized(Comparison::Smaller)),
        ("same-area-as", Self::Sized(Comparison::SameArea)),
        ("same-width-as", Self::Sized(Comparison::Same(Axis::X))),
        ("same-height-as", Self::Sized(Comparison::Same(Axis::Y))),
        ("over", Self::Over),
        ("in top", Self::In(Third::Top)),
        ("in middle", Self::In(Third::Middle)),
        ("in bottom", Self::In(Third::Bottom)),
    ];

    pub fn takes_by(self) -> bool {
        matches!(self, Self::Beside(_) | Self::Aligned(..))
    }

    pub fn keyword(self) -> &'static str {
        let entry = Self::KEYWORDS.iter().find(|(_, condition)| *condition == self);
        entry.expect("every condition has a keyword").0
    }
}

impl Relation {
    /// Whether the subject's and the target's boxes satisfy it.
    pub fn is_satisfied(&self, subject: Rect, target: Rect) -> bool {
        let offsets = self.offsets(subject.size(), target.size()).expand(Length::TOLERANCE);
        self.allows_sizes(subject.size(), target.size())
            && offsets.contains(subject.position() - target.position())
    }

    pub fn allows_sizes(&self, subject: Size, target: Size) -> bool {
        match self.condition {
            Condition::Sized(Comparison::Same(axis)) => {
                (subject.on(axis) - target.on(axis)).abs() <= Length::TOLERANCE
            }
            Condition::Sized(expected) => Comparison::from_areas(subject, target) == expected,
            _ => true,
        }
    }

    /// Where the subject's top-left corner may lie, measured from the target's.
    pub fn offsets(&self, subject: Size, target: Size) -> Region {
        match self.condition {
            Condition::Beside(side) => {
                let gaps = self.by.map_or(Interval::ALL, Interval::from_value);
                let gaps = gaps.intersection(Interval::new(Length::ZERO, Length::UNBOUNDED));
                let (own, theirs) = (subject.on(side.axis()), target.on(side.axis()));
                let offsets = match side {
                    Side::Left | Side::Top => Interval::new(-own - gaps.max, -own - gaps.min),
                    Side::Right | Side::Bottom => {
                        Interval::new(theirs + gaps.min, theirs + gaps.max)
                    }
                };
                Region::band(side.axis(), offsets)
            }
            Condition::Aligned(axis, line) => {
                let inset = self.by.unwrap_or_default();
                let inset = if line == Alignment::End { -inset } else { inset };
                let flush = line.offset(target.on(axis) - subject.on(axis));
                Region::band(axis, Interval::from_value(flush + inset))
            }
            Condition::Over => {
                // An overlap is more than one tolerance deep, and `is_satisfied` allows another.
                let depth = Length::TOLERANCE * 3;
                let on = |axis| Interval::new(depth - subject.on(axis), target.on(axis) - depth);
                Region { x: on(Axis::X), y: on(Axis::Y) }
            }
            Condition::In(third) => {
                let at = |thirds: i64| target.h * thirds / 3 - subject.h / 2;
                Region::band(Axis::Y, Interval::new(at(third as i64), at(third as i64 + 1)))
            }
            Condition::Sized(_) => Region::UNBOUNDED,
        }
    }
}

/// As the language writes it: `below email by 16`.
impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.condition.keyword())?;
        match (&self.target, self.condition) {
            (_, Condition::In(_)) => {}
            (Target::Sibling(name), _) => write!(f, " {name}")?,
            (Target::Canvas, _) => f.write_str(" canvas")?,
        }
        self.by.map_or(Ok(()), |by| write!(f, " by {by}"))
    }
}
