//! Finds the widgets that hide another's content, at any depth.

use reglet_layout::{MAX_OVERLAPS, Point, Rect, RectIndex};

use super::appearance::Appearance;
use super::node::WidgetNode;

/// A displayed widget, in the coordinates of the root of its search.
struct Layer<'a> {
    node: &'a WidgetNode,
    parent_index: Option<usize>,
    rect: Rect,
    content: Option<Rect>,
    cover: Option<Rect>,
}

/// Sets the `conflict` of the descendants of `root`, whose children must be in paint order.
pub(super) fn mark_conflicts(root: &WidgetNode) {
    let mut layers = Vec::new();
    collect_layers(root, None, None, &mut layers);
    let contents = layers.iter().enumerate().filter_map(|(i, layer)| Some((i, layer.content?)));
    let contents = RectIndex::new(contents);
    // Content that is wholly hidden is reported once, with the first widget that hides it.
    let mut is_buried = vec![false; layers.len()];
    for (index, layer) in layers.iter().enumerate() {
        let Some(cover) = layer.cover else { continue };
        let mut visit_count = 0;
        contents.any_overlap(cover, index, |earlier_index, content| {
            let earlier = &layers[earlier_index];
            if let Some(siblings) = find_sibling_ancestors(&layers, earlier_index, index) {
                if is_annotation(layer, cover, earlier, content) {
                    earlier.node.data.is_annotated.set(true);
                } else if layer.node.data.appearance.may_have_gaps
                    && is_inset(earlier.rect, layer.rect)
                {
                    layer.node.data.is_annotated.set(true);
                } else if !is_buried[earlier_index] || layer.rect == earlier.rect {
                    is_buried[earlier_index] = contains(cover, content);
                    siblings.into_iter().for_each(|sibling| {
                        layers[sibling].add_conflict(cover.intersection(content))
                    });
                }
            }
            visit_count += 1;
            visit_count == MAX_OVERLAPS
        });
    }
}

impl Layer<'_> {
    fn add_conflict(&self, hidden: Option<Rect>) {
        let hidden = hidden.map(|part| part.translate(Point::ORIGIN - self.rect.position()));
        self.node.data.conflict.update(|known| unite_rects(known, hidden));
    }
}

/// Appends the descendants of `parent` in paint order. A hidden one is searched on its own.
fn collect_layers<'a>(
    parent: &'a WidgetNode,
    parent_index: Option<usize>,
    clip: Option<Rect>,
    layers: &mut Vec<Layer<'a>>,
) {
    let origin = parent_index.map_or(Point::ORIGIN, |index| layers[index].rect.position());
    for node in &parent.children {
        let Some(rect) = node.component.rect().filter(|_| !node.component.is_hidden) else {
            mark_conflicts(node);
            continue;
        };
        let rect = rect.translate(origin);
        let convert = |part: Option<Rect>| {
            let part = part?.translate(rect.position());
            clip.map_or(Some(part), |clip| part.intersection(clip))
        };
        let appearance = node.data.appearance;
        let (content, cover) = (convert(appearance.content), convert(appearance.cover));
        layers.push(Layer { node, parent_index, rect, content, cover });
        let inner_clip = match appearance.is_boundless {
            true => clip,
            false => Some(rect.intersection(clip.unwrap_or(rect)).unwrap_or_default()),
        };
        collect_layers(node, Some(layers.len() - 1), inner_clip, layers);
    }
}

/// Whether the `cover` of `later` marks up the `content` of a backdrop: a shape that leaves part
/// of it visible, or a smaller widget that lies on it, clear of most of its caption.
fn is_annotation(later: &Layer, cover: Rect, earlier: &Layer, content: Rect) -> bool {
    let Appearance { is_backdrop, caption, .. } = earlier.node.data.appearance;
    let is_twin =
        later.node.data.appearance.is_backdrop && later.rect.size() == earlier.rect.size();
    let hides_caption = |caption: Rect| {
        let caption = caption.translate(earlier.rect.position());
        compute_shared_area(caption, cover) * 10 > caption.size().area()
    };
    let is_shape_over_part = later.content.is_none() && !contains(cover, content);
    is_backdrop
        && !is_twin
        && !caption.is_some_and(hides_caption)
        && (is_shape_over_part || is_inset(cover, earlier.rect))
}

/// Whether `inner` is less than half of `outer`, and more than a third of it lies inside.
fn is_inset(inner: Rect, outer: Rect) -> bool {
    let area = inner.size().area();
    compute_shared_area(inner, outer) * 3 > area && area * 2 < outer.size().area()
}

fn compute_shared_area(first: Rect, second: Rect) -> i64 {
    first.intersection(second).map_or(0, |part| part.size().area())
}

/// The ancestors of two layers that are siblings. `None` if one layer is inside the other.
fn find_sibling_ancestors(
    layers: &[Layer],
    mut earlier: usize,
    mut later: usize,
) -> Option<[usize; 2]> {
    // In preorder, the greater of two parent indices is not an ancestor of the other layer.
    while layers[earlier].parent_index != layers[later].parent_index {
        let is_later_deeper = layers[later].parent_index > layers[earlier].parent_index;
        let deeper = if is_later_deeper { &mut later } else { &mut earlier };
        *deeper = layers[*deeper].parent_index?;
    }
    (earlier != later).then_some([earlier, later])
}

pub(super) fn unite_rects(first: Option<Rect>, second: Option<Rect>) -> Option<Rect> {
    first.into_iter().chain(second).reduce(Rect::union)
}

pub(super) fn contains(outer: Rect, inner: Rect) -> bool {
    outer.union(inner) == outer
}
