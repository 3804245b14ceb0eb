//! The two forward passes, each over a batch of queries without padding.

use std::iter::repeat_n;
use std::ops::Range;
use std::sync::Arc;

use candle_core::{DType, Result, Tensor};
use candle_nn::{Init, VarBuilder};

use super::inputs::*;
use super::layers::*;
use super::tally::{BinLayout, tally_votes};
use super::votes::{KEY_WIDTH, QUERY_WIDTH, Votes};
use crate::kernels::{Dense, add_gathered_rows, normalise, pool_segments, softmax, with_values};
use crate::{Format, Optimiser, Parameters, Weights};

const FORMAT: Format = Format { model: "placement", version: 1 };
const WEIGHT_DECAY: f32 = 0.05;

pub struct PlacementNetwork {
    tokens: Tensor,
    subject: Dense,
    anchor_input: Dense,
    anchor_hidden: ConditionedLayer,
    anchor_messages: MessageLayer,
    anchor_update: Dense,
    anchor_output: ConditionedLayer,
    query: Dense,
    prior: Dense,
    pair_input: ConditionedLayer,
    pair_hidden: Dense,
    key: Dense,
    candidate_messages: MessageLayer,
    candidate_input: ConditionedLayer,
    candidate_hidden: Dense,
    comparison: ConditionedLayer,
    score: Dense,
    none_hidden: Dense,
    none_score: Dense,
}

pub struct Encoding {
    /// By query.
    pub votes: Vec<Arc<Votes>>,
    anchors: Tensor,
    first_anchors: Vec<u32>,
    /// The queries, the keys and the prior logits.
    heads: [Tensor; 3],
}

pub struct Ranking {
    /// The logits of the candidates, and of each query's "none of these".
    pub(super) logits: [Tensor; 2],
    pub(super) segments: Vec<Range<usize>>,
    pub(super) bins: Tensor,
    pub(super) layouts: Vec<BinLayout>,
}

impl PlacementNetwork {
    pub fn decode(bytes: &[u8]) -> crate::Result<Self> {
        crate::kernels::disable_matmul_threading();
        Weights::decode::<()>(bytes, FORMAT)?.0.build(Self::build)
    }

    pub fn encode_parameters(parameters: &Parameters) -> crate::Result<Vec<u8>> {
        parameters.copy_weights()?.encode(FORMAT, &(), DType::F16)
    }

    /// A network for training, from the weight file `checkpoint` or else from `seed`.
    pub fn create_trainable(
        checkpoint: Option<&[u8]>,
        seed: u64,
    ) -> crate::Result<(Self, Parameters, Optimiser)> {
        let start = checkpoint.map(|bytes| Weights::decode::<()>(bytes, FORMAT)).transpose()?;
        let (network, parameters) =
            Parameters::build(&start.unwrap_or_default().0, seed, Self::build)?;
        let uses_muon = |name: &str| {
            name.ends_with("weight") && !name.contains("score") && !name.contains("prior")
        };
        let optimiser = Optimiser::new(&parameters, WEIGHT_DECAY).with_muon(uses_muon);
        Ok((network, parameters, optimiser))
    }

