use super::layer::Layer;

/// Top to bottom, and left to right among those that start on about one line. Backgrounds, which
/// start in the corner and are the furthest back, stay first.
pub(super) fn sort_in_reading_order(layers: &mut [Layer]) {
    layers.sort_by_key(|layer| layer.rect.y);
    let mut rest = layers;
    while let Some(first) = rest.first().map(|layer| layer.rect) {
        let is_on_same_line =
            |layer: &&Layer| layer.rect.y - first.y <= first.h.min(layer.rect.h) / 2;
        let (line, below) = rest.split_at_mut(rest.iter().take_while(is_on_same_line).count());
        line.sort_by_key(|layer| layer.rect.x);
        rest = below;
    }
}
