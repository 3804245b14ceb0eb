//! Row lookup, for embeddings and for broadcasting over segments.

use candle_core::{Result, Tensor};

use super::fused::apply_fused;
use super::slices::{add_scaled, create_matrix, with_values};

/// Row `i` is `rows[i]` plus the rows of `table` at `indices[i]`, clamped to at least `floor`.
pub fn add_gathered_rows<const N: usize>(
    rows: &Tensor,
    table: &Tensor,
    indices: Vec<[u32; N]>,
    floor: f32,
) -> Result<Tensor> {
    let (width, table_length) = (rows.dim(1)?, table.elem_count());
    let mut output = with_values(rows, <[f32]>::to_vec);
    with_values(table, |table| {
        for (row, indices) in output.chunks_exact_mut(width).zip(&indices) {
            indices
                .iter()
                .for_each(|&index| add_scaled(row, 1.0, &table[index as usize * width..]));
            row.iter_mut().for_each(|value| *value = if *value > floor { *value } else { floor });
        }
    });
    let is_active: Vec<bool> = output.iter().map(|&value| value > floor).collect();
    apply_fused([rows, table], output, width, move |gradient| {
        let apply_mask = |(&value, &is_active): (&f32, &bool)| if is_active { value } else { 0.0 };
        let row_gradient: Vec<f32> =
            with_values(gradient, |values| values.iter().zip(&is_active).map(apply_mask).collect());
        let mut table_gradient = vec![0.0; table_length];
        for (row, indices) in row_gradient.chunks_exact(width).zip(&indices) {
            for &index in indices {
                add_scaled(&mut table_gradient[index as usize * width..], 1.0, row);
            }
        }
        Ok([create_matrix(row_gradient, width)?, create_matrix(table_gradient, width)?])
    })
}