    fn build(source: VarBuilder) -> Result<Self> {
        let linear = |name, inputs, outputs| Dense::linear(source.pp(name), inputs, outputs);
        let with_relu = |name, inputs, outputs| Dense::with_relu(source.pp(name), inputs, outputs);
        let conditioned =
            |name, inputs, outputs| ConditionedLayer::build(source.pp(name), inputs, outputs);
        let candidate_width = POOLED_WIDTH + CANDIDATE_WIDTH + VOTE_WIDTH;
        Ok(Self {
            tokens: source.get_with_hints(
                (TOKEN_COUNT as usize, WIDTH),
                "tokens",
                Init::Const(0.0),
            )?,
            subject: linear("subject", SUBJECT_WIDTH, WIDTH)?,
            anchor_input: linear("anchor_input", ANCHOR_WIDTH, WIDTH)?,
            anchor_hidden: conditioned("anchor_hidden", [WIDTH, WIDTH], WIDTH)?,
            anchor_messages: MessageLayer::build(source.pp("anchor_messages"), ANCHOR_EDGE_WIDTH)?,
            anchor_update: with_relu("anchor_update", WIDTH + POOLED_WIDTH, 2 * WIDTH)?,
            anchor_output: conditioned("anchor_output", [2 * WIDTH, 2 * WIDTH], WIDTH)?,
            query: linear("query", WIDTH, QUERY_WIDTH)?,
            prior: linear("prior", WIDTH, PRIOR_WIDTH)?,
            pair_input: conditioned("pair_input", [PAIR_WIDTH, 2 * WIDTH], WIDTH)?,
            pair_hidden: with_relu("pair_hidden", WIDTH, WIDTH)?,
            key: linear("key", WIDTH, KEY_WIDTH)?,
            candidate_messages: MessageLayer::build(
                source.pp("candidate_messages"),
                CANDIDATE_EDGE_WIDTH + VOTE_WIDTH,
            )?,
            candidate_input: conditioned("candidate_input", [candidate_width, WIDTH], 2 * WIDTH)?,
            candidate_hidden: linear("candidate_hidden", 2 * WIDTH, MESSAGE_WIDTH)?,
            comparison: conditioned("comparison", [2 * WIDTH, POOLED_WIDTH], WIDTH)?,
            score: linear("score", WIDTH, 1)?,
            none_hidden: with_relu("none_hidden", POOLED_WIDTH, WIDTH)?,
            none_score: linear("none_score", WIDTH, 1)?,
        })
    }

    /// Encodes the anchors and the pairs, and computes the votes.
    pub fn encode(&self, batch: Vec<VoteInputs>) -> Result<Encoding> {
        let embed = |layer: &Dense, rows: Tensor, tokens| {
            add_gathered_rows(&layer.forward(&rows)?, &self.tokens, tokens, f32::MIN)
        };
        let anchor_counts = || batch.iter().map(|inputs| inputs.anchor_tokens.len());
        let anchor_segments = list_segments(anchor_counts());
        let first_anchors: Vec<u32> =
            anchor_segments.iter().map(|range| range.start as u32).collect();
        let tokens = batch.iter().map(|inputs| inputs.subject_tokens).collect();
        let subjects =
            embed(&self.subject, concatenate_rows(batch.iter().map(|i| &i.subject))?, tokens)?;
        let tokens = batch.iter().flat_map(|inputs| inputs.anchor_tokens.clone()).collect();
        let anchors =
            embed(&self.anchor_input, concatenate_rows(batch.iter().map(|i| &i.anchors))?, tokens)?;
        let anchors = self.anchor_hidden.forward(
            &anchors,
            &subjects,
            repeat_indices(0.., anchor_counts()),
        )?;
        let edges = || batch.iter().map(|inputs| &inputs.anchor_edges);
        let features = concatenate_rows(edges().map(|edges| &edges.features))?;
        let messages =
            self.anchor_messages.forward(&features, &anchors, edges().zip(&first_anchors))?;
        let anchors = self.anchor_update.forward(&Tensor::cat(&[anchors, messages], 1)?)?;
        let parents = repeat_indices(first_anchors.iter().copied(), anchor_counts());
        let anchors = normalise(&self.anchor_output.forward(&anchors, &anchors, parents)?)?;

        let parents =
            anchors.index_select(&Tensor::new(first_anchors.as_slice(), anchors.device())?, 0)?;
        let pair_counts = || batch.iter().map(|inputs| inputs.pairs.count_rows());
        let pair_segments = list_segments(pair_counts());
        let pairs = self.pair_input.forward(
            &concatenate_rows(batch.iter().map(|inputs| &inputs.pairs))?,
            &Tensor::cat(&[subjects, parents], 1)?,
            repeat_indices(0.., pair_counts()),
        )?;
        let keys = self.key.forward(&self.pair_hidden.forward(&pairs)?)?;
        let heads = [self.query.forward(&anchors)?, keys, self.prior.forward(&anchors)?];
        let compute_votes = |(inputs, (anchors, pairs)): (_, (Range<usize>, Range<usize>))| {
            with_values(&heads[0], |queries| {
                with_values(&heads[1], |keys| {
                    with_values(&heads[2], |prior| {
                        let keys = &keys[pairs.start * KEY_WIDTH..pairs.end * KEY_WIDTH];
                        let (queries, prior) = (
                            &queries[anchors.start * QUERY_WIDTH..],
                            &prior[anchors.start * PRIOR_WIDTH..],
                        );
                        Arc::new(Votes::compute(inputs, [queries, keys, prior]))
                    })
                })
            })
        };
        let votes = batch
            .into_iter()
            .zip(anchor_segments.into_iter().zip(pair_segments))
            .map(compute_votes)
            .collect();
        Ok(Encoding { votes, anchors, first_anchors, heads })
    }

