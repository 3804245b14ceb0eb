//! Trains a ranker on labelled queries.

use candle_core::{DType, Device, Tensor};
use fastrand::Rng;

use super::{FORMAT, FeatureMatrix, Ranker, Widths};
use crate::{Optimiser, Parameters, Result, Weights, compute_rate_factor};

/// A sample keeps a query's leading rows, and an importance-weighted subsample of the others.
const LEADING_ROW_COUNT: usize = 20;
const SAMPLED_ROW_COUNT: usize = 14;
/// Features are stored as 16-bit multiples of this, to save memory.
const PRECISION: f32 = 1.0 / 4096.0;
const SAMPLES_PER_BATCH: usize = 16;
const BATCHES_PER_STEP: usize = 4;

pub struct CompressedSample {
    /// The last row is for "none".
    values: Box<[i16]>,
    /// For each row, the logarithm of how many choices it stands for.
    offsets: Box<[f32]>,
    target: usize,
}

impl CompressedSample {
    /// The rows must start with the most probable choices.
    pub fn new(rows: &FeatureMatrix, target: Option<usize>, rng: &mut Rng) -> Self {
        let (mut kept, mut others): (Vec<usize>, Vec<usize>) =
            (0..rows.count).partition(|&row| row < LEADING_ROW_COUNT || Some(row) == target);
        let mut offsets = vec![0.0; kept.len()];
        rng.shuffle(&mut others);
        let sample = &others[..others.len().min(SAMPLED_ROW_COUNT)];
        offsets.extend(sample.iter().map(|_| (others.len() as f32 / sample.len() as f32).ln()));
        offsets.push(0.0);
        kept.extend(sample.iter().chain([&rows.count]));
        let values = kept.iter().flat_map(|row| &rows.values[row * rows.width()..][..rows.width()]);
        Self {
            values: values.map(|value| (value / PRECISION) as i16).collect(),
            offsets: offsets.into(),
            target: kept.iter().position(|&row| Some(row) == target).unwrap_or(kept.len() - 1),
        }
    }

