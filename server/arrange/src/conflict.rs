use reglet_layout::NodeId;

/// The reason that a screen cannot be laid out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Conflict {
    pub node: NodeId,
    pub message: String,
}
