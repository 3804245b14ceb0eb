//! Decides whether a screen is rough, and estimates the noise in its numbers.

use reglet_layout::{Block, Component, Kind, Length, Rect, Screen, Size, Units};

/// Each value is compared with at most this many of the next larger ones.
const MAX_NEIGHBOURS: usize = 8;
/// Mismatches must exceed their threshold by this count, so that a few are no evidence.
const MIN_EXCESS_MISMATCHES: usize = 3;

#[derive(Clone, Copy)]
pub struct NoiseEstimate {
    /// The maximum difference between two values that were intended to be equal.
    pub tolerance: Length,
    pub has_noisy_sizes: bool,
}

impl NoiseEstimate {
    /// `None` unless `screen` is rough. Finished screens have many intentional small offsets, but
    /// components of one type have one height, and most nearby edges are equal.
    pub fn from_screen(screen: &Screen) -> Option<Self> {
        let max_shift = compute_max_shift(screen);
        if screen.units == Units::GridCells {
            let estimate = Self { tolerance: max_shift, has_noisy_sizes: true };
            return has_fractional_cells(screen).then_some(estimate);
        }
        let compare = |get_value| PairStatistics::from_screen(screen, max_shift, get_value);
        // Tops are compared within a type only, since a label is often lower than its field.
        let starts = compare(|_, rect| (None, rect.x))
            .merge(compare(|child, rect| (Some(&child.kind), rect.y)));
        let heights = compare(|child, rect| (Some(&child.kind), rect.h));
        let has_noisy_heights = heights.mismatches.len() >= heights.match_count.max(1);
        let sizes = heights.merge(compare(|child, rect| (Some(&child.kind), rect.w)));

        let mismatch_count = starts.mismatches.len() + sizes.mismatches.len();
        let match_count = starts.match_count + sizes.match_count;
        let has_noisy_sizes = sizes.mismatches.len() > sizes.match_count;
        let has_noisy_boxes =
            has_noisy_heights && mismatch_count >= match_count * 3 / 2 + MIN_EXCESS_MISMATCHES;
        let has_noisy_starts =
            starts.mismatches.len() >= starts.match_count * 4 + MIN_EXCESS_MISMATCHES;
        let median =
            starts.compute_median_mismatch().filter(|_| has_noisy_boxes || has_noisy_starts)?;
        // Two values with errors up to `d` differ by a median of `0.6 d`, and rarely by over `1.5 d`.
        Some(Self { tolerance: (median * 5 / 2).min(max_shift), has_noisy_sizes })
    }
}

/// The largest difference that can be unintentional: about 1/64 of the screen's size.
pub fn compute_max_shift(screen: &Screen) -> Length {
    let Size { w, h } = screen.size.unwrap_or_default();
    w.max(h.min(w * 2)) / 64
}

/// Whether most boxes are off whole cells, on a canvas too large to be in normalized coordinates.
fn has_fractional_cells(screen: &Screen) -> bool {
    let cell = Length::from_units(1);
    let is_whole = |Rect { x, y, w, h }| [x, y, w, h].iter().all(|n| n.is_multiple_of(cell));
    let rects = || screen.walk().filter_map(Component::solid_rect);
    rects().filter(|&rect| is_whole(rect)).count() * 2 < rects().count()
        && compute_max_shift(screen) >= cell / 5
}

/// Over the pairs of siblings that have the same key and nearby values.
#[derive(Default)]
struct PairStatistics {
    match_count: usize,
    /// The differences above 0.
    mismatches: Vec<Length>,
}

impl PairStatistics {
    fn from_screen(
        screen: &Screen,
        max_difference: Length,
        get_value: fn(&Component, Rect) -> (Option<&Kind>, Length),
    ) -> Self {
        let mut statistics = Self::default();
        for block in Block::iter_all(screen) {
            let create_entry = |child| {
                let rect = Component::solid_rect(child)?;
                Some((get_value(child, rect), max_difference.min(rect.h / 2)))
            };
            let mut entries: Vec<_> = block.children().iter().filter_map(create_entry).collect();
            entries.sort_unstable();
            for (index, &((key, value), limit)) in entries.iter().enumerate() {
                for &((other_key, other), _) in entries[index + 1..].iter().take(MAX_NEIGHBOURS) {
                    match other - value {
                        difference if other_key != key || difference > limit => break,
                        difference if difference <= Length::TOLERANCE => {
                            statistics.match_count += 1
                        }
                        difference => statistics.mismatches.push(difference),
                    }
                }
            }
        }
        statistics
    }

    fn merge(mut self, other: Self) -> Self {
        self.match_count += other.match_count;
        self.mismatches.extend(other.mismatches);
        self
    }

    fn compute_median_mismatch(mut self) -> Option<Length> {
        let index = self.mismatches.len().checked_sub(1)? / 2;
        Some(*self.mismatches.select_nth_unstable(index).1)
    }
}
