//! Minimum Bayes risk selection among the sampled layouts of one block.

use reglet_layout::{Block, Kind, Rect};

use super::request::GeneratedLayout;

/// Among the layouts with the fewest invalid boxes, the one most similar to the others.
pub fn select_most_typical(
    block: &Block,
    mut layouts: Vec<GeneratedLayout>,
) -> Option<GeneratedLayout> {
    let boxes: Vec<_> = layouts.iter().map(|layout| list_generated_rects(block, layout)).collect();
    let agreement = |index: usize| -> f64 {
        let others = (0..boxes.len()).filter(|&other| other != index);
        others.map(|other| compute_similarity(&boxes[index], &boxes[other])).sum()
    };
    let scores = (0..layouts.len())
        .map(|index| (index, agreement(index) - (layouts[index].invalid * layouts.len()) as f64));
    let (best, _) = scores.max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(layouts.swap_remove(best))
}

fn list_generated_rects<'a>(
    block: &Block<'a>,
    layout: &'a GeneratedLayout,
) -> Vec<(&'a Kind, Rect)> {
    let filled =
        block.children().iter().zip(&layout.rects).filter(|(child, _)| child.is_unplaced());
    let filled = filled.filter_map(|(child, rect)| Some((&child.kind, (*rect)?)));
    filled.chain(layout.added.iter().map(|(kind, rect)| (kind, *rect))).collect()
}

/// The mean IoU under a greedy matching of boxes of the same type.
fn compute_similarity(ours: &[(&Kind, Rect)], theirs: &[(&Kind, Rect)]) -> f64 {
    let pairs = (0..ours.len()).flat_map(|a| (0..theirs.len()).map(move |b| (a, b)));
    let pairs = pairs.filter(|&(a, b)| ours[a].0 == theirs[b].0);
    let mut pairs: Vec<_> = pairs.map(|(a, b)| (ours[a].1.iou(theirs[b].1), a, b)).collect();
    pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (mut total, mut paired) = (0.0, [0u64; 2]);
    for (iou, a, b) in pairs {
        if paired[0] & 1 << a == 0 && paired[1] & 1 << b == 0 {
            (total, paired) = (total + iou, [paired[0] | 1 << a, paired[1] | 1 << b]);
        }
    }
    total / ours.len().max(theirs.len()).max(1) as f64
}