    fn width(&self) -> usize {
        self.values.len() / self.offsets.len()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RankerTrainingConfig {
    /// How many networks are trained apart, to be averaged, and the hidden widths of each.
    pub members: u64,
    pub hidden: [usize; 2],
    pub epochs: usize,
    pub rate: f64,
    pub weight_decay: f32,
    /// The fraction of the features that are zeroed in each sample.
    pub dropout: f32,
}

/// The trained ranker's file. `report` is given each epoch's mean loss.
pub fn train(
    samples: &[&CompressedSample],
    config: RankerTrainingConfig,
    mut report: impl FnMut(f32),
) -> Result<Vec<u8>> {
    let inputs = samples.first().map_or(0, |training_sample| training_sample.width());
    let widths = [inputs, config.hidden[0], config.hidden[1]];
    let members =
        (0..config.members).map(|seed| train_member(samples, config, widths, seed, &mut report));
    let merged = merge_ensemble(&members.collect::<Result<Vec<_>>>()?)?;
    let [first, second] = config.hidden.map(|width| width * config.members as usize);
    merged.encode(FORMAT, &[inputs, first, second], DType::F16)
}

/// One wide network whose scores are the mean of the members'.
fn merge_ensemble(members: &[Weights]) -> candle_core::Result<Weights> {
    let count = members.len();
    let mut merged = Weights::default();
    for name in members[0].0.keys() {
        let parts: Vec<_> = members.iter().map(|member| &member.0[name]).collect();
        let tensor = match name.as_str() {
            "first.weight" => Tensor::cat(&parts, 1)?,
            "second.weight" => {
                let width = parts[0].dim(1)?;
                let padded = (0..count)
                    .map(|n| parts[n].pad_with_zeros(1, n * width, (count - 1 - n) * width));
                Tensor::cat(&padded.collect::<candle_core::Result<Vec<_>>>()?, 0)?
            }
            "scores.weight" => (Tensor::cat(&parts, 0)? / count as f64)?,
            "scores.bias" => Tensor::stack(&parts, 0)?.mean(0)?,
            _ => Tensor::cat(&parts, 0)?,
        };
        merged.0.insert(name.clone(), tensor.contiguous()?);
    }
    Ok(merged)
}

fn train_member(
    samples: &[&CompressedSample],
    config: RankerTrainingConfig,
    widths: Widths,
    seed: u64,
    report: &mut impl FnMut(f32),
) -> Result<Weights> {
    let (ranker, parameters) =
        Parameters::build(&Weights::default(), seed, |source| Ranker::build(source, widths))?;
    let mut optimiser = Optimiser::new(&parameters, config.weight_decay);
    let (mut rng, mut order) = (Rng::with_seed(seed), samples.to_vec());
    let steps_per_epoch = samples.len().div_ceil(SAMPLES_PER_BATCH * BATCHES_PER_STEP);
    for _ in 0..config.epochs {
        rng.shuffle(&mut order);
        let mut total = 0.0;
        for step in order.chunks(SAMPLES_PER_BATCH * BATCHES_PER_STEP) {
            let batches: Vec<_> =
                step.chunks(SAMPLES_PER_BATCH).map(|batch| (batch, rng.u64(..))).collect();
            let progress = optimiser.steps() as f64 / (config.epochs * steps_per_epoch) as f64;
            total += optimiser.step(
                &batches,
                config.rate * compute_rate_factor(progress),
                |&(batch, seed)| compute_loss(&ranker, batch, config.dropout, Rng::with_seed(seed)),
            )?;
        }
        report(total / steps_per_epoch as f32);
    }
    parameters.copy_weights()
}

fn compute_loss(
    ranker: &Ranker,
    batch: &[&CompressedSample],
    dropout: f32,
    mut rng: Rng,
) -> candle_core::Result<Tensor> {
    let width = batch[0].width();
    let longest =
        batch.iter().map(|training_sample| training_sample.offsets.len()).max().unwrap_or_default();
    let mut values = Vec::with_capacity(batch.len() * longest * width);
    // Samples differ in length, so their scores are gathered into a padded matrix.
    let (mut indices, mut offsets) = (Vec::new(), Vec::new());
    for training_sample in batch {
        let (first, count) = (values.len() / width, training_sample.offsets.len());
        let scale = |_| if rng.f32() < dropout { 0.0 } else { PRECISION / (1.0 - dropout) };
        let scales: Vec<f32> = (0..width).map(scale).collect();
        for row in training_sample.values.chunks_exact(width) {
            values.extend(row.iter().zip(&scales).map(|(&value, scale)| f32::from(value) * scale));
        }
        for row in 0..longest {
            indices.push((2 * (first + row.min(count - 1)) + usize::from(row >= count - 1)) as u32);
            offsets.push(training_sample.offsets.get(row).copied().unwrap_or(-50.0));
        }
    }
    let rows = Tensor::from_vec(values, ((), width), &Device::Cpu)?;
    let scores = ranker
        .forward(rows)?
        .flatten_all()?
        .index_select(&Tensor::new(indices, &Device::Cpu)?, 0)?;
    let scores = (scores + Tensor::new(offsets, &Device::Cpu)?)?.reshape((batch.len(), longest))?;
    let target = Tensor::from_iter(
        batch.iter().map(|training_sample| training_sample.target as u32),
        &Device::Cpu,
    )?;
    candle_nn::loss::cross_entropy(&scores, &target)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The target is the row whose first feature is set, if there is one.
    fn create_features(count: usize, target: Option<usize>) -> FeatureMatrix {
        FeatureMatrix::new(
            (0..count).flat_map(|row| [f32::from(Some(row) == target), 0.5]).collect(),
            count,
        )
    }

    #[test]
    fn learns_the_target_and_its_absence() {
        let mut rng = Rng::with_seed(0);
        let cases = [(3, Some(1)), (40, Some(33)), (5, None), (2, Some(0))];
        let samples = cases.map(|(count, target)| {
            CompressedSample::new(&create_features(count, target), target, &mut rng)
        });
        let config = RankerTrainingConfig {
            hidden: [8, 8],
            epochs: 80,
            rate: 0.05,
            weight_decay: 0.0,
            dropout: 0.0,
            members: 2,
        };
        let ranker = Ranker::decode(&train(&samples.each_ref(), config, |_| {}).unwrap()).unwrap();
        assert!(ranker.predict_probabilities(create_features(9, Some(4)))[4] > 0.9);
        assert!(ranker.predict_probabilities(create_features(4, None)).iter().sum::<f32>() < 0.1);
    }
}
