//! A layer as one operation. Built from candle's own, it spends longer on the bias, the rectifier
//! and the gradient of its constant inputs than on the product.

use candle_core::backend::BackendStorage;
use candle_core::{CpuStorage, CustomOp3, Layout, Result, Shape, Tensor, bail};
use candle_nn::{Init, VarBuilder};

use super::slices::with_values;

pub struct Dense {
    weight: Tensor,
    bias: Tensor,
    operation: Operation,
}

impl Dense {
    pub fn with_relu(source: VarBuilder, inputs: usize, outputs: usize) -> Result<Self> {
        Ok(Self { operation: Operation { floor: 0.0 }, ..Self::linear(source, inputs, outputs)? })
    }

    pub fn linear(source: VarBuilder, inputs: usize, outputs: usize) -> Result<Self> {
        let start = Init::Randn { mean: 0.0, stdev: (1.0 / inputs as f64).sqrt() };
        Ok(Self {
            weight: source.get_with_hints((inputs, outputs), "weight", start)?,
            bias: source.get_with_hints(outputs, "bias", Init::Const(0.0))?,
            operation: Operation { floor: f32::MIN },
        })
    }

    pub fn forward(&self, rows: &Tensor) -> Result<Tensor> {
        rows.apply_op3(&self.weight, &self.bias, self.operation)
    }
}

#[derive(Clone, Copy)]
struct Operation {
    floor: f32,
}

impl CustomOp3 for Operation {
    fn name(&self) -> &'static str {
        "dense"
    }

    fn cpu_fwd(
        &self,
        rows: &CpuStorage,
        rows_layout: &Layout,
        weight: &CpuStorage,
        weight_layout: &Layout,
        bias: &CpuStorage,
        bias_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let ((count, width), (inputs, outputs)) =
            (rows_layout.shape().dims2()?, weight_layout.shape().dims2()?);
        if width != inputs {
            bail!("the layer takes {inputs} inputs, not {width}");
        }
        let mut matmul =
            rows.matmul(weight, (1, count, outputs, inputs), rows_layout, weight_layout)?;
        let CpuStorage::F32(values) = &mut matmul else { bail!("layers compute in F32") };
        let bias = &bias.as_slice::<f32>()?[bias_layout.start_offset()..];
        for row in values.chunks_exact_mut(outputs) {
            row.iter_mut()
                .zip(bias)
                .for_each(|(value, bias)| *value = (*value + bias).max(self.floor));
        }
        Ok((matmul, (count, outputs).into()))
    }

    fn bwd(
        &self,
        rows: &Tensor,
        weight: &Tensor,
        bias: &Tensor,
        result: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        let mut masked_gradient = with_values(gradient, <[f32]>::to_vec);
        with_values(result, |result| {
            let pairs = masked_gradient.iter_mut().zip(result);
            pairs.for_each(|(masked_gradient, &value)| {
                *masked_gradient = if value > self.floor { *masked_gradient } else { 0.0 }
            });
        });
        let mut bias_gradient = vec![0.0; bias.elem_count()];
        for row in masked_gradient.chunks_exact(bias_gradient.len()) {
            bias_gradient.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
        }
        let masked_gradient = Tensor::from_vec(masked_gradient, result.shape(), result.device())?;
        let row_gradient =
            rows.track_op().then(|| masked_gradient.matmul(&weight.detach().t()?)).transpose()?;
        let weight_gradient = rows.detach().t()?.matmul(&masked_gradient)?;
        Ok((
            row_gradient,
            Some(weight_gradient),
            Some(Tensor::new(bias_gradient, result.device())?),
        ))
    }
}

#[cfg(test)]
mod tests {
    use candle_core::{Device, Var};

    use super::*;
    use crate::{Parameters, Weights};

    #[test]
    fn values_and_gradients_are_those_of_candles_own_operations() -> Result<()> {
        let build = |source: VarBuilder| Dense::with_relu(source, 3, 8);
        let (layer, _) = Parameters::build(&Weights::default(), 1, build).unwrap();
        let rows = Var::new(&[[1f32, -2.0, 0.5], [0.3, 0.7, -1.0]], &Device::Cpu)?;
        let numbers = |result: Tensor| -> Result<Vec<f32>> {
            let gradients = result.sqr()?.sum_all()?.backward()?;
            let of = |tensor: &Tensor| gradients.get(tensor).unwrap().flatten_all();
            Tensor::cat(
                &[result.flatten_all()?, of(&rows)?, of(&layer.weight)?, of(&layer.bias)?],
                0,
            )?
            .to_vec1()
        };
        let plain = numbers(rows.matmul(&layer.weight)?.broadcast_add(&layer.bias)?.relu()?)?;
        let fused = numbers(layer.forward(&rows)?)?;
        assert!(plain.iter().zip(&fused).all(|(a, b)| (a - b).abs() < 1e-5), "{plain:?} {fused:?}");
        Ok(())
    }
}
