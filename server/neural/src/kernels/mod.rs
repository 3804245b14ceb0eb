//! Differentiable operations written as loops over slices. candle's own fused operations have no
//! gradient, and its general ones are several times slower backwards. Every tensor is a matrix
//! with one row per token.

mod attention;
mod cross_entropy;
mod dense;
mod fused;
mod gather;
mod pooling;
mod rows;
mod slices;

pub use attention::{KeyMask, attend};
pub use cross_entropy::{SparseFeatures, compute_cross_entropy};
pub use dense::Dense;
pub use fused::apply_fused;
pub use gather::add_gathered_rows;
pub use pooling::{POOLING_HEAD_COUNT, pool_segments};
pub use rows::{add_with_dropout, matmul, normalise, relu};
pub use slices::{create_matrix, disable_matmul_threading, dot, softmax, with_values};

#[cfg(test)]
mod tests {
    use candle_core::{Device, Result, Tensor, Var};
    use fastrand::Rng;

    use super::*;

    /// Compares the gradient of each 3 by 8 input with finite differences.
    #[track_caller]
    fn check_gradients<const N: usize>(operation: impl Fn([&Tensor; N]) -> Result<Tensor>) {
        let mut rng = Rng::with_seed(3);
        let inputs: [Vec<f32>; N] =
            std::array::from_fn(|_| (0..24).map(|_| rng.f32() * 2.0 - 1.0).collect());
        let run = |inputs: &[Vec<f32>; N]| {
            let vars = inputs.clone().map(|v| Var::from_vec(v, (3, 8), &Device::Cpu).unwrap());
            let output = operation(vars.each_ref().map(Var::as_tensor)).unwrap();
            ((output + 0.3).unwrap().sin().unwrap().sum_all().unwrap(), vars)
        };
        let (loss, vars) = run(&inputs);
        let gradients = loss.backward().unwrap();
        for (input, index) in (0..N).flat_map(|input| (0..24).map(move |index| (input, index))) {
            let [less, more] = [-0.004, 0.004].map(|delta| {
                let mut perturbed = inputs.clone();
                perturbed[input][index] += delta;
                run(&perturbed).0.to_scalar::<f32>().unwrap()
            });
            let analytic = with_values(gradients.get(&vars[input]).unwrap(), |g| g[index]);
            let numeric = (more - less) / 0.008;
            assert!((analytic - numeric).abs() < 0.005, "{input}, {index}: {analytic} {numeric}");
        }
    }

    #[test]
    fn gradients_agree_with_finite_differences() {
        check_gradients(|[x]| normalise(x));
        check_gradients(|[x]| relu(x));
        check_gradients(|[x, y]| add_with_dropout(x, y, 0.3, &mut Rng::with_seed(1)));
        check_gradients(|[w]| matmul(&create_matrix(vec![1.0, 0.0, -2.0, 0.5, 3.0, 1.0], 3)?, w));
        check_gradients(|[x, table]| {
            add_gathered_rows(x, table, vec![[0, 2], [1, 1], [2, 0]], 0.0)
        });
        check_gradients(|[x]| pool_segments(x, vec![0..2, 2..2, 2..3]));
        let keys = [(0, 0b101), (1, 0b11), (0, 0b1)].map(|(first, mask)| KeyMask { first, mask });
        check_gradients(|[q, k, v]| attend(q, k, v, 2, &keys));
        let mut features = SparseFeatures::new(3);
        [(0, 1), (0, 2), (1, 2), (2, 7)]
            .into_iter()
            .for_each(|(option_index, feature)| features.add(option_index, feature));
        let choices = [(features.clone(), 0), (features.clone(), 2), (features, 1)];
        check_gradients(|[x, w]| compute_cross_entropy(&x.narrow(1, 0, 3)?, w, &choices));
    }
}
