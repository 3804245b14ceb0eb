//! The v2 schema: a tree of tabs, rows and grids, whose items refer to the dashboard's `elements`.

use std::borrow::Cow;

use reglet_layout::{Component, ComputedFields, Length};
use reglet_source::SyntaxError;
use rustc_hash::FxHashMap;

use super::builder::DashboardReader;
use super::item::{ParsedItem, create_panel, create_row_header};
use crate::grafana::grid::{COLUMN_COUNT, HORIZONTAL_REPEAT, Placement, ROW_HEIGHT_PIXELS};
use crate::grafana::json::JsonValue;
use crate::grafana::model::GridKind;
use crate::units::{round_length, round_rect};

const DEFAULT_MAX_COLUMN_COUNT: i64 = 3;

pub fn is_dashboard(object: &JsonValue) -> bool {
    object.get("elements").is_object()
        && object.get("layout").get("kind").to_text().ends_with("Layout")
}

pub fn read_dashboard(
    reader: &mut DashboardReader,
    dashboard: &JsonValue,
) -> Result<(), SyntaxError> {
    let elements = dashboard.get("elements").children.iter();
    let panels = elements.map(|element| (element.unquote_key(), read_element(element))).collect();
    LayoutReader { reader, panels }.read_screen(dashboard, None)
}

fn read_element(element: &JsonValue) -> Component {
    let spec = element.get("spec");
    // The plugin is the `group`, or in v2alpha1 the `kind`.
    let [group, kind] = ["group", "kind"].map(|key| spec.get("vizConfig").get(key));
    let plugin = if group.is_truthy() { group } else { kind };
    create_panel(
        &plugin.to_text(),
        spec.get("libraryPanel").is_object(),
        &spec.get("title").to_text(),
    )
}

struct LayoutReader<'a, 'b> {
    reader: &'a mut DashboardReader<'b>,
    /// By element key.
    panels: FxHashMap<Cow<'a, str>, Component>,
}

impl LayoutReader<'_, '_> {
    /// `spec` is a dashboard's or a tab's.
    fn read_screen(&mut self, spec: &JsonValue, parent: Option<usize>) -> Result<(), SyntaxError> {
        let screen_index = self.reader.add_screen(spec, parent);
        self.read_layout(screen_index, spec.get("layout"))?;
        // Tabs at the top leave nothing to show but their own screens.
        let screens = &mut self.reader.file.screens;
        if screens[screen_index].screen.children.is_empty() && screen_index + 1 < screens.len() {
            screens.remove(screen_index);
        }
        Ok(())
    }

    fn read_layout(&mut self, screen_index: usize, layout: &JsonValue) -> Result<(), SyntaxError> {
        let spec = layout.get("spec");
        let iter_specs = |key| {
            spec.get(key).iter_objects().map(|child| child.get("spec")).filter(|s| s.is_object())
        };
        match &*layout.get("kind").to_text() {
            _ if !spec.is_object() => Ok(()),
            "TabsLayout" => {
                iter_specs("tabs").try_for_each(|tab| self.read_screen(tab, Some(screen_index)))
            }
            "RowsLayout" => iter_specs("rows").try_for_each(|row| self.read_row(screen_index, row)),
            "GridLayout" => self.read_grid(screen_index, spec),
            "AutoGridLayout" => self.read_auto_grid(screen_index, spec),
            _ => {
                self.reader.add_omission("layouts of an unknown kind", layout.get("kind"));
                Ok(())
            }
        }
    }

    fn read_row(&mut self, screen_index: usize, row: &JsonValue) -> Result<(), SyntaxError> {
        let has_header = !row.get("hideHeader").is_truthy();
        if has_header {
            self.reader.add_header(screen_index, row)?;
        }
        if !has_header || !row.get("collapse").is_truthy() {
            return self.read_layout(screen_index, row.get("layout"));
        }
        let row_index = self.reader.add_screen(row, Some(screen_index));
        self.reader.add_header(row_index, row)?;
        self.read_layout(row_index, row.get("layout"))?;
        if self.reader.file.screens[row_index].screen.children.len() == 1 {
            self.reader.file.screens.remove(row_index);
        }
        Ok(())
    }

