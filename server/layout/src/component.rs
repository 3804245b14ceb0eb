use std::fmt;

use smol_str::SmolStr;

use crate::{
    Caption, ComputedFields, Condition, Insets, Interval, Kind, Length, Name, NodeId, Point, Rect,
    Region, Relation, Size, Target, Units,
};

/// The limits of one file, in every format.
pub const MAX_DEPTH: usize = 100;
pub const MAX_COMPONENTS: usize = 1_000_000;

/// A screen is the component at the root: its type is `screen` and it has no position.
pub type Screen = Component;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Component {
    pub kind: Kind,
    pub variant: Option<Kind>,
    pub name: Option<Name>,
    pub label: Option<SmolStr>,
    /// As written, else the catalogue's.
    pub size: Option<Size>,
    /// Relative to the parent's top-left corner.
    pub position: Option<Point>,
    pub flags: Flags,
    pub relations: Vec<Relation>,
    pub children: Vec<Component>,
    pub id: NodeId,
    /// Its statement could not be parsed, so its geometry is unknown, not left open.
    pub has_syntax_error: bool,
    /// Set on screens only.
    pub units: Units,
    /// Its tool does not show it at first, as with a second tab page. It neither overlaps nor
    /// overhangs, but its children are checked.
    pub is_hidden: bool,
    pub computed_fields: ComputedFields,
    /// Boxed, since most components have none.
    pub insets: Option<Box<Insets>>,
    /// The least position that an edit gives a child, such as below a group's caption.
    pub content_origin: Point,
    /// Set by native formats, on the components whose text can be cut off.
    pub caption: Option<Box<Caption>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub overlay: bool,
    pub scroll: bool,
    pub scroll_x: bool,
}

impl Flags {
    /// The keywords of the flags that are set.
    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        [(self.overlay, "overlay"), (self.scroll, "scroll"), (self.scroll_x, "scroll-x")]
            .into_iter()
            .filter_map(|(set, keyword)| set.then_some(keyword))
    }

    /// `region`, without the edges that scroll.
    pub fn open_edges(self, mut region: Region) -> Region {
        if self.scroll {
            region.y.max = Length::UNBOUNDED;
        }
        if self.scroll_x {
            region.x.max = Length::UNBOUNDED;
        }
        region
    }
}

impl Component {
    /// With the units that its size suggests.
    pub fn new_screen(name: Name, size: Size, children: Vec<Self>) -> Screen {
        let (kind, units) = (Kind::new("screen"), Units::infer_from_size(size));
        Self { kind, units, name: Some(name), size: Some(size), children, ..Self::default() }
    }

    pub fn from_rect(kind: Kind, rect: Rect) -> Self {
        Self { kind, size: Some(rect.size()), position: Some(rect.position()), ..Self::default() }
    }

    #[inline]
    pub fn rect(&self) -> Option<Rect> {
        Some(Rect::new(self.position?, self.size?))
    }

    /// Its box, if it has one and takes up space.
    #[inline]
    pub fn solid_rect(&self) -> Option<Rect> {
        self.rect().filter(|_| !self.flags.overlay && !self.is_hidden)
    }

    /// The part of its box that a user sees, if any.
    #[inline]
    pub fn painted_rect(&self) -> Option<Rect> {
        let rect = self.rect().filter(|_| !self.is_hidden)?;
        match &self.insets {
            Some(insets) => Some(insets.shrink(rect)).filter(|painted| painted.size().area() > 0),
            None => Some(rect),
        }
    }

    pub fn set_rect(&mut self, rect: Rect) {
        (self.position, self.size) = (Some(rect.position()), Some(rect.size()));
    }

    pub fn is_screen(&self) -> bool {
        self.kind.as_str() == "screen"
    }

    /// Whether it asks for a suggestion.
    #[inline]
    pub fn is_unplaced(&self) -> bool {
        self.rect().is_none() && !self.has_syntax_error && !self.is_screen()
    }

    /// Its name, else its type.
    pub fn title(&self) -> &str {
        self.name.as_ref().map_or(self.kind.as_str(), Name::as_str)
    }

