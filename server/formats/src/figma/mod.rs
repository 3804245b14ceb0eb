//! The response of Figma's REST API for a file (`/v1/files/KEY`) or for nodes (`.../nodes`).

mod node;
mod rotation;
mod style;

use std::collections::BTreeMap;

use reglet_layout::Screen;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use self::node::Node;
use crate::context::ImportContext;
use crate::drawing::{self, Layer, Page, Shape, clip_layers, convert_to_instance};
use crate::error::ImportError;
use crate::geometry::{Bounds, Transform, convert_to_region};
use crate::lazy_value::LazyValue;
use crate::skipped::{
    AUTO_LAYOUT, CONNECTORS, CONSTRAINTS, HIDDEN_LAYERS, INVALID_BOUNDS, TABLE_CELLS,
    UNPAINTED_SHAPES,
};

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct Response<'a> {
    document: Option<Box<Node<'a>>>,
    components: FxHashMap<String, ComponentMetadata<'a>>,
    component_sets: FxHashMap<String, ComponentMetadata<'a>>,
    /// Null for an id that the file does not have.
    nodes: BTreeMap<String, Option<Response<'a>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct ComponentMetadata<'a> {
    name: LazyValue<'a>,
    component_set_id: LazyValue<'a>,
}

/// What a node is inside.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Page,
    Screen,
    /// Its hidden layers are its other states, so they are not reported.
    Instance,
}

struct Reader<'a, 'text> {
    response: &'a Response<'text>,
    context: &'a mut ImportContext<'text>,
}

pub(crate) fn read_screens(context: &mut ImportContext) -> Result<Vec<Screen>, ImportError> {
    let file: Response = serde_json::from_str(context.text)?;
    let mut pages = Vec::new();
    for (id, _) in file.nodes.iter().filter(|(_, response)| response.is_none()) {
        context.skipped.record("nodes that Figma did not find", id);
    }
    for response in file.nodes.values().flatten().chain([&file]) {
        let Some(root) = response.document.as_deref() else { continue };
        let mut reader = Reader { response, context };
        pages.extend(root.unwrap_children("DOCUMENT").iter().map(|root| reader.read_page(root)));
    }
    Ok(drawing::find_design_screens(pages, &mut context.skipped))
}

impl Reader<'_, '_> {
    fn read_page(&mut self, root: &Node) -> Page {
        Page {
            id: self.context.register_substring(&[root.name.as_raw()]),
            name: root.name.to_text().into(),
            layers: self.read_layers(
                root.unwrap_children("CANVAS"),
                Scope::Page,
                Transform::IDENTITY,
            ),
        }
    }

