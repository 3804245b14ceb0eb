//! Draws labelled training queries from many products, each with its own library.

use std::path::Path;

use fastrand::Rng;
use reglet_layout::{Block, Catalogue, NodeId, Rect, Screen};
use reglet_neural::placement::{Loss, PlacementNetwork};
use reglet_suggest::{Library, Suggester, TrainingQuery, compute_placement_loss};

use super::Corpus;
use super::augmentation::{add_relation, augment_corpus};
use super::queries::{EvaluationBlock, Task, list_evaluation_blocks};

/// The screen counts of the subsampled libraries.
const SMALL_LIBRARY_SIZES: [usize; 5] = [0, 0, 2, 5, 12];
const FULL_LIBRARY_PROBABILITY: f32 = 0.72;
const AUGMENTED_WEIGHT: f64 = 0.15;
/// Dashboards are learned in fewer queries than forms.
const DASHBOARD_WEIGHT: f64 = 0.5;
/// A query with more siblings costs more, and is drawn less often.
const MAX_SIBLINGS_AT_FULL_WEIGHT: f64 = 14.0;

pub struct TrainingProduct {
    corpus: Corpus,
    weight: f64,
    full_library: Library,
    small_libraries: [Library; SMALL_LIBRARY_SIZES.len()],
}

impl TrainingProduct {
    /// The product itself, and an augmented copy. `index` seeds both.
    pub fn create_variants(corpus: Corpus, index: usize) -> [Self; 2] {
        let is_dashboard = corpus.screens().all(|(_, screen)| screen.flags.scroll);
        let mut rng = Rng::with_seed(index as u64);
        [(augment_corpus(&corpus, index), AUGMENTED_WEIGHT), (corpus, 1.0)].map(
            |(corpus, weight)| Self {
                weight: weight * if is_dashboard { DASHBOARD_WEIGHT } else { 1.0 },
                full_library: corpus.build_library(),
                small_libraries: SMALL_LIBRARY_SIZES
                    .map(|size| corpus.sample(size, rng.u64(..)).build_library()),
                corpus,
            },
        )
    }
}

pub struct TrainingSampler<'a> {
    blocks: Vec<(&'a TrainingProduct, EvaluationBlock<'a>)>,
    /// The cumulative weight, the index into `blocks`, and the index of a child.
    cases: Vec<(f64, usize, usize)>,
    catalogue: Catalogue,
}

/// The component `node` of `screen` is the subject, and `expected` is its ground truth.
pub(super) struct Sample<'a> {
    pub suggester: Suggester<'a>,
    pub source: &'a EvaluationBlock<'a>,
    /// An index into the children of `source`.
    pub child_index: usize,
    pub screen: Screen,
    pub node: NodeId,
    pub expected: Rect,
}

impl Sample<'_> {
    pub fn to_query(&self) -> TrainingQuery<'_> {
        let (block, index) =
            Block::find_parent_block(&self.screen, self.node).expect("`node` is in `screen`");
        TrainingQuery {
            suggester: self.suggester,
            block,
            subject: &block.children()[index],
            expected: self.expected,
        }
    }
}

impl<'a> TrainingSampler<'a> {
    /// A product's weight grows with the square root of its number of components.
    pub fn new(products: &'a [TrainingProduct]) -> Self {
        let (mut blocks, mut cases, mut total_weight) = (Vec::new(), Vec::new(), 0.0);
        for product in products {
            let product_blocks = list_evaluation_blocks(&product.corpus);
            let component_count: usize =
                product_blocks.iter().map(|block| block.children.len()).sum();
            for block in product_blocks.into_iter().filter(|block| block.children.len() > 1) {
                for index in 0..block.children.len() {
                    let cost = (index as f64 / MAX_SIBLINGS_AT_FULL_WEIGHT).max(1.0);
                    total_weight += product.weight / (component_count as f64 * cost).sqrt();
                    cases.push((total_weight, blocks.len(), index));
                }
                blocks.push((product, block));
            }
        }
        Self { blocks, cases, catalogue: Catalogue::new() }
    }

    /// The mean loss over `query_count` queries that `seed` selects.
    pub fn compute_loss(&self, network: &PlacementNetwork, seed: u64, query_count: usize) -> Loss {
        let mut rng = Rng::with_seed(seed);
        let samples: Vec<_> = (0..query_count).map(|_| self.draw_sample(&mut rng)).collect();
        compute_placement_loss(network, &samples.iter().map(Sample::to_query).collect::<Vec<_>>())
    }

    pub(super) fn draw_sample(&self, rng: &mut Rng) -> Sample<'_> {
        let weight = rng.f64() * self.cases.last().expect("the corpora have no usable block").0;
        let (_, block_index, index) =
            self.cases[self.cases.partition_point(|case| case.0 < weight)];
        let (product, source) = &self.blocks[block_index];
        let library = match rng.f32() < FULL_LIBRARY_PROBABILITY {
            true => &product.full_library,
            false => &product.small_libraries[rng.usize(..SMALL_LIBRARY_SIZES.len())],
        };
        // Occasionally keep the screen in the library, as when a user starts from a copy.
        let file: Option<&Path> = (rng.f32() > 0.015).then_some(source.file);
        let (mut screen, node, expected) = create_query_screen(source, index, rng);
        if rng.f32() < 0.04 {
            add_relation(&mut screen, node, expected, rng);
        }
        let suggester = Suggester { file, ..Suggester::new(library, &self.catalogue) };
        Sample { suggester, source, child_index: index, screen, node, expected }
    }
}

/// A screen, the node to place in it, and that node's expected box.
fn create_query_screen(
    source: &EvaluationBlock,
    index: usize,
    rng: &mut Rng,
) -> (Screen, NodeId, Rect) {
    let mut query = match rng.u32(..100) {
        0..24 if index > 0 => source.create_query(index + 1, rng.usize(..index), Task::Hole),
        24..42 if index > 0 => source.create_query(index + 1, rng.usize(..index), Task::Insert),
        0..84 => source.create_query(index + 1, index, Task::Next),
        // The original screen, in its source order: complete, or truncated after the target.
        roll => {
            let (mut screen, (target, rect)) =
                (source.block.screen.clone(), source.children[index]);
            let parent = screen.find_mut(source.block.parent.id).expect("the clone has every node");
            parent.children.retain(|child| roll < 95 || child.id <= target.id);
            return (screen, target.id, rect);
        }
    };
    if rng.f32() < 0.15 {
        query.screen.children.iter_mut().for_each(|child| (child.name, child.label) = (None, None));
    }
    let node = query.get_target().id;
    (query.screen, node, query.expected)
}
