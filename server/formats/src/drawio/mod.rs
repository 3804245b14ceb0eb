//! draw.io files: plain, compressed, or embedded in an SVG.

mod attributes;
mod cell;
mod compression;
mod label;
mod page_reader;
mod style;
mod xml;

use reglet_layout::Screen;

use self::cell::CellTree;
use self::page_reader::PageReader;
use crate::context::ImportContext;
use crate::drawing::{self, Page};
use crate::error::ImportError;
use crate::geometry::Bounds;

pub(crate) fn read_screens(context: &mut ImportContext) -> Result<Vec<Screen>, ImportError> {
    let (diagrams, mut screens) = (xml::parse_diagrams(context.text)?, Vec::new());
    for (diagram, page_number) in diagrams.iter().zip(1..) {
        let tree = &CellTree::from_cells(&diagram.cells)?;
        let mut reader =
            PageReader { diagram, tree, page_number, page_count: diagrams.len(), context };
        let layers = reader.read_layers(&tree.roots, Bounds::default());
        let id = context.register_span(diagram.span);
        let page = Page { id, name: diagram.name.as_str().into(), layers };
        screens.append(&mut drawing::find_whiteboard_screens(page, &mut context.skipped));
    }
    Ok(screens)
}
