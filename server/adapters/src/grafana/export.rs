//! A screen as a new classic dashboard.

use reglet_layout::{Component, ComputedFields, Point, Rect, Screen, Units};
use reglet_source::UnsupportedChange;
use serde_json::json;

use super::grid::{GridLayout, Placement};
use super::panel_type::{get_title, select_plugin};
use crate::ExportedFile;
use crate::units::{convert_screen, round_rect};

/// Grafana 11's. Later versions migrate it when they load it.
const SCHEMA_VERSION: u32 = 39;

pub fn export_dashboard(screen: &Screen) -> Result<ExportedFile, UnsupportedChange> {
    let converted = convert_screen(screen, Units::GridCells);
    let mut leaves = Vec::new();
    collect_leaves(&converted, Point::ORIGIN, &mut leaves);
    let placements = Vec::from_iter(leaves.iter().map(|&(_, rect)| {
        let [x, y, w, h] = round_rect(rect);
        Placement::new([x.max(0), y, w, h], ComputedFields::NONE)
    }));
    let rects = GridLayout::compute(&placements, false)?.rects.into_iter().flatten();
    let panels = (1..).zip(leaves).zip(rects).map(|((id, (component, _)), rect)| {
        let [x, y, w, h] = round_rect(rect);
        // In a `.layout` file, a `row` of any other size is a container.
        let is_container_row = component.kind.as_str() == "row" && (w, h) != (24, 1);
        json!({
            "gridPos": {"h": h, "w": w, "x": x, "y": y},
            "id": id,
            "title": get_title(component),
            "type": if is_container_row { "text" } else { select_plugin(component) },
        })
    });
    let dashboard = json!({
        "panels": Vec::from_iter(panels),
        "schemaVersion": SCHEMA_VERSION,
        "title": get_title(screen),
    });
    let bytes = format!("{dashboard:#}\n").into_bytes();
    Ok(ExportedFile { file_name: format!("{}.json", screen.title()), bytes })
}

/// Panels cannot nest, so only the components without children become panels.
fn collect_leaves<'a>(
    parent: &'a Component,
    origin: Point,
    leaves: &mut Vec<(&'a Component, Rect)>,
) {
    for child in parent.children.iter().filter(|child| !child.is_hidden) {
        let Some(rect) = child.rect().map(|rect| rect.translate(origin)) else { continue };
        match child.children.is_empty() {
            true => leaves.push((child, rect)),
            false => collect_leaves(child, rect.position(), leaves),
        }
    }
}
