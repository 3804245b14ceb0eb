//! Retrieves the examples that best predict the subject's position.

mod block_similarity;
mod shortlist;

use reglet_layout::Size;

use self::block_similarity::BlockMatcher;
pub(crate) use self::block_similarity::BlockSimilarity;
pub(crate) use self::shortlist::sample_components;
use crate::block_context::BlockContext;
use crate::similarity::ComponentDescriptor;
use crate::{IndexedBlock, IndexedComponent, Suggester};

const LIBRARY_EXAMPLE_COUNT: usize = 64;
const SIBLING_EXAMPLE_COUNT: usize = 24;
const MAX_ANCHORS_AT_FULL_BUDGET: usize = 24;

/// A placed component that is similar to the subject.
#[derive(Clone, Copy)]
pub(crate) struct Example<'a> {
    /// `None` for a sibling of the subject.
    pub block: Option<&'a IndexedBlock>,
    pub components: &'a [IndexedComponent],
    pub index: usize,
    /// Combines its own similarity with that of its context.
    pub weight: f32,
    pub block_similarity: BlockSimilarity,
}

impl<'a> Example<'a> {
    pub fn component(&self) -> &'a IndexedComponent {
        &self.components[self.index]
    }

    pub fn is_sibling(&self) -> bool {
        self.block.is_none()
    }
}

/// From other screens and this screen's other blocks, by descending weight.
pub(crate) fn retrieve_from_library<'a>(
    suggester: &Suggester<'a>,
    context: &'a BlockContext,
    descriptor: &ComponentDescriptor,
    size: Size,
) -> Vec<Example<'a>> {
    let mut found = shortlist::find_similar_components(suggester, context, descriptor, size);
    let other_blocks = context.other_blocks.iter();
    found.extend(
        other_blocks.flat_map(|other_block| {
            (0..other_block.components.len()).map(move |n| (other_block, n))
        }),
    );
    let matcher = BlockMatcher::new(context);
    let mut examples = Vec::with_capacity(found.len());
    for block_matches in found.chunk_by(|one, other| std::ptr::eq(one.0, other.0)) {
        let first = examples.len();
        let block_similarity = matcher.compare_block(block_matches[0].0);
        examples.extend(block_matches.iter().map(|&(block, index)| {
            let similarity = descriptor.compute_similarity(&block.components[index].descriptor);
            let text = &block.components[index].descriptor.text;
            let weight = similarity
                * (1.0 + 3.0 * descriptor.text.compute_word_similarity(text).powi(2))
                * matcher.score_context(block, index)
                * block_similarity.compute_weight(index);
            Example {
                block: Some(block),
                components: &block.components,
                index,
                weight,
                block_similarity,
            }
        }));
        // Repetitions within one block are correlated, so each counts less.
        retain_top_examples(&mut examples, first, usize::MAX);
        for (rank, example) in examples[first..].iter_mut().enumerate() {
            example.weight /= 1.0 + 0.3 * rank as f32;
        }
    }
    retain_top_examples(&mut examples, 0, compute_example_budget(context, LIBRARY_EXAMPLE_COUNT));
    examples
}

pub(crate) fn retrieve_from_siblings<'a>(
    context: &'a BlockContext,
    descriptor: &ComponentDescriptor,
) -> Vec<Example<'a>> {
    let components = &context.anchors;
    let example = |(index, component): (usize, &IndexedComponent)| {
        let similarity = descriptor.compute_similarity(&component.descriptor);
        let weight = (similarity + 0.05) / context.source_offsets[index].abs() as f32;
        Example {
            block: None,
            components,
            index,
            weight,
            block_similarity: BlockSimilarity::default(),
        }
    };
    let mut examples = components.iter().enumerate().map(example).collect();
    retain_top_examples(&mut examples, 0, compute_example_budget(context, SIBLING_EXAMPLE_COUNT));
    examples
}

/// The cost is examples times anchors, so a block with many anchors gets fewer examples.
fn compute_example_budget(context: &BlockContext, examples: usize) -> usize {
    examples * MAX_ANCHORS_AT_FULL_BUDGET / context.anchors.len().max(MAX_ANCHORS_AT_FULL_BUDGET)
}

/// Keeps the best `count` of the examples from `first` on, independently of the load order.
fn retain_top_examples(examples: &mut Vec<Example>, first: usize, count: usize) {
    let compare = |one: &Example, other: &Example| {
        let key = |e: &Example| (e.block.map(|block| block.fingerprint), e.index);
        let by_file = || {
            one.block
                .map(IndexedBlock::get_identity)
                .cmp(&other.block.map(IndexedBlock::get_identity))
        };
        other.weight.total_cmp(&one.weight).then(key(one).cmp(&key(other))).then_with(by_file)
    };
    if examples.len() - first > count {
        examples[first..].select_nth_unstable_by(count, compare);
        examples.truncate(first + count);
    }
    examples[first..].sort_unstable_by(compare);
}

/// The first `count` distinct blocks of `examples`.
pub(crate) fn list_source_blocks<'a>(
    examples: &[Example<'a>],
    count: usize,
) -> Vec<&'a IndexedBlock> {
    let mut blocks: Vec<&IndexedBlock> = Vec::new();
    for block in examples.iter().filter_map(|example| example.block) {
        if blocks.len() < count && !blocks.iter().any(|&known| std::ptr::eq(known, block)) {
            blocks.push(block);
        }
    }
    blocks
}
