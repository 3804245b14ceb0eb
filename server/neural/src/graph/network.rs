//! The three modules, and the graph convolutions that they share.

use candle_core::{Result, Tensor};
use candle_nn::{Init, VarBuilder};
use fastrand::Rng;
use reglet_layout::{Kind, Rect, Side};
use serde::{Deserialize, Serialize};

use super::features;
use super::graph_query::{EdgeLabel, GAP_CHOICE_COUNT, GraphQuery, LABEL_COUNT, SNAP_TARGET_COUNT};
use super::layers::{Convolution, EdgeEndpoints, Perceptron, create_indices, create_weights};
use crate::kernels::{create_matrix, matmul, normalise};

const WIDTH: usize = 48;
const CONVOLUTION_COUNT: usize = 3;
/// The most types that get an embedding of their own.
pub const MAX_KINDS: usize = 127;
/// The fraction of training graphs whose types are masked, as if they were unknown.
const KIND_DROPOUT: f32 = 0.15;

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub kinds: Vec<String>,
}

pub struct Graph {
    settings: Settings,
    /// The last row is for unknown types.
    kinds: Tensor,
    nodes: Perceptron,
    edges: Tensor,
    convolutions: Vec<Convolution>,
    summary: Perceptron,
    relation: Perceptron,
    layout: Perceptron,
    refinement: Perceptron,
}

impl Graph {
    pub(super) fn new(settings: &Settings, source: VarBuilder) -> Result<Self> {
        let perceptron = |sizes, name| Perceptron::new(sizes, source.pp(name));
        let convolution = |n| Convolution::new(WIDTH, source.pp(format!("convolution{n}")));
        Ok(Self {
            settings: settings.clone(),
            kinds: source.get_with_hints(
                (MAX_KINDS + 1, WIDTH),
                "kinds",
                Init::Randn { mean: 0.0, stdev: 0.3 },
            )?,
            nodes: perceptron([features::NODE_FEATURES, WIDTH, WIDTH], "nodes")?,
            edges: create_weights(features::EDGE_FEATURES, WIDTH, "edges", &source)?,
            convolutions: (0..CONVOLUTION_COUNT).map(convolution).collect::<Result<_>>()?,
            summary: perceptron([3 * WIDTH, 2 * WIDTH, WIDTH], "summary")?,
            relation: perceptron([WIDTH, WIDTH, LABEL_COUNT], "relation")?,
            layout: perceptron(
                [WIDTH + features::LABEL_FEATURES, 2 * WIDTH, GAP_CHOICE_COUNT + 3],
                "layout",
            )?,
            refinement: perceptron(
                [WIDTH + features::REFINEMENT_FEATURES, WIDTH, 2 * SNAP_TARGET_COUNT],
                "refinement",
            )?,
        })
    }

    fn get_kind_id(&self, kind: Option<&Kind>) -> u32 {
        let known = self.settings.kinds.iter().take(MAX_KINDS);
        let found =
            kind.and_then(|kind| known.into_iter().position(|known| known == kind.as_str()));
        found.unwrap_or(MAX_KINDS) as u32
    }

