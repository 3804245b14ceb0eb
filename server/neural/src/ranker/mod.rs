//! A small network that scores each of a query's choices from one row of inputs.
//!
//! A softmax over the scores gives the confidence. It also covers one more row, which sums up the
//! others and stands for "none of these".

mod training;

use std::sync::LazyLock;

use candle_core::{Device, Tensor};
use candle_nn::VarBuilder;

pub use self::training::{CompressedSample, RankerTrainingConfig, train};
use crate::kernels::Dense;
use crate::placement::PlacementNetwork;
use crate::{Format, Result, Weights};

const FORMAT: Format = Format { model: "ranker", version: 1 };

/// The inputs of a query's choices, one row each.
pub struct FeatureMatrix {
    values: Vec<f32>,
    count: usize,
}

impl FeatureMatrix {
    /// `values` holds `count` rows of equal width, and at least one.
    pub fn new(mut values: Vec<f32>, count: usize) -> Self {
        let width = values.len() / count;
        let mut none = values[..width].to_vec();
        for row in values.chunks_exact(width) {
            none.iter_mut().zip(row).for_each(|(maximum, &value)| {
                *maximum = if value > *maximum { value } else { *maximum }
            });
        }
        values.extend(none);
        Self { values, count }
    }

    fn width(&self) -> usize {
        self.values.len() / (self.count + 1)
    }
}

/// The rankers of a component's position, and of its type and size.
pub struct Rankers {
    pub placement: PlacementNetwork,
    pub shape: Ranker,
}

impl Rankers {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Rankers> = LazyLock::new(|| {
            let decode = || -> Result<_> {
                Ok(Rankers {
                    placement: PlacementNetwork::decode(include_bytes!("placement.safetensors"))?,
                    shape: Ranker::decode(include_bytes!("shape.safetensors"))?,
                })
            };
            decode().expect("the built-in weight files are valid")
        });
        &BUILT_IN
    }
}

pub struct Ranker {
    layers: [Dense; 3],
}

/// The widths of the inputs and the two hidden layers.
type Widths = [usize; 3];

impl Ranker {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        crate::kernels::disable_matmul_threading();
        let (weights, widths) = Weights::decode(bytes, FORMAT)?;
        weights.build(|source| Self::build(source, widths))
    }

    fn build(source: VarBuilder, [inputs, first, second]: Widths) -> candle_core::Result<Self> {
        let layers = [
            Dense::with_relu(source.pp("first"), inputs, first)?,
            Dense::with_relu(source.pp("second"), first, second)?,
            Dense::linear(source.pp("scores"), second, 2)?,
        ];
        Ok(Self { layers })
    }

    /// Two scores a row: as a choice, and as the row for "none".
    fn forward(&self, rows: Tensor) -> candle_core::Result<Tensor> {
        self.layers.iter().try_fold(rows, |rows, layer| layer.forward(&rows))
    }

    /// The probability of each choice. The remainder to 1 is the probability that none is correct.
    pub fn predict_probabilities(&self, rows: FeatureMatrix) -> Vec<f32> {
        let shape = (rows.count + 1, rows.width());
        let scores = Tensor::from_vec(rows.values, shape, &Device::Cpu)
            .and_then(|rows| self.forward(rows)?.flatten_all()?.to_vec1::<f32>())
            .expect("a ranker is given the inputs that it was trained on");
        let score = |row: usize| scores[2 * row + usize::from(row == rows.count)];
        let maximum = (0..=rows.count).map(score).fold(f32::MIN, f32::max);
        let odds: Vec<f32> = (0..=rows.count).map(|row| (score(row) - maximum).exp()).collect();
        let total: f32 = odds.iter().sum();
        odds[..rows.count].iter().map(|odds| odds / total).collect()
    }
}
