//! A page of layers, and the conversion of one frame to a screen.

use reglet_layout::{Flags, NodeId, Screen};
use smol_str::SmolStr;

use super::component::{convert_layers, mark_overlays};
use super::layer::{Layer, Shape};
use super::layer_names::is_default_name;
use super::painted_area::{crop_invisible_overhangs, expand_transparent_containers};
use super::simplify::simplify_children;
use crate::geometry::convert_to_region;
use crate::normalize::create_screen;
use crate::skipped::SkippedElements;

pub(super) const OUTSIDE_SCREENS: &str = "layers outside every screen";
pub(super) const STANDALONE_GRAPHICS: &str = "standalone icons and illustrations";

pub(crate) struct Page {
    /// The provisional id that locates it in the file.
    pub id: NodeId,
    pub name: SmolStr,
    pub layers: Vec<Layer>,
}

impl Page {
    /// Empty for a default name such as `Page 1`, so that the file name is used.
    pub(super) fn get_title(&self) -> SmolStr {
        if is_default_name(&self.name) { SmolStr::default() } else { self.name.clone() }
    }

    /// Replaces sections, and groups of frames, with their children.
    pub(super) fn flatten_sections(&mut self) {
        let mut stack = std::mem::take(&mut self.layers);
        while let Some(layer) = stack.pop() {
            let has_frame = || layer.children.iter().any(|child| child.shape == Shape::Frame);
            match layer.shape == Shape::Section || layer.shape == Shape::Group && has_frame() {
                true => stack.extend(layer.children),
                false => self.layers.push(layer),
            }
        }
        self.layers.reverse();
    }

    /// A frame around all its layers.
    pub(super) fn into_frame(self) -> Option<Layer> {
        Some(Layer {
            id: self.id,
            shape: Shape::Frame,
            name: self.get_title(),
            rect: Layer::compute_union(&self.layers)?,
            children: self.layers,
            ..Layer::default()
        })
    }
}

pub(super) fn convert_frame(mut frame: Layer, skipped: &mut SkippedElements) -> Screen {
    frame.shape = Shape::Frame;
    simplify_children(&mut frame, 0, skipped);
    mark_overlays(&mut frame.children);
    expand_transparent_containers(&mut frame.children);
    let screen_bounds = convert_to_region(frame.rect);
    crop_invisible_overhangs(&mut frame, screen_bounds);
    if let Some(text) = frame.text.filter(|text| *text != frame.name) {
        skipped.record("the titles of windows", &text);
    }
    Screen {
        id: frame.id,
        flags: Flags { overlay: false, ..frame.flags },
        ..create_screen(&frame.name, frame.rect, convert_layers(frame.children))
    }
}