    /// One row for the unknown edge to each anchor of each query. `rng` is given in training.
    pub(super) fn encode(
        &self,
        queries: &[GraphQuery],
        mut rng: Option<&mut Rng>,
    ) -> Result<Tensor> {
        let (mut kinds, mut nodes) = (Vec::new(), Vec::new());
        let (mut unknown, mut known) = ((Vec::new(), Vec::new()), (Vec::new(), Vec::new()));
        for query in queries {
            let is_named = rng.as_mut().is_none_or(|rng| rng.f32() > KIND_DROPOUT);
            let first = kinds.len();
            let subject = first + query.anchors.len();
            for (anchor, &(kind, _)) in query.anchors.iter().enumerate() {
                kinds.push(self.get_kind_id(kind.filter(|_| is_named)));
                features::push_anchor(&mut nodes, query, anchor);
                features::push_unknown_edge(&mut unknown.0, query, anchor);
                unknown.1.push((subject as u32, (first + anchor) as u32));
                for side in [Side::Left, Side::Top] {
                    if let Some((other, _)) = query.neighbours[anchor][side as usize] {
                        features::push_known_edge(&mut known.0, query, anchor, side);
                        known.1.push(((first + anchor) as u32, (first + other) as u32));
                    }
                }
            }
            kinds.push(self.get_kind_id(is_named.then_some(query.kind)));
            features::push_subject(&mut nodes, query);
        }
        let (node_count, unknown_count) = (kinds.len(), unknown.1.len());
        let (sources, targets) = unknown.1.into_iter().chain(known.1).unzip();
        let ends = [
            EdgeEndpoints::new(sources, node_count, WIDTH)?,
            EdgeEndpoints::new(targets, node_count, WIDTH)?,
        ];

        let boxes = self.nodes.forward(&create_matrix(nodes, features::NODE_FEATURES)?)?;
        let mut nodes = (self.kinds.index_select(&create_indices(kinds)?, 0)? + boxes)?;
        let mut edges = matmul(
            &create_matrix([unknown.0, known.0].concat(), features::EDGE_FEATURES)?,
            &self.edges,
        )?;
        for convolution in &self.convolutions {
            (nodes, edges) = convolution.forward(&nodes, &edges, &ends)?;
        }
        let nodes = normalise(&nodes)?;
        let parts = [ends[0].gather(&nodes)?, normalise(&edges)?, ends[1].gather(&nodes)?];
        self.summary.forward(&Tensor::cat(&parts, 1)?.narrow(0, 0, unknown_count)?)
    }

    /// The relation module: a score for each label of each unknown edge.
    pub(super) fn score_relations(&self, edges: &Tensor) -> Result<Tensor> {
        soft_clip(&self.relation.forward(edges)?)
    }

    /// The layout module. For each labelled edge: a score for each gap to copy and for copying
    /// none, then the regressed gap and offset.
    pub(super) fn predict_layout(
        &self,
        edges: &Tensor,
        chosen: &[(usize, EdgeLabel)],
        queries: &[&GraphQuery],
        first_edge_rows: &[usize],
    ) -> Result<Tensor> {
        let (mut rows, mut choices) = (Vec::new(), Vec::new());
        for ((&(anchor, label), query), first) in chosen.iter().zip(queries).zip(first_edge_rows) {
            rows.push((first + anchor) as u32);
            features::push_edge_label(&mut choices, query, anchor, label);
        }
        let inputs = [
            edges.index_select(&create_indices(rows)?, 0)?,
            create_matrix(choices, features::LABEL_FEATURES)?,
        ];
        self.layout.forward(&Tensor::cat(&inputs, 1)?)
    }

    /// The refinement module. For each initial box (with its query and that query's first edge row)
    /// and each anchor: a score for each of [`GraphQuery::list_snap_targets`] on both axes.
    pub(super) fn score_refinements(
        &self,
        edges: &Tensor,
        initial_rects: &[(&GraphQuery, usize, Rect)],
    ) -> Result<Tensor> {
        let (mut rows, mut distances) = (Vec::new(), Vec::new());
        for &(query, first, initial_rect) in initial_rects {
            for anchor in 0..query.anchors.len() {
                rows.push((first + anchor) as u32);
                features::push_refinement(&mut distances, query, anchor, initial_rect);
            }
        }
        let inputs = [
            edges.index_select(&create_indices(rows)?, 0)?,
            create_matrix(distances, features::REFINEMENT_FEATURES)?,
        ];
        soft_clip(&self.refinement.forward(&Tensor::cat(&inputs, 1)?)?)
    }
}

/// Scores that can be exponentiated without first finding their largest.
pub fn soft_clip(scores: &Tensor) -> Result<Tensor> {
    (scores / 12.0)?.tanh()? * 12.0
}
