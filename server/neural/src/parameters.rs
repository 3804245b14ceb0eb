//! Trainable tensors with seeded initialization, which candle lacks on the CPU.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use candle_core::{DType, Device, Shape, Tensor, Var};
use candle_nn::var_builder::SimpleBackend;
use candle_nn::{Init, VarBuilder};
use fastrand::Rng;
use parking_lot::Mutex;

use crate::{Result, Weights};

/// The variables of one model, by name.
pub struct Parameters(pub(crate) BTreeMap<String, Var>);

impl Parameters {
    /// Builds a model for training. Tensors that `start` lacks are initialized from `seed`.
    pub fn build<M>(
        start: &Weights,
        seed: u64,
        model: impl FnOnce(VarBuilder) -> candle_core::Result<M>,
    ) -> Result<(M, Self)> {
        let state = Mutex::new((Rng::with_seed(seed), BTreeMap::new()));
        let source = Box::new(SeededBackend { start, state: &state });
        let model = model(VarBuilder::from_backend(source, DType::F32, Device::Cpu))?;
        Ok((model, Self(state.into_inner().1)))
    }

    /// A copy of the current values.
    pub fn copy_weights(&self) -> Result<Weights> {
        let copies = self.0.iter().map(|(name, var)| Ok((name.clone(), var.detach().copy()?)));
        copies.collect::<Result<_>>().map(Weights)
    }

    /// The parameters to which `loss` gives no gradient. Some of candle's operations drop
    /// gradients.
    #[cfg(test)]
    pub(crate) fn list_without_gradient(&self, loss: &Tensor) -> Result<Vec<&str>> {
        let gradients = loss.backward()?;
        let mut names = Vec::new();
        for (name, var) in &self.0 {
            let size = gradients.get(var).map(|g| g.abs()?.sum_all()?.to_scalar::<f32>());
            if !size.transpose()?.is_some_and(f32::is_normal) {
                names.push(name.as_str());
            }
        }
        Ok(names)
    }
}

pub fn sample_normal(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (TAU * rng.f64()).cos()
}

struct SeededBackend<'a> {
    start: &'a Weights,
    state: &'a Mutex<(Rng, BTreeMap<String, Var>)>,
}

impl SimpleBackend for SeededBackend<'_> {
    fn get(
        &self,
        shape: Shape,
        name: &str,
        init: Init,
        _: DType,
        device: &Device,
    ) -> candle_core::Result<Tensor> {
        let (rng, variables) = &mut *self.state.lock();
        if !variables.contains_key(name) {
            let var = match self.start.0.get(name) {
                Some(tensor) => Var::from_tensor(&tensor.reshape(shape)?)?,
                None => {
                    let values = (0..shape.elem_count())
                        .map(|_| sample_initial_value(init, &shape, rng) as f32);
                    Var::from_vec(values.collect(), &shape, device)?
                }
            };
            variables.insert(name.into(), var);
        }
        Ok(variables[name].as_tensor().clone())
    }

    fn get_unchecked(&self, name: &str, _: DType, _: &Device) -> candle_core::Result<Tensor> {
        candle_core::bail!("the parameter {name} needs a shape")
    }

    fn contains_tensor(&self, name: &str) -> bool {
        self.start.0.contains_key(name)
    }
}

fn sample_initial_value(init: Init, shape: &Shape, rng: &mut Rng) -> f64 {
    match init {
        Init::Const(value) => value,
        Init::Uniform { lo, up } => lo + (up - lo) * rng.f64(),
        Init::Randn { mean, stdev } => mean + stdev * sample_normal(rng),
        Init::Kaiming { fan, non_linearity, .. } => {
            sample_normal(rng) * non_linearity.gain() / (fan.for_shape(shape) as f64).sqrt()
        }
    }
}