    /// Scores each query's candidates. In training, `expected_lines` has each query's ground truth.
    pub fn rank(
        &self,
        encoding: &Encoding,
        batch: &[CandidateInputs],
        expected_lines: &[[u32; 2]],
    ) -> Result<Ranking> {
        let mut layouts: Vec<BinLayout> = Vec::new();
        let (mut edge_bins, mut total_bins) = (Vec::new(), Vec::new());
        for (index, (inputs, votes)) in batch.iter().zip(&encoding.votes).enumerate() {
            let positions = inputs.lines.iter().chain(expected_lines.get(index)).copied();
            let layout = BinLayout::new(
                votes.clone(),
                positions,
                layouts.last().map_or(0, BinLayout::get_end),
            );
            for (&lines, segment) in inputs.lines.iter().zip(&inputs.edges.segments) {
                let anchors = &inputs.edges.anchors[segment.clone()];
                edge_bins
                    .extend(anchors.iter().map(|&anchor| layout.find_bins(lines, Some(anchor))));
                total_bins.push(layout.find_bins(lines, None));
            }
            layouts.push(layout);
        }
        let bins = tally_votes(&encoding.heads, layouts.clone())?;
        let edges = || batch.iter().map(|inputs| &inputs.edges);
        let features =
            append_vote_features(edges().map(|edges| &edges.features), &bins, edge_bins)?;
        let messages = self.candidate_messages.forward(
            &features,
            &encoding.anchors,
            edges().zip(&encoding.first_anchors),
        )?;
        let features =
            append_vote_features(batch.iter().map(|inputs| &inputs.features), &bins, total_bins)?;
        let counts = || batch.iter().map(|inputs| inputs.lines.len());
        let parents = repeat_indices(encoding.first_anchors.iter().copied(), counts());
        let candidates = self.candidate_input.forward(
            &Tensor::cat(&[messages, features], 1)?,
            &encoding.anchors,
            parents,
        )?;
        let segments = list_segments(counts());
        let summaries =
            pool_segments(&self.candidate_hidden.forward(&candidates)?, segments.clone())?;
        let compared =
            self.comparison.forward(&candidates, &summaries, repeat_indices(0.., counts()))?;
        let logits = [
            self.score.forward(&compared)?,
            self.none_score.forward(&self.none_hidden.forward(&summaries)?)?,
        ];
        Ok(Ranking { logits, segments, bins, layouts })
    }
}

impl Ranking {
    /// The probabilities of the candidates of query `index`, and then of "none of these".
    pub fn compute_probabilities(&self, index: usize) -> Vec<f32> {
        let mut logits =
            with_values(&self.logits[0], |all| all[self.segments[index].clone()].to_vec());
        logits.push(with_values(&self.logits[1], |all| all[index]));
        softmax(&mut logits);
        logits
    }
}

fn list_segments(counts: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    counts.scan(0, |end, count| Some(std::mem::replace(end, *end + count)..*end)).collect()
}

fn repeat_indices(
    indices: impl Iterator<Item = u32>,
    counts: impl Iterator<Item = usize>,
) -> Vec<[u32; 1]> {
    indices.zip(counts).flat_map(|(index, count)| repeat_n([index], count)).collect()
}
