//! The frequencies of types, variants, sizes and gaps in the library.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;

use reglet_layout::{Axis, Kind, Length, Size};
use rustc_hash::FxHashMap;

use super::indexed_block::IndexedBlock;
use super::neighbours::find_preceding_neighbour;

/// The number of sizes or gaps that a query returns.
const MAX_COMMON_VALUES: usize = 8;

/// How the library uses one type. Each list is sorted by descending frequency.
#[derive(Clone, Debug, PartialEq)]
pub struct KindUsage {
    pub kind: Kind,
    pub count: u32,
    pub variants: Vec<Kind>,
    pub sizes: Vec<Size>,
}

/// A multiset that supports removal.
#[derive(Clone, Debug)]
pub(crate) struct Counter<T>(FxHashMap<T, u32>);

impl<T> Default for Counter<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Clone + Hash + Ord> Counter<T> {
    pub fn add(&mut self, value: &T, delta: i32) {
        let count = self.0.entry(value.clone()).or_default();
        *count = count.saturating_add_signed(delta);
        if *count == 0 {
            self.0.remove(value);
        }
    }

    pub fn list_most_common(&self, limit: usize) -> Vec<T> {
        let mut counted: Vec<_> = self.0.iter().map(|(value, &n)| (Reverse(n), value)).collect();
        if counted.len() > limit {
            counted.select_nth_unstable(limit);
            counted.truncate(limit);
        }
        counted.sort_unstable();
        counted.into_iter().map(|(_, value)| value.clone()).collect()
    }
}

#[derive(Default)]
struct KindStatistics {
    count: u32,
    variants: Counter<Kind>,
    sizes: Counter<Size>,
}

#[derive(Default)]
pub(super) struct LibraryStatistics {
    kinds: BTreeMap<Kind, KindStatistics>,
    gaps: [Counter<Length>; 2],
}

impl LibraryStatistics {
    /// Adds `block` if `delta` is 1, and removes it if `delta` is -1.
    pub fn count_block(&mut self, block: &IndexedBlock, delta: i32) {
        for component in &block.components {
            let statistics = self.kinds.entry(component.kind.clone()).or_default();
            statistics.count = statistics.count.saturating_add_signed(delta);
            statistics.sizes.add(&component.rect.size(), delta);
            component.variant.iter().for_each(|variant| statistics.variants.add(variant, delta));
            if statistics.count == 0 {
                self.kinds.remove(&component.kind);
            }
            for axis in Axis::BOTH {
                if let Some(before) = find_preceding_neighbour(&block.components, component, axis) {
                    let gap = component.rect.start(axis) - before.end(axis);
                    self.gaps[axis as usize].add(&gap, delta);
                }
            }
        }
    }

    pub fn list_kind_usage(&self) -> Vec<KindUsage> {
        let usage = |(kind, statistics): (&Kind, &KindStatistics)| KindUsage {
            kind: kind.clone(),
            count: statistics.count,
            variants: statistics.variants.list_most_common(usize::MAX),
            sizes: statistics.sizes.list_most_common(MAX_COMMON_VALUES),
        };
        let mut usages: Vec<KindUsage> = self.kinds.iter().map(usage).collect();
        usages.sort_by_key(|usage| Reverse(usage.count));
        usages
    }

    pub fn find_common_gaps(&self, axis: Axis) -> Vec<Length> {
        self.gaps[axis as usize].list_most_common(MAX_COMMON_VALUES)
    }
}
