//! The placement benchmark: how often a suggestion has exactly the designer's coordinates.

mod augmentation;
mod corpus;
mod next;
mod queries;
mod sampler;
mod shape_samples;

use rayon::prelude::*;
use reglet_layout::{Length, PlacementConstraints, Point, Rect};
use reglet_suggest::Suggestion;
use serde::Serialize;

pub use self::corpus::Corpus;
pub use self::next::{NextScores, measure_next};
pub use self::queries::{Query, Task, sample_queries};
pub use self::sampler::{TrainingProduct, TrainingSampler};

/// A first suggestion above this confidence should be safe to accept without review.
pub const CONFIDENCE_THRESHOLD: f32 = 0.9;

/// Each `f64` is a mean over the queries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Scores {
    pub queries: usize,
    pub exact_at_1: f64,
    pub exact_at_3: f64,
    /// One of the first three has an IoU above 0.7.
    pub near_at_3: f64,
    /// The exact@1 of the flow rule alone.
    pub flow: f64,
    /// How many suggestions would add an error.
    pub invalid: usize,
    /// How many first suggestions were confident, and how many of those were exact.
    pub confident: usize,
    pub confident_exact: usize,
    /// Of the first suggestion. If it is calibrated, this is near `exact_at_1`.
    pub mean_confidence: f64,
}

/// Calls `suggest` for each query, in parallel.
pub fn measure(queries: &[Query], suggest: impl Fn(&Query) -> Vec<Suggestion> + Sync) -> Scores {
    let results: Vec<_> = queries.par_iter().map(|query| (query, suggest(query))).collect();
    let mut scores = Scores { queries: queries.len(), ..Scores::default() };
    let fraction = |condition: bool| f64::from(condition) / queries.len() as f64;
    for (query, suggestions) in results {
        let first = |count| suggestions.iter().take(count).map(|suggestion| suggestion.rect);
        let is_exact = first(1).any(|rect| rect == query.expected);
        let confidence = suggestions.first().map_or(0.0, |first| first.confidence);
        let constraints = PlacementConstraints::new(&query.block(), query.get_target());
        scores.exact_at_1 += fraction(is_exact);
        scores.exact_at_3 += fraction(first(3).any(|rect| rect == query.expected));
        scores.near_at_3 += fraction(first(3).any(|rect| rect.iou(query.expected) > 0.7));
        scores.flow += fraction(predict_by_flow(query, &constraints) == query.expected);
        scores.invalid += first(usize::MAX).filter(|&rect| !constraints.allows(rect)).count();
        scores.confident += usize::from(confidence > CONFIDENCE_THRESHOLD);
        scores.confident_exact += usize::from(confidence > CONFIDENCE_THRESHOLD && is_exact);
        scores.mean_confidence += f64::from(confidence) * fraction(true);
    }
    scores
}

/// The baseline: the first valid position after the last component in reading order, without gaps.
fn predict_by_flow(query: &Query, constraints: &PlacementConstraints) -> Rect {
    let last = query.get_given_rects().next_back().unwrap_or_default();
    let ends = |end: fn(Rect) -> Length, first| query.get_given_rects().map(end).chain([first]);
    let positions = ends(Rect::bottom, last.y)
        .flat_map(|y| ends(Rect::right, Length::ZERO).map(move |x| Point { x, y }))
        .filter(|position| (position.y, position.x) > (last.y, last.x));
    let free = positions
        .map(|position| Rect::new(position, query.expected.size()))
        .filter(|&r| constraints.allows(r));
    free.min_by_key(|rect| (rect.y, rect.x)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use reglet_suggest::Engine;

    use super::*;

    const ROW: &str = "screen a 30x10 {\n c 10x10 at 20,0\n a 10x10 at 0,0\n b 10x10 at 10,0\n}\n";

    fn create_corpus(text: &str) -> Corpus {
        let screens = reglet_syntax::parse(text).into_screens();
        Corpus { files: vec![(std::path::Path::new("a.layout").into(), screens)] }
    }

    /// Each query's given types, then its target's.
    fn list_query_kinds(text: &str, task: Task) -> Vec<String> {
        let join_kinds =
            |query: &Query| query.screen.children.iter().map(|c| c.kind.as_str()).collect();
        let mut kinds: Vec<String> =
            sample_queries(&create_corpus(text), task, usize::MAX).iter().map(join_kinds).collect();
        kinds.sort_by_key(String::len);
        kinds
    }

    #[test]
    fn queries_follow_reading_order() {
        assert_eq!(list_query_kinds(ROW, Task::Next), ["ab", "abc"]);
        let holes = list_query_kinds(ROW, Task::Hole);
        assert!(holes == ["ba", "bca"] || holes == ["ba", "acb"], "{holes:?}");
    }

    #[test]
    fn tasks_differ_in_the_target_index_and_size() {
        assert_eq!(list_query_kinds(ROW, Task::Insert), ["ab", "abc"]);
        for (task, has_size) in [(Task::Insert, true), (Task::WholeBox, false)] {
            let queries = sample_queries(&create_corpus(ROW), task, 9);
            assert!(queries.iter().all(|query| query.get_target().size.is_some() == has_size));
        }
    }

    #[test]
    fn duplicate_and_invalid_blocks_give_no_queries() {
        assert_eq!(
            list_query_kinds(&format!("{ROW}{}", ROW.replace("screen a", "screen b")), Task::Next)
                .len(),
            2
        );
        assert_eq!(list_query_kinds(&ROW.replace("20,0", "15,0"), Task::Next).len(), 0);
        assert_eq!(list_query_kinds(&ROW.replace("20,0", "25,0"), Task::Next).len(), 0);
    }

    #[test]
    fn scores_count_ranks_confidence_and_errors() {
        let suggest = |x| Suggestion {
            rect: Rect::from_units(x, 0, 10, 10),
            confidence: 0.95,
            engine: Engine::Knn,
            reason: String::new(),
            source: None,
            support: 0,
        };
        let scores = measure(&sample_queries(&create_corpus(ROW), Task::Next, 9), |_| {
            vec![suggest(20), suggest(10)]
        });
        assert_eq!((scores.exact_at_1, scores.exact_at_3, scores.flow), (0.5, 1.0, 1.0));
        assert_eq!((scores.invalid, scores.confident, scores.confident_exact), (1, 2, 1));
    }
}
