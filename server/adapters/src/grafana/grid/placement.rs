use std::ops::Range;

use reglet_layout::{ComputedFields, Length, Rect};

use crate::units::round_length;

pub const COLUMN_COUNT: i64 = 24;
/// A cell's height of 30 pixels, with its margin of 8.
pub const ROW_HEIGHT_PIXELS: f64 = 38.0;
/// `[x, y, w, h]` of a panel without a `gridPos`, from Grafana's `PanelModel`.
pub const DEFAULT_FIELDS: [i64; 4] = [0, 0, 6, 3];
pub const HORIZONTAL_REPEAT: ComputedFields =
    ComputedFields { x: true, w: true, ..ComputedFields::NONE };
pub const ROW_HEADER: ComputedFields = ComputedFields { y: false, ..ComputedFields::ALL };

/// The box that the file states for a panel or a row header, relative to its grid.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    /// In whole cells, within the grid's columns, and with Grafana's defaults for missing fields.
    pub rect: Rect,
    /// `x` before it was clamped to the columns. It orders panels that were clamped together.
    pub unclamped_x: Length,
    pub has_position: bool,
    pub has_invalid_value: bool,
    pub computed_fields: ComputedFields,
}

impl Placement {
    /// Clamps `[x, y, w, h]` as react-grid-layout's `correctBounds` does.
    pub fn new([x, y, w, h]: [i64; 4], computed_fields: ComputedFields) -> Self {
        // Row headers and horizontal repeats span the grid, whatever the file states.
        let is_full_width = computed_fields.w && !computed_fields.y;
        let w = if x < 0 || is_full_width { COLUMN_COUNT } else { w.clamp(1, COLUMN_COUNT) };
        Self {
            rect: Rect::from_units(x.clamp(0, COLUMN_COUNT - w), y, w, h.max(1)),
            unclamped_x: Length::from_units(x),
            has_position: true,
            has_invalid_value: false,
            computed_fields,
        }
    }

    /// A box that Grafana computes, so that the file has no coordinates to report or edit.
    pub fn new_computed(fields: [i64; 4]) -> Self {
        Self::new(fields, ComputedFields::ALL)
    }

    pub fn is_row_header(&self) -> bool {
        self.computed_fields.h
    }

    /// The placement after all of `rect` is written to the file.
    pub fn with_rect(self, rect: Rect) -> Self {
        Self { rect, unclamped_x: rect.x, has_position: true, has_invalid_value: false, ..self }
    }

    pub fn with_y(self, y: Length) -> Self {
        Self { rect: Rect { y, ..self.rect }, ..self }
    }
}

pub fn get_columns(rect: Rect) -> Range<usize> {
    round_length(rect.x) as usize..round_length(rect.right()) as usize
}
