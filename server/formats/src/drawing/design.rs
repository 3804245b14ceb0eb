//! Finds the screens in a Sketch or Figma file.

use reglet_layout::Screen;

use super::artwork::is_graphic;
use super::layer::{Layer, Shape};
use super::page::{OUTSIDE_SCREENS, Page, STANDALONE_GRAPHICS, convert_frame};
use crate::skipped::{SYMBOL_DEFINITIONS, SkippedElements};

/// Artboards and frames. A file with none falls back on whole pages, then on composite symbols.
pub(crate) fn find_design_screens(
    mut pages: Vec<Page>,
    skipped: &mut SkippedElements,
) -> Vec<Screen> {
    let (mut frames, mut definitions) = (Vec::new(), Vec::new());
    for page in &mut pages {
        page.flatten_sections();
        for layer in std::mem::take(&mut page.layers) {
            let is_frame = layer.shape == Shape::Frame || layer.is_screen_sized();
            if is_variant_sheet(&layer) {
                skipped.record(SYMBOL_DEFINITIONS, layer.get_title());
            } else if is_frame && is_graphic(&layer) {
                skipped.record(STANDALONE_GRAPHICS, layer.get_title());
            } else if is_frame {
                frames.push(layer);
            } else if layer.shape == Shape::Definition {
                definitions.push(layer);
            } else {
                page.layers.push(layer);
            }
        }
    }
    if frames.is_empty() {
        frames.extend(pages.extract_if(.., |page| has_layout(page)).filter_map(Page::into_frame));
    }
    if frames.is_empty() {
        frames.extend(definitions.extract_if(.., |definition| definition.has_multiple_texts()));
    }
    definitions.iter().for_each(|layer| skipped.record(SYMBOL_DEFINITIONS, layer.get_title()));
    for layer in pages.iter().flat_map(|page| &page.layers) {
        skipped.record(OUTSIDE_SCREENS, layer.get_title());
    }
    frames.into_iter().map(|frame| convert_frame(frame, skipped)).collect()
}

/// Whether `layer` is a variant set, or presents variant sets under headings.
fn is_variant_sheet(layer: &Layer) -> bool {
    let is_heading = |child: &&Layer| matches!(child.shape, Shape::Text | Shape::Line);
    let mut contents = layer.children.iter().filter(|child| !is_heading(child)).peekable();
    layer.shape == Shape::VariantSet || contents.peek().is_some() && contents.all(is_variant_sheet)
}

/// Whether `page` has more than graphics or one plain shape.
fn has_layout(page: &Page) -> bool {
    let is_single_shape =
        matches!(&page.layers[..], [layer] if layer.children.is_empty() && layer.is_artwork());
    !is_single_shape && !page.layers.iter().all(is_graphic)
}