    fn read_layers(&mut self, nodes: &[Node], scope: Scope, orientation: Transform) -> Vec<Layer> {
        let (mut layers, mut mask) = (Vec::new(), None);
        for node in nodes {
            let category = match &*node.r#type.to_text() {
                _ if node.is_hidden() => HIDDEN_LAYERS,
                // A mask is not painted, and clips the siblings in front of it.
                _ if node.is_mask.is_truthy() => {
                    mask =
                        node.absolute_bounding_box.and_then(Bounds::to_rect).map(convert_to_region);
                    "masks"
                }
                "SLICE" => "slices",
                "CONNECTOR" => CONNECTORS,
                "TABLE_CELL" => TABLE_CELLS,
                _ => match self.read_layer(node, scope, orientation) {
                    Ok(mut layer) => {
                        if mask.is_none_or(|mask| layer.clip(mask, &mut self.context.skipped)) {
                            layers.push(layer);
                            continue;
                        }
                        HIDDEN_LAYERS
                    }
                    Err(category) => category,
                },
            };
            self.record_skipped(category, node, scope);
        }
        layers
    }

    /// The error is the category of a skipped node.
    fn read_layer(
        &mut self,
        node: &Node,
        scope: Scope,
        parent_orientation: Transform,
    ) -> Result<Layer, &'static str> {
        let node_type = node.r#type.to_text();
        let orientation = parent_orientation.compose(node.compute_orientation());
        let children = self.read_children(node, scope, orientation);
        let rect = node.absolute_bounding_box.and_then(Bounds::to_thickened_rect);
        let rect = rect.or_else(|| Layer::compute_union(&children)).ok_or(INVALID_BOUNDS)?;
        let id = self.context.register_substring(&[node.name.as_raw(), node.r#type.as_raw()]);
        let mut layer = Layer { id, children, ..node.to_layer(rect, orientation) };
        if node.clips_content.is_truthy() {
            let region = convert_to_region(rect);
            clip_layers(&mut layer.children, region, layer.flags, &mut self.context.skipped);
        }
        for (is_present, category) in
            [(node.has_auto_layout(), AUTO_LAYOUT), (node.has_custom_constraints(), CONSTRAINTS)]
        {
            if is_present {
                self.record_skipped(category, node, scope);
            }
        }
        layer.shape = match (&*node_type, scope) {
            ("COMPONENT", Scope::Page) => Shape::Definition,
            ("COMPONENT_SET", _) => Shape::VariantSet,
            ("FRAME", Scope::Page) => Shape::Frame,
            ("INSTANCE", Scope::Page) if layer.is_screen_sized() => Shape::Frame,
            _ if layer.children.is_empty() && node.is_unpainted() => return Err(UNPAINTED_SHAPES),
            ("COMPONENT" | "INSTANCE", _) => return Ok(self.create_instance(node, layer)),
            _ => layer.shape,
        };
        Ok(layer)
    }

    fn read_children(&mut self, node: &Node, scope: Scope, orientation: Transform) -> Vec<Layer> {
        let child_scope = match (&*node.r#type.to_text(), scope) {
            ("BOOLEAN_OPERATION" | "COMPONENT_SET", _) => return Vec::new(),
            ("INSTANCE", _) | (_, Scope::Instance) => Scope::Instance,
            ("SECTION" | "GROUP", _) => scope,
            _ => Scope::Screen,
        };
        let mut children = self.read_layers(&node.children, child_scope, orientation);
        // Negative spacing is an intended overlap, as in a row of avatars.
        if node.has_auto_layout() && node.item_spacing.to_number().is_some_and(|gap| gap < 0.0) {
            children.iter_mut().skip(1).for_each(|child| child.flags.overlay = true);
        }
        if node.item_reverse_z_index.is_truthy() {
            children.reverse();
        }
        children
    }

    fn record_skipped(&mut self, category: &'static str, node: &Node, scope: Scope) {
        if scope != Scope::Instance {
            self.context.skipped.record(category, &node.name.to_text());
        }
    }

    fn create_instance(&mut self, node: &Node, layer: Layer) -> Layer {
        let master = self.response.components.get(&*node.component_id.to_text());
        let name = master.map_or(node.name, |master| master.name).to_text();
        if !name.contains('=') {
            return convert_to_instance(layer, &name, &name, &mut self.context.skipped);
        }
        // The default name of a variant's instance is the name of its set.
        let set_id = master.map_or_default(|master| master.component_set_id.to_text());
        let set = self.response.component_sets.get(&*set_id);
        let set_name = set.map_or(node.name, |set| set.name).to_text();
        let set_name = if set_name.contains('=') { "" } else { &set_name };
        let symbol_name = format!("{set_name}/{}", format_variant(&name));
        convert_to_instance(layer, &symbol_name, set_name, &mut self.context.skipped)
    }
}

/// `Type=Primary, State=Default, Icon=True, Busy=False` is `Primary Icon`.
fn format_variant(properties: &str) -> String {
    let pairs = properties.split(',').filter_map(|property| property.split_once('='));
    let words = pairs.filter_map(|(key, value)| match value.trim().to_lowercase().as_str() {
        "default" | "false" | "no" | "none" | "off" => None,
        "true" | "yes" | "on" => Some(key),
        _ => Some(value),
    });
    words.collect::<Vec<_>>().join(" ")
}
