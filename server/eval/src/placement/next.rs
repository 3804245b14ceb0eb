//! The accuracy of next-component prediction, in which neither type nor size is given.

use rayon::prelude::*;
use reglet_layout::{Block, Component, Point, Rect};
use reglet_suggest::Suggester;
use serde::Serialize;

use super::Query;

/// Fractions of the queries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct NextScores {
    pub queries: usize,
    pub type_in_top_3: f64,
    /// The first prediction has the correct type, size and position.
    #[serde(rename = "all_right")]
    pub all_correct: f64,
    /// Given only the type, the first suggestion has the correct size and position.
    pub from_type: f64,
    /// The baseline, which repeats the last component at the last offset.
    pub repeat_type: f64,
    #[serde(rename = "repeat_all_right")]
    pub repeat_all_correct: f64,
}

/// Over queries of [`super::Task::Next`].
pub fn measure_next<'a>(
    queries: &[Query],
    suggester: impl Fn(&Query) -> Suggester<'a> + Sync,
) -> NextScores {
    let outcomes: Vec<_> =
        queries.par_iter().map(|query| evaluate_query(query, suggester(query))).collect();
    let fraction = |n: usize| {
        outcomes.iter().filter(|outcome| outcome[n]).count() as f64 / queries.len().max(1) as f64
    };
    let [type_in_top_3, all_correct, from_type, repeat_type, repeat_all_correct] =
        std::array::from_fn(fraction);
    NextScores {
        queries: queries.len(),
        type_in_top_3,
        all_correct,
        from_type,
        repeat_type,
        repeat_all_correct,
    }
}

fn evaluate_query(query: &Query, suggester: Suggester) -> [bool; 5] {
    let suggester = Suggester { file: Some(&query.file), top: 3, ..suggester };
    let mut screen = query.screen.clone();
    let typed = Component {
        size: None,
        ..screen.children.pop().expect("a query's last child is its target")
    };
    let block = Block::root(&screen);
    let predictions = suggester.predict_next(&block);
    let repeats_type = screen.children.last().is_some_and(|last| last.kind == typed.kind);
    [
        predictions.iter().any(|prediction| prediction.kind == typed.kind),
        predictions
            .first()
            .is_some_and(|p| p.kind == typed.kind && p.suggestion.rect == query.expected),
        suggester
            .suggest_placements(&block, &typed)
            .first()
            .is_some_and(|first| first.rect == query.expected),
        repeats_type,
        repeats_type && extrapolate_last_rect(query) == Some(query.expected),
    ]
}

/// The last box, moved as far again as it is from the one before; else to the start of a new row.
fn extrapolate_last_rect(query: &Query) -> Option<Rect> {
    let mut given = query.get_given_rects().rev();
    let last = given.next()?;
    let beside = Point { x: last.w, y: Default::default() };
    let moved =
        last.translate(given.next().map_or(beside, |before| last.position() - before.position()));
    let left = query.get_given_rects().map(|rect| rect.x).min()?;
    let is_inside = query.screen.interior().overhangs(moved).next().is_none();
    Some(if is_inside { moved } else { Rect { x: left, y: last.bottom(), ..last } })
}
