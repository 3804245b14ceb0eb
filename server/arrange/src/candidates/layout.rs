use reglet_layout::{Axis, Point, Rect};

use crate::problem::Problem;

/// Boxes for a whole block, which need not be valid.
pub struct CandidateLayout {
    /// One for each child.
    pub rects: Vec<Rect>,
    /// Its source's estimate of its cost: 0 for a copy of an identical library block.
    pub prior_cost: f64,
}

/// Puts a small overlay on the top-right corner of the preceding child, and centres a large one.
pub fn position_overlays(problem: &Problem, rects: &mut [Rect]) {
    let (canvas, inset) = (problem.canvas, problem.style().gap(Axis::X) / 2);
    let mut anchor = Rect::new(Point::ORIGIN, canvas);
    for (child, rect) in problem.children().iter().zip(rects) {
        if !child.flags.overlay {
            anchor = *rect;
        } else if child.position.is_none() && rect.h <= problem.style().control_height {
            let inset = if anchor.h > rect.h * 3 { inset } else { -rect.h / 3 };
            (rect.x, rect.y) = (anchor.right() - rect.w - inset, anchor.y + inset);
        } else if child.position.is_none() {
            (rect.x, rect.y) = ((canvas.w - rect.w) / 2, (canvas.h - rect.h) / 2);
        }
    }
}
