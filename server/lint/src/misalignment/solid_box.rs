use reglet_layout::{Axis, Block, Component, Length, Point, Rect};

pub type SolidBox<'a> = (&'a Component, Rect);

/// The children that take up space. None while a child has a syntax error, since that child may
/// be what the others line up with.
pub fn collect_solid_boxes<'a>(block: &Block<'a>) -> Vec<SolidBox<'a>> {
    if block.children().iter().any(|child| child.has_syntax_error) {
        return Vec::new();
    }
    let mut solids = Vec::with_capacity(block.children().len());
    solids.extend(block.children().iter().filter_map(|child| Some((child, child.solid_rect()?))));
    solids
}

/// One edge of a solid and that solid's index, in a single integer, since those sort fastest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge(i64);

impl Edge {
    /// Fills `edges` with one edge of each solid, in order.
    #[inline]
    pub fn sort_into(edges: &mut Vec<Self>, solids: &[SolidBox], edge: impl Fn(Rect) -> Length) {
        let pack = |(index, solid): (usize, &SolidBox)| {
            Self(edge(solid.1).hundredths() << 32 | index as i64)
        };
        edges.clear();
        edges.extend(solids.iter().enumerate().map(pack));
        edges.sort_unstable();
    }

    pub fn at(self) -> Length {
        Length::from_hundredths(self.0 >> 32)
    }

    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

pub fn translate_on_axis(rect: Rect, axis: Axis, shift: Length) -> Rect {
    rect.translate(Point::ORIGIN.with(axis, shift))
}
