//! Geometry, screens, components and relations. No text and no I/O.

mod block;
mod caption;
mod catalogue;
mod change;
mod component;
mod constraints;
mod geometry;
mod identifier;
mod length;
pub mod naming;
mod node;
mod presentation;
mod rect_index;
mod region;
mod relation;
mod spacing;
mod units;
mod validity;
mod widget;

pub use block::Block;
pub use caption::{Caption, Wrapping};
pub use catalogue::{Catalogue, CatalogueEntry};
pub use change::{Change, Insertion};
pub use component::{Component, Flags, MAX_COMPONENTS, MAX_DEPTH, Screen, assign_ids, find_screen};
pub use constraints::PlacementConstraints;
pub use geometry::{Alignment, Axis, Point, Rect, Side, Size};
pub use identifier::{Kind, Name, is_identifier, is_identifier_char, take_leading_identifier};
pub use length::Length;
pub use node::NodeId;
pub use presentation::{ComputedFields, Insets};
pub use rect_index::RectIndex;
pub use region::{Interval, Region};
pub use relation::{Comparison, Condition, Relation, Target, Third};
pub use spacing::find_common_gap;
pub use units::Units;
pub use validity::{
    MAX_OVERLAPS, Violation, find_broken_relations, find_violations, for_each_overlap,
};
pub use widget::{WidgetCategory, WidgetKind};
