//! Attention pooling and max pooling over segments of consecutive rows.

use std::ops::Range;

use candle_core::{Result, Tensor};

use super::fused::apply_fused;
use super::slices::{add_scaled, create_matrix, dot, softmax, with_values};

/// The leading columns of a row that are attention logits.
pub const POOLING_HEAD_COUNT: usize = 2;

/// One row for each of `segments`: each head's weighted mean of the remaining columns, then their
/// maximum. An empty segment gives zeros.
pub fn pool_segments(rows: &Tensor, segments: Vec<Range<usize>>) -> Result<Tensor> {
    let (input, (row_count, input_width)) = (rows.detach(), rows.dims2()?);
    let depth = input_width - POOLING_HEAD_COUNT;
    let width = (POOLING_HEAD_COUNT + 1) * depth;
    let get_span =
        move |row: usize| row * input_width + POOLING_HEAD_COUNT..(row + 1) * input_width;
    let mut output = vec![0.0; segments.len() * width];
    let mut weights = [(); POOLING_HEAD_COUNT].map(|()| vec![0.0; row_count]);
    let mut argmax = vec![0u32; segments.len() * depth];
    with_values(rows, |rows| {
        let outputs = output.chunks_exact_mut(width).zip(argmax.chunks_exact_mut(depth));
        for (segment, (output, argmax)) in segments.iter().zip(outputs).filter(|s| !s.0.is_empty())
        {
            let (means, maxima) = output.split_at_mut(POOLING_HEAD_COUNT * depth);
            for (head, (mean, weights)) in
                means.chunks_exact_mut(depth).zip(&mut weights).enumerate()
            {
                segment.clone().for_each(|row| weights[row] = rows[row * input_width + head]);
                softmax(&mut weights[segment.clone()]);
                segment
                    .clone()
                    .for_each(|row| add_scaled(mean, weights[row], &rows[get_span(row)]));
            }
            maxima.fill(f32::MIN);
            for row in segment.clone() {
                for ((maximum, argmax), &value) in
                    maxima.iter_mut().zip(&mut *argmax).zip(&rows[get_span(row)])
                {
                    (*maximum, *argmax) =
                        if value > *maximum { (value, row as u32) } else { (*maximum, *argmax) };
                }
            }
        }
    });
    apply_fused([rows], output, width, move |gradient| {
        let mut row_gradient = vec![0.0; row_count * input_width];
        let mut backpropagate = |rows: &[f32], gradient: &[f32]| {
            let gradients = gradient.chunks_exact(width).zip(argmax.chunks_exact(depth));
            for (segment, (gradient, argmax)) in
                segments.iter().zip(gradients).filter(|s| !s.0.is_empty())
            {
                for (head, (gradient, weights)) in
                    gradient.chunks_exact(depth).zip(&weights).enumerate()
                {
                    let mut mean = 0.0;
                    for row in segment.clone() {
                        add_scaled(&mut row_gradient[get_span(row)], weights[row], gradient);
                        let product = weights[row] * dot(gradient, &rows[get_span(row)]);
                        row_gradient[row * input_width + head] = product;
                        mean += product;
                    }
                    segment.clone().for_each(|row| {
                        row_gradient[row * input_width + head] -= weights[row] * mean
                    });
                }
                for (column, (&row, value)) in
                    argmax.iter().zip(&gradient[width - depth..]).enumerate()
                {
                    row_gradient[get_span(row as usize).start + column] += value;
                }
            }
        };
        with_values(&input, |rows| with_values(gradient, |gradient| backpropagate(rows, gradient)));
        Ok([create_matrix(row_gradient, input_width)?])
    })
}
