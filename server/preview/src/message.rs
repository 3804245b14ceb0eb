//! Messages from the page. `page/protocol.js` has the same types.

use reglet_layout::{Alignment, Axis, NodeId};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Message {
    /// The page has loaded, and has no state.
    Ready,
    Show {
        uri: String,
        screen: usize,
    },
    Select {
        revision: u64,
        node: Option<NodeId>,
    },
    Drag {
        revision: u64,
        node: NodeId,
        drag: Drag,
        is_dropped: bool,
    },
    /// Cancels a drag.
    Cancel,
    Nudge {
        revision: u64,
        node: NodeId,
        nudge: Nudge,
    },
    /// `geometry` identifies the suggestion, so that what is applied is what was shown.
    Accept {
        revision: u64,
        node: NodeId,
        geometry: String,
    },
    Undo,
    Redo,
}

/// The cumulative state of a drag, in the drawing's pixels.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Drag {
    /// On the x and y axes.
    pub handles: [DragHandle; 2],
    pub delta: [f64; 2],
    /// Maximum distance to a snap target. 0 disables snapping.
    pub snap_distance: f64,
}

/// The part of the box that is dragged on one axis.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DragHandle {
    Whole,
    Start,
    End,
    None,
}

impl DragHandle {
    /// The lines of the box that move.
    pub(crate) fn get_moved_alignments(self) -> &'static [Alignment] {
        match self {
            Self::Whole => &Alignment::ALL,
            Self::Start => &[Alignment::Start],
            Self::End => &[Alignment::End],
            Self::None => &[],
        }
    }
}

/// An arrow key.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Nudge {
    pub vertical: bool,
    pub forward: bool,
    pub resize: bool,
    /// To the next line or gap, instead of one step.
    pub far: bool,
}

impl Nudge {
    pub(crate) fn axis(self) -> Axis {
        if self.vertical { Axis::Y } else { Axis::X }
    }
}
