//! Sums the votes for each candidate and its two lines, by anchor, as a differentiable operation.

use std::array::from_fn;
use std::sync::Arc;

use candle_core::{Result, Tensor};

use super::inputs::{HYPOTHESIS_COUNT, PRIOR_WIDTH, Transfer};
use super::votes::{CHANNEL_COUNT, HEAD_COUNT, KEY_WIDTH, QUERY_WIDTH, VoteGradients, Votes};
use crate::kernels::{apply_fused, create_matrix, with_values};

const NO_BIN: u32 = u32::MAX;
/// The slot that matches every line, and the hypothesis index that selects it.
const ANY_SLOT: u32 = 0;
const ANY_HYPOTHESIS: usize = HYPOTHESIS_COUNT;

type Bin = [f32; CHANNEL_COUNT];

/// The layout of one query's bins: a group for each anchor, then a group for their sum.
#[derive(Clone)]
pub(super) struct BinLayout {
    votes: Arc<Votes>,
    /// By axis and line index: a dense index among the candidates' lines, or `NO_BIN`.
    slots: [Vec<u32>; 2],
    /// By x slot and y slot.
    bins: Vec<Vec<u32>>,
    group_size: usize,
    first_bin: usize,
}

impl BinLayout {
    pub fn new(
        votes: Arc<Votes>,
        positions: impl Iterator<Item = [u32; 2]> + Clone,
        first_bin: usize,
    ) -> Self {
        let (mut slots, mut slot_counts) =
            (votes.inputs.line_counts.map(|n| vec![NO_BIN; n]), [1; 2]);
        for (axis, line) in positions.clone().flat_map(|lines| lines.into_iter().enumerate()) {
            if slots[axis][line as usize] == NO_BIN {
                slots[axis][line as usize] = slot_counts[axis];
                slot_counts[axis] += 1;
            }
        }
        let bins = vec![vec![NO_BIN; slot_counts[1] as usize]; slot_counts[0] as usize];
        let mut layout = Self { votes, slots, bins, group_size: 0, first_bin };
        for lines in positions {
            for [x, y] in layout.list_slots(lines) {
                if layout.bins[x][y] == NO_BIN {
                    layout.bins[x][y] = layout.group_size as u32;
                    layout.group_size += 1;
                }
            }
        }
        layout
    }

    fn list_slots(&self, lines: [u32; 2]) -> [[usize; 2]; 3] {
        let [x, y] = from_fn(|axis| self.slots[axis][lines[axis] as usize]);
        [[x, y], [x, ANY_SLOT], [ANY_SLOT, y]].map(|slots| slots.map(|slot| slot as usize))
    }

    fn count_anchors(&self) -> usize {
        self.votes.inputs.anchor_tokens.len()
    }

    /// The index after its last bin.
    pub fn get_end(&self) -> usize {
        self.first_bin + (self.count_anchors() + 1) * self.group_size
    }

    /// The bins of a position, its x and its y: for one `anchor`, or summed over all.
    pub fn find_bins(&self, lines: [u32; 2], anchor: Option<u32>) -> [usize; 3] {
        let group = anchor.map_or(self.count_anchors(), |anchor| anchor as usize);
        let first = self.first_bin + group * self.group_size;
        self.list_slots(lines).map(|[x, y]| first + self.bins[x][y] as usize)
    }

    /// Calls `visit` with each bin of `transfer`, and the hypothesis index on each axis.
    #[inline(always)]
    fn visit_transfer_bins(&self, transfer: &Transfer, mut visit: impl FnMut(usize, [usize; 2])) {
        let [xs, ys]: [[u32; ANY_HYPOTHESIS + 1]; 2] = from_fn(|axis| {
            from_fn(|n| {
                transfer.lines[axis]
                    .get(n)
                    .map_or(ANY_SLOT, |&line| self.slots[axis][line as usize])
            })
        });
        let first = usize::from(transfer.anchor) * self.group_size;
        for (x_index, &x) in xs.iter().enumerate() {
            let Some(bins) = self.bins.get(x as usize) else { continue };
            for (y_index, &y) in ys.iter().enumerate() {
                if let Some(&bin) = bins.get(y as usize).filter(|&&bin| bin != NO_BIN) {
                    visit(first + bin as usize, [x_index, y_index]);
                }
            }
        }
    }

    /// The index and the bin of each prior entry on a candidate's line.
    fn iter_prior_bins(&self, axis: usize) -> impl Iterator<Item = (usize, usize)> {
        self.votes.inputs.prior_entries[axis].iter().enumerate().filter_map(
            move |(index, entry)| {
                let slot =
                    Some(self.slots[axis][entry.line as usize]).filter(|&slot| slot != NO_BIN)?;
                let [x, y] = from_fn(|n| if n == axis { slot } else { ANY_SLOT } as usize);
                Some((
                    index,
                    entry.logit as usize / PRIOR_WIDTH * self.group_size + self.bins[x][y] as usize,
                ))
            },
        )
    }

