use reglet_layout::{Component, NodeId, Point, Rect, Screen};

use crate::svg_writer::SvgWriter;
use crate::{Area, Scale, shapes};

/// A screen laid out in pixels, with its top-left corner at 0,0.
pub struct Scene<'a> {
    pub screen: &'a Screen,
    pub scale: Scale,
    /// The screen, and then every component that has a position, from back to front.
    pub nodes: Vec<SceneNode<'a>>,
    /// Indexes into `nodes`, in the order of their ids.
    by_id: Vec<usize>,
}

/// The selected component. Its scrolling and hidden ancestors are drawn in full, and in front.
#[derive(Clone, Copy)]
pub struct Focus {
    pub id: NodeId,
    /// It is being dragged, so it is in front itself.
    pub is_dragged: bool,
}

/// A component or screen in a [`Scene`].
pub struct SceneNode<'a> {
    pub component: &'a Component,
    /// The index of its parent in the scene. The screen is its own parent.
    pub parent: usize,
    /// Its box in the screen's coordinates.
    pub rect: Rect,
    pub area: Area,
    /// Its area, and as far past it as its children scroll.
    content: Area,
    /// The clip of its scrolling ancestors. Empty inside a hidden component.
    clip: Option<Area>,
    is_expanded: bool,
    index_in_parent: usize,
    is_tab_page: bool,
}

impl SceneNode<'_> {
    /// The part of it that is neither scrolled out of view nor hidden.
    pub fn visible(&self) -> Area {
        let area = if self.is_expanded { self.content } else { self.area };
        self.clip.map_or(area, |clip| clip.intersection(area))
    }

    fn overflows(&self) -> bool {
        !self.area.contains(self.content)
    }

    /// Runs `draw` with its clip applied.
    pub(crate) fn draw_with_clip(&self, writer: &mut SvgWriter, draw: impl FnOnce(&mut SvgWriter)) {
        match self.clip {
            Some(_) if self.visible().is_empty() => {}
            Some(clip) if !clip.contains(self.content) => writer.draw_clipped(clip, draw),
            _ => draw(writer),
        }
    }
}

impl<'a> Scene<'a> {
    /// A scrolling screen is drawn whole. Other scrolling blocks hide what runs past their edges,
    /// unless the focus is in them.
    pub fn new(screen: &'a Screen, scale: Scale, focus: Option<Focus>) -> Self {
        let mut focus_path =
            focus.and_then(|focus| screen.find_ancestry(focus.id)).unwrap_or_default();
        let is_expandable =
            |block: &&Component| block.is_hidden || block.flags.scroll || block.flags.scroll_x;
        if !focus.is_some_and(|focus| focus.is_dragged) {
            focus_path
                .truncate(focus_path.iter().rposition(is_expandable).map_or(0, |last| last + 1));
        }
        let mut scene = Self { screen, scale, nodes: Vec::new(), by_id: Vec::new() };
        let rect = Rect::new(Point::ORIGIN, screen.size.unwrap_or_default());
        scene.add_component(screen, rect, (0, 0), None, &focus_path);
        scene.by_id = (0..scene.nodes.len()).collect();
        scene.by_id.sort_by_key(|&index| scene.nodes[index].component.id);
        scene
    }

    /// `focus_path` is the chain of components to draw whole and in front, if it starts with this component.
    fn add_component(
        &mut self,
        component: &'a Component,
        rect: Rect,
        (parent, index_in_parent): (usize, usize),
        clip: Option<Area>,
        focus_path: &[&Component],
    ) {
        let (own_index, area) = (self.nodes.len(), self.scale.area(rect));
        let content = self.scale.area(compute_scroll_extent(component, rect));
        let is_expanded = own_index == 0 || !focus_path.is_empty();
        let placed = SceneNode {
            component,
            parent,
            rect,
            area,
            content,
            clip,
            is_expanded,
            index_in_parent,
            is_tab_page: false,
        };
        let clip = if placed.overflows() && !is_expanded { Some(placed.visible()) } else { clip };
        self.nodes.push(placed);
        let has_tab_pages = shapes::has_tab_pages(component);
        let is_on_focus_path =
            |child: &Component| focus_path.get(1).is_some_and(|next| next.id == child.id);
        let mut children: Vec<_> = component.children.iter().enumerate().collect();
        children.sort_by_key(|(_, child)| is_on_focus_path(child));
        for (index, child) in children {
            if let Some(inner) = child.rect() {
                let clip = if child.is_hidden && !is_on_focus_path(child) {
                    Some(Area::default())
                } else {
                    clip
                };
                let focus_path = if is_on_focus_path(child) { &focus_path[1..] } else { &[] };
                let child_index = self.nodes.len();
                self.add_component(
                    child,
                    inner.translate(rect.position()),
                    (own_index, index),
                    clip,
                    focus_path,
                );
                self.nodes[child_index].is_tab_page = has_tab_pages;
            }
        }
    }

