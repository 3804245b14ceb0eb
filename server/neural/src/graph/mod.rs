//! The graph network of "Learning GUI Completions with User-defined Constraints" (section 4.2 and
//! appendix A), which places one component in three steps.
//!
//! 1. The *relation* module labels the unknown edges to the new component.
//! 2. The *layout* module turns a labelled edge into a box.
//! 3. The *refinement* module lines that box up with the others.
//!
//! The paper samples latent vectors for variety, and regresses coordinates. Here the most probable
//! labels give the variety, and the last two modules may copy a gap or a line, so that they can hit
//! it exactly.

mod features;
mod graph_query;
mod layers;
mod loss;
mod network;

use std::sync::atomic::{AtomicBool, Ordering};

use candle_core::{Result, Tensor};
use reglet_layout::{Axis, Block, Component, Length, PlacementConstraints, Rect, Size};

use self::graph_query::{EdgeLabel, GAP_CHOICE_COUNT, GraphQuery, LABEL_COUNT, SNAP_TARGET_COUNT};
pub use self::network::Graph;
use crate::kernels::with_values;

/// The number of labelled edges that are decoded for each requested box.
const OVERSAMPLING: usize = 3;

impl Graph {
    /// Up to `count` valid boxes of `size` for `component`, best first.
    pub fn propose_placements(
        &self,
        block: &Block,
        component: &Component,
        size: Size,
        count: usize,
        cancel: &AtomicBool,
    ) -> Vec<Rect> {
        let Some(query) = GraphQuery::from_block(block, component, size) else { return Vec::new() };
        if cancel.load(Ordering::Relaxed) {
            return Vec::new();
        }
        let rects = self
            .predict_rects(&query, count * OVERSAMPLING)
            .expect("layer shapes are checked when the model is built");
        let (constraints, mut valid) = (PlacementConstraints::new(block, component), Vec::new());
        for rect in rects.into_iter().filter(|&rect| constraints.allows(rect)) {
            if valid.len() < count && valid.iter().all(|earlier: &Rect| earlier.iou(rect) < 0.9) {
                valid.push(rect);
            }
        }
        valid
    }

    /// For each of the most probable labelled edges, the refined box and then the unrefined one.
    fn predict_rects(&self, query: &GraphQuery, count: usize) -> Result<Vec<Rect>> {
        let queries = std::slice::from_ref(query);
        let edges = self.encode(queries, None)?;
        let mut ranked: Vec<(f32, usize)> = with_values(&self.score_relations(&edges)?, |scores| {
            scores.iter().copied().zip(0..).collect()
        });
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let label =
            |&(_, at): &(f32, usize)| (at / LABEL_COUNT, EdgeLabel::from_index(at % LABEL_COUNT));
        let chosen: Vec<(usize, EdgeLabel)> = ranked.iter().take(count).map(label).collect();

        let layout_output = self.predict_layout(
            &edges,
            &chosen,
            &vec![query; chosen.len()],
            &vec![0; chosen.len()],
        )?;
        let decode = |(&(anchor, label), row): (&(usize, EdgeLabel), Vec<f32>)| {
            let (scores, free) = row.split_at(GAP_CHOICE_COUNT + 1);
            let copied = query.list_gap_choices(anchor, label).get(argmax(scores)).copied();
            let gap = copied.unwrap_or_else(|| query.decode_length(free[0]).max(Length::ZERO));
            query.decode_rect(anchor, label, gap, query.decode_length(free[1]))
        };
        let initial_rects: Vec<Rect> =
            chosen.iter().zip(layout_output.to_vec2()?).map(decode).collect();

        let scores = self.score_refinements(
            &edges,
            &initial_rects.iter().map(|&d| (query, 0, d)).collect::<Vec<_>>(),
        )?;
        let refined = snap_rects(query, &initial_rects, &scores);
        Ok(refined.into_iter().zip(initial_rects).flat_map(<[Rect; 2]>::from).collect())
    }
}

/// Moves each box to the most probable line on each axis, summed over the siblings that share it.
fn snap_rects(query: &GraphQuery, initial_rects: &[Rect], scores: &Tensor) -> Vec<Rect> {
    let snap = |(&initial_rect, scores): (&Rect, &[f32])| {
        let [x, y] = Axis::BOTH.map(|axis| {
            let mut votes: Vec<(Length, f32)> = Vec::new();
            for (anchor, scores) in scores.chunks(2 * SNAP_TARGET_COUNT).enumerate() {
                let scores = &scores[axis as usize * SNAP_TARGET_COUNT..];
                for (start, score) in
                    query.list_snap_targets(anchor, axis, initial_rect).into_iter().zip(scores)
                {
                    match votes.iter_mut().find(|vote| vote.0 == start) {
                        Some(vote) => vote.1 += score.exp(),
                        None => votes.push((start, score.exp())),
                    }
                }
            }
            votes[argmax(&votes.iter().map(|vote| vote.1).collect::<Vec<_>>())].0
        });
        Rect { x, y, ..initial_rect }
    };
    with_values(scores, |all| {
        initial_rects.iter().zip(all.chunks(all.len() / initial_rects.len())).map(snap).collect()
    })
}

fn argmax(scores: &[f32]) -> usize {
    (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use reglet_layout::{Kind, Name};

    use super::*;
    use crate::{Examples, Model, Parameters, Weights};

    fn create_column(tops: &[i64]) -> Component {
        let input =
            |&y: &i64| Component::from_rect(Kind::new("input"), Rect::from_units(40, y, 300, 40));
        let children = tops.iter().map(input).collect();
        Component::new_screen(Name::new("form"), Size::from_units(400, 600), children)
    }

    #[test]
    fn every_parameter_gets_a_gradient() {
        let [examples, _] = Examples::split(&[vec![create_column(&[40, 96, 170, 226, 300])]]);
        let settings = Graph::create_settings(&examples, None);
        let (graph, parameters) =
            Parameters::build(&Weights::default(), 1, |source| Graph::build(&settings, source))
                .unwrap();
        let loss = graph.compute_loss(&examples, &mut Rng::with_seed(1)).unwrap();
        assert_eq!(parameters.list_without_gradient(&loss).unwrap(), [""; 0]);
    }

    #[test]
    fn the_built_in_weights_continue_a_column_and_fill_its_holes() {
        let graph = Graph::load(Graph::BUILT_IN).unwrap();
        let first = |tops: &[i64]| {
            let (screen, input) = (
                create_column(tops),
                Component { kind: Kind::new("input"), ..Component::default() },
            );
            graph.propose_placements(
                &Block::root(&screen),
                &input,
                Size::from_units(300, 40),
                1,
                &AtomicBool::new(false),
            )
        };
        assert_eq!(first(&[40, 96, 152]), [Rect::from_units(40, 208, 300, 40)]);
        assert_eq!(first(&[40, 96, 208, 264]), [Rect::from_units(40, 152, 300, 40)]);
    }
}
