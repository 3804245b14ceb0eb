//! Adds an operation with a custom gradient to candle's graph.

use candle_core::{CpuStorage, CustomOp3, Layout, Result, Shape, Tensor};
use parking_lot::Mutex;

use super::slices::create_matrix;

/// Adds a precomputed `output` to candle's graph. `backward` maps its gradient to those of the
/// `inputs`, of which there are at most three.
pub fn apply_fused<const N: usize>(
    inputs: [&Tensor; N],
    output: Vec<f32>,
    width: usize,
    backward: impl Fn(&Tensor) -> Result<[Tensor; N]> + Send + Sync + 'static,
) -> Result<Tensor> {
    if !inputs.iter().any(|input| input.track_op()) {
        return create_matrix(output, width);
    }
    let operation = FusedOperation { output: Mutex::new(output), width, backward };
    inputs[0].apply_op3(inputs[1 % N], inputs[2 % N], operation)
}

struct FusedOperation<F> {
    output: Mutex<Vec<f32>>,
    width: usize,
    backward: F,
}

impl<const N: usize, F: Fn(&Tensor) -> Result<[Tensor; N]>> CustomOp3 for FusedOperation<F> {
    fn name(&self) -> &'static str {
        "fused"
    }

    fn cpu_fwd(
        &self,
        _: &CpuStorage,
        _: &Layout,
        _: &CpuStorage,
        _: &Layout,
        _: &CpuStorage,
        _: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let output = std::mem::take(&mut *self.output.lock());
        let shape = (output.len() / self.width, self.width).into();
        Ok((CpuStorage::F32(output), shape))
    }

    fn bwd(
        &self,
        _: &Tensor,
        _: &Tensor,
        _: &Tensor,
        _: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        let mut gradients = (self.backward)(gradient)?.into_iter();
        Ok((gradients.next(), gradients.next(), gradients.next()))
    }
}
