//! The training queries, and the loss of each module.

use candle_core::{Result, Tensor};
use candle_nn::VarBuilder;
use fastrand::Rng;
use reglet_layout::{Axis, Length, Point, Rect};

use super::graph_query::{GAP_CHOICE_COUNT, GraphQuery, LABEL_COUNT, SNAP_TARGET_COUNT};
use super::layers::create_indices;
use super::network::{Graph, MAX_KINDS, Settings, soft_clip};
use crate::kernels::create_matrix;
use crate::{Example, Examples, Format, Model};

const BATCH_SIZE: usize = 32;

impl Model for Graph {
    const FORMAT: Format = Format { model: "graph", version: 1 };
    const BUILT_IN: &[u8] = include_bytes!("../../weights/graph.safetensors");
    const LEARNING_RATE: f64 = 3e-3;
    const BATCHES: u64 = 1;

    type Settings = Settings;

    /// New types take the embedding rows that the base model left unused.
    fn create_settings(examples: &Examples, inherited: Option<Settings>) -> Settings {
        let limit = if inherited.is_some() { MAX_KINDS } else { MAX_KINDS * 3 / 4 };
        let mut kinds = inherited.map(|settings| settings.kinds).unwrap_or_default();
        examples.extend_vocabulary(&mut kinds, limit);
        Settings { kinds }
    }

    fn build(settings: &Settings, source: VarBuilder) -> Result<Self> {
        Self::new(settings, source)
    }

    fn compute_loss(&self, examples: &Examples, rng: &mut Rng) -> Result<Tensor> {
        let (queries, expected_rects): (Vec<GraphQuery>, Vec<Rect>) =
            (0..BATCH_SIZE).map(|_| sample_query(examples.sample(rng).0, rng)).unzip();
        let edges = self.encode(&queries, examples.is_training.then_some(&mut *rng))?;
        let counts = queries.iter().map(|query| query.anchors.len());
        let first_edge_rows: Vec<usize> = counts
            .clone()
            .scan(0, |next, count| Some(std::mem::replace(next, *next + count)))
            .collect();
        let query_indices = (0..)
            .zip(counts)
            .flat_map(|(query_index, count)| std::iter::repeat_n(query_index, count));
        let batch = Batch {
            queries: &queries,
            expected_rects: &expected_rects,
            first_edge_rows: &first_edge_rows,
            query_indices: create_indices(query_indices.collect())?,
        };
        (self.compute_placement_loss(&batch, &edges)?
            + self.compute_refinement_loss(&batch, &edges, rng)?)?
            / BATCH_SIZE as f64
    }
}

/// The paper's query: the start of a layout in reading order, less one of its components.
fn sample_query<'a>(example: &'a Example, rng: &mut Rng) -> (GraphQuery<'a>, Rect) {
    let count =
        rng.usize(1..=example.components.len()).max(rng.usize(1..=example.components.len().min(3)));
    let mut given: Vec<_> =
        example.components[..count].iter().map(|(kind, rect)| (kind, *rect)).collect();
    let earliest = count.saturating_sub(super::graph_query::MAX_SIBLINGS);
    let (kind, expected) =
        given.remove(if rng.f32() < 0.35 { count - 1 } else { rng.usize(earliest..count) });
    (GraphQuery::new(example.canvas, &given, kind, expected.size()), expected)
}

struct Batch<'a> {
    queries: &'a [GraphQuery<'a>],
    expected_rects: &'a [Rect],
    /// The row of each query's first unknown edge.
    first_edge_rows: &'a [usize],
    /// The query of each unknown edge.
    query_indices: Tensor,
}

