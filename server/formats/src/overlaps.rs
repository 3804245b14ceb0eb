//! The language has only boxes. Where two intersect but their tool shows no overlap, an `over`
//! relation tells the linter so.

use reglet_layout::naming::{create_name, deduplicate_names};
use reglet_layout::{Component, Condition, MAX_OVERLAPS, Name, Rect, RectIndex, Relation, Target};

/// A component that needs more `over` relations than this becomes an overlay.
const MAX_RELATIONS: usize = 8;

/// Pairs of an earlier and a later sibling's index.
pub(crate) type IndexPair = (usize, usize);

/// The pairs of boxes in `rects` that intersect, at most [`MAX_OVERLAPS`] for each later one.
pub(crate) fn find_intersecting_pairs(rects: &[Option<Rect>]) -> Vec<IndexPair> {
    let indexed_rects =
        || rects.iter().enumerate().filter_map(|(index, &rect)| Some((index, rect?)));
    let (rect_index, mut pairs) = (RectIndex::new(indexed_rects()), Vec::new());
    for (later, rect) in indexed_rects() {
        let start = pairs.len();
        rect_index.any_overlap(rect, later, |earlier, _| {
            pairs.push((earlier, later));
            pairs.len() - start == MAX_OVERLAPS
        });
        pairs[start..].sort_unstable();
    }
    pairs
}

/// Allows each of `pairs`, which are sorted by their later index, to overlap.
pub(crate) fn allow_overlaps(siblings: &mut [Component], mut pairs: Vec<IndexPair>) {
    if pairs.is_empty() {
        return;
    }
    for group in pairs.chunk_by(|a, b| a.1 == b.1).filter(|group| group.len() > MAX_RELATIONS) {
        siblings[group[0].1].flags.overlay = true;
    }
    pairs.retain(|&(earlier, later)| !siblings[later].may_overlap(&siblings[earlier]));
    for &(earlier, _) in &pairs {
        let Component { name, label, kind, .. } = &mut siblings[earlier];
        name.get_or_insert_with(|| {
            let from_label = label.as_deref().and_then(|label| create_name(label, kind.as_str()));
            from_label.unwrap_or_else(|| Name::new(&format!("{kind}-{}", earlier + 1)))
        });
    }
    deduplicate_names(siblings);
    for (earlier, later) in pairs {
        let target = Target::Sibling(siblings[earlier].name.clone().expect("named above"));
        siblings[later].relations.push(Relation { condition: Condition::Over, target, by: None });
    }
}
