//! The training and validation data.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;
use reglet_layout::{Block, Kind, Rect, RectIndex, Screen, Size, Units};

/// A container with fewer children is not used as an example.
const MIN_CHILDREN: usize = 3;
/// A corpus is sampled in proportion to this power of its screen count, which upweights small ones.
const SAMPLING_EXPONENT: f64 = 2.0 / 3.0;

/// One block, without its descendants.
#[derive(Clone, Debug)]
pub struct Example {
    pub canvas: Size,
    pub units: Units,
    /// By top edge, then left edge.
    pub components: Vec<(Kind, Rect)>,
}

impl Example {
    /// The visible non-overlay children. The canvas is extended where the block scrolls.
    pub fn from_block(block: &Block) -> Option<Self> {
        let solid = block.children().iter().filter_map(|c| Some((c.kind.clone(), c.solid_rect()?)));
        let mut components: Vec<_> = solid.collect();
        components.sort_by_key(|(_, rect)| (rect.y, rect.x));
        let bounds = components.iter().map(|(_, rect)| *rect).reduce(Rect::union)?;
        let (mut canvas, interior) = (block.parent.size?, block.parent.interior());
        canvas.w = bounds.right().clamp(canvas.w, interior.x.max);
        canvas.h = bounds.bottom().clamp(canvas.h, interior.y.max);
        Some(Self { canvas, units: block.screen.units, components })
    }

    /// Removes the components that mostly leave the canvas or cover a smaller one. Small overlaps
    /// stay, since the gap left by a removal would be a worse example.
    fn remove_outliers(mut self) -> Self {
        let shrink_to_core = |rect: Rect| {
            let (x, y) = (rect.x + rect.w / 4, rect.y + rect.h / 4);
            Rect { x, y, w: rect.w / 2, h: rect.h / 2 }
        };
        let cores: Vec<Rect> =
            self.components.iter().map(|(_, rect)| shrink_to_core(*rect)).collect();
        let index = RectIndex::new(cores.iter().copied().enumerate());
        let canvas = Rect::new(Default::default(), self.canvas);
        let mut own_index = 0..;
        self.components.retain(|(_, rect)| {
            let own_index = own_index.next().unwrap_or_default();
            let covers = |other: usize| {
                (cores[other].size().area(), other) < (cores[own_index].size().area(), own_index)
            };
            canvas.union(cores[own_index]) == canvas
                && !index.any_overlap(*rect, usize::MAX, |other, _| covers(other))
        });
        self
    }
}

struct Corpus {
    examples: Vec<Example>,
    kinds: Vec<Kind>,
    weight: f64,
}

/// One side of the split between training and validation.
pub struct Examples {
    corpora: Vec<Corpus>,
    pub is_training: bool,
}

impl Examples {
    /// Returns the training and the validation split. Validation takes every fifth screen, or as
    /// few as every twentieth of a large set. A corpus is a group of screens in one style.
    pub fn split(corpora: &[Vec<Screen>]) -> [Self; 2] {
        let period = (corpora.iter().map(Vec::len).sum::<usize>() / 100).clamp(5, 20);
        let mut splits = [true, false].map(|is_training| Self { corpora: Vec::new(), is_training });
        let mut count = 0;
        for screens in corpora {
            let mut examples = [Vec::new(), Vec::new()];
            for blocks in screens.iter().map(extract_examples).filter(|blocks| !blocks.is_empty()) {
                count += 1;
                examples[usize::from(count % period == 0)].extend(blocks);
            }
            let kinds = list_kinds_by_frequency(examples.iter().flatten());
            let weight = (screens.len() as f64).powf(SAMPLING_EXPONENT);
            for (split, examples) in splits.iter_mut().zip(examples) {
                if !examples.is_empty() {
                    split.corpora.push(Corpus { examples, kinds: kinds.clone(), weight });
                }
            }
        }
        splits
    }

    /// The number of blocks.
    pub fn count(&self) -> usize {
        self.corpora.iter().map(|corpus| corpus.examples.len()).sum()
    }

    /// Appends the types that `words` lacks, most frequent first, up to `max_len` words in total.
    pub(crate) fn extend_vocabulary(&self, words: &mut Vec<String>, max_len: usize) {
        let kinds =
            list_kinds_by_frequency(self.corpora.iter().flat_map(|corpus| &corpus.examples));
        for word in kinds.iter().map(Kind::to_string) {
            if words.len() < max_len && !words.contains(&word) {
                words.push(word);
            }
        }
    }

    /// A random example, and the types of its corpus, most frequent first.
    pub fn sample(&self, rng: &mut Rng) -> (&Example, &[Kind]) {
        let corpus = &self.corpora[sample_index(self.corpora.iter().map(|c| c.weight), rng)];
        (&corpus.examples[rng.usize(..corpus.examples.len())], &corpus.kinds)
    }
}

fn extract_examples(screen: &Screen) -> Vec<Example> {
    let to_example = |block: Block| {
        let min_children = if block.parent.is_screen() { 1 } else { MIN_CHILDREN };
        Some(Example::from_block(&block)?.remove_outliers())
            .filter(|example| example.components.len() >= min_children)
    };
    Block::iter_all(screen).filter_map(to_example).collect()
}

pub fn list_kinds_by_frequency<'a>(examples: impl IntoIterator<Item = &'a Example>) -> Vec<Kind> {
    let mut counts: BTreeMap<&Kind, usize> = BTreeMap::new();
    for (kind, _) in examples.into_iter().flat_map(|example| &example.components) {
        *counts.entry(kind).or_default() += 1;
    }
    let mut kinds: Vec<&Kind> = counts.keys().copied().collect();
    kinds.sort_by_key(|kind| Reverse(counts[kind]));
    kinds.into_iter().cloned().collect()
}

/// A random index, in proportion to `weights`.
pub(crate) fn sample_index(weights: impl Iterator<Item = f64> + Clone, rng: &mut Rng) -> usize {
    let mut remaining = weights.clone().sum::<f64>() * rng.f64();
    let is_reached = |weight| {
        remaining -= weight;
        remaining <= 0.0
    };
    weights.into_iter().position(is_reached).unwrap_or_default()
}
