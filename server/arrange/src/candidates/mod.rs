//! The sources of candidate layouts.

pub mod flow;
mod layout;
mod packing;
mod sequential;
pub mod template;
pub mod transformer;

use reglet_suggest::Engine;

pub use self::layout::CandidateLayout;
use crate::problem::Problem;

/// Blocks with more children use neither the library nor a model.
const MAX_LEARNED_CHILDREN: usize = 128;
const MAX_TEMPLATE_CANDIDATES: usize = 6;
/// The Transformer is skipped once a candidate's prior cost is below this.
const NEAR_DUPLICATE_COST: f64 = 0.1;
/// Added to the prior cost of the rule-based sources when the user selects one engine.
const FALLBACK_PENALTY: f64 = 100.0;

/// The candidates of every enabled source. The last is the flow's most compact one.
pub fn generate_candidates(problem: &Problem) -> Vec<CandidateLayout> {
    let options = &problem.context.options;
    let is_enabled =
        |engine| options.is_engine_enabled(engine) && problem.items.len() <= MAX_LEARNED_CHILDREN;
    let mut candidates = Vec::new();
    if is_enabled(Engine::Knn) {
        let templates = problem.templates.iter();
        candidates
            .extend(templates.flat_map(|block| template::generate_candidates(problem, block)));
        candidates.sort_by(|left, right| left.prior_cost.total_cmp(&right.prior_cost));
        candidates.truncate(MAX_TEMPLATE_CANDIDATES);
    }
    if is_enabled(Engine::Auto) {
        candidates.extend(sequential::generate_candidate(problem));
    }
    let has_near_duplicate = options.seed == 0
        && candidates.iter().any(|candidate| candidate.prior_cost < NEAR_DUPLICATE_COST);
    if is_enabled(Engine::Transformer) && !has_near_duplicate {
        candidates.extend(transformer::generate_candidates(problem));
    }
    let learned_count = candidates.len();
    if let Some(measurement) = problem.context.measurements.get(&problem.block.parent.id) {
        candidates
            .push(CandidateLayout { rects: measurement.child_rects.clone(), prior_cost: 1.0 });
    }
    candidates.extend(packing::generate_candidate(problem));
    candidates.extend(flow::generate_candidates(problem));
    if options.suggester.engine != Engine::Auto {
        for candidate in &mut candidates[learned_count..] {
            candidate.prior_cost += FALLBACK_PENALTY;
        }
    }
    candidates
}
