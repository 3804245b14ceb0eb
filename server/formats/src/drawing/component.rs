//! Converts simplified layers to components.

use reglet_layout::{Component, Name, RectIndex, naming};

use super::classification::classify_layer;
use super::layer::{Layer, Shape};
use super::layer_names::find_role;
use super::painted_area::is_overlap_visible;
use super::reading_order::sort_in_reading_order;
use super::widget::Role;
use crate::overlaps::{allow_overlaps, find_intersecting_pairs};

/// Makes overlays of the lines and floating widgets that cross a sibling, at every depth.
pub(super) fn mark_overlays(layers: &mut [Layer]) {
    let siblings = RectIndex::new(layers.iter().map(|layer| layer.rect).enumerate());
    for (index, layer) in layers.iter_mut().enumerate() {
        let is_line =
            layer.shape.clone().detect_line(layer.rect) == Shape::Line && layer.text.is_none();
        layer.flags.overlay |= siblings
            .any_overlap(layer.rect, usize::MAX, |other, _| other != index)
            && (is_line || find_role(layer) == Some(Role::Floating));
        mark_overlays(&mut layer.children);
    }
}

pub(super) fn convert_layers(mut layers: Vec<Layer>) -> Vec<Component> {
    sort_in_reading_order(&mut layers);
    let rects: Vec<_> =
        layers.iter().map(|layer| (!layer.flags.overlay).then_some(layer.rect)).collect();
    let mut pairs = find_intersecting_pairs(&rects);
    pairs.retain(|&(earlier, later)| !is_overlap_visible(&layers[earlier], &layers[later]));
    let mut components: Vec<_> = layers.into_iter().map(convert_layer).collect();
    allow_overlaps(&mut components, pairs);
    components
}

fn convert_layer(layer: Layer) -> Component {
    let (kind, variant, name_words) = classify_layer(&layer);
    let name = naming::join_identifier(&name_words, kind.as_str()).map(|name| Name::new(&name));
    Component {
        id: layer.id,
        variant,
        name: name.filter(|name| name.as_str() != kind.as_str()),
        label: layer.text,
        flags: layer.flags,
        children: convert_layers(layer.children),
        ..Component::from_rect(kind, layer.rect)
    }
}
