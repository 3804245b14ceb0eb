//! How well a position is explained by the boxes around it.
//!
//! Most boxes that nearly line up were put there on purpose, and then something else explains them:
//! an even gap, a margin, an offset that like components repeat. So a hint compares the scores of
//! two positions. The weights are log-odds that a move corrects an accidental offset, from a logistic regression on
//! shifted library screens; the `measure-hints` example measures them.

use reglet_layout::{Axis, Block, Component, Kind, Length, Rect, Size};

use super::solid_box::{SolidBox, collect_solid_boxes, translate_on_axis};

/// Only this many of the nearest siblings count.
const MAX_NEIGHBORS: usize = 64;
/// Boxes of odd and even extents cannot be centred more closely in whole units.
const HALF_UNIT: Length = Length::from_hundredths(50);

/// A component and the siblings near it.
pub struct Neighborhood<'a> {
    /// The component is first.
    boxes: Vec<NeighborBox<'a>>,
    canvas: Option<Size>,
}

#[derive(Clone, Copy)]
struct NeighborBox<'a> {
    kind: &'a Kind,
    rect: Rect,
    /// By axis, the nearest box that faces it from before and from after.
    neighbors: [[Option<usize>; 2]; 2],
}

impl<'a> Neighborhood<'a> {
    /// `component` is a placed child of `block`, and may be up to `max_shift` misplaced.
    pub fn new(block: &Block<'a>, component: &'a Component, rect: Rect, max_shift: Length) -> Self {
        let mut others = collect_solid_boxes(block);
        others.retain(|(other, _)| other.id != component.id);
        if others.len() > MAX_NEIGHBORS {
            let gap =
                |other: Rect, axis| (-other.compute_overlap_length(rect, axis)).max(Length::ZERO);
            others.select_nth_unstable_by_key(MAX_NEIGHBORS, |&(other, at)| {
                (gap(at, Axis::X) + gap(at, Axis::Y), other.id)
            });
            others.truncate(MAX_NEIGHBORS);
        }
        others.insert(0, (component, rect));
        let neighbor_box = |(component, rect): SolidBox<'a>| NeighborBox {
            kind: &component.kind,
            rect,
            neighbors: [[None; 2]; 2],
        };
        let mut boxes: Vec<NeighborBox> = others.into_iter().map(neighbor_box).collect();
        link_neighbors(&mut boxes, max_shift);
        Self { boxes, canvas: block.parent.size }
    }

    /// The log-odds that the component's offset is accidental, and that `shift` corrects it.
    pub fn score_shift(&self, axis: Axis, shift: Length) -> f32 {
        let rect = self.boxes[0].rect;
        let score = |rect| {
            self.score_alignment(rect, axis)
                + self.score_margins(rect, axis)
                + self.score_spacing(rect, axis)
        };
        // Coincidental alignments multiply with the siblings, and rounding leaves many boxes one unit out.
        let prior_penalty =
            (self.boxes.len() as f32).ln() + 1.2 * f32::from(shift.abs() <= Length::from_units(1));
        score(translate_on_axis(rect, axis, shift)) - score(rect) - prior_penalty
    }

    /// The lines that it shares with siblings.
    fn score_alignment(&self, rect: Rect, axis: Axis) -> f32 {
        let own = &self.boxes[0];
        let [mut lines, mut lefts, mut same_extent_count, mut alike, mut adjacent] = [0; 5];
        for (index, other) in self.boxes.iter().enumerate().skip(1) {
            let shared @ [start, _, end] = find_shared_alignments(rect, other.rect, axis);
            let count = shared.into_iter().filter(|&line| line).count();
            lines += count;
            lefts += usize::from(start && axis == Axis::X);
            same_extent_count += usize::from(start && end);
            alike += usize::from((start || end) && other.kind == own.kind);
            adjacent += count * usize::from(own.across(axis).any(|neighbor| neighbor == index));
        }
        // The three lines of a box with the same extent are not independent evidence.
        0.9 * log_count(lines) + 1.3 * log_count(lefts) - 0.7 * log_count(same_extent_count)
            + 0.6 * log_count(alike)
            + 1.5 * log_count(adjacent)
    }

    /// Its position in its parent: at an edge, in the centre, or at the margin of the far side.
    fn score_margins(&self, rect: Rect, axis: Axis) -> f32 {
        let Some(extent) = self.canvas.map(|size| size.on(axis)) else { return 0.0 };
        let margins = |rect: Rect| [rect.start(axis), extent - rect.end(axis)];
        let own = margins(rect);
        let min_margin = |side: usize| {
            self.boxes.iter().map(|neighbor_box| margins(neighbor_box.rect)[side]).min()
        };
        let mirrors = |side: usize| {
            self.boxes[0].along(axis)[side].is_none() && Some(own[side]) == min_margin(1 - side)
        };
        1.8 * f32::from(own.contains(&Length::ZERO))
            + 0.7 * f32::from((own[0] - own[1]).abs() <= HALF_UNIT * 2)
            + 1.2 * f32::from(mirrors(0) || mirrors(1))
    }

    /// How often the other siblings repeat its gaps along the axis, and its offsets from the boxes
    /// beside it.
    fn score_spacing(&self, rect: Rect, axis: Axis) -> f32 {
        let own = &NeighborBox { rect, ..self.boxes[0] };
        let gap = |(a, b): (&NeighborBox, &NeighborBox)| b.rect.start(axis) - a.rect.end(axis);
        let [before, after] = own.along(axis).map(|index| Some(&self.boxes[index?]));
        let own_gaps = [before.map(|before| (before, own)), after.map(|after| (own, after))];
        let even = matches!(own_gaps, [Some(a), Some(b)] if gap(a) == gap(b));

        let offset = |a: &NeighborBox<'a>, b: &NeighborBox<'a>| {
            let extents = [a, b].map(|neighbor_box| neighbor_box.rect.size().on(axis));
            (a.rect.start(axis) - b.rect.start(axis), extents, a.kind, b.kind)
        };
        let [mut gaps, mut like_gaps, mut offsets] = [0; 3];
        for other in &self.boxes[1..] {
            if let Some(next) =
                other.along(axis)[1].filter(|&next| next != 0).map(|n| &self.boxes[n])
            {
                for (a, b) in
                    own_gaps.into_iter().flatten().filter(|&own| gap(own) == gap((other, next)))
                {
                    gaps += 1;
                    like_gaps += usize::from(a.kind == other.kind && b.kind == next.kind);
                }
            }
            for beside in other.across(axis).filter(|&beside| beside != 0) {
                let theirs = offset(other, &self.boxes[beside]);
                offsets +=
                    own.across(axis).filter(|&n| offset(own, &self.boxes[n]) == theirs).count();
            }
        }
        2.1 * f32::from(even)
            + 1.1 * log_count(gaps)
            + 1.1 * log_count(like_gaps)
            + 1.6 * log_count(offsets)
    }
}

