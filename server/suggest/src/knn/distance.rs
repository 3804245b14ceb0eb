//! The distance between the feature vectors of two aligned blocks.

use reglet_layout::{Rect, Size};

use super::alignment::Alignment;
use crate::IndexedBlock;
use crate::query::Query;
use crate::similarity::ComponentDescriptor;

/// The paper's α: the weight of the subject's area.
const AREA_WEIGHT: f32 = 3.0;
/// The distance between unrelated types, in place of the paper's word vectors.
const TYPE_DISTANCE: f32 = 0.3;
/// The paper's λ and γ: a component's minimum weight, and the distance at which it is reached.
const MATCHED: (f32, f32) = (0.3, 4.0);
const UNMATCHED: (f32, f32) = (0.2, 3.0);

pub(super) fn compute_block_distance(
    query: &Query,
    block: &IndexedBlock,
    alignment: &Alignment,
) -> f32 {
    let (anchors, canvas) = (&query.context.anchors, query.context.canvas);
    let counterpart = &block.components[alignment.counterpart];
    let subject = |rect: Rect, canvas| {
        let [_, _, w, h] = normalize_rect(rect, canvas);
        [w, h, AREA_WEIGHT * (w * h).sqrt()]
    };
    let ours = subject(query.region.rect(Default::default()), canvas);
    let mut squares = compute_squared_distance(ours, subject(counterpart.rect, block.canvas))
        + compute_squared_type_distance(&query.descriptor, &counterpart.descriptor);

    let adjacent =
        &anchors[alignment.insertion.saturating_sub(1)..anchors.len().min(alignment.insertion + 1)];
    let middle = |n: usize| {
        adjacent.iter().map(|a| compute_centre(a.rect, canvas)[n]).sum::<f32>()
            / adjacent.len() as f32
    };
    for (index, (anchor, component)) in anchors.iter().zip(&alignment.components).enumerate() {
        let steps = match index < alignment.insertion {
            true => alignment.insertion - index,
            false => index + 1 - alignment.insertion,
        };
        let own = normalize_rect(anchor.rect, canvas);
        squares += match component.map(|component| &block.components[component]) {
            Some(component) => {
                let squared_offset =
                    compute_squared_distance(own, normalize_rect(component.rect, block.canvas));
                compute_weight(steps, MATCHED).powi(2)
                    * (squared_offset
                        + compute_squared_type_distance(&anchor.descriptor, &component.descriptor))
            }
            None => {
                let proximity = |n: usize| {
                    (0.5 - (middle(n) - compute_centre(anchor.rect, canvas)[n]).abs()).max(0.0)
                };
                let penalty = [proximity(0), 0.5 * proximity(1), own[2], own[3]];
                compute_weight(steps, UNMATCHED).powi(2)
                    * compute_squared_distance(penalty, [0.0; 4])
            }
        };
    }
    squares.sqrt()
}

/// Equation 19: components far from the insertion point matter less.
fn compute_weight(steps: usize, (minimum, reach): (f32, f32)) -> f32 {
    (1.0 - (steps as f32 / reach).powi(2)).max(minimum)
}

fn normalize_rect(rect: Rect, canvas: Size) -> [f32; 4] {
    let (w, h) = (canvas.w.to_f32(), canvas.h.to_f32());
    [rect.x.to_f32() / w, rect.y.to_f32() / h, rect.w.to_f32() / w, rect.h.to_f32() / h]
}

fn compute_centre(rect: Rect, canvas: Size) -> [f32; 2] {
    let [x, y, w, h] = normalize_rect(rect, canvas);
    [x + w / 2.0, y + h / 2.0]
}

fn compute_squared_distance<const N: usize>(one: [f32; N], other: [f32; N]) -> f32 {
    one.iter().zip(other).map(|(one, other)| (one - other).powi(2)).sum()
}

fn compute_squared_type_distance(one: &ComponentDescriptor, other: &ComponentDescriptor) -> f32 {
    (TYPE_DISTANCE * (1.0 - one.compute_kind_similarity(other))).powi(2)
}
