//! Frames: components, such as a Win32 group box, that contain others by geometry alone. The file
//! lists a frame and its contents as siblings, and the model makes the frame their parent.

use std::cmp::Reverse;

use reglet_layout::{Change, Component, MAX_DEPTH, NodeId, Point, Rect, RectIndex};
use reglet_source::Document;
use rustc_hash::FxHashMap;

use crate::tree::Node;

/// Moves each of `siblings` into the smallest larger frame that covers most of its painted part,
/// and makes its position relative to that frame. A hidden frame takes only hidden components.
/// Children keep their order.
pub(crate) fn nest_in_frames<T>(
    siblings: Vec<Node<T>>,
    is_frame: impl Fn(&Node<T>) -> bool,
) -> Vec<Node<T>> {
    if !siblings.iter().any(&is_frame) {
        return siblings;
    }
    let get_rect = |index: usize| siblings[index].component.rect().unwrap_or_default();
    let frames = (0..siblings.len()).filter(|&index| is_frame(&siblings[index]));
    let frame_index = RectIndex::new(frames.map(|index| (index, get_rect(index))));
    // A frame is larger than its contents, so this order visits parents first.
    let mut order: Vec<usize> = (0..siblings.len()).collect();
    order.sort_by_key(|&index| Reverse(get_rect(index).size().area()));
    let (mut depths, mut children) = (vec![0; order.len()], vec![Vec::new(); order.len()]);
    for index in order {
        // One level past the limit is enough for `build_parsed_file` to report it.
        if let Some(frame) = find_frame(&siblings, &frame_index, &siblings[index].component)
            && depths[frame] <= MAX_DEPTH
        {
            depths[index] = depths[frame] + 1;
            children[frame].push(index);
        }
    }
    children.iter_mut().for_each(|indices| indices.sort_unstable());
    let mut nodes: Vec<_> = siblings.into_iter().map(Some).collect();
    let roots = (0..depths.len()).filter(|&index| depths[index] == 0);
    roots.map(|index| take_subtree(index, Point::ORIGIN, &children, &mut nodes)).collect()
}

fn find_frame<T>(siblings: &[Node<T>], frames: &RectIndex, content: &Component) -> Option<usize> {
    let rect = content.rect()?;
    let painted = content.painted_rect().unwrap_or(rect);
    let (mut smallest, mut visit_count) = (None::<(i64, usize)>, 0);
    frames.any_overlap(painted, usize::MAX, |index, frame| {
        let covered_area = frame.intersection(painted).map_or(0, |part| part.size().area());
        let candidate = (frame.size().area(), index);
        if frame.size().area() > rect.size().area()
            && covered_area * 2 > painted.size().area()
            && (content.is_hidden || !siblings[index].component.is_hidden)
        {
            smallest = Some(smallest.map_or(candidate, |known| known.min(candidate)));
        }
        // Keeps the time linear when many frames share one position.
        visit_count += 1;
        visit_count > 2 * MAX_DEPTH
    });
    smallest.map(|(_, index)| index)
}

fn take_subtree<T>(
    index: usize,
    origin: Point,
    children: &[Vec<usize>],
    nodes: &mut [Option<Node<T>>],
) -> Node<T> {
    let mut node = nodes[index].take().expect("each node has one parent");
    if let Some(position) = node.component.position {
        node.component.position = Some(position - origin);
        let contents = children[index].iter();
        node.children.extend(contents.map(|&child| take_subtree(child, position, children, nodes)));
    }
    node
}

/// The inverse of [`nest_in_frames`]: converts the boxes in a list of changes to the file's
/// coordinates, which are relative to the nearest ancestor that is not a frame.
pub(crate) struct FrameResolver<'a, F> {
    document: &'a Document,
    new_rects: FxHashMap<NodeId, Rect>,
    removed: Vec<NodeId>,
    is_frame: F,
}

impl<'a, F: Fn(NodeId) -> bool> FrameResolver<'a, F> {
    pub fn new(document: &'a Document, changes: &[Change], is_frame: F) -> Self {
        let (mut new_rects, mut removed) = (FxHashMap::default(), Vec::new());
        for change in changes {
            match *change {
                Change::SetRect(node, rect) => new_rects.extend([(node, rect)]),
                Change::Remove(node) => removed.push(node),
                _ => {}
            }
        }
        removed.sort_unstable();
        Self { document, new_rects, removed, is_frame }
    }

    /// The offset from the coordinates of `parent`'s children to the file's, after the changes.
    pub fn compute_origin(&self, parent: NodeId) -> Point {
        let frames = self.list_ancestry(parent).into_iter().rev();
        let frames = frames.take_while(|ancestor| (self.is_frame)(ancestor.id));
        let positions = frames.filter_map(|frame| self.get_new_rect(frame).map(Rect::position));
        positions.fold(Point::ORIGIN, |origin, position| origin + position)
    }

    /// The new box, in the file's coordinates, of each node that has a `SetRect` or is in a frame
    /// that moves. In preorder, without removed nodes.
    pub fn list_new_rects(&self) -> Vec<(NodeId, Rect)> {
        let mut pending: Vec<NodeId> = self.new_rects.keys().copied().collect();
        let mut rects = FxHashMap::default();
        while let Some(id) = pending.pop() {
            let ancestry = self.list_ancestry(id);
            let is_removed =
                ancestry.iter().any(|node| self.removed.binary_search(&node.id).is_ok());
            let Some((node, ancestors)) = ancestry.split_last() else { continue };
            let Some(rect) = self.get_new_rect(node).filter(|_| !is_removed) else { continue };
            let origin =
                ancestors.last().map_or(Point::ORIGIN, |last| self.compute_origin(last.id));
            let is_resized_only =
                self.new_rects.contains_key(&id) && node.position == Some(rect.position());
            let is_new = rects.insert(id, rect.translate(origin)).is_none();
            if is_new
                && (self.is_frame)(id)
                && (!is_resized_only || self.is_in_moved_frame(ancestors))
            {
                pending.extend(node.children.iter().map(|child| child.id));
            }
        }
        let mut rects = Vec::from_iter(rects);
        rects.sort_unstable_by_key(|&(id, _)| id);
        rects
    }

    fn is_in_moved_frame(&self, ancestors: &[&Component]) -> bool {
        let mut frames = ancestors.iter().rev().take_while(|node| (self.is_frame)(node.id));
        frames.any(|frame| self.get_new_rect(frame).map(Rect::position) != frame.position)
    }

    fn get_new_rect(&self, node: &Component) -> Option<Rect> {
        self.new_rects.get(&node.id).copied().or(node.rect())
    }

    fn list_ancestry(&self, id: NodeId) -> Vec<&'a Component> {
        let screen = self.document.find_screen(id);
        screen.and_then(|screen| screen.find_ancestry(id)).unwrap_or_default()
    }
}
