//! The inputs of the voting pass: the subject, the anchors, the pairs and the transfers.

use std::array::from_fn;

use reglet_layout::{Axis, Point};
use reglet_neural::placement::{MAX_PRIOR_OFFSET, Transfer, VoteInputs};

use super::QueryGeometry;
use super::features::{Element, compute_signed_log};
use crate::IndexedComponent;
use crate::retrieval::Example;

const LIBRARY_EXAMPLE_COUNT: usize = 24;
const SIBLING_EXAMPLE_COUNT: usize = 8;
/// The parent, the predecessor, the successor and the three nearest others.
const NEIGHBOUR_COUNT: usize = 6;
/// The prior's range, in steps, around an anchor that is not next to the subject in any order.
const DISTANT_PRIOR_OFFSET: usize = 1;

/// The sibling neighbours of `siblings[index]`.
fn list_neighbours(
    siblings: &[IndexedComponent],
    index: usize,
) -> [Option<usize>; NEIGHBOUR_COUNT - 1] {
    let mut others = siblings[index].links().filter(|link| link.abs_diff(index) > 1);
    let successor = Some(index + 1).filter(|&next| next < siblings.len());
    [index.checked_sub(1), successor, others.next(), others.next(), others.next()]
}

fn encode_count(count: usize) -> f32 {
    compute_signed_log(count as f32) / 3.0
}

