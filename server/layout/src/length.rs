use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Serialize, Serializer};

/// A distance or coordinate in the user's own units, exact to a hundredth.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(i64);

impl Length {
    pub const ZERO: Self = Self(0);
    /// How far a box may overlap, overhang or miss a relation and still be right.
    pub const TOLERANCE: Self = Self(1);
    /// The largest magnitude that a file may hold.
    pub const MAX: Self = Self::from_units(1_000_000);
    /// Beyond any sum of real lengths, so it stands for an open edge.
    pub const UNBOUNDED: Self = Self(1 << 40);

    pub const fn from_units(units: i64) -> Self {
        Self(units * 100)
    }

    pub const fn from_hundredths(hundredths: i64) -> Self {
        Self(hundredths)
    }

    pub const fn hundredths(self) -> i64 {
        self.0
    }

    /// The nearest hundredth, or `None` if `units` is not a number or is past [`Self::MAX`].
    pub fn from_f64(units: f64) -> Option<Self> {
        (units.abs() <= Self::MAX.to_f64()).then(|| Self((units * 100.0).round() as i64))
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }

    pub fn to_f32(self) -> f32 {
        self.0 as f32 / 100.0
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn is_multiple_of(self, step: Self) -> bool {
        self.0 % step.0 == 0
    }

    /// The least multiple of a positive `step` that is not below it.
    pub fn round_up_to(self, step: Self) -> Self {
        -(-self).round_down_to(step)
    }

    /// The greatest multiple of a positive `step` that is not above it.
    pub fn round_down_to(self, step: Self) -> Self {
        Self(self.0.div_euclid(step.0) * step.0)
    }

    /// The nearest multiple of a positive `step`.
    pub fn round_to(self, step: Self) -> Self {
        Self((self.0 + step.0 / 2).div_euclid(step.0) * step.0)
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        match (self.0.abs() / 100, self.0.abs() % 100) {
            (whole, 0) => write!(f, "{sign}{whole}"),
            (whole, fraction) if fraction % 10 == 0 => write!(f, "{sign}{whole}.{}", fraction / 10),
            (whole, fraction) => write!(f, "{sign}{whole}.{fraction:02}"),
        }
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Whole numbers are written without a fraction.
impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 100 == 0 {
            serializer.serialize_i64(self.0 / 100)
        } else {
            serializer.serialize_f64(self.to_f64())
        }
    }
}

impl Add for Length {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Length {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Length {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Neg for Length {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<i64> for Length {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self(self.0 * factor)
    }
}

/// Rounds down to a hundredth.
impl Div<i64> for Length {
    type Output = Self;
    #[inline]
    fn div(self, divisor: i64) -> Self {
        Self(self.0.div_euclid(divisor))
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_only_the_digits_that_it_needs() {
        let printed = [0, 1200, 1250, 1205, -50].map(|n| Length(n).to_string());
        assert_eq!(printed, ["0", "12", "12.5", "12.05", "-0.5"]);
    }

    #[test]
    fn rounds_to_the_nearest_step_on_both_sides_of_zero() {
        let rounded =
            [11, 12, -3, -5].map(|n| Length::from_units(n).round_to(Length::from_units(8)));
        assert_eq!(rounded, [8, 16, 0, -8].map(Length::from_units));
    }

    #[test]
    fn rounds_up_and_down_on_both_sides_of_zero() {
        let (lengths, step) = ([8, 9, -1].map(Length::from_units), Length::from_units(8));
        assert_eq!(lengths.map(|n| n.round_up_to(step)), [8, 16, 0].map(Length::from_units));
        assert_eq!(lengths.map(|n| n.round_down_to(step)), [8, 8, -8].map(Length::from_units));
    }
}
