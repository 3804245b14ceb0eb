//! Finds the screens on a draw.io or Excalidraw page, where they are often plain boxes.

use reglet_layout::{Length, Rect, RectIndex, Screen};

use super::artwork::is_graphic;
use super::layer::{Layer, Shape};
use super::layer_names::is_default_name;
use super::nesting::nest_layers;
use super::page::{OUTSIDE_SCREENS, Page, STANDALONE_GRAPHICS, convert_frame};
use super::reading_order::sort_in_reading_order;
use crate::skipped::SkippedElements;

const MIN_SCREEN_SIZE: Length = Length::from_units(200);
/// Boxes that are closer than this are the panels of one screen.
const MIN_SCREEN_GAP: Length = Length::from_units(24);

/// Frames, devices and large isolated boxes. A page with none is one screen.
pub(crate) fn find_whiteboard_screens(
    mut page: Page,
    skipped: &mut SkippedElements,
) -> Vec<Screen> {
    let page_title = page.get_title();
    page.flatten_sections();
    nest_layers(&mut page.layers);
    let is_only_layer = page.layers.len() == 1;
    let is_icon = |layer: &mut Layer| {
        (is_only_layer || layer.shape == Shape::Frame) && layer.is_icon_sized() && is_graphic(layer)
    };
    for icon in page.layers.extract_if(.., is_icon) {
        skipped.record(STANDALONE_GRAPHICS, icon.get_title());
    }
    mark_isolated_boxes(&mut page.layers);
    let mut frames: Vec<_> =
        page.layers.extract_if(.., |layer| layer.shape == Shape::Frame).collect();
    if frames.is_empty() {
        return page.into_frame().map(|frame| convert_frame(frame, skipped)).into_iter().collect();
    }
    sort_in_reading_order(&mut frames);
    extract_captions(&mut frames, &mut page.layers);
    page.layers.iter().for_each(|layer| skipped.record(OUTSIDE_SCREENS, layer.get_title()));
    for frame in frames.iter_mut().filter(|frame| is_default_name(&frame.name)) {
        frame.name = frame.text.take().unwrap_or_else(|| page_title.clone());
    }
    frames.into_iter().map(|frame| convert_frame(frame, skipped)).collect()
}

/// Makes frames of the large isolated boxes, if the frames then contain two thirds of the layers.
fn mark_isolated_boxes(layers: &mut [Layer]) {
    let is_large_box = |layer: &Layer| {
        matches!(layer.shape, Shape::Rectangle | Shape::Group)
            && layer.rect.w.min(layer.rect.h) >= MIN_SCREEN_SIZE
            && !layer.children.is_empty()
    };
    let shapes = layers.iter().enumerate().filter(|(_, layer)| layer.shape != Shape::Text);
    let shapes = RectIndex::new(shapes.map(|(index, layer)| (index, layer.rect)));
    let is_isolated = |index: usize| {
        let (Rect { x, y, w, h }, gap) = (layers[index].rect, MIN_SCREEN_GAP);
        let expanded = Rect { x: x - gap, y: y - gap, w: w + gap * 2, h: h + gap * 2 };
        let is_panel = |other, rect: Rect| other != index && rect.w.max(rect.h) * 3 > w.min(h);
        !shapes.any_overlap(expanded, usize::MAX, is_panel)
    };
    let is_screen = |&index: &usize| {
        layers[index].shape == Shape::Frame || is_large_box(&layers[index]) && is_isolated(index)
    };
    let indices: Vec<_> = (0..layers.len()).filter(is_screen).collect();
    let contained_count = indices.iter().flat_map(|&index| layers[index].walk()).count();
    if contained_count * 3 >= layers.iter().flat_map(Layer::walk).count() * 2 {
        indices.into_iter().for_each(|index| layers[index].shape = Shape::Frame);
    }
}

/// A text directly above an unnamed frame becomes its name.
fn extract_captions(frames: &mut [Layer], other_layers: &mut Vec<Layer>) {
    let texts = other_layers.iter().enumerate().filter(|(_, layer)| layer.shape == Shape::Text);
    let texts = RectIndex::new(texts.map(|(index, layer)| (index, layer.rect)));
    for frame in frames.iter_mut().filter(|frame| is_default_name(&frame.name)) {
        let max_distance = frame.rect.h / 8;
        let above = Rect { y: frame.rect.y - max_distance, h: max_distance, ..frame.rect };
        texts.any_overlap(above, usize::MAX, |index, _| {
            frame.name = other_layers[index].text.take().unwrap_or_default();
            true
        });
    }
    other_layers.retain(|layer| layer.shape != Shape::Text || layer.text.is_some());
}
