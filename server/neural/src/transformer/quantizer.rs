//! Conversion between lengths and the model's coordinate bins.

use std::ops::Index;

use reglet_layout::{Axis, Block, Component, Length, Point, Rect, Size};

pub const BIN_COUNT: usize = 128;
/// The bin of the canvas's far edge.
pub const LAST_BIN: i32 = BIN_COUNT as i32 - 1;

/// A field of a box, in decoding order. The width and the left edge select a column, in which the
/// top depends on the box above, and the height on the remaining space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Width,
    Left,
    Top,
    Height,
}

impl Field {
    pub const ALL: [Self; 4] = [Self::Width, Self::Left, Self::Top, Self::Height];

    pub fn start(axis: Axis) -> Self {
        if axis == Axis::X { Self::Left } else { Self::Top }
    }

    pub fn extent(axis: Axis) -> Self {
        if axis == Axis::X { Self::Width } else { Self::Height }
    }

    pub fn axis(self) -> Axis {
        if matches!(self, Self::Width | Self::Left) { Axis::X } else { Axis::Y }
    }

    pub fn is_start(self) -> bool {
        matches!(self, Self::Left | Self::Top)
    }

    /// The other field on its axis.
    pub fn get_counterpart(self) -> Self {
        if self.is_start() { Self::extent(self.axis()) } else { Self::start(self.axis()) }
    }

    pub fn get_value(self, rect: Rect) -> Length {
        [rect.w, rect.x, rect.y, rect.h][self as usize]
    }
}

/// A value for each field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fields<T>([T; 4]);

impl<T: Copy> Fields<T> {
    pub fn from_fn(value: impl FnMut(Field) -> T) -> Self {
        Self(Field::ALL.map(value))
    }

    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Fields<U> {
        Fields(self.0.map(change))
    }
}

impl<T> Index<Field> for Fields<T> {
    type Output = T;
    fn index(&self, field: Field) -> &T {
        &self.0[field as usize]
    }
}

/// A box in the user's units, as far as it is known.
pub type PartialRect = Fields<Option<Length>>;
/// A box in bins.
pub type QuantizedRect = Fields<i32>;

impl PartialRect {
    pub fn new(position: Option<Point>, size: Option<Size>) -> Self {
        Self([size.map(|s| s.w), position.map(|p| p.x), position.map(|p| p.y), size.map(|s| s.h)])
    }

    pub fn from_rect(rect: Rect) -> Self {
        Self::from_fn(|field| Some(field.get_value(rect)))
    }

    pub fn with(mut self, field: Field, value: Length) -> Self {
        self.0[field as usize] = Some(value);
        self
    }

    pub fn find_next_open(self) -> Option<Field> {
        Field::ALL.into_iter().find(|&field| self[field].is_none())
    }

    pub fn rect(self) -> Option<Rect> {
        let [w, x, y, h] = self.0;
        Some(Rect { x: x?, y: y?, w: w?, h: h? })
    }
}

impl QuantizedRect {
    pub fn start(self, axis: Axis) -> i32 {
        self[Field::start(axis)]
    }

    pub fn end(self, axis: Axis) -> i32 {
        self.start(axis) + self[Field::extent(axis)]
    }
}

/// Maps this extent of a block onto the bins.
#[derive(Clone, Copy)]
pub struct Quantizer(pub Size);

impl Quantizer {
    /// Covers the parent, extended where it scrolls to contain its children and the `open` boxes.
    pub fn from_block(block: &Block, open: &[PartialRect]) -> Self {
        let declared =
            block.parent.size.or(block.screen.size).unwrap_or(Size::from_units(800, 600));
        let extent = |axis: Axis| {
            let declared = declared.on(axis).max(Length::TOLERANCE);
            if block.parent.size.is_none()
                || block.parent.interior().on(axis).max < Length::UNBOUNDED
            {
                return declared;
            }
            let rects = block.children().iter().filter_map(Component::rect);
            let used = rects.map(|rect| rect.end(axis)).max().unwrap_or_default();
            let extents = open.iter().map(|open| open[Field::extent(axis)].unwrap_or(declared / 8));
            declared.max((used + extents.sum()) * 9 / 8)
        };
        Self(Size { w: extent(Axis::X), h: extent(Axis::Y) })
    }

    /// Clamped to 8 times the canvas.
    pub fn to_fractional_bins(self, axis: Axis, length: Length) -> f32 {
        (length.to_f32() / self.0.on(axis).to_f32()).clamp(-8.0, 8.0) * LAST_BIN as f32
    }

    /// The length that is this many bins.
    pub fn to_length(self, axis: Axis, bins: f32) -> Length {
        let hundredths =
            f64::from(bins) * self.0.on(axis).hundredths() as f64 / f64::from(LAST_BIN);
        Length::from_hundredths(hundredths as i64)
    }

    /// `None` outside the covered extent.
    pub fn try_quantize(self, axis: Axis, length: Length) -> Option<usize> {
        usize::try_from(self.compute_bin_index(axis, length)).ok().filter(|&bin| bin < BIN_COUNT)
    }

    pub fn quantize(self, axis: Axis, length: Length) -> i32 {
        self.compute_bin_index(axis, length).clamp(0, LAST_BIN.into()) as i32
    }

    pub fn quantize_partial(self, partial: PartialRect) -> Fields<Option<i32>> {
        Fields::from_fn(|field| Some(self.quantize(field.axis(), partial[field]?)))
    }

    pub fn quantize_rect(self, rect: Rect) -> QuantizedRect {
        Fields::from_fn(|field| self.quantize(field.axis(), field.get_value(rect)))
    }

    fn compute_bin_index(self, axis: Axis, length: Length) -> i64 {
        (length.hundredths() * i64::from(LAST_BIN)).div_euclid(self.0.on(axis).hundredths())
    }
}
