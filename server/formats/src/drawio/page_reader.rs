//! From the cells of one page to layers.

use std::borrow::Cow;

use reglet_layout::{Length, naming};

use super::cell::{Cell, CellTree, Diagram};
use super::label::{expand_placeholders, strip_markup, truncate_value};
use super::style::Style;
use crate::context::ImportContext;
use crate::drawing::{Layer, Paint, Shape};
use crate::geometry::Bounds;
use crate::outline::{Contour, Outline};
use crate::skipped::{CONNECTORS, HIDDEN_LAYERS, INVALID_BOUNDS, TABLE_CELLS, UNPAINTED_SHAPES};

/// The height of the tab bar and address bar of the browser stencil.
const BROWSER_BAR_HEIGHT: Length = Length::from_units(110);

pub(super) struct PageReader<'a, 'text> {
    pub diagram: &'a Diagram,
    pub tree: &'a CellTree,
    pub page_number: usize,
    pub page_count: usize,
    pub context: &'a mut ImportContext<'text>,
}

impl<'a> PageReader<'a, '_> {
    pub fn read_layers(&mut self, indices: &[usize], parent_frame: Bounds) -> Vec<Layer> {
        let mut layers = Vec::new();
        for &index in indices {
            let (cell, children) = (&self.diagram.cells[index], &self.tree.children[index]);
            if cell.is_hidden {
                self.record_skipped(HIDDEN_LAYERS, index);
            } else if cell.is_edge {
                let is_unlabelled =
                    children.is_empty() && self.compute_text(index).trim().is_empty();
                match convert_divider(cell, parent_frame).filter(|_| is_unlabelled) {
                    Some(line) => {
                        layers.push(Layer { id: self.context.register_span(cell.span), ..line })
                    }
                    None => self.record_skipped(CONNECTORS, index),
                }
            } else if cell.is_vertex {
                self.add_vertex(&mut layers, index, cell.compute_frame(parent_frame));
            } else {
                // The root, or one of draw.io's layers.
                layers.append(&mut self.read_layers(children, parent_frame));
            }
        }
        layers
    }

    fn add_vertex(&mut self, layers: &mut Vec<Layer>, index: usize, frame: Bounds) {
        let cell = &self.diagram.cells[index];
        let (style, text) = (Style(&cell.style), self.compute_text(index));
        let mut children = self.read_children(index, frame);
        let transform = style.compute_transform(frame);
        let mut bounds = compute_drawn_bounds(frame.move_to_origin(), style);
        let Some(rect) = transform.apply_to_bounds(bounds).to_thickened_rect() else {
            self.record_skipped(INVALID_BOUNDS, index);
            return layers.append(&mut children);
        };
        let mut layer = Layer {
            id: self.context.register_span(cell.span),
            text: naming::create_label(&text),
            is_text_left_aligned: style.get("align") == "left",
            rect,
            children,
            ..Layer::default()
        };
        let shape = style.classify_shape(layer.is_icon_sized());
        layer.paint = style.compute_paint(&shape);
        let mut contour = style.get_contour(frame);
        layer.shape = match (shape, layer.paint) {
            _ if cell.value.contains("<table") && layer.text.is_some() => {
                self.context.skipped.record(TABLE_CELLS, &layer.text.take().unwrap_or_default());
                Shape::from_kind("table")
            }
            (Shape::Text, _) | (_, Paint::None) if !layer.children.is_empty() => Shape::Group,
            (_, Paint::None) if layer.text.is_none() => {
                return self.record_skipped(UNPAINTED_SHAPES, index);
            }
            (_, Paint::None) => {
                bounds = style.compute_glyph_bounds(&text, &cell.value, bounds);
                contour = Contour::RECTANGLE;
                Shape::Text
            }
            (Shape::Line, _) => Shape::Stroke.detect_line(rect),
            (shape, _) => shape,
        };
        layer.outline = Some(Box::new(Outline { contour, bounds, transform }));
        if style.get_shape_name().ends_with("browserWindow") {
            self.remove_browser_bar(&mut layer);
        }
        layers.push(layer);
    }

    /// The children of a table are the shapes in its cells.
    fn read_children(&mut self, index: usize, frame: Bounds) -> Vec<Layer> {
        let (cells, children) = (&self.diagram.cells, &self.tree.children);
        if cells[index].is_collapsed {
            children[index].iter().for_each(|&child| self.record_skipped(HIDDEN_LAYERS, child));
            return Vec::new();
        }
        if !Style(&cells[index].style).is_table() {
            return self.read_layers(&children[index], frame);
        }
        let mut layers = Vec::new();
        for &row in &children[index] {
            for &cell in &children[row] {
                self.record_skipped(TABLE_CELLS, cell);
                let cell_frame = cells[cell].compute_frame(cells[row].compute_frame(frame));
                layers.append(&mut self.read_layers(&children[cell], cell_frame));
            }
        }
        layers
    }

    /// The text of the browser's tab is the name of the window.
    fn remove_browser_bar(&mut self, window: &mut Layer) {
        let page_top = window.rect.y + BROWSER_BAR_HEIGHT;
        let is_in_bar =
            |child: &mut Layer| child.shape == Shape::Text && child.rect.bottom() <= page_top;
        for text in window.children.extract_if(.., is_in_bar).filter_map(|child| child.text) {
            match window.name.is_empty() && !text.contains("://") {
                true => window.name = text,
                false => self.context.skipped.record("the addresses in browser bars", &text),
            }
        }
    }

    fn record_skipped(&mut self, category: &'static str, index: usize) {
        let text = self.compute_text(index);
        self.context.skipped.record(category, &text);
    }

    /// The cell's displayed value, else the text that a mockup shape keeps in its style.
    fn compute_text(&self, index: usize) -> String {
        let cell = &self.diagram.cells[index];
        let style = Style(&cell.style);
        if style.is_label_hidden() {
            return String::new();
        }
        let get_property = |key| cell.properties.get(key).map(String::as_str);
        let value = match (get_property("placeholders"), get_property("placeholder")) {
            (Some("1"), Some(name)) => {
                truncate_value(&self.find_variable(index, name).unwrap_or_default()).to_owned()
            }
            (Some("1"), None) => {
                expand_placeholders(&cell.value, |name| self.find_variable(index, name))
            }
            _ => cell.value.clone(),
        };
        let text = if style.is_html() { strip_markup(&value) } else { value };
        let style_texts = ["mainText", "buttonText"]
            .into_iter()
            .map(|key| style.get(key).trim_matches(',').into());
        [text]
            .into_iter()
            .chain(style_texts)
            .find(|text| !text.trim().is_empty())
            .unwrap_or_default()
    }

    /// A property of the cell or of its nearest ancestor that has it, else a global variable.
    fn find_variable(&self, index: usize, name: &str) -> Option<Cow<'a, str>> {
        let Diagram { cells, name: page_name, .. } = self.diagram;
        let mut ancestors = std::iter::successors(Some(index), |&index| self.tree.parents[index]);
        let property = ancestors.find_map(|index| cells[index].properties.get(name));
        property.map(Cow::from).or_else(|| match name {
            "page" => Some(page_name.into()),
            "pagenumber" => Some(self.page_number.to_string().into()),
            "pagecount" => Some(self.page_count.to_string().into()),
            _ => None,
        })
    }
}

/// A line shape is drawn through the middle of its box.
fn compute_drawn_bounds(frame: Bounds, style: Style) -> Bounds {
    match style.get("direction") {
        _ if !style.is_line() => frame,
        "north" | "south" => Bounds { x: frame.x + frame.width / 2.0, width: 0.0, ..frame },
        _ => Bounds { y: frame.y + frame.height / 2.0, height: 0.0, ..frame },
    }
}

/// An edge is a divider if it is unconnected, has no arrowhead and is horizontal or vertical.
fn convert_divider(edge: &Cell, parent_frame: Bounds) -> Option<Layer> {
    let style = Style(&edge.style);
    let has_arrowhead =
        style.get("endArrow") != "none" || !matches!(style.get("startArrow"), "" | "none");
    let points = edge.points.iter().map(|[x, y]| [parent_frame.x + x, parent_frame.y + y]);
    let rect = Bounds::from_points(points).to_thickened_rect()?;
    let shape = Shape::Stroke.detect_line(rect);
    let is_divider = !has_arrowhead && !edge.is_connected && shape == Shape::Line;
    is_divider.then(|| Layer { shape, rect, ..Layer::default() })
}
