//! AdamW and Muon, over batches that are processed in parallel. Unlike candle's optimisers, it can
//! save its state.

use std::collections::BTreeMap;

use candle_core::backprop::GradStore;
use candle_core::{Device, Tensor, Var};
use rayon::prelude::*;

use crate::kernels::{create_matrix, disable_matmul_threading, dot, with_values};
use crate::{Error, Parameters, Result, Weights};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.98;
const MAX_GRADIENT_NORM: f32 = 1.0;
/// The root mean square of a Muon update, over the learning rate. AdamW's come out near this.
const MUON_UPDATE_RMS: f32 = 0.35;

/// The learning rate relative to its peak, at `progress` from 0 to 1: linear warm-up, then linear
/// decay.
pub fn compute_rate_factor(progress: f64) -> f64 {
    (0.02 + progress / 0.04).min((1.0 - progress) / 0.8).clamp(0.0, 1.0)
}

pub struct Optimiser {
    states: Vec<ParameterState>,
    weight_decay: f32,
    steps: u64,
}

struct ParameterState {
    name: String,
    var: Var,
    gradient: Vec<f32>,
    mean: Vec<f32>,
    variance: Vec<f32>,
    uses_muon: bool,
}

impl Optimiser {
    /// `weight_decay` applies to matrices, not to biases and gains.
    pub fn new(parameters: &Parameters, weight_decay: f32) -> Self {
        disable_matmul_threading();
        let states = parameters.0.iter().map(|(name, var)| {
            let zeros = vec![0.0; var.elem_count()];
            let (name, var) = (name.clone(), var.clone());
            let [gradient, mean, variance] = [zeros.clone(), zeros.clone(), zeros];
            ParameterState { name, var, gradient, mean, variance, uses_muon: false }
        });
        Self { states: states.collect(), weight_decay, steps: 0 }
    }

    /// Updates the matrices that `is_hidden` names by Muon, which needs fewer steps. It suits those
    /// between hidden layers, not inputs or outputs.
    pub fn with_muon(mut self, is_hidden: impl Fn(&str) -> bool) -> Self {
        self.states
            .iter_mut()
            .for_each(|parameter| parameter.uses_muon = is_hidden(&parameter.name));
        self
    }

    /// One update from the mean of `loss` over `batches`, which it returns.
    /// The result does not depend on the number of threads.
    pub fn step<B: Sync>(
        &mut self,
        batches: &[B],
        rate: f64,
        loss: impl Fn(&B) -> candle_core::Result<Tensor> + Sync,
    ) -> Result<f32> {
        let passes = batches.par_iter().with_max_len(1).map(|batch| {
            let loss = loss(batch)?;
            Ok((loss.to_scalar::<f32>()?, loss.backward()?))
        });
        let (losses, gradients): (Vec<f32>, Vec<GradStore>) = passes.collect::<Result<_>>()?;
        let squares = self
            .states
            .par_iter_mut()
            .with_max_len(1)
            .map(|parameter| parameter.accumulate_gradients(&gradients));
        let count = batches.len() as f32;
        let norm = squares.collect::<Vec<_>>().iter().sum::<f32>().sqrt() / count;
        self.steps += 1;
        if !norm.is_finite() {
            return Err(Error::Diverged(self.steps));
        }
        let scale = (MAX_GRADIENT_NORM / norm).min(1.0) / count;
        let (steps, decay) = (self.steps as f32, self.weight_decay);
        let states = self.states.par_iter_mut().with_max_len(1);
        states.try_for_each(|parameter| parameter.update(scale, rate as f32, decay, steps))?;
        Ok(losses.iter().sum::<f32>() / count)
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Its running moments, under names that no parameter has.
    pub fn export_state(&self) -> Result<Weights> {
        let mut state = BTreeMap::new();
        for parameter in &self.states {
            for (moment, values) in [("mean", &parameter.mean), ("variance", &parameter.variance)] {
                let tensor = Tensor::new(values.as_slice(), &Device::Cpu)?;
                state.insert(format!("{moment}:{}", parameter.name), tensor);
            }
        }
        Ok(Weights(state))
    }

    /// Restores the result of [`Self::export_state`], taken after `steps` steps.
    pub fn resume(&mut self, state: &Weights, steps: u64) -> Result<()> {
        self.steps = steps;
        state.build(|state| {
            for parameter in &mut self.states {
                for (moment, values) in
                    [("mean", &mut parameter.mean), ("variance", &mut parameter.variance)]
                {
                    let name = format!("{moment}:{}", parameter.name);
                    *values = state.get(values.len(), &name)?.to_vec1()?;
                }
            }
            Ok(())
        })
    }
}

impl ParameterState {
    /// Sums its gradients, and returns the squared norm of the sum.
    fn accumulate_gradients(&mut self, gradients: &[GradStore]) -> f32 {
        self.gradient.fill(0.0);
        for part in gradients.iter().filter_map(|store| store.get(&self.var)) {
            with_values(part, |part| self.gradient.iter_mut().zip(part).for_each(|(g, p)| *g += p));
        }
        dot(&self.gradient, &self.gradient)
    }