impl NeighborBox<'_> {
    fn along(&self, axis: Axis) -> [Option<usize>; 2] {
        self.neighbors[axis as usize]
    }

    fn across(&self, axis: Axis) -> impl Iterator<Item = usize> + use<> {
        self.along(axis.other()).into_iter().flatten()
    }
}

fn link_neighbors(boxes: &mut [NeighborBox], max_shift: Length) {
    let mut gaps = vec![[[Length::UNBOUNDED; 2]; 2]; boxes.len()];
    for b in 0..boxes.len() {
        for a in 0..b {
            let shared =
                Axis::BOTH.map(|axis| boxes[a].rect.compute_overlap_length(boxes[b].rect, axis));
            for axis in
                (0..2).filter(|&axis| shared[1 - axis] > Length::ZERO && shared[axis] <= max_shift)
            {
                let start = |index: usize| boxes[index].rect.start(Axis::BOTH[axis]);
                let (first, second) = if start(a) < start(b) { (a, b) } else { (b, a) };
                for (own, side, other) in [(first, 1, second), (second, 0, first)] {
                    if -shared[axis] < gaps[own][axis][side] {
                        gaps[own][axis][side] = -shared[axis];
                        boxes[own].neighbors[axis][side] = Some(other);
                    }
                }
            }
        }
    }
}

/// Whether `component`, at `rect`, lines up with a sibling or its parent on this axis.
pub fn is_aligned(block: &Block, component: &Component, rect: Rect, axis: Axis) -> bool {
    let siblings = block.children().iter().filter(|child| child.id != component.id);
    let mut others = siblings.filter_map(Component::solid_rect).chain(block.canvas());
    others.any(|other| find_shared_alignments(rect, other, axis).contains(&true))
}

/// Whether their starts, centres and ends line up.
#[inline]
fn find_shared_alignments(a: Rect, b: Rect, axis: Axis) -> [bool; 3] {
    let (starts, ends) = (a.start(axis) - b.start(axis), a.end(axis) - b.end(axis));
    let centres = (starts + ends) / 2;
    [starts.abs() <= Length::TOLERANCE, centres.abs() <= HALF_UNIT, ends.abs() <= Length::TOLERANCE]
}

fn log_count(count: usize) -> f32 {
    (count as f32).ln_1p()
}
