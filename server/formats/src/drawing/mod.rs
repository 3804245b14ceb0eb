//! The model that Sketch, Figma, draw.io and Excalidraw share: layers on a page, and their
//! conversion to screens and components.

mod artwork;
mod classification;
mod component;
mod design;
mod instance;
mod layer;
mod layer_names;
mod nesting;
mod page;
mod painted_area;
mod reading_order;
mod simplify;
mod text_layout;
mod whiteboard;
mod widget;

pub(crate) use design::find_design_screens;
pub(crate) use instance::convert_to_instance;
pub(crate) use layer::{Layer, Paint, Shape, clip_layers};
pub(crate) use page::Page;
pub(crate) use text_layout::TextLayout;
pub(crate) use whiteboard::find_whiteboard_screens;
pub(crate) use widget::find_widget;
