//! Stacks grids into the screens of one dashboard.

use std::sync::Arc;

use reglet_layout::naming::{create_label, truncate};
use reglet_layout::{Component, ComputedFields, Flags, Length, Name, NodeId, Point, Size, Units};
use reglet_source::{NodeSource, Span, SyntaxError};

use super::file::{FileBuilder, ScreenBuilder};
use super::issues::list_issues;
use super::item::{ParsedItem, create_name_from_title, create_row_header};
use crate::grafana::grid::{COLUMN_COUNT, CompactionLimitError, GridLayout};
use crate::grafana::json::{JsonValue, Payload};
use crate::grafana::model::{DashboardSource, Grid, GridItem, GridKind, ScreenSource};

/// About what a large monitor shows before it scrolls.
const VIEWPORT: Size = Size::from_units(COLUMN_COUNT, 32);

pub struct DashboardReader<'a> {
    file_text: &'a str,
    /// The JSON text of the dashboard's payload.
    text: &'a str,
    source: Arc<DashboardSource>,
    pub file: &'a mut FileBuilder,
}

impl<'a> DashboardReader<'a> {
    pub fn new(
        file_text: &'a str,
        payload: &'a Arc<Payload>,
        dashboard: &JsonValue,
        file: &'a mut FileBuilder,
    ) -> Self {
        let text = payload.get_text(file_text);
        let span = Span::from_substring(text, dashboard.raw);
        Self {
            file_text,
            text,
            source: Arc::new(DashboardSource { payload: payload.clone(), span }),
            file,
        }
    }

    /// Adds the screen that `object` declares, and returns its index. `parent` is the index of the
    /// screen that has it as a tab or a collapsed row.
    pub fn add_screen(&mut self, object: &JsonValue, parent: Option<usize>) -> usize {
        let title_member = object.get("title");
        let title = title_member.to_text();
        let full_title = match parent.map(|index| &self.file.screens[index].screen) {
            Some(parent) => {
                let parent_title = truncate(parent.label.as_deref().unwrap_or_default(), 200);
                format!("{parent_title}: {title}").trim_matches([':', ' ']).into()
            }
            None => title.to_string(),
        };
        let screen = Component {
            name: [&*title, &full_title].iter().find_map(|t| create_name_from_title(t, "screen")),
            label: create_label(&full_title),
            flags: Flags { scroll: true, ..Flags::default() },
            units: Units::GridCells,
            computed_fields: ComputedFields::SIZE,
            ..Component::new_screen(Name::new("main"), VIEWPORT, Vec::new())
        };
        let head = self.locate_head(if title_member.is_present() { title_member } else { object });
        self.file.screens.push(ScreenBuilder {
            screen,
            nodes: vec![NodeSource { range: self.locate(object), head }],
            issues: Vec::new(),
            source: ScreenSource {
                id: NodeId(0),
                dashboard: self.source.clone(),
                grids: Vec::new(),
            },
        });
        self.file.screens.len() - 1
    }

    pub fn add_omission(&mut self, category: &'static str, name: &JsonValue) {
        self.file.omissions.push((category, name.to_text().into()));
    }

    /// Adds the header of `row` below the screen's grids.
    pub fn add_header(&mut self, screen_index: usize, row: &JsonValue) -> Result<(), SyntaxError> {
        let head =
            if row.get("gridPos").is_present() { row.get("gridPos") } else { row.get("title") };
        let header = create_row_header(row.get("title"));
        let item = ParsedItem::new_computed(header, [0, 0, COLUMN_COUNT, 1], row, head);
        self.add_grid(screen_index, GridKind::Computed, row, vec![item])
    }

    /// Compacts `items`, which are in the array of `owner`, and adds them below the screen's grids.
    pub fn add_grid(
        &mut self,
        screen_index: usize,
        kind: GridKind,
        owner: &JsonValue,
        items: Vec<ParsedItem>,
    ) -> Result<(), SyntaxError> {
        let placements = Vec::from_iter(items.iter().map(|item| item.placement));
        let layout =
            GridLayout::compute(&placements, kind == GridKind::CollapsedRow).map_err(|_| {
                SyntaxError {
                    span: self.locate_head(owner),
                    message: CompactionLimitError::MESSAGE.into(),
                }
            })?;
        let builder = &self.file.screens[screen_index];
        let has_array = kind != GridKind::Computed && owner.get(kind.get_array_key()).is_array();
        let grid = Grid {
            kind,
            owner: has_array.then(|| Span::from_substring(self.text, owner.raw)),
            first_child_index: builder.screen.children.len(),
            top: builder
                .source
                .grids
                .last()
                .map_or(Length::ZERO, |last| last.top + last.layout.height),
            items: items.iter().map(|item| self.create_grid_item(item)).collect(),
            layout,
        };
        let issues = list_issues(&grid, &items, |member| self.locate_head(member));
        let nodes = Vec::from_iter(items.iter().map(|item| NodeSource {
            range: self.locate(item.object),
            head: self.locate_head(item.head),
        }));
        let components = items.into_iter().zip(&grid.layout.rects).map(|(item, rect)| Component {
            position: rect.map(|rect| Point { x: rect.x, y: grid.top + rect.y }),
            // An unplaced item has no `x` to keep, and its full width implies one.
            computed_fields: ComputedFields {
                x: item.placement.computed_fields.x && rect.is_some(),
                ..item.placement.computed_fields
            },
            ..item.component
        });
        let builder = &mut self.file.screens[screen_index];
        builder.screen.children.extend(components);
        builder.nodes.extend(nodes);
        builder.issues.extend(issues);
        builder.source.grids.push(grid);
        Ok(())
    }

    fn create_grid_item(&self, item: &ParsedItem) -> GridItem {
        let get_span = |value: &JsonValue| Span::from_substring(self.text, value.raw);
        let coordinates = item.geometry.into_iter().flat_map(|g| [g.get("x"), g.get("y")]);
        GridItem {
            placement: item.placement,
            removable_span: item.is_removable.then(|| get_span(item.object)),
            geometry_span: get_span(item.geometry.unwrap_or(item.object)),
            lacks_grid_pos: item.geometry.is_none(),
            position_span: coordinates.filter(|v| v.is_present()).map(get_span).reduce(Span::cover),
        }
    }

    /// The range of `value` in the file.
    fn locate(&self, value: &JsonValue) -> Span {
        self.source.payload.to_file_span(value.get_span(self.text))
    }

    /// The part of [`Self::locate`] on its first line.
    fn locate_head(&self, value: &JsonValue) -> Span {
        let text = self.locate(value).of(self.file_text);
        let length = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        Span::from_substring(self.file_text, text[..length].trim_end())
    }
}
