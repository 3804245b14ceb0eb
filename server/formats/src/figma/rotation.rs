//! Recovers a rotated node's own box from the axis-aligned one that the API returns.

use crate::geometry::{Bounds, Transform, Vector};

/// The node's transform, and its box in its own coordinates. If no size in this `orientation`
/// gives `bounding_box`, the node is taken to be axis-aligned.
pub(super) fn resolve_frame(
    bounding_box: Bounds,
    orientation: Transform,
    stated_size: Option<Vector>,
) -> (Transform, Bounds) {
    let mut sizes = stated_size.into_iter().chain([solve_size(bounding_box, orientation)]);
    match sizes.find(|&size| has_bounding_box(orientation, size, bounding_box)) {
        Some(size @ [width, height]) => {
            (orientation.centre_in(bounding_box, size), Bounds::from([0.0, 0.0, width, height]))
        }
        None => (Transform::IDENTITY, bounding_box),
    }
}

/// The size that has `bounding_box` in this orientation. At 45 degrees, a square is assumed.
fn solve_size(bounding_box: Bounds, orientation: Transform) -> Vector {
    let (Bounds { width, height, .. }, [cos, sin]) = (bounding_box, orientation.0[0].map(f64::abs));
    match cos * cos - sin * sin {
        -0.01..0.01 => [width / (cos + sin); 2],
        determinant => {
            [width * cos - height * sin, height * cos - width * sin].map(|n| n / determinant)
        }
    }
}

fn has_bounding_box(transform: Transform, [width, height]: Vector, expected: Bounds) -> bool {
    let actual = transform.apply_to_bounds(Bounds::from([0.0, 0.0, width, height]));
    (actual.width - expected.width).abs().max((actual.height - expected.height).abs()) <= 1.0
}