    fn update(&mut self, scale: f32, rate: f32, decay: f32, steps: f32) -> Result<()> {
        let decay_factor = if self.var.rank() > 1 { 1.0 - rate * decay } else { 1.0 };
        let change = if self.uses_muon {
            self.compute_muon_update(scale)?
        } else {
            self.compute_adam_update(scale, steps)
        };
        let apply_update = |(value, change): (&f32, f32)| value * decay_factor - rate * change;
        let values =
            with_values(&self.var, |values| values.iter().zip(change).map(apply_update).collect());
        Ok(self.var.set(&Tensor::from_vec::<_, f32>(values, self.var.shape(), &Device::Cpu)?)?)
    }

    fn compute_adam_update(&mut self, scale: f32, steps: f32) -> Vec<f32> {
        let bias_correction =
            (1.0 - VARIANCE_MOMENTUM.powf(steps)).sqrt() / (1.0 - MOMENTUM.powf(steps));
        let moments = self.mean.iter_mut().zip(&mut self.variance);
        let changes = self.gradient.iter().zip(moments).map(|(gradient, (mean, variance))| {
            // The tiny offset keeps unused rows' moments from decaying into slow subnormal numbers.
            let gradient = gradient * scale + 1e-15;
            *mean += (1.0 - MOMENTUM) * (gradient - *mean);
            *variance += (1.0 - VARIANCE_MOMENTUM) * (gradient * gradient - *variance);
            bias_correction * *mean / (variance.sqrt() + 1e-8)
        });
        changes.collect()
    }

    /// Nesterov momentum, with its singular values brought near one by Newton-Schulz iteration.
    fn compute_muon_update(&mut self, scale: f32) -> candle_core::Result<Vec<f32>> {
        let lookahead = self.gradient.iter().zip(&mut self.mean).map(|(gradient, mean)| {
            let gradient = gradient * scale + 1e-15;
            *mean += (1.0 - MOMENTUM) * (gradient - *mean);
            MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient
        });
        let lookahead: Vec<f32> = lookahead.collect();
        let ((rows, columns), length) =
            (self.var.dims2()?, dot(&lookahead, &lookahead).sqrt() + 1e-12);
        let transpose_if_tall = |create_matrix: Tensor| {
            if rows > columns { create_matrix.t()?.contiguous() } else { Ok(create_matrix) }
        };
        let mut change =
            transpose_if_tall((create_matrix(lookahead, columns)? / f64::from(length))?)?;
        for _ in 0..5 {
            let gram = change.matmul(&change.t()?)?;
            let polynomial = ((gram.matmul(&gram)? * 2.0315)? - (gram * 4.775)?)?;
            change = (polynomial.matmul(&change)? + (change * 3.4445)?)?;
        }
        let size = f64::from(MUON_UPDATE_RMS) * (rows.max(columns) as f64).sqrt();
        (transpose_if_tall(change)? * size)?.flatten_all()?.to_vec1()
    }
}

#[cfg(test)]
mod tests {
    use candle_nn::{Linear, Module};

    use super::*;

    /// Fits `y = 2x + 1` from `start`, and returns the weights with the optimiser's state.
    fn fit_line(start: &Weights, steps: std::ops::Range<u64>) -> Weights {
        let build = |source: candle_nn::VarBuilder| candle_nn::linear(1, 1, source);
        let (line, parameters): (Linear, _) = Parameters::build(start, 1, build).unwrap();
        let mut optimiser = Optimiser::new(&parameters, 0.0);
        if steps.start > 0 {
            optimiser.resume(start, steps.start).unwrap();
        }
        for step in steps {
            let rate = 0.2 * compute_rate_factor(step as f64 / 150.0);
            let loss = |&x: &f32| {
                let y = line.forward(&Tensor::new(&[[x]], &Device::Cpu)?)?;
                (y - f64::from(2.0 * x + 1.0))?.sqr()?.sum_all()
            };
            optimiser.step(&[-1.0, 0.5, 2.0], rate, loss).unwrap();
        }
        let mut weights = parameters.copy_weights().unwrap();
        weights.0.extend(optimiser.export_state().unwrap().0);
        weights
    }

    fn get_coefficients(weights: &Weights) -> [f32; 2] {
        ["weight", "bias"].map(|name| with_values(&weights.0[name], |values| values[0]))
    }

    #[test]
    fn converges_and_resumes_exactly() {
        let [slope, intercept] = get_coefficients(&fit_line(&Weights::default(), 0..150));
        assert!(
            (slope - 2.0).abs() < 0.02 && (intercept - 1.0).abs() < 0.02,
            "{slope} {intercept}"
        );
        assert_eq!(
            get_coefficients(&fit_line(&fit_line(&Weights::default(), 0..20), 20..150)),
            [slope, intercept]
        );
    }
}
