//! The attention and feed-forward layers: pre-normalised, without biases.

use candle_core::{Result, Tensor};
use candle_nn::{Init, VarBuilder};
use fastrand::Rng;

use crate::kernels::{KeyMask, add_with_dropout, attend, matmul, normalise, relu};

const HEAD_COUNT: usize = 4;
const DROPOUT_RATE: f32 = 0.1;

/// The source of dropout, in training.
pub type DropoutRng<'a> = Option<&'a mut Rng>;

pub struct Attention {
    query: Tensor,
    key: Tensor,
    value: Tensor,
    output: Tensor,
}

impl Attention {
    pub fn build(width: usize, source: VarBuilder) -> Result<Self> {
        let square = |name, deviation| create_weights(&source, name, (width, width), deviation);
        let (query, key) = (square("query", 0.06)?, square("key", 0.06)?);
        Ok(Self { query, key, value: square("value", 0.06)?, output: square("output", 0.02)? })
    }

    pub fn project_keys_and_values(&self, rows: &Tensor) -> Result<[Tensor; 2]> {
        Ok([matmul(rows, &self.key)?, matmul(rows, &self.value)?])
    }

    pub fn apply(
        &self,
        rows: &Tensor,
        [keys, values]: &[Tensor; 2],
        visible: &[KeyMask],
    ) -> Result<Tensor> {
        let mixed = attend(&matmul(rows, &self.query)?, keys, values, HEAD_COUNT, visible)?;
        matmul(&mixed, &self.output)
    }
}

pub struct FeedForward {
    up_projection: Tensor,
    down_projection: Tensor,
}

impl FeedForward {
    pub fn build(width: usize, source: &VarBuilder) -> Result<Self> {
        let up_projection = create_weights(source, "widen", (width, 2 * width), 0.08)?;
        Ok(Self {
            up_projection,
            down_projection: create_weights(source, "narrow", (2 * width, width), 0.02)?,
        })
    }

    pub fn apply(&self, rows: &Tensor, dropout_rng: &mut DropoutRng) -> Result<Tensor> {
        let wide = relu(&matmul(&normalise(rows)?, &self.up_projection)?)?;
        add_residual(rows, &matmul(&wide, &self.down_projection)?, dropout_rng)
    }
}

pub fn create_weights(
    source: &VarBuilder,
    name: &str,
    shape: (usize, usize),
    stdev: f64,
) -> Result<Tensor> {
    source.get_with_hints(shape, name, Init::Randn { mean: 0.0, stdev })
}

pub fn add_residual(
    rows: &Tensor,
    update: &Tensor,
    dropout_rng: &mut DropoutRng,
) -> Result<Tensor> {
    match dropout_rng {
        Some(rng) => add_with_dropout(rows, update, DROPOUT_RATE, rng),
        None => rows + update,
    }
}
