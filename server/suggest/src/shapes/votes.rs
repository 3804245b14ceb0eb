//! What follows components like the last one, and what sizes a type has.

use std::collections::BTreeMap;

use reglet_layout::{Axis, Component, Kind, Length, Size};

use super::Shape;
use crate::block_context::BlockContext;
use crate::library::Key;
use crate::retrieval::{self, Example};
use crate::similarity::ComponentDescriptor;
use crate::top_k::retain_top_k;
use crate::{IndexedComponent, Suggester};

const SHORTLIST: usize = 32;
/// How many of the library's components are asked, where there is nothing to be like.
const SAMPLE: usize = 48;
/// How many of the best shapes are also tried stretched to the widths that the block suggests.
const STRETCHED: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum ScoreKind {
    /// It follows a component like the last anchor: in the library, and then in this block.
    Follows,
    FollowsHere,
    /// And what comes before that is alike too.
    InContext,
    InContextHere,
    /// And all before it has a twin here.
    Continues,
    /// It comes a little later.
    Later,
    /// The library has it at all, or this block has.
    Frequent,
    Present,
    /// It has the same label, shares words, or has a label of a similar length.
    SameLabel,
    SimilarWords,
    SimilarLabelLength,
    Stretched,
}

pub(super) const SCORE_KIND_COUNT: usize = ScoreKind::Stretched as usize + 1;
pub(super) type Votes = [f32; SCORE_KIND_COUNT];
const HEURISTIC_WEIGHTS: Votes = [1.0, 1.0, 2.0, 2.0, 4.0, 0.3, 0.5, 0.5, 2.0, 1.0, 1.0, 1.0];

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub shape: Shape<'a>,
    pub descriptor: ComponentDescriptor,
    pub votes: Votes,
}