impl Graph {
    /// Of the relation module, and of the layout module when it is given the true label.
    fn compute_placement_loss(&self, batch: &Batch, edges: &Tensor) -> Result<Tensor> {
        let mut labels = vec![0.0; edges.dim(0)? * LABEL_COUNT];
        let (mut chosen, mut copies, mut values, mut mask) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for ((query, &expected), first) in
            batch.queries.iter().zip(batch.expected_rects).zip(batch.first_edge_rows)
        {
            let (anchor, label, gap, offset) = query.encode_rect(expected);
            labels[(first + anchor) * LABEL_COUNT + label.to_index()] = 1.0;
            chosen.push((anchor, label));
            let is_copy = query.list_gap_choices(anchor, label).map(|choice| choice == gap);
            copies.extend(is_copy.into_iter().chain([!is_copy.contains(&true)]).map(f32::from));
            values.extend([query.encode_length(gap), query.encode_length(offset)]);
            mask.extend([!is_copy.contains(&true), label.alignment.is_none()].map(f32::from));
        }
        let relation =
            compute_cross_entropy(&self.score_relations(edges)?, labels, &batch.query_indices)?;
        let layout_output = self.predict_layout(
            edges,
            &chosen,
            &batch.queries.iter().collect::<Vec<_>>(),
            batch.first_edge_rows,
        )?;
        let identity_indices = create_indices((0..BATCH_SIZE as u32).collect())?;
        let copying = compute_cross_entropy(
            &soft_clip(&layout_output.narrow(1, 0, GAP_CHOICE_COUNT + 1)?)?,
            copies,
            &identity_indices,
        )?;
        let errors = ((layout_output.narrow(1, GAP_CHOICE_COUNT + 1, 2)?
            - create_matrix(values, 2)?)?
        .abs()?
            * create_matrix(mask, 2)?)?;
        relation + copying + (errors.sum_all()? * 3.0)?
    }

    /// As in the paper, it learns to undo a random shift of up to a twentieth of the canvas.
    fn compute_refinement_loss(
        &self,
        batch: &Batch,
        edges: &Tensor,
        rng: &mut Rng,
    ) -> Result<Tensor> {
        let (mut initial_rects, mut targets) = (Vec::new(), [Vec::new(), Vec::new()]);
        for ((query, &expected), &first) in
            batch.queries.iter().zip(batch.expected_rects).zip(batch.first_edge_rows)
        {
            let [x, y] = Axis::BOTH.map(|_| {
                if rng.bool() { Length::ZERO } else { query.decode_length((rng.f32() - 0.5) * 2.3) }
            });
            let initial_rect = expected.translate(Point { x, y });
            initial_rects.push((query, first, initial_rect));
            for axis in Axis::BOTH {
                let list_targets = || {
                    (0..query.anchors.len())
                        .flat_map(|anchor| query.list_snap_targets(anchor, axis, initial_rect))
                };
                // If no line matches, the target is to leave the box unchanged.
                let target = list_targets()
                    .find(|&start| start == expected.start(axis))
                    .unwrap_or(initial_rect.start(axis));
                targets[axis as usize]
                    .extend(list_targets().map(|start| f32::from(start == target)));
            }
        }
        let (scores, [across, down]) = (self.score_refinements(edges, &initial_rects)?, targets);
        let on = |axis: Axis, targets| {
            compute_cross_entropy(
                &scores.narrow(1, axis as usize * SNAP_TARGET_COUNT, SNAP_TARGET_COUNT)?,
                targets,
                &batch.query_indices,
            )
        };
        (on(Axis::X, across)? + on(Axis::Y, down)?)? * 0.5
    }
}

/// The negative log-probability of `targets` under a softmax over each query's rows, summed.
fn compute_cross_entropy(
    scores: &Tensor,
    targets: Vec<f32>,
    query_indices: &Tensor,
) -> Result<Tensor> {
    let exponentials = scores.exp()?;
    let log_sums = |exponentials: &Tensor| {
        let zeros = create_matrix(vec![0.0; BATCH_SIZE], 1)?;
        zeros.index_add(query_indices, &exponentials.sum_keepdim(1)?, 0)?.log()
    };
    (log_sums(&exponentials)?
        - log_sums(&(&exponentials * create_matrix(targets, scores.dim(1)?)?)?)?)?
    .sum_all()
}
