//! The one definition of an invalid layout: overlaps, overhangs and unsatisfied relations.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::{Block, Component, Length, NodeId, Rect, RectIndex, Relation, Screen, Target};

/// The search for one component's overlaps stops here, so that a pile of boxes takes linear time.
pub const MAX_OVERLAPS: usize = 32;
/// Up to this many earlier siblings are compared directly, which is faster than building an index.
const MAX_SCANNED: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Violation {
    Overlap {
        earlier: NodeId,
        later: NodeId,
    },
    Overhang(NodeId),
    /// The relation at this index of the node's `where` is unsatisfied, or has no target.
    Relation(NodeId, usize),
}

struct PaintedBox<'a> {
    component: &'a Component,
    rect: Rect,
    /// The maximum bottom edge of this box and those before it.
    max_bottom: Length,
}

/// Calls `visit` with each of `siblings` that covers earlier ones, and with those, in order.
/// A list of [`MAX_OVERLAPS`] components may be incomplete.
pub fn for_each_overlap<'a>(
    siblings: impl IntoIterator<Item = &'a Component>,
    mut visit: impl FnMut(&'a Component, &[&'a Component]),
) {
    let siblings = siblings.into_iter();
    let mut boxes = Vec::with_capacity(siblings.size_hint().1.unwrap_or_default());
    let mut max_bottom = -Length::UNBOUNDED;
    for component in siblings.filter(|sibling| !sibling.flags.overlay) {
        let Some(rect) = component.painted_rect() else { continue };
        max_bottom = max_bottom.max(rect.bottom());
        boxes.push(PaintedBox { component, rect, max_bottom });
    }
    let (rect_index, mut covered) = (OnceCell::new(), Vec::new());
    for (index, own) in boxes.iter().enumerate() {
        let mut record = |other: &PaintedBox<'a>| {
            if !own.component.may_overlap(other.component) {
                covered.push(other.component);
            }
            covered.len() == MAX_OVERLAPS
        };
        // Files run from the top down, so most earlier siblings end above this one's top.
        let may_reach = |other: &PaintedBox| other.max_bottom > own.rect.y;
        if index.checked_sub(MAX_SCANNED + 1).is_some_and(|far| may_reach(&boxes[far])) {
            let build = || RectIndex::new(boxes.iter().map(|other| other.rect).enumerate());
            rect_index.get_or_init(build).any_overlap(own.rect, index, |n, _| record(&boxes[n]));
        } else {
            let near = boxes[..index].iter().rev().take_while(|other| may_reach(other));
            near.filter(|other| other.rect.overlaps(own.rect)).any(record);
        }
        if !covered.is_empty() {
            covered.sort_unstable_by_key(|other| other.id);
            visit(own.component, &covered);
            covered.clear();
        }
    }
}

impl<'a> Block<'a> {
    /// The violations among its own children.
    pub fn find_violations(&self) -> Vec<Violation> {
        let mut violations = Vec::new();
        for_each_overlap(self.children(), |later, covered| {
            let pair =
                |earlier: &&Component| Violation::Overlap { earlier: earlier.id, later: later.id };
            violations.extend(covered.iter().map(pair));
        });
        let overhanging =
            self.children().iter().filter(|child| self.overhangs(child).next().is_some());
        violations.extend(overhanging.map(|child| Violation::Overhang(child.id)));
        let relations = self.find_unsatisfied_relations();
        violations.extend(relations.map(|(owner, index)| Violation::Relation(owner.id, index)));
        violations
    }

    fn find_unsatisfied_relations(self) -> impl Iterator<Item = (&'a Component, usize)> {
        let names = OnceCell::new();
        let relations = self.children().iter();
        let relations = relations.flat_map(|c| (0..c.relations.len()).map(move |n| (c, n)));
        relations.filter(move |&(owner, index)| {
            let relation = &owner.relations[index];
            let target = match &relation.target {
                Target::Canvas => self.canvas(),
                Target::Sibling(name) => match names.get_or_init(|| self.index_names()).get(name) {
                    Some(&index) => self.children()[index].rect(),
                    None => return true,
                },
            };
            owner
                .rect()
                .zip(target)
                .is_some_and(|(own, target)| !relation.is_satisfied(own, target))
        })
    }
}

/// The violations in every block of `screen`.
pub fn find_violations(screen: &Screen) -> FxHashSet<Violation> {
    Block::iter_all(screen).flat_map(|block| block.find_violations()).collect()
}

/// The relations that are unsatisfied in `after` but not in `before`, each with its owner.
pub fn find_broken_relations<'a>(
    before: &Screen,
    after: &'a Screen,
) -> Vec<(&'a Component, &'a Relation)> {
    let known = Block::iter_all(before).flat_map(Block::find_unsatisfied_relations);
    let known: FxHashSet<_> = known.map(|(owner, index)| (owner.id, index)).collect();
    Block::iter_all(after)
        .flat_map(Block::find_unsatisfied_relations)
        .filter(|&(owner, index)| !known.contains(&(owner.id, index)))
        .map(|(owner, index)| (owner, &owner.relations[index]))
        .collect()
}
