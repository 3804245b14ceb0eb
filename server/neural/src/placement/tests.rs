use std::array::from_fn;

use candle_core::Tensor;
use fastrand::Rng;

use super::*;
use crate::kernels::with_values;

const ANCHOR_COUNT: usize = 3;
const PAIR_COUNT: usize = 4;
const LINE_COUNT: u32 = 6;

fn create_rows<const N: usize>(count: usize, rng: &mut Rng) -> Rows<N> {
    Rows((0..count * N).map(|_| rng.f32() - 0.5).collect())
}

fn create_edges<const N: usize>(destination_count: usize, rng: &mut Rng) -> Edges<N> {
    let mut edges = Edges::default();
    for _ in 0..destination_count {
        (0..ANCHOR_COUNT)
            .for_each(|anchor| edges.push_edge(anchor, &[&create_rows::<N>(1, rng).0]));
        edges.finish_segment();
    }
    edges
}

fn create_vote_inputs(rng: &mut Rng) -> VoteInputs {
    let create_transfer = |index| Transfer {
        anchor: (index % ANCHOR_COUNT) as u16,
        pair: (index / ANCHOR_COUNT) as u16,
        features: from_fn(|_| rng.f32()),
        lines: from_fn(|_| from_fn(|_| rng.u32(2..LINE_COUNT))),
    };
    let create_entry = |line: u32| PriorEntry { logit: line * PRIOR_WIDTH as u32 / 3, line };
    VoteInputs {
        transfers: (0..ANCHOR_COUNT * PAIR_COUNT).map(create_transfer).collect(),
        subject: create_rows(1, rng),
        subject_tokens: [1, 2, 3],
        anchors: create_rows(ANCHOR_COUNT, rng),
        anchor_tokens: vec![[4, 5, 0]; ANCHOR_COUNT],
        anchor_edges: create_edges(ANCHOR_COUNT, rng),
        pairs: create_rows(PAIR_COUNT, rng),
        prior_entries: from_fn(|_| (2..LINE_COUNT).map(create_entry).collect()),
        line_counts: [LINE_COUNT as usize; 2],
    }
}

/// The loss of two random queries, which are the same in each call.
fn compute_loss(network: &PlacementNetwork) -> Tensor {
    let rng = &mut Rng::with_seed(0);
    let encoding = network.encode(vec![create_vote_inputs(rng), create_vote_inputs(rng)]).unwrap();
    let candidates = [(); 2].map(|()| CandidateInputs {
        lines: vec![[2, 3], [4, 3], [5, 5]],
        features: create_rows(3, rng),
        edges: create_edges(3, rng),
    });
    let targets = [
        Target { lines: [4, 3], candidate: Some(1), near_candidates: vec![0, 1] },
        Target { lines: [3, 2], candidate: None, near_candidates: Vec::new() },
    ];
    let ranking = network.rank(&encoding, &candidates, &[[4, 3], [3, 2]]).unwrap();
    ranking.compute_loss(&targets).unwrap()
}

#[test]
fn every_parameter_gets_a_gradient() {
    let (network, parameters, _) = PlacementNetwork::create_trainable(None, 0).unwrap();
    assert_eq!(parameters.list_without_gradient(&compute_loss(&network)).unwrap(), [""; 0]);
}

#[test]
fn vote_gradients_agree_with_finite_differences() {
    const STEP: f64 = 0.004;
    let (network, parameters, _) = PlacementNetwork::create_trainable(None, 0).unwrap();
    let gradients = compute_loss(&network).backward().unwrap();
    for name in ["query.weight", "key.weight", "prior.weight", "score.weight"] {
        let parameter = &parameters.0[name];
        let (original, gradient) = (parameter.copy().unwrap(), gradients.get(parameter).unwrap());
        let norm =
            f64::from(with_values(gradient, |values| crate::kernels::dot(values, values))).sqrt();
        let [less, more, _] = [-STEP, STEP, 0.0].map(|step| {
            parameter.set(&(&original + gradient * (step / norm)).unwrap()).unwrap();
            f64::from(compute_loss(&network).to_scalar::<f32>().unwrap())
        });
        let slope = (more - less) / (2.0 * STEP);
        assert!((slope / norm - 1.0).abs() < 0.05, "{name}: {slope} {norm}");
    }
}
