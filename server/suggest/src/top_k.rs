//! Partial sorting by score.

/// Keeps the `count` highest scores, in descending order. `get_key` returns the score and a
/// tie-breaker.
pub(crate) fn retain_top_k<T, K: Ord>(
    items: &mut Vec<T>,
    count: usize,
    get_key: impl Fn(&T) -> (f32, K),
) {
    let compare = |one: &T, other: &T| {
        let (one, other) = (get_key(one), get_key(other));
        other.0.total_cmp(&one.0).then_with(|| one.1.cmp(&other.1))
    };
    if items.len() > count {
        items.select_nth_unstable_by(count, compare);
        items.truncate(count);
    }
    items.sort_unstable_by(compare);
}
