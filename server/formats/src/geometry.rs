//! Floating-point boxes and affine transforms, as other tools store them.

use reglet_layout::{Axis, Interval, Length, Rect, Region};
use serde::Deserialize;

pub(crate) type Vector = [f64; 2];

#[derive(Clone, Copy, Default)]
pub(crate) struct Bounds {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl<'de> Deserialize<'de> for Bounds {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// JavaScript serializes NaN as null.
        #[derive(Deserialize)]
        struct NullableBounds {
            x: Option<f64>,
            y: Option<f64>,
            width: Option<f64>,
            height: Option<f64>,
        }
        let NullableBounds { x, y, width, height } = NullableBounds::deserialize(deserializer)?;
        Ok(Self::from([x, y, width, height].map(|number| number.unwrap_or(f64::NAN))))
    }
}

impl From<[f64; 4]> for Bounds {
    fn from([x, y, width, height]: [f64; 4]) -> Self {
        Self { x, y, width, height }
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self::from([rect.x, rect.y, rect.w, rect.h].map(Length::to_f64))
    }
}

impl Bounds {
    pub fn from_points(points: impl IntoIterator<Item = Vector>) -> Self {
        let (mut min, mut max) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        for [x, y] in points {
            min = [min[0].min(x), min[1].min(y)];
            max = [max[0].max(x), max[1].max(y)];
        }
        Self::from([min[0], min[1], max[0] - min[0], max[1] - min[1]])
    }

    /// The same size at 0,0.
    pub fn move_to_origin(self) -> Self {
        Self { x: 0.0, y: 0.0, ..self }
    }

    pub fn compute_centre(self) -> Vector {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    /// Clockwise from the top left.
    pub fn list_corners(self) -> [Vector; 4] {
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        [[self.x, self.y], [right, self.y], [right, bottom], [self.x, bottom]]
    }

    pub fn round_edges(self) -> Self {
        Self::from_points(self.list_corners().map(|corner| corner.map(f64::round)))
    }

    /// `None` if it has no area, or a value that is out of range.
    pub fn to_rect(self) -> Option<Rect> {
        self.to_possibly_empty_rect().filter(|rect| rect.size().area() > 0)
    }

    /// Like [`Self::to_rect`], but a line gets a thickness of one unit.
    pub fn to_thickened_rect(self) -> Option<Rect> {
        let thicken = |extent| if extent == Length::ZERO { Length::from_units(1) } else { extent };
        let rect = self.to_possibly_empty_rect().filter(|rect| rect.w + rect.h > Length::ZERO)?;
        Some(Rect { w: thicken(rect.w), h: thicken(rect.h), ..rect })
    }

    fn to_possibly_empty_rect(self) -> Option<Rect> {
        let [x, y, w, h] = [self.x, self.y, self.width, self.height].map(Length::from_f64);
        Some(Rect { x: x?, y: y?, w: w?, h: h? }).filter(|rect| rect.w.min(rect.h) >= Length::ZERO)
    }
}

/// From a layer's own coordinates to its page's: the images of both axes, and of the origin.
#[derive(Clone, Copy)]
pub(crate) struct Transform(pub [Vector; 3]);

impl Transform {
    pub const IDENTITY: Self = Self([[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]]);

    /// Of a layer at `frame`, rotated clockwise about its centre and then flipped on each axis.
    pub fn from_frame(frame: Bounds, radians: f64, flips: [bool; 2]) -> Self {
        let (sin, cos) = radians.sin_cos();
        let [x_sign, y_sign] = flips.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        Self([[cos * x_sign, sin * y_sign], [-sin * x_sign, cos * y_sign], [0.0; 2]])
            .centre_in(frame, [frame.width, frame.height])
    }

    /// With the translation that centres a layer of this size in `bounds`.
    pub fn centre_in(self, bounds: Bounds, [width, height]: Vector) -> Self {
        let [x, y] = self.apply_to_direction([width / 2.0, height / 2.0]);
        let centre = bounds.compute_centre();
        Self([self.0[0], self.0[1], [centre[0] - x, centre[1] - y]])
    }

    /// Applies `child` first, then itself.
    pub fn compose(self, child: Self) -> Self {
        let [x_axis, y_axis] = [0, 1].map(|axis| self.apply_to_direction(child.0[axis]));
        Self([x_axis, y_axis, self.apply_to_point(child.0[2])])
    }

    /// The axis-aligned bounding box of the transformed `bounds`.
    pub fn apply_to_bounds(self, bounds: Bounds) -> Bounds {
        Bounds::from_points(bounds.list_corners().map(|corner| self.apply_to_point(corner)))
    }

    pub fn apply_to_point(self, point: Vector) -> Vector {
        let [x, y] = self.apply_to_direction(point);
        [x + self.0[2][0], y + self.0[2][1]]
    }

    fn apply_to_direction(self, [x, y]: Vector) -> Vector {
        [0, 1].map(|axis| self.0[0][axis] * x + self.0[1][axis] * y)
    }
}

pub(crate) fn convert_to_region(rect: Rect) -> Region {
    let [x, y] = Axis::BOTH.map(|axis| Interval::new(rect.start(axis), rect.end(axis)));
    Region { x, y }
}

pub(crate) fn is_inside(rect: Rect, region: Region) -> bool {
    region.overhangs(rect).next().is_none()
}

/// The part of `rect` that is inside `region`, if any.
pub(crate) fn crop_rect(rect: Rect, region: Region) -> Option<Rect> {
    let Region { x, y } = region.intersection(convert_to_region(rect));
    let cropped = Rect { x: x.min, y: y.min, w: x.max - x.min, h: y.max - y.min };
    (cropped.w.min(cropped.h) > Length::ZERO).then_some(cropped)
}

/// The nearest box inside `region`. It is smaller than `rect` only if `region` is.
pub(crate) fn clamp_rect(rect: Rect, region: Region) -> Rect {
    let [(x, w), (y, h)] = Axis::BOTH.map(|axis| {
        let Interval { min, max } = region.on(axis);
        let extent = rect.size().on(axis).min(max - min);
        (rect.start(axis).clamp(min, max - extent), extent)
    });
    Rect { x, y, w, h }
}
