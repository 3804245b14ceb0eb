//! A copy of the block that decoding fills in, so that [`PlacementConstraints`] sees each placed
//! box.

use reglet_layout::{
    Block, Comparison, Component, Condition, Kind, Length, PlacementConstraints, Rect, Size,
};

use super::prompt::Prompt;
use super::state::Pick;

pub struct WorkingBlock<'a> {
    original: Block<'a>,
    prompt: &'a Prompt<'a>,
    parent: Component,
}

impl<'a> WorkingBlock<'a> {
    pub fn new(original: Block<'a>, prompt: &'a Prompt<'a>) -> Self {
        let mut working_block = Self { original, prompt, parent: original.parent.clone() };
        let open = (0..prompt.slots.len()).filter(|&slot| prompt.slots[slot].is_open());
        open.for_each(|slot| working_block.undo(Pick::Slot(slot)));
        working_block
    }

    pub fn block(&self) -> Block<'_> {
        let mut block = self.original;
        block.parent = &self.parent;
        block
    }

    /// The index of the child that `pick` stands for, which is added if it is new.
    pub fn resolve_child(&mut self, pick: Pick) -> usize {
        match pick {
            Pick::Slot(slot) => return self.prompt.slots[slot].child,
            Pick::New(index) => {
                let kind = self.prompt.addable[index].0.clone();
                self.parent.children.push(Component { kind, ..Component::default() });
            }
            Pick::End => unreachable!("the end is not a component"),
        }
        self.parent.children.len() - 1
    }

    pub fn child(&self, index: usize) -> &Component {
        &self.parent.children[index]
    }

    pub fn set_rect(&mut self, child: usize, rect: Rect) {
        self.parent.children[child].set_rect(rect);
    }

    pub fn undo(&mut self, pick: Pick) {
        let Pick::Slot(slot) = pick else {
            self.parent.children.pop();
            return;
        };
        let slot = &self.prompt.slots[slot];
        let child = &mut self.parent.children[slot.child];
        child.position = slot.component.position.filter(|_| slot.noisy.is_none());
        child.size = slot.component.size.filter(|_| slot.noisy.is_none());
    }

    /// Whether the placed child `other` makes `target` invalid for `child`.
    pub fn conflicts_with(&self, other: usize, child: usize, target: Rect) -> bool {
        let (other, child) = (self.child(other), self.child(child));
        let Some(rect) = other.rect() else { return false };
        let violates = |a: &Component, a_rect, b, b_rect| {
            a.relations.iter().any(|r| r.target.is(b) && !r.is_satisfied(a_rect, b_rect))
        };
        (rect.overlaps(target) && !child.may_overlap(other))
            || violates(child, target, other, rect)
            || violates(other, rect, child, target)
    }

    /// Whether a relation determines a field of `child`, whatever its probability.
    pub fn is_pinned(&self, child: usize) -> bool {
        let child = self.child(child);
        let relations = self.parent.children.iter().flat_map(|other| &other.relations);
        let incoming = relations.filter(|relation| relation.target.is(child));
        let mut all = child.relations.iter().chain(incoming);
        all.any(|r| {
            r.by.is_some()
                || matches!(
                    r.condition,
                    Condition::Aligned(..) | Condition::Sized(Comparison::Same(_))
                )
        })
    }

    /// The valid box nearest to `target`, shrunk if necessary.
    pub fn find_nearest_valid_rect(&self, child: usize, target: Rect) -> Option<Rect> {
        self.find_nearest_rect(self.child(child), target)
    }

    /// The nearest box without an overlap.
    pub fn find_nearest_rect_ignoring_relations(&self, child: usize, target: Rect) -> Option<Rect> {
        self.find_nearest_rect(
            &Component { name: None, relations: Vec::new(), ..self.child(child).clone() },
            target,
        )
    }

    fn find_nearest_rect(&self, subject: &Component, target: Rect) -> Option<Rect> {
        let constraints = PlacementConstraints::new(&self.block(), subject);
        let shrink = |times: i64| {
            let divide = |whole: Length, divisor: i64| {
                let unit = Length::from_units(1);
                if divisor == 1 || whole <= unit {
                    whole
                } else {
                    (whole / divisor).round_to(unit).max(unit)
                }
            };
            Size {
                w: divide(target.w, 1 << (times / 2)),
                h: divide(target.h, 1 << ((times + 1) / 2)),
            }
        };
        let mut sizes = (0..if subject.size.is_some() { 1 } else { 7 }).map(shrink);
        sizes.find_map(|size| match subject.position {
            Some(position) => {
                Some(Rect::new(position, size)).filter(|&rect| constraints.allows(rect))
            }
            None => constraints.find_nearest_valid_rect(size, target.position()),
        })
    }

    /// The boxes of the block's own children, and the components that were added.
    pub fn finish(self) -> (Vec<Option<Rect>>, Vec<(Kind, Rect)>) {
        let (original, added) = self.parent.children.split_at(self.original.children().len());
        let added = added.iter().filter_map(|child| Some((child.kind.clone(), child.rect()?)));
        (original.iter().map(Component::rect).collect(), added.collect())
    }
}
