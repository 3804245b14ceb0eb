//! Sketch documents, from version 43 on: a ZIP archive with one JSON file for each page.

mod archive;
mod node;
mod style;
mod symbols;

use reglet_layout::{NodeId, Screen};
use serde::Deserialize;

use self::archive::Archive;
use self::node::Node;
use self::symbols::Symbols;
use crate::bounded_list::BoundedList;
use crate::drawing::{self, Layer, Page, Paint, Shape, clip_layers};
use crate::error::ImportError;
use crate::geometry::{Transform, convert_to_region};
use crate::lazy_value::LazyValue;
use crate::outline::{Contour, Outline};
use crate::skipped::{
    AUTO_LAYOUT, CONSTRAINTS, HIDDEN_LAYERS, INVALID_BOUNDS, SkippedElements, UNPAINTED_SHAPES,
};

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct Document<'a> {
    pages: BoundedList<FileReference<'a>>,
    /// Copies of the library symbols that it uses.
    foreign_symbols: BoundedList<ForeignSymbol<'a>>,
}

#[derive(Deserialize)]
struct FileReference<'a> {
    #[serde(borrow, rename = "_ref")]
    path: LazyValue<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct ForeignSymbol<'a> {
    symbol_master: Node<'a>,
}

struct Reader<'a> {
    symbols: Symbols<'a>,
    skipped: &'a mut SkippedElements,
}

pub(crate) fn read_screens(
    bytes: &[u8],
    skipped: &mut SkippedElements,
) -> Result<Vec<Screen>, ImportError> {
    let mut archive = Archive::open(bytes)?;
    let document = archive.read_text("document.json")?;
    let document: Document = serde_json::from_str(&document)?;
    let paths = document.pages.iter().map(|page| format!("{}.json", page.path.to_text()));
    let texts = paths.map(|path| archive.read_text(&path)).collect::<Result<Vec<_>, _>>()?;
    let pages = texts.iter().map(|text| serde_json::from_str(text));
    let pages = pages.collect::<Result<Vec<Node>, _>>()?;

    let foreign = document.foreign_symbols.iter().map(|symbol| &symbol.symbol_master);
    let mut reader = Reader { symbols: Symbols::from_roots(pages.iter().chain(foreign)), skipped };
    let pages = pages.iter().map(|page| Page {
        id: NodeId::default(),
        name: page.name.to_text().into(),
        layers: reader.read_layers(&page.layers, Transform::IDENTITY),
    });
    Ok(drawing::find_design_screens(pages.collect(), skipped))
}

impl Reader<'_> {
    fn read_layers(&mut self, nodes: &[Node], parent_transform: Transform) -> Vec<Layer> {
        let (mut layers, mut mask) = (Vec::new(), None);
        for node in nodes {
            mask.take_if(|_| node.should_break_mask_chain.is_truthy());
            let category = if node.is_hidden() {
                HIDDEN_LAYERS
            } else if matches!(&*node.class.to_text(), "slice" | "MSImmutableHotspotLayer") {
                "slices and hotspots"
            } else if let Some(mut layer) = self.read_layer(node, parent_transform) {
                // A mask is painted too, and clips the siblings in front of it.
                if node.has_clipping_mask.is_truthy() {
                    mask = Some(convert_to_region(layer.rect));
                }
                if layer.paint == Paint::None && layer.children.is_empty() {
                    UNPAINTED_SHAPES
                } else if mask.is_none_or(|mask| layer.clip(mask, self.skipped)) {
                    layers.push(layer);
                    continue;
                } else {
                    HIDDEN_LAYERS
                }
            } else {
                INVALID_BOUNDS
            };
            self.skipped.record(category, &node.name.to_text());
        }
        layers
    }

    fn read_layer(&mut self, node: &Node, parent_transform: Transform) -> Option<Layer> {
        let mut layer = create_layer(node, parent_transform.compose(node.compute_transform()))?;
        for (is_present, category) in
            [(node.has_auto_layout(), AUTO_LAYOUT), (node.has_custom_constraints(), CONSTRAINTS)]
        {
            if is_present {
                self.skipped.record(category, &layer.name);
            }
        }
        if node.class.to_text() == "symbolInstance" {
            return Some(self.symbols.create_instance(node, layer, self.skipped));
        }
        if matches!(layer.shape, Shape::Frame | Shape::Group | Shape::Section | Shape::Definition) {
            layer.children = self.read_layers(&node.layers, layer.outline.as_ref()?.transform);
        }
        if node.clips_children() {
            let region = convert_to_region(layer.rect);
            clip_layers(&mut layer.children, region, layer.flags, self.skipped);
        }
        Some(layer)
    }
}

/// Without children. `transform` is from the node's coordinates to the page's.
fn create_layer(node: &Node, transform: Transform) -> Option<Layer> {
    let frame = node.frame.move_to_origin();
    let rect = transform.apply_to_bounds(frame).to_thickened_rect()?;
    // Before Sketch 52, every shape was wrapped in a group of its paths.
    let path = match &node.layers[..] {
        [path] if node.class.to_text() == "shapeGroup" => path,
        _ => node,
    };
    let corner_radius = path.fixed_radius.to_number().unwrap_or_default();
    let (shape, contour) = match (&*path.class.to_text(), node.group_behavior.as_raw()) {
        ("artboard", _) | ("group", "1") => (Shape::Frame, Contour::RECTANGLE),
        ("group", "2") => (Shape::Path, Contour::RECTANGLE),
        ("group", "3") => (Shape::VariantSet, Contour::RECTANGLE),
        ("group", "4") => (Shape::Section, Contour::RECTANGLE),
        ("group", _) => (Shape::Group, Contour::RECTANGLE),
        ("symbolMaster", _) => (Shape::Definition, Contour::RECTANGLE),
        ("text", _) => (Shape::Text, Contour::RECTANGLE),
        ("bitmap", _) => (Shape::Image, Contour::RECTANGLE),
        ("rectangle", _) => (Shape::Rectangle, Contour::Rectangle { corner_radius }),
        ("oval", _) => (Shape::Ellipse, Contour::Ellipse),
        ("triangle", _) => (Shape::Path, Contour::UPWARD_TRIANGLE),
        ("star" | "polygon", _) => (Shape::Path, Contour::Ellipse),
        _ => (Shape::Path.detect_line(rect), Contour::RECTANGLE),
    };
    let paint = match (&*node.class.to_text(), node.group_behavior.as_raw()) {
        ("group", "" | "0") => Paint::None,
        ("group", "1") if !node.layers.is_empty() => node.compute_paint().unwrap_or_default(),
        ("artboard" | "bitmap" | "group" | "symbolInstance" | "symbolMaster" | "text", _) => {
            Paint::Opaque
        }
        _ => node.compute_paint().unwrap_or_default(),
    };
    let bounds = node.parse_glyph_bounds().unwrap_or(frame);
    Some(Layer {
        name: node.name.to_text().into(),
        text: if shape == Shape::Text { node.get_label() } else { None },
        outline: Some(Box::new(Outline { contour, bounds, transform })),
        flags: node.get_flags(),
        shape,
        rect,
        paint,
        ..Layer::default()
    })
}
