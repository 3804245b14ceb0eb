//! The classic schema: `panels` with a `gridPos`, and before Grafana 5, `rows`.

use reglet_layout::{Component, ComputedFields};
use reglet_source::SyntaxError;

use super::builder::DashboardReader;
use super::item::{ParsedItem, create_panel, create_row_header};
use super::legacy_rows::RowLayout;
use crate::grafana::grid::{COLUMN_COUNT, HORIZONTAL_REPEAT, ROW_HEADER};
use crate::grafana::json::JsonValue;
use crate::grafana::model::GridKind;

/// Grafana migrates the `rows` of any older dashboard, and adds them to its `panels`.
const GRID_SCHEMA_VERSION: f64 = 16.0;

/// Other programs have `panels` too, and generators keep a single row in a file.
pub fn is_dashboard(object: &JsonValue) -> bool {
    let has_panel_with = |owner: &JsonValue, keys: &[&str]| {
        let mut panels = owner.get("panels").iter_objects();
        panels.any(|panel| keys.iter().any(|key| panel.get(key).is_present()))
    };
    let (panels, has_title) = (object.get("panels"), object.get("title").is_truthy());
    let is_dashboard = has_panel_with(object, &["gridPos"])
        || panels.is_array() && object.get("schemaVersion").is_present() && has_title
        || panels.is_array() && panels.children.is_empty() && has_title
        || has_panel_with(object, &["type", "libraryPanel"]) && has_title
        || object.get("rows").iter_objects().any(|row| has_panel_with(row, &["span", "type"]));
    is_dashboard && object.get("type").to_text() != "row"
}

pub fn read_dashboard(
    reader: &mut DashboardReader,
    dashboard: &JsonValue,
) -> Result<(), SyntaxError> {
    let screen_index = reader.add_screen(dashboard, None);
    let mut items = read_panels(reader, screen_index, dashboard)?;
    let version = dashboard.get("schemaVersion").to_number().unwrap_or_default();
    if version < GRID_SCHEMA_VERSION || items.is_empty() {
        items.extend(read_legacy_rows(reader, screen_index, dashboard.get("rows"))?);
    }
    reader.add_grid(screen_index, GridKind::Classic, dashboard, items)
}

/// Reads the `panels` of `owner`, and adds a screen for each collapsed row among them.
fn read_panels<'a>(
    reader: &mut DashboardReader,
    screen_index: usize,
    owner: &'a JsonValue<'a>,
) -> Result<Vec<ParsedItem<'a>>, SyntaxError> {
    let mut items = Vec::new();
    for panel in owner.get("panels").iter_objects() {
        let Some(component) = read_panel(reader, panel) else { continue };
        let is_row = panel.get("type").to_text() == "row";
        let computed = match is_row {
            true => ROW_HEADER,
            false if is_repeated_horizontally(panel) => HORIZONTAL_REPEAT,
            false => ComputedFields::NONE,
        };
        let (names, objects) = (GridKind::Classic.get_field_names(), [panel, find_head(panel)]);
        let mut item =
            ParsedItem::new_stated(component, panel.get("gridPos"), names, computed, objects);
        if is_row && panel.get("panels").iter_objects().next().is_some() {
            item.is_removable = false;
            if panel.get("collapsed").is_truthy() {
                let row_index = reader.add_screen(panel, Some(screen_index));
                reader.add_header(row_index, panel)?;
                let row_items = read_panels(reader, row_index, panel)?;
                reader.add_grid(row_index, GridKind::CollapsedRow, panel, row_items)?;
            } else {
                reader.add_omission("panels nested in expanded rows", panel.get("title"));
            }
        }
        items.push(item);
    }
    Ok(items)
}

fn read_legacy_rows<'a>(
    reader: &mut DashboardReader,
    screen_index: usize,
    rows: &'a JsonValue<'a>,
) -> Result<Vec<ParsedItem<'a>>, SyntaxError> {
    // If one row needs a header, all get one.
    let has_headers = rows
        .iter_objects()
        .any(|row| ["collapse", "showTitle", "repeat"].iter().any(|key| row.get(key).is_truthy()));
    let (mut items, mut y) = (Vec::new(), 0);
    for row in rows.iter_objects() {
        let title = row.get("title");
        if row.get("repeatIteration").is_truthy() {
            reader.add_omission("copies of repeated rows", title);
            continue;
        }
        if has_headers {
            let fields = [0, y, COLUMN_COUNT, 1];
            items.push(ParsedItem::new_computed(create_row_header(title), fields, row, title));
            y += 1;
        }
        let mut layout = RowLayout::new(row, y);
        let row_items = Vec::from_iter(row.get("panels").iter_objects().filter_map(|panel| {
            let [x, y, w, h] = layout.place_panel(panel);
            let w = if is_repeated_horizontally(panel) { COLUMN_COUNT } else { w };
            let component = read_panel(reader, panel)?;
            Some(ParsedItem::new_computed(component, [x, y, w, h], panel, find_head(panel)))
        }));
        if !row.get("collapse").is_truthy() {
            items.extend(row_items);
            y = layout.get_bottom();
        } else if !row_items.is_empty() {
            let row_index = reader.add_screen(row, Some(screen_index));
            reader.add_header(row_index, row)?;
            reader.add_grid(row_index, GridKind::Computed, row, row_items)?;
        }
    }
    Ok(items)
}

/// `None` for a saved copy of a repeated panel, which Grafana generates again.
fn read_panel(reader: &mut DashboardReader, panel: &JsonValue) -> Option<Component> {
    let (title, library_panel) = (panel.get("title"), panel.get("libraryPanel"));
    if panel.get("repeatPanelId").is_truthy() {
        reader.add_omission("copies of repeated panels", title);
        return None;
    }
    let title = if title.is_truthy() { title } else { library_panel.get("name") };
    Some(create_panel(&panel.get("type").to_text(), library_panel.is_object(), &title.to_text()))
}

fn is_repeated_horizontally(panel: &JsonValue) -> bool {
    panel.get("repeat").is_truthy() && panel.get("repeatDirection").to_text() != "v"
}

fn find_head<'a>(panel: &'a JsonValue<'a>) -> &'a JsonValue<'a> {
    let mut members = ["gridPos", "span", "title", "type"].into_iter().map(|key| panel.get(key));
    members.find(|member| member.is_truthy()).unwrap_or(panel)
}
