//! What Phoebus displays and Qt forms have in common: a tree of `<widget>` elements, with whole
//! pixel coordinates, painted in order.

mod appearance;
mod edit_list;
mod node;
mod occlusion;
mod presentation;
mod source_map;

pub(crate) use appearance::{Appearance, TextStyle, UNKNOWN_TEXT};
pub(crate) use edit_list::{EditList, FIELD_NAMES, FieldValues};
pub(crate) use node::{Properties, WidgetNode, check_depth, convert_name, create_node};
pub(crate) use presentation::resolve_presentation;
pub(crate) use source_map::{NewWidget, WidgetWriter, build_widget_file, convert_fields};
