//! Places the panels of a row from before Grafana 5, as its migration to schema version 16 does.

use reglet_layout::Length;

use crate::grafana::grid::{COLUMN_COUNT, ROW_HEIGHT_PIXELS};
use crate::grafana::json::JsonValue;

const DEFAULT_HEIGHT_PIXELS: f64 = 250.0;
const MIN_HEIGHT_PIXELS: f64 = 90.0;
const DEFAULT_SPAN: f64 = 4.0;
const MAX_SPAN: i64 = 12;

/// The current line of a row. Panels fill it from the left, and short ones stack.
pub struct RowLayout {
    top: i64,
    height: i64,
    /// Relative to `top`.
    column_bottoms: [i64; COLUMN_COUNT as usize],
}

impl RowLayout {
    pub fn new(row: &JsonValue, top: i64) -> Self {
        let height = convert_to_cells(parse_height(row).unwrap_or(DEFAULT_HEIGHT_PIXELS));
        Self { top, height, column_bottoms: Default::default() }
    }

    /// `[x, y, w, h]` of the row's next panel.
    pub fn place_panel(&mut self, panel: &JsonValue) -> [i64; 4] {
        let span = panel.get("span").to_number().filter(|&span| span > 0.0).unwrap_or(DEFAULT_SPAN);
        let w = (span as i64).clamp(1, MAX_SPAN) * (COLUMN_COUNT / MAX_SPAN);
        let h = parse_height(panel).map_or(self.height, convert_to_cells);
        if self.find_first_free_column() as i64 + w > COLUMN_COUNT {
            (self.top, self.column_bottoms) = (self.get_bottom(), Default::default());
        }
        let x = self.find_first_free_column();
        let y = self.column_bottoms[x..].iter().copied().max().unwrap_or_default();
        self.column_bottoms[x..x + w as usize].fill(y + h);
        [x as i64, self.top + y, w, h]
    }

    /// A panel that is taller than its row extends below this, and compaction resolves that.
    pub fn get_bottom(&self) -> i64 {
        self.top + self.height
    }

    /// The start of the free range of columns that reaches the right edge.
    fn find_first_free_column(&self) -> usize {
        let (mut column, mut max_bottom) = (self.column_bottoms.len(), self.height - 1);
        while column > 0 && self.column_bottoms[column - 1] <= max_bottom {
            column -= 1;
            max_bottom = self.column_bottoms[column];
        }
        column
    }
}

/// A `height` of `250`, `"250"` or `"250px"`.
fn parse_height(object: &JsonValue) -> Option<f64> {
    let digits = object.get("height").raw.trim_matches('"').trim_end_matches("px").trim();
    digits.parse().ok().filter(|&pixels| Length::from_f64(pixels) > Some(Length::ZERO))
}

fn convert_to_cells(pixels: f64) -> i64 {
    (pixels.max(MIN_HEIGHT_PIXELS) / ROW_HEIGHT_PIXELS).ceil() as i64
}
