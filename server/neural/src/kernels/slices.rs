//! Access to a tensor's values, and arithmetic on slices.

use candle_core::{Device, Result, Storage, Tensor};

/// Runs `read` on the values of an `F32` tensor, in row-major order.
pub fn with_values<T>(tensor: &Tensor, read: impl FnOnce(&[f32]) -> T) -> T {
    let tensor = tensor.contiguous().expect("a tensor on the CPU can be copied");
    let (storage, layout) = tensor.storage_and_layout();
    let Storage::Cpu(storage) = &*storage else { unreachable!("models run on the CPU") };
    let values = storage.as_slice::<f32>().expect("models compute in F32");
    read(&values[layout.start_offset()..][..tensor.elem_count()])
}

pub fn create_matrix(values: Vec<f32>, width: usize) -> Result<Tensor> {
    let rows = values.len() / width;
    Tensor::from_vec(values, (rows, width), &Device::Cpu)
}

/// Runs each matrix product on one thread: the matrices are too small to gain from more.
pub fn disable_matmul_threading() {
    gemm::set_threading_threshold(usize::MAX);
}

/// Sums in lanes, which lets the compiler use vector instructions.
#[inline]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    lanes.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

#[inline]
pub fn add_scaled(sum: &mut [f32], scale: f32, values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

/// Logits are clamped to this distance below the maximum, which avoids slow subnormal numbers.
const MIN_LOGIT: f32 = -25.0;

pub fn softmax(scores: &mut [f32]) {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - best).max(MIN_LOGIT).exp());
    let scale = scores.iter().sum::<f32>().recip();
    scores.iter_mut().for_each(|score| *score *= scale);
}
