//! The geometry of one query, and the conversion between boxes and labelled edges.

use std::cmp::Reverse;

use reglet_layout::{Alignment, Axis, Block, Component, Kind, Length, Point, Rect, Side, Size};

/// In a longer block, only the last siblings in reading order are used.
pub const MAX_SIBLINGS: usize = 40;
pub const LABEL_COUNT: usize = 16;
/// The gaps that the layout module can copy.
pub const GAP_CHOICE_COUNT: usize = 4;
/// The starts that one anchor offers the refinement module on an axis.
pub const SNAP_TARGET_COUNT: usize = 4;

/// An edge's side and alignment. For an edge to the canvas, `side` is the canvas's nearest edge.
#[derive(Clone, Copy, PartialEq)]
pub struct EdgeLabel {
    pub side: Side,
    pub alignment: Option<Alignment>,
}

impl EdgeLabel {
    pub fn from_index(index: usize) -> Self {
        Self { side: Side::ALL[index / 4], alignment: Alignment::ALL.get(index % 4).copied() }
    }

    pub fn to_index(self) -> usize {
        self.side as usize * 4 + self.alignment.map_or(3, |line| line as usize)
    }
}

pub struct GraphQuery<'a> {
    /// The canvas, which has no type, and then the given components in reading order.
    pub anchors: Vec<(Option<&'a Kind>, Rect)>,
    /// For each anchor, its nearest sibling straight off each side, and the gap to it.
    pub neighbours: Vec<[Option<(usize, Length)>; 4]>,
    /// The two most frequent gaps on each axis.
    common_gaps: [[Length; 2]; 2],
    pub kind: &'a Kind,
    pub size: Size,
}

impl<'a> GraphQuery<'a> {
    pub fn from_block(block: &Block<'a>, component: &'a Component, size: Size) -> Option<Self> {
        let others = block.children().iter().filter(|child| !std::ptr::eq(*child, component));
        let mut given: Vec<_> = others.filter_map(|c| Some((&c.kind, c.solid_rect()?))).collect();
        given.sort_by_key(|(_, rect)| (rect.y, rect.x));
        let mut canvas = block.parent.size.or(block.screen.size)?;
        if block.parent.flags.scroll {
            canvas.h = given
                .iter()
                .map(|(_, rect)| rect.bottom() + size.h * 2)
                .fold(canvas.h, Length::max);
        }
        Some(Self::new(canvas, &given, &component.kind, size))
    }

