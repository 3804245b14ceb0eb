//! A shape that is drawn on a larger one becomes its child.

use std::cmp::Reverse;
use std::mem::{discriminant, take};

use reglet_layout::{Alignment, Axis, Length, Rect, RectIndex};

use super::layer::{Layer, MAX_CONTROL_SIZE, Paint, Shape};
use super::painted_area::{compute_painted_rect, get_outline};
use crate::geometry::Bounds;

/// The containers that are considered for one layer, which keeps the time linear.
const MAX_CANDIDATES: usize = 64;

/// Moves each layer that lies on a sibling into the outermost such sibling. Keeps the z-order.
pub(super) fn nest_layers(layers: &mut Vec<Layer>) {
    if layers.len() < 2 || !layers.iter().any(can_contain) {
        return;
    }
    let containers = find_outermost_containers(layers);
    let mut children: Vec<Vec<Layer>> = layers.iter().map(|_| Vec::new()).collect();
    let mut roots = Vec::new();
    for ((index, mut layer), container) in take(layers).into_iter().enumerate().zip(containers) {
        if index == container {
            children[index].append(&mut layer.children);
            roots.push((index, layer));
        } else {
            children[container].push(layer);
        }
    }
    let attach_children = |(index, root)| Layer { children: take(&mut children[index]), ..root };
    layers.extend(roots.into_iter().map(attach_children));
}

/// For each layer, the index of the outermost one that contains it, or its own index.
fn find_outermost_containers(layers: &[Layer]) -> Vec<usize> {
    // A text lies where its glyphs are.
    let compute_rect = |layer: &Layer| match layer.shape {
        Shape::Text => compute_painted_rect(layer).unwrap_or(layer.rect),
        _ => layer.rect,
    };
    let rects: Vec<_> = layers.iter().map(compute_rect).collect();
    let mut indices_by_area: Vec<_> = (0..layers.len()).collect();
    indices_by_area.sort_by_key(|&index| Reverse(rects[index].size().area()));
    let iter_ranked = || indices_by_area.iter().copied().enumerate();
    let containers = iter_ranked().filter(|&(_, index)| can_contain(&layers[index]));
    let containers = RectIndex::new(containers.map(|(rank, index)| (rank, rects[index])));

    let mut outermost: Vec<_> = (0..layers.len()).collect();
    for (rank, index) in iter_ranked().filter(|&(_, index)| !layers[index].flags.overlay) {
        let (layer, mut smallest_rank, mut candidate_count) = (&layers[index], None, 0);
        containers.any_overlap(compute_centre(rects[index]), rank, |container_rank, _| {
            let container_index = indices_by_area[container_rank];
            let container = &layers[container_index];
            // A filled shape in front hides the layer instead.
            let is_layer_visible = container_index < index || container.paint == Paint::StrokeOnly;
            if is_layer_visible
                && Some(container_rank) > smallest_rank
                && lies_on(rects[index], container)
                && !conflicts_with(layer, container)
            {
                smallest_rank = Some(container_rank);
            }
            candidate_count += 1;
            candidate_count == MAX_CANDIDATES
        });
        outermost[index] = smallest_rank.map_or(index, |rank| outermost[indices_by_area[rank]]);
    }
    outermost
}

fn can_contain(layer: &Layer) -> bool {
    !layer.flags.overlay && !matches!(layer.shape, Shape::Text | Shape::Line | Shape::Stroke)
}

/// A tiny box at the centre of `rect`.
fn compute_centre(rect: Rect) -> Rect {
    let [x, y] = Axis::BOTH.map(|axis| rect.compute_alignment_coordinate(axis, Alignment::Centre));
    let radius = Length::TOLERANCE * 5;
    Rect { x: x - radius, y: y - radius, w: radius * 2, h: radius * 2 }
}

/// Six sevenths of `rect` are enough, since drawings are imprecise.
fn lies_on(rect: Rect, container: &Layer) -> bool {
    let common_area = rect.intersection(container.rect).map_or(0, |common| common.size().area());
    common_area >= rect.size().area() / 7 * 6
        && get_outline(container).contains(Bounds::from(rect).compute_centre(), 0.0)
}

/// Whether `front` duplicates or hides `back`, and so is neither its content nor its decoration.
pub(super) fn conflicts_with(front: &Layer, back: &Layer) -> bool {
    if front.shape == Shape::Text {
        return false;
    }
    let has_text = || front.iter_texts().next().is_some();
    let is_same_size = Axis::BOTH.iter().all(|&axis| {
        (front.rect.size().on(axis) - back.rect.size().on(axis)).abs() <= Length::from_units(2)
    });
    if !is_same_size {
        let is_control = back.text.is_some() && back.rect.h <= MAX_CONTROL_SIZE;
        return is_control && front.rect.overlaps(compute_centre(back.rect)) && has_text();
    }
    let is_duplicate =
        discriminant(&front.shape) == discriminant(&back.shape) && front.paint == back.paint;
    let is_opaque_box = front.paint == Paint::Opaque && front.shape == Shape::Rectangle;
    is_duplicate
        || is_opaque_box && (back.paint == Paint::Opaque || back.text.is_some())
        || back.text.is_some() && has_text()
}
