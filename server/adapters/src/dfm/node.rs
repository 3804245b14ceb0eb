use reglet_layout::Point;

use super::classes::Role;
use super::geometry::Bounds;

pub(super) type Node = crate::tree::Node<NodeData>;

/// What the model does not say about a form or a control.
#[derive(Clone, Copy)]
pub(super) struct NodeData {
    /// Its index in the form, unless only an ancestor form declares it.
    pub object_index: Option<usize>,
    pub role: Role,
    pub bounds: Bounds,
    /// The offset from its children's stated positions to those in the model.
    pub client_origin: Point,
    /// What computes its `computed_fields`.
    pub cause: &'static str,
    pub tab_order: Option<i64>,
    /// Whether its library or an ancestor form places it, so that this file cannot misplace it.
    pub is_placed_elsewhere: bool,
}
