//! Clusters nearly equal values.

use std::ops::Range;

use reglet_layout::Length;

/// Splits `sorted` at its widest gaps, until each cluster's spread is at most the tolerance at its
/// first index.
pub fn split_into_clusters(
    sorted: &[Length],
    get_tolerance: impl Fn(usize) -> Length,
) -> Vec<Range<usize>> {
    let mut clusters = Vec::new();
    let mut pending = Vec::from_iter((!sorted.is_empty()).then_some(0..sorted.len()));
    while let Some(Range { start, end }) = pending.pop() {
        if sorted[end - 1] - sorted[start] <= get_tolerance(start) {
            clusters.push(start..end);
            continue;
        }
        // A long range is split in its middle half, which bounds the time at O(n log n).
        let excluded_count = (end - start) / 64 * 16;
        let split_index = (start + 1 + excluded_count..end - excluded_count)
            .max_by_key(|&index| sorted[index] - sorted[index - 1])
            .expect("a range with a positive spread has two values");
        pending.extend([start..split_index, split_index..end]);
    }
    clusters
}

/// The majority value of `sorted`, else its rounded mean. A nearby multiple of `grid` is preferred.
pub fn compute_consensus(sorted: &[Length], grid: Option<Length>) -> Length {
    let longest_run = sorted.chunk_by(PartialEq::eq).max_by_key(|run| run.len());
    let majority = longest_run.filter(|run| run.len() * 2 > sorted.len()).map(|run| run[0]);
    let mean = sorted.iter().copied().sum::<Length>() / sorted.len() as i64;
    let spread = (sorted[sorted.len() - 1] - sorted[0]).max(Length::from_units(1));
    let value = majority.unwrap_or(mean);
    let on_grid =
        grid.map(|grid| value.round_to(grid)).filter(|&near| (near - value).abs() <= spread / 2);
    on_grid.or(majority).unwrap_or_else(|| mean.round_to(Length::from_units(1)))
}
