//! Non-maximum suppression of suggestions.

use reglet_layout::Rect;

/// Two boxes with a higher IoU are near-duplicates.
const NEAR_DUPLICATE_IOU: f64 = 0.75;
/// A near-duplicate is kept only with this fraction of the best probability. For example, a label
/// may align with either the top or the centre of its input.
const MIN_RELATIVE_PROBABILITY: f32 = 0.15;

/// The first `count` entries of `ranked`, with at most one near-duplicate among them.
pub(crate) fn select_diverse<T>(
    ranked: Vec<T>,
    count: usize,
    get_scored_rect: impl Fn(&T) -> (Rect, f32),
) -> Vec<T> {
    let (mut selected, mut allows_near_duplicate): (Vec<T>, _) = (Vec::new(), true);
    for next in ranked {
        let (rect, probability) = get_scored_rect(&next);
        let earlier = || selected.iter().map(&get_scored_rect);
        let is_near_duplicate = earlier().any(|(other, _)| other.iou(rect) > NEAR_DUPLICATE_IOU);
        let is_competitive = earlier().all(|(other, other_probability)| {
            other != rect && probability >= MIN_RELATIVE_PROBABILITY * other_probability
        });
        if selected.len() < count
            && (!is_near_duplicate || (allows_near_duplicate && is_competitive))
        {
            allows_near_duplicate &= !is_near_duplicate;
            selected.push(next);
        }
    }
    selected
}

#[cfg(test)]
mod tests {
    use super::*;

    fn select_x_coordinates(ranked: &[(i64, f32)]) -> Vec<i64> {
        let selected = select_diverse(ranked.to_vec(), 3, |&(x, probability)| {
            (Rect::from_units(x, 0, 50, 10), probability)
        });
        selected.into_iter().map(|(x, _)| x).collect()
    }

    #[test]
    fn keeps_at_most_one_probable_near_duplicate() {
        assert_eq!(
            select_x_coordinates(&[(0, 0.8), (1, 0.1), (60, 0.05), (120, 0.01)]),
            [0, 60, 120]
        );
        assert_eq!(
            select_x_coordinates(&[(0, 0.3), (0, 0.3), (1, 0.3), (2, 0.3), (60, 0.01)]),
            [0, 1, 60]
        );
    }
}
