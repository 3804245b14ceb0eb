//! Queries the index for a few hundred components, at any library size.

use reglet_layout::Size;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::block_context::BlockContext;
use crate::library::{Address, Key};
use crate::similarity::ComponentDescriptor;
use crate::{IndexedBlock, IndexedComponent, Suggester};

/// Counted from the last anchor backwards.
const MAX_QUERIED_ANCHORS: usize = 16;
/// The number of blocks that are retrieved for their exact matches with anchors.
const MATCHING_BLOCK_COUNT: usize = 8;
/// Bounds the postings that are scanned while skipping those of the current screen.
const MAX_SKIPPED: usize = 1000;

/// Library components, grouped by block.
pub(super) fn find_similar_components<'a>(
    suggester: &Suggester<'a>,
    context: &BlockContext,
    descriptor: &ComponentDescriptor,
    size: Size,
) -> Vec<(&'a IndexedBlock, usize)> {
    let library = suggester.library;
    if suggester.exhaustive {
        let others = suggester.iter_other_blocks(context.block.screen);
        return others.flat_map(|p| (0..p.components.len()).map(move |index| (p, index))).collect();
    }
    let find = |key, size, count_per_direction| {
        find_nearest_addresses(suggester, context, key, size, count_per_direction)
    };
    let mut found: Vec<Address> = find(Key::Category(descriptor.category), size, 56)
        .chain(find(Key::All, size, 24))
        .chain(find(Key::Within(descriptor.kind, context.canvas), size, 12))
        .collect();
    let mut queried = FxHashSet::default();
    let mut match_scores: FxHashMap<u32, f32> = FxHashMap::default();
    for (recency_rank, anchor) in context.anchors.iter().rev().take(MAX_QUERIED_ANCHORS).enumerate()
    {
        let (kind, rect) = (anchor.descriptor.kind, anchor.rect);
        if queried.insert((kind, rect.size())) {
            let count_per_direction = if recency_rank == 0 { 16 } else { 4 };
            found.extend(find(
                Key::After(descriptor.kind, kind, rect.size()),
                size,
                count_per_direction,
            ));
        }
        let exact_matches: Vec<_> = find(Key::At(kind, rect), rect.size(), 12).collect();
        for exact_match in &exact_matches {
            *match_scores.entry(exact_match.slot).or_default() +=
                (exact_matches.len() as f32).sqrt().recip();
        }
    }
    let mut matching_blocks: Vec<_> = match_scores.into_iter().collect();
    let fingerprint = |slot| library.get_block(slot).fingerprint;
    matching_blocks
        .sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| fingerprint(a.0).cmp(&fingerprint(b.0))));
    for &(slot, _) in matching_blocks.iter().take(MATCHING_BLOCK_COUNT) {
        let components = (0..).zip(&library.get_block(slot).components);
        let same_category = components
            .filter(|(_, component)| component.descriptor.category == descriptor.category);
        found.extend(same_category.map(|(component, _)| Address { slot, component }));
    }
    found.sort_unstable();
    found.dedup();
    found
        .iter()
        .map(|address| (library.get_block(address.slot), address.component.into()))
        .collect()
}

/// The components of `key` that are nearest to `size`.
pub(crate) fn sample_components<'a>(
    suggester: &Suggester<'a>,
    context: &BlockContext,
    key: Key,
    size: Size,
    count_per_direction: usize,
) -> Vec<&'a IndexedComponent> {
    let component =
        |at: Address| &suggester.library.get_block(at.slot).components[usize::from(at.component)];
    find_nearest_addresses(suggester, context, key, size, count_per_direction)
        .map(component)
        .collect()
}

/// The postings of `key` that are nearest to `size`, excluding the current screen.
fn find_nearest_addresses<'a>(
    suggester: &'a Suggester,
    context: &'a BlockContext,
    key: Key,
    size: Size,
    count_per_direction: usize,
) -> impl Iterator<Item = Address> + 'a {
    let is_other = move |address: &Address| {
        !suggester.is_from_screen(context.block.screen, suggester.library.get_block(address.slot))
    };
    let directions = suggester.library.scan_from(key, size).into_iter();
    directions.flat_map(move |direction| {
        direction.take(MAX_SKIPPED).filter(is_other).take(count_per_direction)
    })
}