    pub fn find(&self, id: NodeId) -> Option<&SceneNode<'a>> {
        let found = self.by_id.binary_search_by_key(&id, |&n| self.nodes[n].component.id);
        Some(&self.nodes[self.by_id[found.ok()?]])
    }

    /// The area of a box that is given in the coordinates of the block `parent`.
    pub fn compute_area_in(&self, parent: NodeId, rect: Rect) -> Option<Area> {
        Some(self.scale.area(rect.translate(self.find(parent)?.rect.position())))
    }

    /// All that is drawn, with whatever overhangs the screen.
    pub fn compute_extent(&self) -> Area {
        let visible = self.nodes.iter().map(SceneNode::visible).filter(|area| !area.is_empty());
        visible.fold(self.nodes[0].content, Area::union)
    }

    /// SVG elements, from back to front. An unchanged component yields an identical string.
    pub fn render_parts(&self) -> Vec<String> {
        let part = |placed: &SceneNode, draw: &dyn Fn(&mut SvgWriter)| {
            let mut writer = SvgWriter(String::with_capacity(256));
            placed.draw_with_clip(&mut writer, draw);
            writer.0
        };
        let bodies =
            self.nodes.iter().map(|placed| part(placed, &|writer| self.draw_body(writer, placed)));
        let scrolling = self.nodes.iter().filter(|placed| placed.overflows());
        let edges =
            scrolling.map(|placed| part(placed, &|writer| draw_scroll_indicators(writer, placed)));
        bodies.chain(edges).filter(|part| !part.is_empty()).collect()
    }

    fn draw_body(&self, writer: &mut SvgWriter, placed: &SceneNode) {
        if placed.component.is_screen() {
            let class = if self.scale.has_gutters { "board in-soft" } else { "paper in-soft" };
            return writer.draw_outlined(class, placed.content, 0.0);
        }
        let mut area = placed.area;
        if placed.is_expanded && placed.overflows() {
            area = placed.content;
            writer.draw_rect("shadow", area.expand(4.0), 8.0);
            writer.draw_rect("paper", area, 4.0);
        } else if placed.component.is_hidden {
            // It covers the sibling that its tool shows in its stead.
            writer.draw_rect("paper in-muted dashed", area, 0.0);
        }
        if !placed.is_tab_page {
            shapes::draw(writer, placed.component, placed.index_in_parent, area, self.scale);
        }
    }
}

/// `rect`, lengthened to hold the children on the axes that scroll.
fn compute_scroll_extent(block: &Component, rect: Rect) -> Rect {
    let (down, across) = (block.flags.scroll, block.flags.scroll_x);
    let children = block.children.iter().filter(|_| down || across).filter_map(Component::rect);
    children.fold(rect, |extent, child| Rect {
        w: if across { extent.w.max(child.right()) } else { extent.w },
        h: if down { extent.h.max(child.bottom()) } else { extent.h },
        ..extent
    })
}

/// A dotted line where an expanded block ends, or the scroll bars of a clipped one.
fn draw_scroll_indicators(
    writer: &mut SvgWriter,
    &SceneNode { area, content, is_expanded, .. }: &SceneNode,
) {
    let (down, across) = (content.h > area.h, content.w > area.w);
    let track = area.inset(3.0, 3.0);
    if down && is_expanded {
        writer.draw_line("fold", [(content.x, area.bottom()), (content.right(), area.bottom())]);
    } else if down {
        let thumb = Area { h: track.h * (area.h / content.h).max(0.1), ..track };
        writer.draw_pill("solid", thumb.split_left(thumb.w - 4.0).1);
    }
    if across && is_expanded {
        writer.draw_line("fold", [(area.right(), content.y), (area.right(), content.bottom())]);
    } else if across {
        let thumb = Area { w: track.w * (area.w / content.w).max(0.1), ..track };
        writer.draw_pill("solid", thumb.split_top(thumb.h - 4.0).1);
    }
}
