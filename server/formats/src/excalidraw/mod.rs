//! Excalidraw scenes: a flat list of elements, from back to front.

mod element;

use reglet_layout::{NodeId, Screen};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use self::element::Element;
use crate::bounded_list::BoundedList;
use crate::context::ImportContext;
use crate::drawing::{self, Layer, Page, Paint, Shape, clip_layers};
use crate::error::ImportError;
use crate::geometry::convert_to_region;
use crate::lazy_value::LazyValue;
use crate::skipped::SkippedElements;

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Scene<'a> {
    elements: BoundedList<Element<'a>>,
}

struct Reader<'a> {
    elements: Vec<&'a Element<'a>>,
    /// By the element's id, as JSON text.
    indices: FxHashMap<&'a str, usize>,
    /// Parallel to `elements`. `None` for one that was skipped or moved into another.
    layers: Vec<Option<Layer>>,
}

pub(crate) fn read_screens(context: &mut ImportContext) -> Result<Vec<Screen>, ImportError> {
    let scene: Scene = serde_json::from_str(context.text)?;
    let elements: Vec<_> =
        scene.elements.iter().filter(|element| !element.is_deleted.is_truthy()).collect();
    let ids = elements.iter().map(|element| element.id.as_raw());
    let indices = ids.zip(0..).filter(|(id, _)| !id.is_empty()).collect();
    let layers = elements.iter().map(|element| element.to_layer(context)).collect();

    let mut reader = Reader { elements, indices, layers };
    reader.bind_labels(&mut context.skipped);
    reader.merge_artwork();
    reader.move_into_frames(&mut context.skipped);
    let layers = reader.layers.into_iter().flatten().collect();
    let page = Page { id: NodeId::default(), name: "".into(), layers };
    Ok(drawing::find_whiteboard_screens(page, &mut context.skipped))
}

impl Reader<'_> {
    /// The label of an invisible shape stays a text.
    fn bind_labels(&mut self, skipped: &mut SkippedElements) {
        for (index, element) in self.elements.iter().enumerate() {
            let Some(&container) = self.indices.get(element.container_id.as_raw()) else {
                continue;
            };
            let Ok([label, shape]) = self.layers.get_disjoint_mut([index, container]) else {
                continue;
            };
            let is_text = |layer: &mut Layer| layer.shape == Shape::Text;
            if self.elements[container].r#type.to_text() == "arrow"
                && let Some(label) = label.take_if(is_text)
            {
                skipped.record("the labels of arrows", label.get_title());
            } else if let Some(shape) = shape.as_mut().filter(|shape| shape.shape != Shape::Text)
                && let Some(label) = label.take_if(is_text)
            {
                (shape.text, shape.is_text_left_aligned) = (label.text, label.is_text_left_aligned);
            }
        }
    }

    /// A frame clips its members.
    fn move_into_frames(&mut self, skipped: &mut SkippedElements) {
        for (index, element) in self.elements.iter().enumerate() {
            if let Some(&frame_index) = self.indices.get(element.frame_id.as_raw())
                && let Ok([member, Some(frame)]) =
                    self.layers.get_disjoint_mut([index, frame_index])
                && frame.shape == Shape::Frame
            {
                frame.children.extend(member.take_if(|member| member.shape != Shape::Frame));
            }
        }
        for frame in self.layers.iter_mut().flatten() {
            clip_layers(&mut frame.children, convert_to_region(frame.rect), frame.flags, skipped);
        }
    }

    /// A group of strokes or small shapes without text, such as an icon, becomes one layer.
    /// Other groups affect only selection.
    fn merge_artwork(&mut self) {
        let (layers, mut groups) = (&mut self.layers, FxHashMap::<_, Vec<usize>>::default());
        for (index, element) in self.elements.iter().enumerate() {
            let group_ids: Vec<LazyValue> = element.group_ids.parse().unwrap_or_default();
            if let Some(innermost) = group_ids.first().filter(|_| layers[index].is_some()) {
                groups.entry(innermost.as_raw()).or_default().push(index);
            }
        }
        for members in groups.values().filter(|members| members.len() > 1) {
            let iter_parts = || members.iter().flat_map(|&index| &layers[index]);
            let is_graphic = iter_parts().any(|part| part.shape == Shape::Stroke)
                || iter_parts().all(Layer::is_icon_sized);
            if is_graphic
                && iter_parts().all(|part| part.is_artwork() && part.shape != Shape::Frame)
            {
                let parts: Vec<_> =
                    members.iter().filter_map(|&index| layers[index].take()).collect();
                layers[members[0]] = Layer::compute_union(&parts).map(|rect| Layer {
                    id: parts[0].id,
                    shape: Shape::Path,
                    rect,
                    paint: Paint::None,
                    merged_parts: parts,
                    ..Layer::default()
                });
            }
        }
    }
}
