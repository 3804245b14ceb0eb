//! Equalizes the gaps in each run of boxes of one type and extent.

use std::collections::BTreeMap;

use reglet_layout::{Axis, Length};

use super::clusters::compute_consensus;
use super::snapper::EdgeSnapper;

pub fn equalize_gaps(snapper: &mut EdgeSnapper, axis: Axis) {
    let mut series: BTreeMap<_, Vec<Length>> = BTreeMap::new();
    for (_, item) in snapper.iter_snappable(axis) {
        let tolerance = snapper.compute_tolerance(item, axis);
        let key = (item.kind.clone(), item.extent(axis), item.start(axis.other()), tolerance);
        series.entry(key).or_default().push(item.start(axis));
    }
    // Keyed by coordinate, so that the rest of a box's row or column moves with it.
    let mut new_starts: BTreeMap<Length, Length> = BTreeMap::new();
    for ((_, extent, _, tolerance), mut starts) in series {
        starts.sort_unstable();
        for run in split_into_runs(&starts, tolerance).into_iter().filter(|run| run.len() >= 3) {
            if let Some(even_starts) = compute_even_starts(run, tolerance, snapper.grid)
                && even_starts[1] - even_starts[0] >= extent
                && run.iter().all(|start| !new_starts.contains_key(start))
            {
                new_starts.extend(run.iter().copied().zip(even_starts));
            }
        }
    }
    let mut shifts_by_centre: BTreeMap<Length, Length> = BTreeMap::new();
    for (_, item) in snapper.iter_snappable(axis) {
        let start = item.start(axis);
        if let Some(&new_start) = new_starts.get(&start) {
            shifts_by_centre.insert(start + item.extent(axis) / 2, new_start - start);
        }
    }
    for item in snapper.items.iter_mut().filter(|item| item.is_snappable(axis)) {
        let start = item.start(axis);
        let by_centre = || Some(start + *shifts_by_centre.get(&(start + item.extent(axis) / 2))?);
        if let Some(new_start) = new_starts.get(&start).copied().or_else(by_centre) {
            item.set_start(axis, new_start);
        }
    }
}

/// The maximal runs in which every pitch is within `tolerance` of the first.
fn split_into_runs(starts: &[Length], tolerance: Length) -> Vec<&[Length]> {
    let (mut runs, mut rest) = (Vec::new(), starts);
    while let [first, second, ..] = *rest {
        let is_similar =
            |[from, to]: &&[Length; 2]| (*to - *from - second + first).abs() <= tolerance;
        let pitch_count = rest.array_windows().take_while(is_similar).count();
        runs.push(&rest[..=pitch_count]);
        rest = &rest[pitch_count..];
    }
    runs
}

/// `run` at a constant pitch, unless that moves a start by more than half of `tolerance`.
fn compute_even_starts(
    run: &[Length],
    tolerance: Length,
    grid: Option<Length>,
) -> Option<Vec<Length>> {
    let mean_pitch = (run[run.len() - 1] - run[0]) / (run.len() as i64 - 1);
    let pitch = mean_pitch.round_to(grid.unwrap_or(Length::from_units(1)));
    let mut origins: Vec<Length> = (0..).zip(run).map(|(n, &start)| start - pitch * n).collect();
    origins.sort_unstable();
    let origin = compute_consensus(&origins, grid);
    let is_near = origins.iter().all(|&other| (other - origin).abs() <= tolerance / 2);
    is_near.then(|| (0..run.len() as i64).map(|n| origin + pitch * n).collect())
}
