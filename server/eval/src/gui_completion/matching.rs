//! Whether a box matches the ground truth.

use reglet_layout::{Alignment, Axis, Length, Rect, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    None,
    /// IoU above 0.15.
    Close,
    /// IoU above 0.7, with the same relations to the canvas and to every neighbour.
    Exact,
}

impl Match {
    pub fn classify(rect: Rect, expected: Rect, given: &[Rect], canvas: Rect) -> Self {
        let keeps_relations = || {
            let differs = |other: &&Rect| {
                classify_relation(rect, **other) != classify_relation(expected, **other)
            };
            find_adjacent_canvas_sides(rect, canvas) == find_adjacent_canvas_sides(expected, canvas)
                && !given
                    .iter()
                    .filter(differs)
                    .any(|&other| has_line_of_sight(expected, other, given))
        };
        match rect.iou(expected) {
            iou if iou > 0.7 && keeps_relations() => Self::Exact,
            iou if iou > 0.15 => Self::Close,
            _ => Self::None,
        }
    }
}

/// The side of `other` that `rect` is on, and the lines that they share across it.
fn classify_relation(rect: Rect, other: Rect) -> (Side, [bool; 3]) {
    let side = classify_side(rect, other);
    let across = side.axis().other();
    let shares = |line| {
        (rect.compute_alignment_coordinate(across, line)
            - other.compute_alignment_coordinate(across, line))
        .abs()
    };
    (side, Alignment::ALL.map(|line| shares(line) <= Length::TOLERANCE))
}

/// Above and below come first: a box that is both lower and further right is below.
fn classify_side(rect: Rect, other: Rect) -> Side {
    match (
        rect.compute_overlap_length(other, Axis::Y) <= Length::TOLERANCE,
        rect.y < other.y,
        rect.x < other.x,
    ) {
        (true, true, _) => Side::Top,
        (true, false, _) => Side::Bottom,
        (false, _, true) => Side::Left,
        (false, _, false) => Side::Right,
    }
}

/// The edges of the canvas that `rect` is at. The paper's "small margin" is taken as a twentieth.
fn find_adjacent_canvas_sides(rect: Rect, canvas: Rect) -> [[bool; 2]; 2] {
    Axis::BOTH.map(|axis| {
        let extent = canvas.size().on(axis);
        [rect.start(axis), extent - rect.end(axis)].map(|margin| margin <= extent / 20)
    })
}

/// Whether a straight line joins the two boxes without crossing another. The lines tried are those
/// between their corners and the middles of their edges.
fn has_line_of_sight(from: Rect, to: Rect, given: &[Rect]) -> bool {
    let is_clear =
        |a, b| !given.iter().any(|&other| other != to && segment_intersects(a, b, other));
    list_reference_points(from).any(|a| list_reference_points(to).any(|b| is_clear(a, b)))
}

fn list_reference_points(rect: Rect) -> impl Iterator<Item = [f64; 2]> {
    let lines = move |axis| {
        Alignment::ALL.map(|line| rect.compute_alignment_coordinate(axis, line).to_f64())
    };
    lines(Axis::X).into_iter().flat_map(move |x| lines(Axis::Y).map(|y| [x, y]))
}

/// Whether the segment from `a` to `b` meets `rect`, its border included.
fn segment_intersects(a: [f64; 2], b: [f64; 2], rect: Rect) -> bool {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (n, axis) in Axis::BOTH.into_iter().enumerate() {
        let (low, high, step) = (rect.start(axis).to_f64(), rect.end(axis).to_f64(), b[n] - a[n]);
        if step != 0.0 {
            let (first, second) = ((low - a[n]) / step, (high - a[n]) / step);
            (enters, leaves) = (enters.max(first.min(second)), leaves.min(first.max(second)));
        } else if !(low..=high).contains(&a[n]) {
            return false;
        }
    }
    enters < leaves
}
