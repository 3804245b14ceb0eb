//! Operations that treat each row independently.

use candle_core::{Result, Tensor};
use fastrand::Rng;

use super::fused::apply_fused;
use super::slices::{add_scaled, create_matrix, dot, with_values};

/// The matrix product of `rows` and `weights`.
pub fn matmul(rows: &Tensor, weights: &Tensor) -> Result<Tensor> {
    let width = weights.dim(1)?;
    match (rows.track_op(), weights.track_op()) {
        // On Linux, candle reads /proc/cpuinfo for each product, which costs more than one row.
        (false, false) if rows.dim(0)? == 1 => {
            let mut sum = vec![0.0; width];
            with_values(rows, |row| with_values(weights, |w| add_products(&mut sum, row, w)));
            create_matrix(sum, width)
        }
        // candle would also compute a gradient for `rows`.
        (false, true) => {
            let output = with_values(&rows.matmul(&weights.detach())?, <[f32]>::to_vec);
            let columns = rows.t()?;
            apply_fused([weights], output, width, move |gradient| Ok([columns.matmul(gradient)?]))
        }
        _ => rows.matmul(weights),
    }
}

fn add_products(sum: &mut [f32], row: &[f32], weights: &[f32]) {
    let terms = row.iter().zip(weights.chunks_exact(sum.len())).filter(|(x, _)| **x != 0.0);
    let terms: Vec<_> = terms.collect();
    // Four at a time, so that the sum is read and written less often.
    let (groups, rest) = terms.as_chunks::<4>();
    for &[(&a, wa), (&b, wb), (&c, wc), (&d, wd)] in groups {
        for ((((sum, wa), wb), wc), wd) in sum.iter_mut().zip(wa).zip(wb).zip(wc).zip(wd) {
            *sum += (a * wa + b * wb) + (c * wc + d * wd);
        }
    }
    rest.iter().for_each(|&(&x, weights)| add_scaled(sum, x, weights));
}

/// Scales each row to a root mean square of one.
pub fn normalise(rows: &Tensor) -> Result<Tensor> {
    let (width, input) = (rows.dim(1)?, rows.detach());
    let scale_of = move |row: &[f32]| (dot(row, row) / width as f32 + 1e-6).sqrt().recip();
    let mut output = with_values(rows, <[f32]>::to_vec);
    for row in output.chunks_exact_mut(width) {
        let scale = scale_of(row);
        row.iter_mut().for_each(|value| *value *= scale);
    }
    apply_fused([rows], output, width, move |gradient| {
        let mut gradient = with_values(gradient, <[f32]>::to_vec);
        with_values(&input, |input| {
            for (gradient, row) in gradient.chunks_exact_mut(width).zip(input.chunks_exact(width)) {
                let scale = scale_of(row);
                let projection = dot(gradient, row) * scale * scale / width as f32;
                gradient.iter_mut().zip(row).for_each(|(g, x)| *g = (*g - projection * x) * scale);
            }
        });
        Ok([create_matrix(gradient, width)?])
    })
}

pub fn relu(rows: &Tensor) -> Result<Tensor> {
    let (width, input) = (rows.dim(1)?, rows.detach());
    let output = with_values(rows, |values| values.iter().map(|value| value.max(0.0)).collect());
    apply_fused([rows], output, width, move |gradient| {
        let gate = |(&g, &x): (&f32, &f32)| if x > 0.0 { g } else { 0.0 };
        let gated = |g: &[f32]| with_values(&input, |x| g.iter().zip(x).map(gate).collect());
        Ok([create_matrix(with_values(gradient, gated), width)?])
    })
}

/// Adds `update` to `rows`, with dropout at `rate`.
pub fn add_with_dropout(
    rows: &Tensor,
    update: &Tensor,
    rate: f32,
    rng: &mut Rng,
) -> Result<Tensor> {
    let width = rows.dim(1)?;
    let mut random_bytes = vec![0u8; rows.elem_count()];
    rng.fill(&mut random_bytes);
    let (threshold, scale) = ((rate * 256.0) as u8, (1.0 - rate).recip());
    let apply_dropout = move |values: &[f32]| -> Vec<f32> {
        let get_scale = |byte: u8| f32::from(u8::from(byte >= threshold)) * scale;
        values.iter().zip(&random_bytes).map(|(value, &byte)| value * get_scale(byte)).collect()
    };
    let mut output = with_values(update, &apply_dropout);
    with_values(rows, |rows| add_scaled(&mut output, 1.0, rows));
    apply_fused([rows, update], output, width, move |gradient| {
        Ok([gradient.clone(), create_matrix(with_values(gradient, &apply_dropout), width)?])
    })
}
