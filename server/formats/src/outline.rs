//! The convex area that a shape paints, which may be smaller than its bounding box.

use std::f64::consts::FRAC_PI_2;

use crate::geometry::{Bounds, Transform, Vector};

/// The segments that approximate a quarter of an ellipse.
const SEGMENTS_PER_CORNER: u32 = 8;

#[derive(Clone, Copy)]
pub(crate) enum Contour {
    Rectangle {
        corner_radius: f64,
    },
    Ellipse,
    /// Convex, with vertices in fractions of the box.
    Polygon(&'static [Vector]),
}

impl Contour {
    pub const RECTANGLE: Self = Self::Rectangle { corner_radius: 0.0 };
    pub const DIAMOND: Self = Self::Polygon(&[[0.5, 0.0], [1.0, 0.5], [0.5, 1.0], [0.0, 0.5]]);
    pub const UPWARD_TRIANGLE: Self = Self::Polygon(&[[0.5, 0.0], [1.0, 1.0], [0.0, 1.0]]);
}

#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub contour: Contour,
    /// Before `transform` is applied.
    pub bounds: Bounds,
    pub transform: Transform,
}

impl Outline {
    pub fn from_bounds(bounds: Bounds) -> Self {
        Self { contour: Contour::RECTANGLE, bounds, transform: Transform::IDENTITY }
    }

    pub fn compute_bounds(&self) -> Bounds {
        Bounds::from_points(self.list_vertices())
    }

    /// Whether `point` is inside it, and at least `margin` from its edges.
    pub fn contains(&self, point: Vector, margin: f64) -> bool {
        let vertices = self.list_vertices();
        let distances = iter_edges(&vertices)
            .map(|(start, normal)| dot([point[0] - start[0], point[1] - start[1]], normal));
        // A flip reverses the winding order, and so the sign of the distances.
        let (min, max) = find_range(distances);
        min >= margin || max <= -margin
    }

    /// Whether the two intersect by more than `min_depth`, by the separating axis theorem.
    pub fn overlaps(&self, other: &Self, min_depth: f64) -> bool {
        let polygons = [self.list_vertices(), other.list_vertices()];
        polygons.iter().flat_map(|vertices| iter_edges(vertices)).all(|(_, normal)| {
            let [(min, max), (other_min, other_max)] = (polygons.each_ref())
                .map(|vertices| find_range(vertices.iter().map(|&vertex| dot(vertex, normal))));
            (max - other_min).min(other_max - min) > min_depth
        })
    }

    /// In page coordinates.
    fn list_vertices(&self) -> Vec<Vector> {
        let Bounds { x, y, width, height } = self.bounds;
        let vertices = match self.contour {
            Contour::Rectangle { corner_radius } if corner_radius > 0.0 => {
                round_corners(self.bounds, [corner_radius.min(width.min(height) / 2.0); 2])
            }
            Contour::Rectangle { .. } => self.bounds.list_corners().into(),
            Contour::Ellipse => round_corners(self.bounds, [width / 2.0, height / 2.0]),
            Contour::Polygon(fractions) => {
                fractions.iter().map(|[u, v]| [x + u * width, y + v * height]).collect()
            }
        };
        vertices.into_iter().map(|vertex| self.transform.apply_to_point(vertex)).collect()
    }
}

fn round_corners(bounds: Bounds, [x_radius, y_radius]: Vector) -> Vec<Vector> {
    let Bounds { x, y, width, height } = bounds;
    let centres = [x + x_radius, y + y_radius, width - 2.0 * x_radius, height - 2.0 * y_radius];
    let arcs = Bounds::from(centres).list_corners().into_iter().zip([2.0, 3.0, 0.0, 1.0]);
    let vertices = arcs.flat_map(|([x, y], quadrant)| {
        (0..=SEGMENTS_PER_CORNER).map(move |step| {
            let fraction = f64::from(step) / f64::from(SEGMENTS_PER_CORNER);
            let (sin, cos) = ((quadrant + fraction) * FRAC_PI_2).sin_cos();
            [x + cos * x_radius, y + sin * y_radius]
        })
    });
    vertices.collect()
}

/// The start and the unit normal of each edge that has a length.
fn iter_edges(vertices: &[Vector]) -> impl Iterator<Item = (Vector, Vector)> {
    vertices.iter().zip(vertices.iter().cycle().skip(1)).filter_map(|(&start, end)| {
        let [x, y] = [start[1] - end[1], end[0] - start[0]];
        let length = dot([x, y], [x, y]).sqrt();
        (length > 1e-6).then(|| (start, [x / length, y / length]))
    })
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// The minimum and the maximum.
fn find_range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(min, max), value| {
        (min.min(value), max.max(value))
    })
}
