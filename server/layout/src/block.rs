use rustc_hash::FxHashMap;

use crate::{Component, Length, Name, NodeId, Point, Rect, Region, Screen, Side, Target};

/// A screen or container, seen as one flat layout of its children.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    pub screen: &'a Screen,
    pub parent: &'a Component,
    /// The parent's top-left corner on the screen. Unknown inside an unplaced container.
    pub origin: Option<Point>,
    /// The screen in this block's coordinates, open wherever something around it scrolls.
    pub(crate) overlay_bounds: Region,
}

impl<'a> Block<'a> {
    pub fn root(screen: &'a Screen) -> Self {
        let overlay_bounds = screen.interior();
        Self { screen, parent: screen, origin: Some(Point::ORIGIN), overlay_bounds }
    }

    /// The block inside one of this block's children.
    pub fn enter(&self, child: &'a Component) -> Self {
        let position = child.rect().map(Rect::position);
        let bounds = position.map(|at| self.overlay_bounds.translate(Point::ORIGIN - at));
        Self {
            screen: self.screen,
            parent: child,
            origin: self.origin.zip(position).map(|(origin, position)| origin + position),
            overlay_bounds: child.flags.open_edges(bounds.unwrap_or(Region::UNBOUNDED)),
        }
    }

    /// The screen and every container in it that has children, in document order.
    pub fn iter_all(screen: &'a Screen) -> impl Iterator<Item = Self> {
        let mut stack = vec![Self::root(screen)];
        std::iter::from_fn(move || {
            let block = stack.pop()?;
            let containers = block.children().iter().filter(|child| !child.children.is_empty());
            stack.extend(containers.rev().map(|child| block.enter(child)));
            Some(block)
        })
    }

    /// The block inside the screen or component with this `id`.
    pub fn find_block(screen: &'a Screen, id: NodeId) -> Option<Self> {
        if screen.id == id {
            return Some(Self::root(screen));
        }
        Self::find_parent_block(screen, id)
            .map(|(block, index)| block.enter(&block.children()[index]))
    }

    /// The block that has the component with this `id` as a child, and that child's index.
    pub fn find_parent_block(screen: &'a Screen, id: NodeId) -> Option<(Self, usize)> {
        let mut block = Self::root(screen);
        loop {
            let index = block.parent.find_child_index(id)?;
            let child = &block.children()[index];
            if child.id == id {
                return Some((block, index));
            }
            block = block.enter(child);
        }
    }

    pub fn children(&self) -> &'a [Component] {
        &self.parent.children
    }

    /// The parent at its declared size, in its children's coordinates.
    pub fn canvas(&self) -> Option<Rect> {
        self.parent.size.map(|size| Rect::new(Point::ORIGIN, size))
    }

    /// The index of the first child with each name, which is the one that relations mean.
    pub fn index_names(&self) -> FxHashMap<&'a Name, usize> {
        let named = self.children().iter().enumerate().rev();
        named.filter_map(|(index, child)| Some((child.name.as_ref()?, index))).collect()
    }

    /// The box that a relation refers to, once it has one. For many look-ups, use [`Self::index_names`].
    pub fn target_rect(&self, target: &Target) -> Option<Rect> {
        match target {
            Target::Canvas => self.canvas(),
            Target::Sibling(_) => self.children().iter().find(|child| target.is(child))?.rect(),
        }
    }

    /// Where `child` must lie: inside the parent or, if it is an overlay, inside the screen.
    #[inline]
    pub fn bounds_for(&self, child: &Component) -> Region {
        if child.flags.overlay { self.overlay_bounds } else { self.parent.interior() }
    }

    /// The sides through which a child's painted part leaves its bounds, and by how much its box does.
    pub fn overhangs(&self, child: &Component) -> impl Iterator<Item = (Side, Length)> + use<> {
        let bounds = self.bounds_for(child);
        let rects = child.painted_rect().zip(child.rect()).into_iter();
        rects.flat_map(move |(painted, rect)| {
            let is_visible = move |side| bounds.overhangs(painted).any(|(own, _)| own == side);
            bounds.overhangs(rect).filter(move |&(side, _)| is_visible(side))
        })
    }
}
