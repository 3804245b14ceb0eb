//! Ranks the candidate positions for a component of a known size.

use reglet_layout::{Component, Length, PlacementConstraints, Point, Rect, Size};

use crate::block_context::BlockContext;
use crate::diversity::select_diverse;
use crate::fallback::ModelProposal;
use crate::feasible_region::FeasibleRegion;
use crate::knn::{self, Neighbour};
use crate::learned::EncodedQuery;
use crate::query::Query;
use crate::{
    Engine, IndexedComponent, Suggester, Suggestion, fallback, reason, retrieval, stacking,
};

/// The number of retrieved blocks that `--engine knn` aligns with.
const KNN_BLOCK_COUNT: usize = 32;

/// The component to place, in its block.
pub(crate) struct PlacementRequest<'a> {
    pub suggester: &'a Suggester<'a>,
    pub context: &'a BlockContext<'a>,
    pub subject: &'a Component,
    pub constraints: PlacementConstraints<'a>,
}

impl<'a> PlacementRequest<'a> {
    pub fn new(
        suggester: &'a Suggester,
        context: &'a BlockContext,
        subject: &'a Component,
    ) -> Self {
        Self {
            suggester,
            context,
            subject,
            constraints: PlacementConstraints::new(&context.block, subject),
        }
    }

    /// The subject's position, if only its size is missing.
    pub fn position(&self) -> Option<Point> {
        self.subject.position.filter(|_| self.subject.size.is_none())
    }

    pub fn create_feasible_region(&self, size: Size) -> FeasibleRegion {
        FeasibleRegion::new(
            &self.context.block,
            &self.constraints,
            size,
            self.position(),
            self.suggester.grid,
        )
    }

    pub fn create_query(&self, size: Size) -> Query<'a> {
        Query::new(self.suggester, self.context, self.subject, self.create_feasible_region(size))
    }

    fn encode_query<'q>(&'q self, query: &'q Query) -> EncodedQuery<'q> {
        EncodedQuery::new(&self.suggester.get_rankers().placement, query)
    }

    /// Empty unless the engine is [`Engine::Knn`].
    fn find_knn_neighbours(&self, query: &Query<'a>) -> Vec<Neighbour<'a>> {
        let blocks = match self.suggester.exhaustive {
            _ if self.suggester.engine != Engine::Knn => return Vec::new(),
            true => self.suggester.iter_other_blocks(self.context.block.screen).collect(),
            false => retrieval::list_source_blocks(&query.examples, KNN_BLOCK_COUNT),
        };
        knn::search(query, &blocks)
    }

    /// The best `count` suggestions, without near-duplicates.
    pub fn suggest_positions(&self, size: Size, count: usize) -> Vec<Suggestion> {
        if !self.constraints.allows_size(size) {
            return Vec::new();
        }
        let query = self.create_query(size);
        let neighbours = self.find_knn_neighbours(&query);
        let encoded = self.encode_query(&query);
        let (ranked, model_proposals) = self.rank_for_engine(&encoded, &neighbours);
        let suggest = |(position, probability)| {
            let model = model_proposals.iter().find(|proposal| proposal.position == position);
            let engine = model.map_or(Engine::Knn, |proposal| proposal.engine);
            Suggestion {
                engine,
                ..reason::create_suggestion(&encoded, &neighbours, position, probability)
            }
        };
        let selected = select_diverse(ranked, count, |&(position, probability)| {
            (Rect::new(position, size), probability)
        });
        selected.into_iter().map(suggest).collect()
    }

    /// The engine's positions with their probabilities, and the proposals credited to a model.
    fn rank_for_engine(
        &self,
        encoded: &EncodedQuery,
        neighbours: &[Neighbour],
    ) -> (Vec<(Point, f32)>, Vec<ModelProposal>) {
        let (query, engine) = (encoded.query, self.suggester.engine);
        let mut required: Vec<Point> = neighbours.iter().map(|found| found.position).collect();
        let stacked = stacking::find_stacked_position(query);
        required.extend(stacked);
        let mut ranked = encoded.rank_positions(&required);
        if ranked.is_empty() {
            required.extend(self.find_any_valid_position(query.region.size));
            ranked = encoded.rank_positions(&required);
        }
        let confidence = ranked.first().map_or(1.0, |best| best.1);
        if engine == Engine::Knn {
            return (select_in_order(&required, ranked), Vec::new());
        }
        let mut proposals = fallback::run_models(self.suggester, self.subject, encoded, confidence);
        if !proposals.is_empty() {
            required.extend(proposals.iter().map(|proposal| proposal.position));
            let without_models = std::mem::replace(&mut ranked, encoded.rank_positions(&required));
            fallback::blend_probabilities(&mut ranked, &proposals);
            if engine != Engine::Auto {
                ranked.retain(|ranked| {
                    proposals.iter().any(|proposal| proposal.position == ranked.0)
                });
                return (ranked, proposals);
            }
            proposals
                .retain(|proposal| without_models.iter().all(|known| known.0 != proposal.position));
        }
        if stacked.is_some() && stacking::is_preferred(query, confidence) {
            let order: Vec<_> = stacked.into_iter().chain(ranked.iter().map(|r| r.0)).collect();
            ranked = select_in_order(&order, ranked);
        }
        (ranked, proposals)
    }

    pub fn score_placements(&self, rects: &[Rect]) -> Vec<Suggestion> {
        let Some(first) = rects.first() else { return Vec::new() };
        let query = self.create_query(first.size());
        let encoded = self.encode_query(&query);
        let positions: Vec<Point> = rects.iter().map(|rect| rect.position()).collect();
        let ranked = encoded.rank_positions(&positions);
        let probability = |position: &Point| {
            ranked.iter().find(|r| r.0 == *position).map_or(0.0, |r| r.1) + 1e-20
        };
        let total: f32 = positions.iter().map(probability).sum();
        positions
            .iter()
            .map(|c| reason::create_suggestion(&encoded, &[], *c, probability(c) / total))
            .collect()
    }

    /// Ignores the grid and the alignment lines.
    fn find_any_valid_position(&self, size: Size) -> Option<Point> {
        if let Some(position) = self.position() {
            return self.constraints.allows(Rect::new(position, size)).then_some(position);
        }
        let below = |last: &IndexedComponent| Point { x: last.rect.x, y: last.rect.bottom() };
        let target = self.context.anchors.last().map_or(Point::ORIGIN, below);
        let position = self
            .constraints
            .find_nearest_valid_rect(size, target)
            .filter(|&rect| self.constraints.allows(rect))?
            .position();
        let is_inside = position.x.min(position.y) >= -Length::TOLERANCE;
        (is_inside || self.context.block.parent.size.is_some()).then_some(position)
    }
}

/// The entries of `ranked` that are in `order`, in that order; all entries if none is.
fn select_in_order(order: &[Point], ranked: Vec<(Point, f32)>) -> Vec<(Point, f32)> {
    let mut selected: Vec<(Point, f32)> = Vec::new();
    for &(position, probability) in
        order.iter().filter_map(|&c| ranked.iter().find(|ranked| ranked.0 == c))
    {
        // Confidences must not increase down the list.
        selected
            .push((position, selected.last().map_or(probability, |last| probability.min(last.1))));
    }
    if selected.is_empty() { ranked } else { selected }
}
