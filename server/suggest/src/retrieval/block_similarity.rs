//! The similarity of a library block to the current block.

use reglet_layout::{Rect, Size};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::IndexedBlock;
use crate::block_context::BlockContext;
use crate::similarity::{ComponentDescriptor, hash};

/// The number of nearest siblings that form a component's context.
const CONTEXT_SIZE: usize = 4;

#[derive(Clone, Copy, Default)]
pub(crate) struct BlockSimilarity {
    /// One bit for each component that has an exact match among the anchors: the same type and box.
    exact_matches: u128,
    /// The fractions of the anchors that it matches exactly, and by type and size.
    pub exact_match_ratio: f32,
    pub size_match_ratio: f32,
    pub same_canvas: bool,
    same_parent: bool,
}

impl BlockSimilarity {
    pub fn has_exact_match(&self, index: usize) -> bool {
        self.exact_matches >> index & 1 == 1
    }

    /// The fraction of the components before `index` that match exactly; 1 if there are none.
    pub fn compute_prefix_match_ratio(&self, index: usize) -> f32 {
        ((self.exact_matches & ((1 << index) - 1)).count_ones() as f32 + 0.1) / (index as f32 + 0.1)
    }

    pub(super) fn compute_weight(&self, index: usize) -> f32 {
        let match_bonus =
            if self.has_exact_match(index) { 0.0 } else { 4.0 * self.exact_match_ratio.powi(2) };
        let parent_bonus = 0.4 * f32::from(self.same_canvas) + 0.1 * f32::from(self.same_parent);
        0.5 + match_bonus + self.size_match_ratio + parent_bonus
    }
}

/// The anchors, indexed for comparison with many blocks.
pub(super) struct BlockMatcher<'a> {
    context: &'a BlockContext<'a>,
    boxes: FxHashSet<(u32, Rect)>,
    /// Each type and size, with its index in `descriptors`.
    sizes: FxHashMap<(u32, Size), usize>,
    descriptors: Vec<ComponentDescriptor>,
    parent_kind: u32,
}

impl<'a> BlockMatcher<'a> {
    pub fn new(context: &'a BlockContext) -> Self {
        let (mut sizes, mut descriptors) = (FxHashMap::default(), Vec::new());
        for anchor in &context.anchors {
            sizes.entry((anchor.descriptor.kind, anchor.rect.size())).or_insert_with(|| {
                descriptors.push(anchor.descriptor);
                descriptors.len() - 1
            });
        }
        let boxes =
            context.anchors.iter().map(|anchor| (anchor.descriptor.kind, anchor.rect)).collect();
        Self { context, boxes, sizes, descriptors, parent_kind: hash(&context.block.parent.kind) }
    }

    pub fn compare_block(&self, block: &IndexedBlock) -> BlockSimilarity {
        let (mut exact_matches, mut descriptors) = (0u128, 0u64);
        for (index, component) in block.components.iter().enumerate() {
            if let Some(descriptor) =
                self.sizes.get(&(component.descriptor.kind, component.rect.size()))
            {
                descriptors |= 1 << descriptor;
                exact_matches |=
                    u128::from(self.boxes.contains(&(component.descriptor.kind, component.rect)))
                        << index;
            }
        }
        BlockSimilarity {
            exact_matches,
            exact_match_ratio: exact_matches.count_ones() as f32 / (self.boxes.len() as f32 + 0.2),
            size_match_ratio: descriptors.count_ones() as f32
                / (self.descriptors.len() as f32 + 0.5),
            same_canvas: block.canvas == self.context.canvas,
            same_parent: block.parent_kind == self.parent_kind,
        }
    }

    /// How well the anchors match the siblings around the component at `index`.
    pub fn score_context(&self, block: &IndexedBlock, index: usize) -> f32 {
        if self.descriptors.is_empty() {
            return if index == 0 { 1.0 } else { 0.15 };
        }
        let (mut score, mut total) = (0.0, 0.1);
        for link in block.components[index].links().take(CONTEXT_SIZE) {
            let theirs = &block.components[link].descriptor;
            let best = self
                .descriptors
                .iter()
                .map(|descriptor| descriptor.compute_similarity(theirs))
                .fold(0.0, f32::max);
            // Successors count less: they may not have been written yet.
            let weight = if link < index { 1.0 } else { 0.4 };
            (score, total) = (score + weight * best.sqrt(), total + weight);
        }
        0.15 + score / total
    }
}