pub(super) struct CandidateScores<'a> {
    pub context: &'a BlockContext<'a>,
    /// The component that lacks only a size, if the type is known.
    pub typed: Option<(&'a Component, ComponentDescriptor)>,
    /// The anchor that the new component follows.
    pub last: Option<usize>,
    pub entries: BTreeMap<(&'a Kind, Size), Entry<'a>>,
    /// The votes for the block being finished.
    pub ends: Votes,
}

impl<'a> CandidateScores<'a> {
    pub fn compute(
        suggester: &Suggester<'a>,
        context: &'a BlockContext,
        typed: Option<&'a Component>,
    ) -> Self {
        let last = match typed {
            Some(_) => context.references[0],
            None => context.anchors.len().checked_sub(1),
        };
        let typed = typed.map(|typed| (typed, ComponentDescriptor::new(typed, Size::default())));
        let mut scores =
            Self { context, typed, last, entries: BTreeMap::new(), ends: [0.0; SCORE_KIND_COUNT] };
        scores.count_followers(suggester);
        if let Some((_, descriptor)) = typed {
            for component in retrieval::sample_components(
                suggester,
                context,
                Key::Sample(descriptor.category),
                Size::default(),
                SAMPLE,
            ) {
                scores.add(Some(component), ScoreKind::Frequent, 0.1);
            }
            let key = Key::Labelled(descriptor.kind, descriptor.text.label_hash);
            for component in
                retrieval::sample_components(suggester, context, key, Size::default(), SAMPLE / 2)
            {
                scores.add(Some(component), ScoreKind::SameLabel, 0.5);
            }
        }
        let other_blocks =
            context.other_blocks.iter().flat_map(|other_block| &other_block.components);
        other_blocks.for_each(|component| scores.add(Some(component), ScoreKind::Frequent, 0.2));
        for (index, anchor) in context.anchors.iter().enumerate() {
            let age = index.abs_diff(last.unwrap_or_default());
            scores.add(Some(anchor), ScoreKind::Present, 0.2 + 1.0 / (1 + age) as f32);
        }
        let catalogue = suggester.catalogue;
        if typed.is_none() && !catalogue.is_empty() {
            scores.entries.retain(|(kind, _), _| catalogue.contains_key(*kind));
        }
        scores.stretch();
        scores
    }

    fn count_followers(&mut self, suggester: &Suggester<'a>) {
        let context = self.context;
        let Some(last) = self.last else {
            for component in retrieval::sample_components(
                suggester,
                context,
                Key::First,
                context.canvas,
                SAMPLE / 2,
            ) {
                self.add(Some(component), ScoreKind::Follows, 0.2);
            }
            return;
        };
        let IndexedComponent { descriptor, rect, .. } = &context.anchors[last];
        let mut examples =
            retrieval::retrieve_from_library(suggester, context, descriptor, rect.size());
        examples.extend(retrieval::retrieve_from_siblings(context, descriptor));
        examples.iter().for_each(|example| self.count_follower(example, last));
        if let Some((_, typed)) = self.typed {
            let key = Key::After(typed.kind, descriptor.kind, rect.size());
            for component in
                retrieval::sample_components(suggester, context, key, Size::default(), SAMPLE / 2)
            {
                self.add(Some(component), ScoreKind::Follows, 0.3);
            }
        }
    }

    fn count_follower(&mut self, example: &Example<'a>, last: usize) {
        let follower = example.components.get(example.index + 1);
        let ours = self.context.anchors[..last].iter().rev();
        let theirs = example.components[..example.index].iter().rev();
        let similarities = ours
            .zip(theirs)
            .map(|(ours, theirs)| ours.descriptor.compute_similarity(&theirs.descriptor));
        let runs = similarities.take(4).scan(1.0, |run, similarity| {
            *run *= similarity.sqrt();
            Some(*run)
        });
        let context = runs.sum::<f32>() + f32::from(last == 0 && example.index == 0);
        let (weight, in_context) = (example.weight, example.weight * context * context);
        if example.is_sibling() {
            if example.index != last && follower.is_some() {
                self.add(follower, ScoreKind::FollowsHere, weight);
                self.add(follower, ScoreKind::InContextHere, in_context);
            }
            return;
        }
        self.add(follower, ScoreKind::Follows, weight);
        self.add(follower, ScoreKind::InContext, in_context);
        if example.block_similarity.has_exact_match(example.index) {
            let exact_matches = example.block_similarity.compute_prefix_match_ratio(example.index)
                * example.block_similarity.exact_match_ratio;
            self.add(follower, ScoreKind::Continues, exact_matches * exact_matches);
        }
        for later in example.components.iter().skip(example.index + 2).take(2) {
            self.add(Some(later), ScoreKind::Later, weight);
        }
    }

    /// Without a piece, the vote is for the block's end.
    fn add(&mut self, component: Option<&'a IndexedComponent>, kind: ScoreKind, mut weight: f32) {
        let Some(component) = component else {
            self.ends[kind as usize] += weight;
            return;
        };
        let mut shape = Shape {
            kind: &component.kind,
            variant: component.variant.as_deref(),
            size: component.rect.size(),
        };
        if let Some((typed, descriptor)) = self.typed {
            if descriptor.category != component.descriptor.category {
                return;
            }
            weight *= descriptor.compute_kind_similarity(&component.descriptor).powi(2);
            (shape.kind, shape.variant) = (&typed.kind, typed.variant.as_ref());
            let (ours, theirs) = (descriptor.text, component.descriptor.text);
            let word_similarity = ours.compute_word_similarity(&theirs).powi(3);
            self.add_shape(
                shape,
                component.descriptor,
                ScoreKind::SimilarWords,
                weight * word_similarity,
            );
            if ours.label_length > 0 && theirs.label_length > 0 {
                let closeness =
                    0.4f32.powi(ours.label_length.abs_diff(theirs.label_length).min(20).into());
                self.add_shape(
                    shape,
                    component.descriptor,
                    ScoreKind::SimilarLabelLength,
                    weight * closeness,
                );
            }
        }
        self.add_shape(shape, component.descriptor, kind, weight);
    }

    fn add_shape(
        &mut self,
        shape: Shape<'a>,
        descriptor: ComponentDescriptor,
        kind: ScoreKind,
        weight: f32,
    ) {
        let entry = self.entries.entry((shape.kind, shape.size));
        entry.or_insert(Entry { shape, descriptor, votes: [0.0; SCORE_KIND_COUNT] }).votes
            [kind as usize] += weight;
    }

    fn stretch(&mut self) {
        for Entry { shape, descriptor, .. } in self.select_candidates().into_iter().take(STRETCHED)
        {
            for w in self.widths().into_iter().flatten().filter(|&w| w > Length::ZERO) {
                self.add_shape(
                    Shape { size: Size { w, ..shape.size }, ..shape },
                    descriptor,
                    ScoreKind::Stretched,
                    1.0,
                );
            }
        }
    }

    /// From margin to margin, the rest of the last anchor's row, and as wide as the last anchor.
    pub fn widths(&self) -> [Option<Length>; 3] {
        let (context, margin) =
            (self.context, self.context.compute_margin(Axis::X).unwrap_or_default());
        let last = self.last.map(|last| context.anchors[last].rect);
        let rest = last.map(|last| context.canvas.w - margin - last.right());
        [Some(context.canvas.w - margin * 2), rest, last.map(|last| last.w)]
    }

    /// The most promising first.
    pub fn select_candidates(&self) -> Vec<Entry<'a>> {
        let best = self.entries.values().fold([0f32; SCORE_KIND_COUNT], |best, entry| {
            std::array::from_fn(|n| best[n].max(entry.votes[n]))
        });
        let heuristic_score = |entry: &Entry| {
            (0..SCORE_KIND_COUNT)
                .map(|n| HEURISTIC_WEIGHTS[n] * entry.votes[n] / (best[n] + 0.1))
                .sum()
        };
        let mut entries: Vec<_> =
            self.entries.values().map(|entry| (heuristic_score(entry), *entry)).collect();
        retain_top_k(&mut entries, SHORTLIST, |(heuristic_score, entry)| {
            (*heuristic_score, (entry.shape.kind, entry.shape.size))
        });
        entries.into_iter().map(|(_, entry)| entry).collect()
    }
}