    fn read_grid(&mut self, screen_index: usize, grid: &JsonValue) -> Result<(), SyntaxError> {
        let mut items = Vec::new();
        for item in grid.get("items").iter_objects().filter(|item| item.get("spec").is_object()) {
            match &*item.get("kind").to_text() {
                "GridLayoutRow" => {
                    items.extend(self.read_grid_row(screen_index, item.get("spec"))?)
                }
                _ => items.push(self.read_grid_item(item)),
            }
        }
        self.reader.add_grid(screen_index, GridKind::V2, grid, items)
    }

    fn read_grid_item<'a>(&self, item: &'a JsonValue<'a>) -> ParsedItem<'a> {
        let spec = item.get("spec");
        let is_horizontal = spec.get("repeat").get("direction").to_text() == "h";
        let computed = if is_horizontal { HORIZONTAL_REPEAT } else { ComputedFields::NONE };
        let head = if spec.get("x").is_present() { spec.get("x") } else { item.get("kind") };
        let names = GridKind::V2.get_field_names();
        ParsedItem::new_stated(self.find_panel(item), spec, names, computed, [item, head])
    }

    /// A row inside a grid, which only v2alpha1 has. Its items are relative to it, and read-only.
    fn read_grid_row<'a>(
        &mut self,
        screen_index: usize,
        row: &'a JsonValue<'a>,
    ) -> Result<Vec<ParsedItem<'a>>, SyntaxError> {
        let top = row.get("y").to_number().and_then(Length::from_f64).map_or(0, round_length);
        let (title, fields) = (row.get("title"), [0, top, COLUMN_COUNT, 1]);
        let mut items =
            vec![ParsedItem::new_computed(create_row_header(title), fields, row, title)];
        let elements = row.get("elements").iter_objects().map(|element| {
            let ParsedItem { component, placement: Placement { rect, .. }, head, .. } =
                self.read_grid_item(element);
            let [x, y, w, h] = round_rect(rect);
            ParsedItem::new_computed(component, [x, top + 1 + y, w, h], element, head)
        });
        items.extend(elements);
        if row.get("collapsed").is_truthy() && items.len() > 1 {
            let row_index = self.reader.add_screen(row, Some(screen_index));
            self.reader.add_header(row_index, row)?;
            self.reader.add_grid(row_index, GridKind::Computed, row, items.split_off(1))?;
        }
        Ok(items)
    }

    /// As a wide window displays it: with as many columns as it allows and has items for.
    fn read_auto_grid(&mut self, screen_index: usize, grid: &JsonValue) -> Result<(), SyntaxError> {
        let objects = grid.get("items").iter_objects();
        let max_count =
            grid.get("maxColumnCount").to_number().map_or(DEFAULT_MAX_COLUMN_COUNT, |n| n as i64);
        let column_count = max_count.min(objects.clone().count() as i64).clamp(1, COLUMN_COUNT);
        let custom_pixels = grid.get("rowHeight").to_number().and_then(Length::from_f64);
        let pixels = match (&*grid.get("rowHeightMode").to_text(), custom_pixels) {
            ("short", _) => 168.0,
            ("tall", _) => 512.0,
            ("custom", Some(pixels)) => pixels.to_f64(),
            _ => 320.0,
        };
        let h = ((pixels / ROW_HEIGHT_PIXELS).ceil() as i64).max(1);
        let items = Vec::from_iter((0..).zip(objects).map(|(index, item)| {
            let [x, right] =
                [0, 1].map(|edge| (index % column_count + edge) * COLUMN_COUNT / column_count);
            let fields = [x, index / column_count * h, right - x, h];
            let parsed =
                ParsedItem::new_computed(self.find_panel(item), fields, item, item.get("kind"));
            ParsedItem { is_removable: true, ..parsed }
        }));
        self.reader.add_grid(screen_index, GridKind::Auto, grid, items)
    }

    /// A reference to a missing element is a panel that is named after its key.
    fn find_panel(&self, item: &JsonValue) -> Component {
        let key = item.get("spec").get("element").get("name").to_text();
        self.panels.get(&*key).cloned().unwrap_or_else(|| create_panel("", false, &key))
    }
}
