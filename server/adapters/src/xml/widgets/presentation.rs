//! Sets insets and flags so that the rules, which compare the boxes of siblings, report the content
//! that is hidden or cut off, and nothing else.

use reglet_layout::{Axis, Insets, Point, Rect, RectIndex};

use super::node::WidgetNode;
use super::occlusion::{contains, mark_conflicts, unite_rects};

/// From this many children past one edge, a parent with scroll bars is assumed to rely on them.
const MIN_SCROLLED_COUNT: usize = 4;

/// The part of a displayed widget that the rules compare, in its parent's coordinates.
#[derive(Clone, Copy)]
struct PaintedPart {
    rect: Rect,
    has_content: bool,
    has_conflict: bool,
}

/// The children of every node must be in paint order.
pub(crate) fn resolve_presentation(screen: &mut WidgetNode) {
    mark_conflicts(screen);
    let screen_rect = Rect::new(Point::ORIGIN, screen.component.size.unwrap_or_default());
    present_children(screen, screen_rect);
}

/// Handles the descendants of `parent`, in whose coordinates `screen_rect` is. Returns the
/// bounding box of their content.
fn present_children(parent: &mut WidgetNode, screen_rect: Rect) -> Option<Rect> {
    if parent.children.is_empty() {
        return None;
    }
    let parts = Vec::from_iter(parent.children.iter_mut().map(|child| {
        let offset = Point::ORIGIN - child.component.position.unwrap_or_default();
        let inner_content = present_children(child, screen_rect.translate(offset));
        compute_painted_part(child, inner_content)
    }));
    let painted_rects = parts.iter().zip(0..).filter_map(|(part, i)| Some((i, (*part)?.rect)));
    let painted_rects = RectIndex::new(painted_rects);
    Axis::BOTH.into_iter().for_each(|axis| open_scrolled_edge(parent, axis, &parts));

    let interior = Rect::new(Point::ORIGIN, parent.component.size.unwrap_or_default());
    for (index, (child, part)) in parent.children.iter_mut().zip(&parts).enumerate() {
        let (Some(part), Some(rect)) = (*part, child.component.rect()) else { continue };
        let mut painted = part.rect;
        if !part.has_conflict {
            let may_share =
                !part.has_content || !child.children.is_empty() || child.data.is_annotated.get();
            let is_shared = |other: usize, _| {
                other != index
                    && (may_share || parts[other].is_some_and(|other| other.has_conflict))
            };
            child.component.flags.overlay = parent.data.appearance.is_boundless
                && !contains(interior, painted)
                || painted_rects.any_overlap(painted, usize::MAX, is_shared);
            // A decoration may bleed over the edge.
            if !part.has_content {
                painted = painted.intersection(interior).unwrap_or(painted);
            }
        }
        // An overlay is compared with the screen, and its parent reports leaving that.
        let is_reported = parent.component.flags.scroll || parent.component.flags.scroll_x;
        if child.component.flags.overlay && (is_reported || contains(interior, painted)) {
            painted = painted.intersection(screen_rect).unwrap_or_default();
        }
        child.component.insets = (painted != rect).then(|| Box::new(compute_insets(rect, painted)));
    }
    parts.iter().flatten().filter(|part| part.has_content).map(|part| part.rect).reduce(Rect::union)
}

fn compute_painted_part(node: &WidgetNode, inner_content: Option<Rect>) -> Option<PaintedPart> {
    let rect = node.component.rect().filter(|_| !node.component.is_hidden)?;
    let own_box = Rect::new(Point::ORIGIN, rect.size());
    // A child that leaves `node` is reported itself.
    let inner_content = inner_content.and_then(|content| content.intersection(own_box));
    let content = unite_rects(node.data.appearance.content, inner_content);
    let painted = match node.data.conflict.get() {
        // Other siblings may lie on the rest of it.
        Some(conflict) if !node.children.is_empty() || node.data.is_annotated.get() => conflict,
        conflict => unite_rects(content, conflict).unwrap_or(own_box),
    };
    Some(PaintedPart {
        rect: painted.translate(rect.position()),
        has_content: content.is_some(),
        has_conflict: node.data.conflict.get().is_some(),
    })
}

/// Opens the end of `parent` on `axis` if it has scroll bars, and the content of many children
/// passes that edge. `parts` is indexed like the children.
fn open_scrolled_edge(parent: &mut WidgetNode, axis: Axis, parts: &[Option<PaintedPart>]) {
    let size = parent.component.size.filter(|_| parent.data.appearance.has_scroll_bars);
    let Some(size) = size else { return };
    let overflows = |part: &&PaintedPart| part.has_content && part.rect.end(axis) > size.on(axis);
    let is_scrolled = parts.iter().flatten().filter(overflows).count() >= MIN_SCROLLED_COUNT;
    match axis {
        Axis::X => parent.component.flags.scroll_x |= is_scrolled,
        Axis::Y => parent.component.flags.scroll |= is_scrolled,
    }
}

fn compute_insets(rect: Rect, painted: Rect) -> Insets {
    Insets {
        left: painted.x - rect.x,
        top: painted.y - rect.y,
        right: rect.right() - painted.right(),
        bottom: rect.bottom() - painted.bottom(),
    }
}
