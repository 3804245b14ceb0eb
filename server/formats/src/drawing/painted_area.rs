//! Compares layers by what they paint. A viewer sees neither the corners of a circle's box, nor
//! the empty part of a text box, nor the box of a group.

use reglet_layout::{Length, Rect, Region};

use super::layer::{Layer, Paint, Shape};
use crate::geometry::{clamp_rect, convert_to_region, crop_rect, is_inside};
use crate::outline::Outline;

/// An overlap or overhang up to this depth is a shared border or a rounding error.
const MAX_INVISIBLE_DEPTH: Length = Length::from_units(1);
/// After this many comparisons of their descendants, two layers are assumed to overlap.
const MAX_COMPARISONS: usize = 4096;

/// Whether only its children and parts are painted.
fn is_transparent_container(layer: &Layer) -> bool {
    layer.paint == Paint::None && layer.children.len() + layer.merged_parts.len() > 0
}

/// Overlays are exempt from the comparisons of their parent too.
fn iter_contents(layer: &Layer) -> impl Iterator<Item = &Layer> {
    layer.children.iter().chain(&layer.merged_parts).filter(|child| !child.flags.overlay)
}

pub(super) fn get_outline(layer: &Layer) -> Outline {
    layer.outline.as_deref().copied().unwrap_or_else(|| Outline::from_bounds(layer.rect.into()))
}

pub(super) fn is_overlap_visible(a: &Layer, b: &Layer) -> bool {
    compare_layers(a, b, a.rect, &mut 0)
}

/// Whether both paint a common area inside `clip_rect`.
fn compare_layers(a: &Layer, b: &Layer, clip_rect: Rect, comparison_count: &mut usize) -> bool {
    *comparison_count += 1;
    if *comparison_count > MAX_COMPARISONS {
        return true;
    }
    let common = clip_rect.intersection(a.rect).and_then(|rect| rect.intersection(b.rect));
    let Some(common) = common.filter(|rect| rect.w.min(rect.h) > MAX_INVISIBLE_DEPTH) else {
        return false;
    };
    // Two thin lines rarely cross where their boxes do.
    if a.shape == Shape::Stroke && b.shape == Shape::Stroke {
        return false;
    }
    for (container, other) in [(a, b), (b, a)] {
        if is_transparent_container(container) {
            let mut contents = iter_contents(container).filter(|child| child.shape != Shape::Line);
            return contents.any(|child| compare_layers(child, other, common, comparison_count));
        }
    }
    let [a, b, common] = [get_outline(a), get_outline(b), Outline::from_bounds(common.into())];
    let min_depth = MAX_INVISIBLE_DEPTH.to_f64();
    // This test is linear in the vertices, and settles most deep overlaps.
    let centre = common.bounds.compute_centre();
    [&a, &b].iter().all(|outline| outline.contains(centre, min_depth))
        || [(&a, &b), (&a, &common), (&b, &common)].iter().all(|(a, b)| a.overlaps(b, min_depth))
}

/// The bounding box of what `layer` paints, if anything.
pub(super) fn compute_painted_rect(layer: &Layer) -> Option<Rect> {
    let rect = match is_transparent_container(layer) {
        true => iter_contents(layer).filter_map(compute_painted_rect).reduce(Rect::union),
        false => get_outline(layer).compute_bounds().to_thickened_rect(),
    };
    rect?.intersection(layer.rect)
}

/// Enlarges each transparent container in `layers` to include what its children paint.
pub(super) fn expand_transparent_containers(layers: &mut [Layer]) {
    for layer in layers {
        expand_transparent_containers(&mut layer.children);
        if layer.paint == Paint::None && !layer.flags.scroll && !layer.flags.scroll_x {
            let children = layer.children.iter().filter(|child| !child.flags.overlay);
            layer.rect = children.filter_map(compute_painted_rect).fold(layer.rect, Rect::union);
        }
    }
}

/// Crops each descendant of `parent` whose box leaves its bounds while its paint does not.
pub(super) fn crop_invisible_overhangs(parent: &mut Layer, screen_bounds: Region) {
    let [parent_bounds, screen_bounds] = [convert_to_region(parent.rect), screen_bounds]
        .map(|region| parent.flags.open_edges(region));
    for child in &mut parent.children {
        let bounds = if child.flags.overlay { screen_bounds } else { parent_bounds };
        let is_painted_inside = |rect| is_inside(rect, bounds.expand(MAX_INVISIBLE_DEPTH));
        if !is_inside(child.rect, bounds)
            && compute_painted_rect(child).is_none_or(is_painted_inside)
        {
            child.rect =
                crop_rect(child.rect, bounds).unwrap_or_else(|| clamp_rect(child.rect, bounds));
        }
        crop_invisible_overhangs(child, screen_bounds);
    }
}
