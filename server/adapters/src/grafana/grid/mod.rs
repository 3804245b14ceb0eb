//! Where Grafana displays the panels of one grid, and how that differs from the file. No JSON.

mod compaction;
mod displacement;
mod layout;
mod placement;
mod plan;

pub use compaction::CompactionLimitError;
pub use layout::{GridLayout, PositionIssue};
pub use placement::{
    COLUMN_COUNT, DEFAULT_FIELDS, HORIZONTAL_REPEAT, Placement, ROW_HEADER, ROW_HEIGHT_PIXELS,
};
pub use plan::{PlannedItem, plan_placements};
