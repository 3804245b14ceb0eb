//! The queries and measures of "Learning GUI Completions with User-defined Constraints"
//! (Brückner, Leiva and Oulasvirta, 2022), sections 5.2 to 5.4 and appendix E.

mod matching;
mod queries;

pub use queries::{Query, sample_generalization_queries, sample_retrieval_queries};
use rayon::prelude::*;
use reglet_layout::{Alignment, Axis, Rect};
use serde::Serialize;

use self::matching::Match;

/// A query is matched if one of this many valid boxes matches.
const MAX_SUGGESTIONS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Metrics {
    pub queries: usize,
    /// Fractions of the queries. A query with an exact match is not also counted as close.
    pub exact: f64,
    pub close: f64,
    /// Fractions of all suggested boxes, which sum to 1.
    pub valid: f64,
    pub overlap: f64,
    pub outside: f64,
    /// The median alignment index of the boxes that were compared. Lower is better.
    pub alignment: f64,
}

/// Calls `suggest` for each query, in parallel. It returns boxes, best first.
pub fn measure(queries: &[Query], suggest: impl Fn(&Query) -> Vec<Rect> + Sync) -> Metrics {
    let results: Vec<QueryResult> =
        queries.par_iter().map(|q| QueryResult::new(q, suggest(q))).collect();
    let matched = |level| results.iter().filter(|result| result.best == level).count();
    let total = |count: fn(&QueryResult) -> usize| results.iter().map(count).sum::<usize>();
    let fraction = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
    let offered = total(|result| result.valid + result.overlap + result.outside);
    let mut alignments: Vec<f64> = results.iter().flat_map(|a| a.alignments.clone()).collect();
    alignments.sort_by(f64::total_cmp);
    Metrics {
        queries: queries.len(),
        exact: fraction(matched(Match::Exact), queries.len()),
        close: fraction(matched(Match::Close), queries.len()),
        valid: fraction(total(|result| result.valid), offered),
        overlap: fraction(total(|result| result.overlap), offered),
        outside: fraction(total(|result| result.outside), offered),
        alignment: alignments.get(alignments.len() / 2).copied().unwrap_or_default(),
    }
}

struct QueryResult {
    best: Match,
    valid: usize,
    overlap: usize,
    outside: usize,
    alignments: Vec<f64>,
}

impl QueryResult {
    fn new(query: &Query, rects: Vec<Rect>) -> Self {
        let given = query.get_given_rects();
        let (inside, outside): (Vec<Rect>, Vec<Rect>) = rects
            .into_iter()
            .partition(|&rect| query.screen.interior().overhangs(rect).next().is_none());
        let (overlap, valid): (Vec<Rect>, Vec<Rect>) =
            inside.into_iter().partition(|&rect| given.iter().any(|g| g.overlaps(rect)));
        let taken = || valid.iter().copied().take(MAX_SUGGESTIONS);
        let matches =
            taken().map(|rect| Match::classify(rect, query.expected, &given, query.canvas));
        Self {
            best: matches.max().unwrap_or(Match::None),
            valid: valid.len(),
            overlap: overlap.len(),
            outside: outside.len(),
            alignments: taken()
                .filter_map(|p| compute_alignment_index(p, &given, query.canvas))
                .collect(),
        }
    }
}

/// The mean over both axes of the least distance, on a unit canvas, from one of the box's three
/// lines to the same line of a given box.
fn compute_alignment_index(rect: Rect, given: &[Rect], canvas: Rect) -> Option<f64> {
    let on = |axis: Axis| {
        let distances = given.iter().flat_map(|other| {
            Alignment::ALL.map(|line| {
                (rect.compute_alignment_coordinate(axis, line)
                    - other.compute_alignment_coordinate(axis, line))
                .abs()
            })
        });
        Some(distances.min()?.to_f64() / canvas.size().on(axis).to_f64())
    };
    Some((on(Axis::X)? + on(Axis::Y)?) / 2.0)
}

#[cfg(test)]
mod tests {
    use reglet_layout::{Component, Kind, Length, Name, Point, Screen, Size};

    use super::*;

    fn create_screen(button_x: i64) -> Screen {
        let children = vec![
            Component::from_rect(Kind::new("form"), Rect::from_units(100, 100, 400, 200)),
            Component::from_rect(Kind::new("button"), Rect::from_units(button_x, 320, 100, 40)),
        ];
        Component::new_screen(Name::new("a"), Size::from_units(1000, 1000), children)
    }

    /// Suggests `positions` for a button whose expected position is 100,320.
    fn measure_positions(positions: &[(i64, i64)]) -> Metrics {
        let mut queries = sample_retrieval_queries(&[create_screen(100)], usize::MAX);
        queries.retain(|query| query.get_target().kind.as_str() == "button");
        let position = |&(x, y)| Point { x: Length::from_units(x), y: Length::from_units(y) };
        measure(&queries, |query| {
            positions.iter().map(|at| Rect::new(position(at), query.expected.size())).collect()
        })
    }

    #[test]
    fn an_exact_match_keeps_the_alignments_and_most_of_the_area() {
        let levels = [(100, 320), (100, 324), (102, 320), (100, 340), (400, 320)]
            .map(|position| measure_positions(&[position]))
            .map(|metrics| (metrics.exact, metrics.close));
        assert_eq!(levels, [(1.0, 0.0), (1.0, 0.0), (0.0, 1.0), (0.0, 1.0), (0.0, 0.0)]);
    }

    #[test]
    fn only_the_first_three_valid_rects_are_matched() {
        let invalid_first = measure_positions(&[(100, 100), (100, 200), (950, 0), (100, 320)]);
        let Metrics { exact, valid, overlap, outside, alignment, .. } = invalid_first;
        assert_eq!([exact, valid, overlap, outside, alignment], [1.0, 0.25, 0.5, 0.25, 0.03]);
        assert_eq!(measure_positions(&[(0, 500), (0, 600), (0, 700), (100, 320)]).exact, 0.0);
    }

    #[test]
    fn generalization_leaves_out_what_the_library_holds() {
        assert_eq!(sample_retrieval_queries(&[create_screen(100)], usize::MAX).len(), 3);
        assert_eq!(
            sample_generalization_queries(&[create_screen(100)], &[create_screen(400)], usize::MAX)
                .len(),
            2
        );
    }
}
