use crate::{Alignment, Axis, Rect};

const LEAF_CAPACITY: usize = 16;

/// Finds the boxes that overlap a given one, without looking at the rest: a k-d tree of bounds.
pub struct RectIndex {
    items: Vec<(usize, Rect)>,
    /// An implicit binary tree over halves of `items`. Empty if they fit in one leaf.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    bounds: Rect,
    lowest_id: usize,
}

impl RectIndex {
    /// Over boxes that each carry an id, such as their index among their siblings.
    pub fn new(items: impl IntoIterator<Item = (usize, Rect)>) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        let mut nodes = Vec::new();
        if items.len() > LEAF_CAPACITY {
            nodes.resize(
                items.len().div_ceil(LEAF_CAPACITY).next_power_of_two() * 2,
                Node::default(),
            );
            build(&mut nodes, 1, &mut items);
        }
        Self { items, nodes }
    }

    /// Offers `visit` each box with an id below `before` that overlaps `rect`, in no set order,
    /// until it returns `true`. Returns whether it did.
    pub fn any_overlap(
        &self,
        rect: Rect,
        before: usize,
        mut visit: impl FnMut(usize, Rect) -> bool,
    ) -> bool {
        self.search(1, &self.items, rect, before, &mut visit)
    }

    fn search(
        &self,
        node: usize,
        items: &[(usize, Rect)],
        rect: Rect,
        before: usize,
        visit: &mut impl FnMut(usize, Rect) -> bool,
    ) -> bool {
        if self.nodes.get(node).is_some_and(|n| n.lowest_id >= before || !n.bounds.overlaps(rect)) {
            return false;
        }
        if items.len() <= LEAF_CAPACITY {
            return items
                .iter()
                .any(|&(id, item)| id < before && item.overlaps(rect) && visit(id, item));
        }
        let (low, high) = items.split_at(items.len() / 2);
        self.search(node * 2, low, rect, before, visit)
            || self.search(node * 2 + 1, high, rect, before, visit)
    }
}

fn build(nodes: &mut [Node], node: usize, items: &mut [(usize, Rect)]) {
    let bounds = items.iter().fold(items[0].1, |bounds, &(_, rect)| bounds.union(rect));
    let lowest_id = items.iter().map(|&(id, _)| id).min().unwrap_or_default();
    nodes[node] = Node { bounds, lowest_id };
    if items.len() <= LEAF_CAPACITY {
        return;
    }
    // Split where more boxes fit side by side, so that long thin rows are told apart too.
    let count_side_by_side = |axis| {
        let total: f64 = items.iter().map(|(_, rect)| rect.size().on(axis).to_f64()).sum();
        bounds.size().on(axis).to_f64() / total
    };
    let axis =
        if count_side_by_side(Axis::X) > count_side_by_side(Axis::Y) { Axis::X } else { Axis::Y };
    let middle = items.len() / 2;
    items.select_nth_unstable_by_key(middle, |&(id, rect)| {
        (rect.compute_alignment_coordinate(axis, Alignment::Centre), id)
    });
    let (low, high) = items.split_at_mut(middle);
    build(nodes, node * 2, low);
    build(nodes, node * 2 + 1, high);
}
