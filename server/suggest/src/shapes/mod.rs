//! Which type and size a component is likely to have.

mod feature_vector;
mod features;
mod votes;

use reglet_layout::{Component, Kind, Size};
use reglet_neural::ranker::FeatureMatrix;

use self::votes::CandidateScores;
use crate::Suggester;
use crate::block_context::BlockContext;

#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    pub kind: &'a Kind,
    pub variant: Option<&'a Kind>,
    pub size: Size,
}

/// The sizes for `typed`, or without it the types and sizes that may come next, with their
/// chances and the likeliest first.
pub(crate) fn rank_shapes<'a>(
    suggester: &Suggester<'a>,
    context: &'a BlockContext,
    typed: Option<&'a Component>,
) -> Vec<(Shape<'a>, f32)> {
    let Some((shapes, rows)) = list_candidates(suggester, context, typed) else {
        return Vec::new();
    };
    let mut ranked: Vec<_> =
        shapes.into_iter().zip(suggester.get_rankers().shape.predict_probabilities(rows)).collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    ranked
}

pub(crate) fn list_candidates<'a>(
    suggester: &Suggester<'a>,
    context: &'a BlockContext,
    typed: Option<&'a Component>,
) -> Option<(Vec<Shape<'a>>, FeatureMatrix)> {
    let scores = CandidateScores::compute(suggester, context, typed);
    let shortlist = scores.select_candidates();
    let shapes = shortlist.iter().map(|entry| entry.shape).collect();
    (!shortlist.is_empty()).then(|| (shapes, features::describe(&scores, &shortlist)))
}