    /// Whether the two siblings are allowed to intersect.
    pub fn may_overlap(&self, other: &Self) -> bool {
        let is_exempt = |component: &Self| component.flags.overlay || component.is_hidden;
        is_exempt(self) || is_exempt(other) || self.is_over(other) || other.is_over(self)
    }

    fn is_over(&self, other: &Self) -> bool {
        self.relations.iter().any(|r| r.condition == Condition::Over && r.target.is(other))
    }

    /// Where its children must lie, in their coordinates. Without a size, it holds anything.
    pub fn interior(&self) -> Region {
        self.size.map_or(Region::UNBOUNDED, |size| self.interior_at(size))
    }

    fn interior_at(&self, size: Size) -> Region {
        let from_zero = |extent| Interval::new(Length::ZERO, extent);
        self.flags.open_edges(Region { x: from_zero(size.w), y: from_zero(size.h) })
    }

    /// Whether its placed children would lie inside it and keep their `canvas` relations at `size`.
    pub fn fits_children_at(&self, size: Size) -> bool {
        let (interior, canvas) = (self.interior_at(size), Rect::new(Point::ORIGIN, size));
        self.children.iter().all(|child| {
            let Some(rect) = child.rect() else { return true };
            let overhangs = |painted| interior.overhangs(painted).next().is_some();
            let mut on_canvas = child.relations.iter().filter(|r| r.target == Target::Canvas);
            (child.flags.overlay || !child.painted_rect().is_some_and(overhangs))
                && on_canvas.all(|relation| relation.is_satisfied(rect, canvas))
        })
    }

    /// Itself and everything inside it, in document order.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![std::slice::from_ref(self).iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(next) = stack.last_mut()?.next() else {
                    stack.pop();
                    continue;
                };
                if !next.children.is_empty() {
                    stack.push(next.children.iter());
                }
                return Some(next);
            }
        })
    }

    /// The last child whose id is at most `id`: the only one that can contain that node.
    pub(crate) fn find_child_index(&self, id: NodeId) -> Option<usize> {
        self.children.partition_point(|child| child.id <= id).checked_sub(1)
    }

    /// The components from itself down to the one with this `id`.
    pub fn find_ancestry(&self, id: NodeId) -> Option<Vec<&Self>> {
        let (mut chain, mut current) = (vec![self], self);
        while current.id != id {
            current = &current.children[current.find_child_index(id)?];
            chain.push(current);
        }
        Some(chain)
    }

    pub fn find(&self, id: NodeId) -> Option<&Self> {
        if self.id == id {
            return Some(self);
        }
        self.children[self.find_child_index(id)?].find(id)
    }

    pub fn find_mut(&mut self, id: NodeId) -> Option<&mut Self> {
        if self.id == id {
            return Some(self);
        }
        let index = self.find_child_index(id)?;
        self.children[index].find_mut(id)
    }

    /// The path of the component with this `id`, such as `checkout/summary/total`.
    pub fn format_path(&self, id: NodeId) -> Option<String> {
        Some(self.find_ancestry(id)?.iter().map(|step| step.title()).collect::<Vec<_>>().join("/"))
    }

    /// Numbers it and its descendants in preorder, and returns the next free id.
    pub fn assign_ids(&mut self, first: NodeId) -> NodeId {
        self.id = first;
        self.children.iter_mut().fold(first.next(), |next, child| child.assign_ids(next))
    }

    /// The greatest id among it and its descendants.
    pub fn last_id(&self) -> NodeId {
        self.children.last().map_or(self.id, Self::last_id)
    }
}

/// Numbers every node of `screens` in preorder, from 0.
pub fn assign_ids(screens: &mut [Screen]) {
    screens.iter_mut().fold(NodeId::default(), |next, screen| screen.assign_ids(next));
}

/// The one of `screens` that contains the node with this `id`.
pub fn find_screen(screens: &[Screen], id: NodeId) -> Option<&Screen> {
    let preceding = &screens[..screens.partition_point(|screen| screen.id <= id)];
    preceding.last().filter(|screen| id <= screen.last_id())
}

/// As messages name it: its title in backquotes.
impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.title())
    }
}
