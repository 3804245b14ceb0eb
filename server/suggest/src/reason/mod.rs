//! Builds a suggestion's reason and source.

mod description;

use reglet_layout::{Axis, Point, Rect};
use rustc_hash::FxHashMap;

use self::description::RelativePosition;
use crate::block_context::BlockContext;
use crate::knn::Neighbour;
use crate::learned::{EncodedQuery, Vote};
use crate::library::{compute_distance, find_neighbours};
use crate::query::Query;
use crate::{Engine, IndexedBlock, IndexedComponent, Suggestion};

/// A screen supports a position if its votes sum to at least this.
const MIN_SUPPORT_WEIGHT: f32 = 0.005;

/// An example with a weaker vote is too dissimilar to be cited.
const MIN_SOURCE_WEIGHT: f32 = 0.002;
/// The fraction of an example's weight that an adjacent anchor needs to be preferred.
const MIN_ANCHOR_SHARE: f32 = 0.02;
/// In median heights. Without a sibling this near, a reason refers to the parent's edges.
const MAX_ANCHOR_DISTANCE: f32 = 2.0;

/// The example that a reason cites.
struct SourceExample<'a> {
    /// Its block, if that is on another screen.
    block: Option<&'a IndexedBlock>,
    components: &'a [IndexedComponent],
    index: usize,
    /// The anchor that corresponds to its sibling; `None` if it voted relative to the parent.
    anchor: Option<usize>,
    predicts_both_axes: bool,
}

pub(crate) fn create_suggestion(
    encoded: &EncodedQuery,
    knn: &[Neighbour],
    position: Point,
    confidence: f32,
) -> Suggestion {
    let (context, rect) = (encoded.query.context, encoded.query.region.rect(position));
    let nearby = find_neighbours(&context.anchors, rect);
    let from_knn = || {
        let Neighbour { block, index, anchor, .. } =
            *knn.iter().find(|n| n.position == position)?;
        let external_block = is_from_other_screen(context, block).then_some(block);
        Some(SourceExample {
            block: external_block,
            components: &block.components,
            index,
            anchor,
            predicts_both_axes: true,
        })
    };
    let votes = encoded.list_votes(position, &Axis::BOTH);
    let example = from_knn()
        .or_else(|| find_strongest_example(encoded.query, &votes, &nearby))
        .or_else(|| {
            let example = find_strongest_example(
                encoded.query,
                &encoded.list_votes(position, &[Axis::Y]),
                &nearby,
            )?;
            Some(SourceExample { predicts_both_axes: false, ..example })
        });
    let gap_to = |&index: &usize| compute_distance(rect, context.anchors[index].rect);
    let nearest = nearby.into_iter().flatten().min_by_key(gap_to);
    let anchor = match example.as_ref().map(|example| example.anchor) {
        _ if context.references[2].is_some() => context.references[2],
        Some(anchor @ Some(_)) if nearby.contains(&anchor) => anchor,
        Some(None) => nearest.filter(|index| {
            gap_to(index) as f32 <= MAX_ANCHOR_DISTANCE * 100.0 * encoded.query.unit
        }),
        Some(anchor) => nearest.or(anchor),
        None => nearest,
    };

    let is_anchor = |example: &SourceExample| {
        anchor.is_some_and(|anchor| {
            std::ptr::eq(&context.anchors[anchor], &example.components[example.index])
        })
    };
    let mut reason = description::describe_position(encoded.query, rect, anchor);
    if let Some(example) = &example {
        let comparison = select_comparison(context, example, rect, anchor);
        reason += &match example.block {
            Some(block) => format!(
                ", {comparison} `{}` in {}",
                example.components[example.index].title(),
                block.screen
            ),
            None if comparison != "like" => String::new(),
            None if is_anchor(example) => ", which carries the pattern on".into(),
            None => {
                format!(
                    ", {comparison} {}",
                    description::describe_component(
                        encoded.query,
                        &example.components[example.index]
                    )
                )
            }
        };
    }
    let source = example
        .and_then(|example| Some(example.block?.create_source(&example.components[example.index])));
    Suggestion {
        rect,
        confidence,
        engine: Engine::Knn,
        reason,
        source,
        support: count_supporting_screens(encoded.query, &votes),
    }
}

/// The example with the most weight in `votes`: from another screen, if any is cited at all. Its
/// anchor is that of its strongest vote, among the `nearby` anchors if possible.
fn find_strongest_example<'a>(
    query: &Query<'a>,
    votes: &[Vote],
    nearby: &[Option<usize>],
) -> Option<SourceExample<'a>> {
    let mut weights = vec![0.0; query.examples.len()];
    votes.iter().for_each(|vote| weights[vote.example] += vote.weight);
    // The bits of a positive weight have its order.
    let index =
        (0..weights.len()).rev().filter(|&index| weights[index] >= MIN_SOURCE_WEIGHT).max_by_key(
            |&index| (find_external_block(query, index).is_some(), weights[index].to_bits()),
        )?;
    let is_near = |vote: &Vote| {
        vote.anchor.is_some()
            && nearby.contains(&vote.anchor)
            && vote.weight >= MIN_ANCHOR_SHARE * weights[index]
    };
    let example_votes = votes.iter().filter(|vote| vote.example == index);
    Some(SourceExample {
        block: find_external_block(query, index),
        components: query.examples[index].components,
        index: query.examples[index].index,
        anchor: example_votes.max_by_key(|vote| (is_near(vote), vote.weight.to_bits()))?.anchor,
        predicts_both_axes: true,
    })
}

/// The block of the example at `index`, if that is on another screen.
fn find_external_block<'a>(query: &Query<'a>, index: usize) -> Option<&'a IndexedBlock> {
    query.examples[index].block.filter(|block| is_from_other_screen(query.context, block))
}

fn is_from_other_screen(context: &BlockContext, block: &IndexedBlock) -> bool {
    !context.other_blocks.iter().any(|other_block| std::ptr::eq(other_block, block))
}

/// "like" requires that the same description is true of the example.
fn select_comparison(
    context: &BlockContext,
    example: &SourceExample,
    rect: Rect,
    anchor: Option<usize>,
) -> &'static str {
    let component = &example.components[example.index];
    let is_same = match anchor {
        Some(anchor) => {
            let relative_position =
                RelativePosition::from_rects(rect, context.anchors[anchor].rect);
            component.links().any(|link| {
                RelativePosition::from_rects(component.rect, example.components[link].rect)
                    == relative_position
            })
        }
        None => example.block.is_some_and(|block| {
            description::compute_margins(component.rect, block.canvas)
                == description::compute_margins(rect, context.canvas)
        }),
    };
    match (is_same, example.predicts_both_axes) {
        (true, true) => "like",
        (false, true) => "much like",
        (_, false) => "partly like",
    }
}

/// The number of other screens among `votes`.
fn count_supporting_screens(query: &Query, votes: &[Vote]) -> u32 {
    let mut by_screen: FxHashMap<_, f32> = FxHashMap::default();
    for vote in votes {
        if let Some(block) = find_external_block(query, vote.example) {
            *by_screen.entry((&block.file, &block.screen)).or_default() += vote.weight;
        }
    }
    by_screen.values().filter(|&&weight| weight >= MIN_SUPPORT_WEIGHT).count() as u32
}