    pub fn new(canvas: Size, given: &[(&'a Kind, Rect)], kind: &'a Kind, size: Size) -> Self {
        let given = given[given.len().saturating_sub(MAX_SIBLINGS)..].iter();
        let mut anchors = vec![(None, Rect::new(Point::ORIGIN, canvas))];
        anchors.extend(given.map(|&(kind, rect)| (Some(kind), rect)));
        let nearest = |own_index: usize, side: Side| {
            let others = anchors
                .iter()
                .enumerate()
                .skip(1)
                .filter(|&(other, _)| other != own_index && own_index > 0);
            let facing = others.filter(|(_, other)| {
                other.1.compute_overlap_length(anchors[own_index].1, side.axis().other())
                    > Length::ZERO
            });
            let gaps = facing.map(|(other, other_rect)| {
                (other, compute_gap(anchors[own_index].1, side, other_rect.1))
            });
            gaps.filter(|&(_, gap)| gap >= Length::ZERO).min_by_key(|&(_, gap)| gap)
        };
        let neighbours: Vec<_> = (0..anchors.len())
            .map(|own_index| Side::ALL.map(|side| nearest(own_index, side)))
            .collect();
        let common_gaps = [Side::Left, Side::Top].map(|side| {
            let mut gaps: Vec<Length> =
                neighbours.iter().filter_map(|n| Some(n[side as usize]?.1)).collect();
            gaps.sort_unstable();
            let mut runs: Vec<&[Length]> = gaps.chunk_by(|one, other| one == other).collect();
            runs.sort_by_key(|run| Reverse(run.len()));
            [0, 1].map(|rank| runs.get(rank).map_or(Length::ZERO, |run| run[0]))
        });
        Self { anchors, neighbours, common_gaps, kind, size }
    }

    pub fn canvas(&self) -> Rect {
        self.anchors[0].1
    }

    /// A length as a small number: linear up to a hundredth of the canvas's width, then logarithmic.
    pub fn encode_length(&self, length: Length) -> f32 {
        (100.0 * length.to_f32() / self.canvas().w.to_f32()).asinh() / 2.0
    }

    /// The inverse of [`Self::encode_length`], in whole units.
    pub fn decode_length(&self, value: f32) -> Length {
        let units = (value.clamp(-4.0, 4.0) * 2.0).sinh() * self.canvas().w.to_f32() / 100.0;
        Length::from_units(units.round() as i64)
    }

    /// Zero, the gap on the anchor's opposite side, and the block's two most frequent gaps.
    pub fn list_gap_choices(&self, anchor: usize, label: EdgeLabel) -> [Length; GAP_CHOICE_COUNT] {
        let [first, second] = self.common_gaps[label.side.axis() as usize];
        let opposite = self.neighbours[anchor][(label.side as usize + 2) % 4];
        [Length::ZERO, opposite.map_or(first, |(_, gap)| gap), first, second]
    }

    /// The new box. `offset` counts from the anchor's start, where the label aligns nothing.
    pub fn decode_rect(
        &self,
        anchor: usize,
        label: EdgeLabel,
        gap: Length,
        offset: Length,
    ) -> Rect {
        let (axis, other_rect) = (label.side.axis(), self.anchors[anchor].1);
        let is_before = matches!(label.side, Side::Left | Side::Top);
        let along = match (anchor == 0, is_before) {
            (true, true) => gap,
            (true, false) => other_rect.end(axis) - gap - self.size.on(axis),
            (false, true) => other_rect.start(axis) - gap - self.size.on(axis),
            (false, false) => other_rect.end(axis) + gap,
        };
        let across = axis.other();
        let beside = label.alignment.map_or(other_rect.start(across) + offset, |line| {
            self.compute_aligned_start(other_rect, across, line)
        });
        Rect::new(Point::ORIGIN.with(axis, along).with(across, beside), self.size)
    }

    fn compute_aligned_start(&self, other_rect: Rect, axis: Axis, line: Alignment) -> Length {
        other_rect.compute_alignment_coordinate(axis, line) - line.offset(self.size.on(axis))
    }

    /// The anchor's three alignment lines, then the start of `initial_rect`.
    pub fn list_snap_targets(
        &self,
        anchor: usize,
        axis: Axis,
        initial_rect: Rect,
    ) -> [Length; SNAP_TARGET_COUNT] {
        let [start, centre, end] = Alignment::ALL
            .map(|line| self.compute_aligned_start(self.anchors[anchor].1, axis, line));
        [start, centre, end, initial_rect.start(axis)]
    }

    /// The edge that best explains `rect`, with its gap and offset: the inverse of [`Self::rect`].
    pub fn encode_rect(&self, rect: Rect) -> (usize, EdgeLabel, Length, Length) {
        let edge = |(anchor, side): (usize, Side)| {
            let (other_rect, across) = (self.anchors[anchor].1, side.axis().other());
            let gap = match (anchor, side) {
                (0, Side::Left | Side::Top) => rect.start(side.axis()),
                (0, _) => other_rect.end(side.axis()) - rect.end(side.axis()),
                _ => compute_gap(other_rect, side, rect),
            };
            let lines = [Alignment::Start, Alignment::End, Alignment::Centre];
            let alignment = lines
                .into_iter()
                .find(|&l| self.compute_aligned_start(other_rect, across, l) == rect.start(across));
            (
                anchor,
                EdgeLabel { side, alignment },
                gap,
                rect.start(across) - other_rect.start(across),
            )
        };
        let compute_cost = |&(anchor, label, gap, offset): &(usize, EdgeLabel, Length, Length)| {
            let is_common = self.list_gap_choices(anchor, label).contains(&gap);
            let across = if label.alignment.is_some() {
                0.0
            } else {
                0.5 + self.encode_length(offset).abs()
            };
            let backwards = (anchor > 0) == matches!(label.side, Side::Left | Side::Top);
            self.encode_length(gap) * if is_common { 0.5 } else { 1.0 }
                + across
                + 0.05 * f32::from(backwards)
        };
        let sides = (0..self.anchors.len()).flat_map(|anchor| Side::ALL.map(|side| (anchor, side)));
        let edges = sides.map(edge).filter(|edge| edge.2 >= Length::ZERO);
        edges
            .min_by(|a, b| compute_cost(a).total_cmp(&compute_cost(b)))
            .unwrap_or(edge((0, Side::Top)))
    }
}

/// From `side` of `rect` to `other`. Negative unless `other` lies wholly on that side.
fn compute_gap(rect: Rect, side: Side, other: Rect) -> Length {
    match side {
        Side::Left | Side::Top => rect.start(side.axis()) - other.end(side.axis()),
        Side::Right | Side::Bottom => other.start(side.axis()) - rect.end(side.axis()),
    }
}