impl QueryGeometry<'_> {
    pub(super) fn create_vote_inputs(&mut self) -> VoteInputs {
        let (query, context, scale) = (self.query, self.query.context, self.scale);
        let subject = Element::new(query.descriptor, query.region.rect(Point::ORIGIN));
        let mut inputs = VoteInputs {
            subject_tokens: query.descriptor.text.get_tokens(),
            ..VoteInputs::default()
        };
        let (library, siblings): (Vec<_>, Vec<_>) =
            (0..query.examples.len()).partition(|&index| !query.examples[index].is_sibling());
        let globals = [
            encode_count(context.anchors.len()),
            encode_count(library.len().min(LIBRARY_EXAMPLE_COUNT)),
            compute_signed_log(scale.step.to_f32() - 1.0).min(3.0),
            compute_signed_log(scale.unit / scale.step.to_f32()) - 3.0,
            f32::from(query.region.is_pinned(Axis::X)),
            f32::from(query.region.is_pinned(Axis::Y)),
            f32::from(context.references[1].is_some()),
            f32::from(context.references[2].is_some()),
        ];
        inputs.subject.push_row(&[&scale.encode_element(&subject), &globals]);
        self.add_anchors(&subject, &mut inputs);
        let library = library.into_iter().take(LIBRARY_EXAMPLE_COUNT).enumerate();
        let siblings = siblings.into_iter().take(SIBLING_EXAMPLE_COUNT).enumerate();
        inputs.transfers.reserve(
            (LIBRARY_EXAMPLE_COUNT + SIBLING_EXAMPLE_COUNT) * NEIGHBOUR_COUNT * self.anchors.len(),
        );
        library
            .chain(siblings)
            .for_each(|(rank, index)| self.add_pairs(&subject, rank, index, &mut inputs));
        inputs.line_counts = self.lines.each_ref().map(|lines| lines.coordinates.len());
        inputs
    }

    fn add_anchors(&mut self, subject: &Element, inputs: &mut VoteInputs) {
        let (context, scale, parent) = (self.query.context, self.scale, self.anchors[0].rect);
        for (index, anchor) in self.anchors.iter().enumerate() {
            let sibling = index.checked_sub(1);
            let offset = sibling.map_or(0, |sibling| context.source_offsets[sibling]);
            let from_last = self.anchors.len() - 1 - index;
            let is_relation_target = sibling.is_some() && context.references[2] == sibling;
            let encode_free_space = |axis| {
                scale.encode_distance(
                    (parent.end(axis) - anchor.rect.end(axis) - subject.rect.end(axis)).to_f32(),
                )
            };
            let order = [
                f32::from(offset == -1),
                f32::from(offset == 1),
                f32::from(offset > 0),
                compute_signed_log(offset as f32) / 3.0,
                f32::from(from_last == 0),
                f32::from(from_last == 1),
                encode_count(from_last),
                f32::from(is_relation_target),
                f32::from(context.references[1].is_some()),
                f32::from(
                    index > 1 && (1..=2).contains(&(offset - context.source_offsets[index - 2])),
                ),
                encode_free_space(Axis::X),
                encode_free_space(Axis::Y),
            ];
            let (similarity, relation) =
                (anchor.encode_similarity(subject), scale.encode_relation(anchor.rect, parent));
            inputs.anchors.push_row(&[
                &scale.encode_element(anchor),
                &similarity,
                &relation,
                &order,
            ]);
            inputs.anchor_tokens.push(anchor.descriptor.text.get_tokens());
            let sources: Vec<usize> = match sibling {
                Some(sibling) => list_neighbours(&context.anchors, sibling)
                    .iter()
                    .flatten()
                    .map(|n| n + 1)
                    .collect(),
                None => (1..self.anchors.len()).collect(),
            };
            for source in sources {
                let other = &self.anchors[source];
                let adjacency = [source + 1 == index, source == index + 1].map(f32::from);
                let relation = scale.encode_relation(other.rect, anchor.rect);
                inputs
                    .anchor_edges
                    .push_edge(source, &[&relation, &anchor.encode_similarity(other), &adjacency]);
            }
            inputs.anchor_edges.finish_segment();
            let is_near = (-2..=1).contains(&offset) || from_last == 0 || is_relation_target;
            let max_offset = if is_near { MAX_PRIOR_OFFSET } else { DISTANT_PRIOR_OFFSET };
            for (lines, entries) in self.lines.iter_mut().zip(&mut inputs.prior_entries) {
                lines.insert_prior(index, anchor.rect, max_offset, entries);
            }
        }
    }

    fn encode_example(&self, example: &Example, rank: usize) -> [f32; 12] {
        let (context, similarity) = (self.query.context, example.block_similarity);
        let has_same_extent = |axis| {
            example.block.is_some_and(|block| block.canvas.on(axis) == context.canvas.on(axis))
        };
        let offset = if example.is_sibling() { context.source_offsets[example.index] } else { 0 };
        [
            f32::from(example.is_sibling()),
            compute_signed_log(30.0 * example.weight) / 2.0,
            f32::from(similarity.has_exact_match(example.index)),
            similarity.exact_match_ratio.min(1.0),
            similarity.size_match_ratio,
            similarity.compute_prefix_match_ratio(example.index),
            f32::from(has_same_extent(Axis::X)),
            f32::from(has_same_extent(Axis::Y)),
            compute_signed_log(offset as f32) / 3.0,
            encode_count(example.components.len() - 1 - example.index),
            encode_count(rank),
            encode_count(example.index)
                - encode_count(context.references[0].map_or(0, |index| index + 1)),
        ]
    }

    /// Adds the pairs of the example at `index`, which has `rank` among those from its source.
    fn add_pairs(&mut self, subject: &Element, rank: usize, index: usize, inputs: &mut VoteInputs) {
        let (example, scale) = (&self.query.examples[index], self.scale);
        let element = Element::from_sibling(example.components, example.index);
        let (shape, similarity) =
            (scale.encode_element(&element), element.encode_similarity(subject));
        let retrieval = self.encode_example(example, rank);
        let parent = example
            .block
            .map_or(self.anchors[0], |block| Element::from_parent(block.parent_kind, block.canvas));
        let siblings = list_neighbours(example.components, example.index);
        let siblings =
            siblings.map(|sibling| Some(Element::from_sibling(example.components, sibling?)));
        for (role, neighbour) in [Some(parent)].iter().chain(&siblings).enumerate() {
            let Some(neighbour) = neighbour else { continue };
            let one_hot_role: [f32; NEIGHBOUR_COUNT] = from_fn(|other| f32::from(other == role));
            let relation = scale.encode_relation(element.rect, neighbour.rect);
            inputs.pairs.push_row(&[
                &shape,
                &similarity,
                &retrieval,
                &scale.encode_element(neighbour),
                &relation,
                &one_hot_role,
            ]);
            let pair = self.pair_examples.len() as u16;
            self.pair_examples.push(index);
            for anchor_index in if role == 0 { 0..1 } else { 1..self.anchors.len() } {
                let anchor = &self.anchors[anchor_index];
                inputs.transfers.push(Transfer {
                    anchor: anchor_index as u16,
                    pair,
                    features: anchor.encode_correspondence(neighbour),
                    lines: self.lines.each_mut().map(|lines| {
                        lines.insert_transfer(element.rect, neighbour.rect, anchor.rect)
                    }),
                });
            }
        }
    }
}
