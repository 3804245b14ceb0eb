//! Moves the children of one block without adding a violation.

use reglet_layout::{Block, Component, Length, NodeId, PlacementConstraints, Rect, Violation};
use rustc_hash::FxHashSet;

use crate::geometry::replace_parent;

/// After this many rounds of reverting moves, all of them are reverted.
const MAX_REVERT_ROUNDS: usize = 32;

pub struct BlockEditor<'a> {
    /// The edited copy of the block's parent.
    pub parent: Component,
    pub grid: Option<Length>,
    original: Block<'a>,
    pinned_nodes: &'a FxHashSet<NodeId>,
}

impl<'a> BlockEditor<'a> {
    pub fn new(
        block: Block<'a>,
        grid: Option<Length>,
        pinned_nodes: &'a FxHashSet<NodeId>,
    ) -> Self {
        Self { parent: block.parent.clone(), grid, original: block, pinned_nodes }
    }

    pub fn block(&self) -> Block<'_> {
        replace_parent(self.original, &self.parent)
    }

    pub fn is_pinned(&self, index: usize) -> bool {
        let child = &self.parent.children[index];
        child.is_hidden || self.pinned_nodes.contains(&child.id)
    }

    /// The indices of the children in `violation`: the later sibling or the subject comes first.
    pub fn list_child_indices(&self, violation: Violation) -> Vec<usize> {
        let children = &self.parent.children;
        let find_index = |id| children.partition_point(|child| child.id < id);
        match violation {
            Violation::Overlap { earlier, later } => vec![find_index(later), find_index(earlier)],
            Violation::Overhang(id) => vec![find_index(id)],
            Violation::Relation(id, relation_index) => {
                let subject = find_index(id);
                let target = &children[subject].relations[relation_index].target;
                let target = children.iter().position(|child| target.is(child));
                [subject].into_iter().chain(target).collect()
            }
        }
    }

    /// Sets each child index in `targets` to its box, except for pinned children, computed fields
    /// and boxes that would be part of a violation outside `tolerated`.
    pub fn apply_valid_moves(
        &mut self,
        targets: impl IntoIterator<Item = (usize, Rect)>,
        tolerated: &FxHashSet<Violation>,
    ) {
        let mut old_rects = vec![None; self.parent.children.len()];
        for (index, target) in targets {
            let child = &self.parent.children[index];
            let Some(old) = child.rect() else { continue };
            let target = child.computed_fields.restore(old, target);
            if target != old && !self.is_pinned(index) && self.fits_descendants(child, target) {
                old_rects[index] = Some(old);
                self.parent.children[index].set_rect(target);
            }
        }
        for round in 0..=MAX_REVERT_ROUNDS {
            if old_rects.iter().all(Option::is_none) {
                return;
            }
            let mut invalid_indices: Vec<usize> = (self.block().find_violations().into_iter())
                .filter(|violation| !tolerated.contains(violation))
                .filter_map(|violation| {
                    self.list_child_indices(violation).into_iter().find(|&n| old_rects[n].is_some())
                })
                .collect();
            if invalid_indices.is_empty() {
                return;
            } else if round == MAX_REVERT_ROUNDS {
                invalid_indices = (0..old_rects.len()).collect();
            }
            for index in invalid_indices {
                if let Some(old) = old_rects[index].take() {
                    self.parent.children[index].set_rect(old);
                }
            }
        }
    }

    /// Whether `container` at `rect` holds its children and keeps its overlays on the screen.
    fn fits_descendants(&self, container: &Component, rect: Rect) -> bool {
        let keeps_overlays_on_screen = || {
            let Component { size, flags, .. } = self.parent;
            let empty_parent = Component { size, flags, ..Component::default() };
            let block = replace_parent(self.original, &empty_parent);
            let constraints = PlacementConstraints::new(&block, container);
            constraints.compute_position_range(rect.size()).contains(rect.position())
        };
        (container.size == Some(rect.size()) || container.fits_children_at(rect.size()))
            && (container.walk().skip(1).all(|inner| !inner.flags.overlay)
                || keeps_overlays_on_screen())
    }
}