    fn get_shares(&self, transfer: &Transfer) -> [[f32; ANY_HYPOTHESIS + 1]; 2] {
        self.votes.shares[usize::from(transfer.pair)].map(|[a, b, c]| [a, b, c, 1.0])
    }

    fn sum_votes(&self, bins: &mut [Bin]) {
        for (index, weights) in &self.votes.weights {
            let transfer = &self.votes.inputs.transfers[*index];
            let [x_shares, y_shares] = self.get_shares(transfer);
            self.visit_transfer_bins(transfer, |bin, [x, y]| {
                let share = x_shares[x] * y_shares[y];
                bins[bin].iter_mut().zip(weights).for_each(|(sum, weight)| *sum += share * weight);
            });
        }
        for (axis, weights) in self.votes.prior_weights.iter().enumerate() {
            self.iter_prior_bins(axis)
                .for_each(|(index, bin)| bins[bin][HEAD_COUNT] += weights[index]);
        }
        let (groups, totals) = bins.split_at_mut(self.count_anchors() * self.group_size);
        for (index, bin) in (0..self.group_size).cycle().zip(groups) {
            totals[index] = from_fn(|channel| totals[index][channel] + bin[channel]);
        }
    }

    fn backpropagate(&self, gradient: &[Bin]) -> VoteGradients {
        let (groups, totals) = gradient.split_at(self.count_anchors() * self.group_size);
        let add_total =
            |(bin, total): (&Bin, &Bin)| from_fn(|channel| bin[channel] + total[channel]);
        let bins: Vec<Bin> = groups.iter().zip(totals.iter().cycle()).map(add_total).collect();
        let mut shares = vec![[[0.0; HYPOTHESIS_COUNT]; 2]; self.votes.shares.len()];
        let weights = self.votes.weights.iter().map(|(index, weights)| {
            let transfer = &self.votes.inputs.transfers[*index];
            let [x_shares, y_shares] = self.get_shares(transfer);
            let (mut sums, mut share_sums) = ([0.0; HEAD_COUNT], [[0.0; ANY_HYPOTHESIS + 1]; 2]);
            self.visit_transfer_bins(transfer, |bin, [x, y]| {
                sums = from_fn(|head| sums[head] + x_shares[x] * y_shares[y] * bins[bin][head]);
                let product: f32 = weights.iter().zip(bins[bin]).map(|(a, b)| a * b).sum();
                share_sums[0][x] += product * y_shares[y];
                share_sums[1][y] += product * x_shares[x];
            });
            let shares = &mut shares[usize::from(transfer.pair)];
            *shares = from_fn(|axis| from_fn(|n| shares[axis][n] + share_sums[axis][n]));
            sums
        });
        let prior_weights = from_fn(|axis| {
            let mut gradients = vec![0.0; self.votes.prior_weights[axis].len()];
            self.iter_prior_bins(axis)
                .for_each(|(index, bin)| gradients[index] = bins[bin][HEAD_COUNT]);
            gradients
        });
        VoteGradients { weights: weights.collect(), shares, prior_weights }
    }
}

/// One row for each bin. `heads` are the tensors from which the layouts' [`Votes`] were computed.
pub(super) fn tally_votes(heads: &[Tensor; 3], layouts: Vec<BinLayout>) -> Result<Tensor> {
    let mut bins = vec![[0.0; CHANNEL_COUNT]; layouts.last().map_or(0, BinLayout::get_end)];
    layouts
        .iter()
        .for_each(|layout| layout.sum_votes(&mut bins[layout.first_bin..layout.get_end()]));
    let inputs = heads.each_ref().map(Tensor::detach);
    apply_fused(heads.each_ref(), bins.into_flattened(), CHANNEL_COUNT, move |gradient| {
        let [mut query_sums, mut key_sums, mut prior_sums] =
            inputs.each_ref().map(|t| vec![0.0; t.elem_count()]);
        let (mut anchor, mut pair) = (0, 0);
        for layout in &layouts {
            let gradients = with_values(gradient, |gradient| {
                layout.backpropagate(&gradient.as_chunks().0[layout.first_bin..layout.get_end()])
            });
            let (query, key) = (anchor * QUERY_WIDTH, pair * KEY_WIDTH);
            let sums = [
                &mut query_sums[query..],
                &mut key_sums[key..],
                &mut prior_sums[anchor * PRIOR_WIDTH..],
            ];
            with_values(&inputs[0], |queries| {
                with_values(&inputs[1], |keys| {
                    layout.votes.backpropagate(&gradients, [&queries[query..], &keys[key..]], sums);
                });
            });
            (anchor, pair) = (anchor + layout.count_anchors(), pair + layout.votes.shares.len());
        }
        Ok([
            create_matrix(query_sums, QUERY_WIDTH)?,
            create_matrix(key_sums, KEY_WIDTH)?,
            create_matrix(prior_sums, PRIOR_WIDTH)?,
        ])
    })
}
