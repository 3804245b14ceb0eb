//! What a native format's tool does with a component, beyond drawing its box.

use crate::{Length, Rect};

/// The unpainted margins of a box, such as the empty part of a label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Insets {
    pub left: Length,
    pub top: Length,
    pub right: Length,
    pub bottom: Length,
}

impl Insets {
    pub fn uniform(inset: Length) -> Self {
        Self { left: inset, top: inset, right: inset, bottom: inset }
    }

    /// `rect` without the margins. Empty if they cover it.
    pub fn shrink(self, rect: Rect) -> Rect {
        Rect {
            x: rect.x + self.left,
            y: rect.y + self.top,
            w: (rect.w - self.left - self.right).max(Length::ZERO),
            h: (rect.h - self.top - self.bottom).max(Length::ZERO),
        }
    }
}

/// The fields of a box that its tool computes, so that no edit can change them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ComputedFields {
    pub x: bool,
    pub y: bool,
    pub w: bool,
    pub h: bool,
}

impl ComputedFields {
    pub const NONE: Self = Self { x: false, y: false, w: false, h: false };
    pub const ALL: Self = Self { x: true, y: true, w: true, h: true };
    pub const SIZE: Self = Self { w: true, h: true, ..Self::NONE };

    /// `new`, with each computed field taken from `old`.
    pub fn restore(self, old: Rect, new: Rect) -> Rect {
        let select = |is_computed, old, new| if is_computed { old } else { new };
        Rect {
            x: select(self.x, old.x, new.x),
            y: select(self.y, old.y, new.y),
            w: select(self.w, old.w, new.w),
            h: select(self.h, old.h, new.h),
        }
    }

    /// Whether an edit can change a box from `old` to `new`.
    pub fn allows_change(self, old: Rect, new: Rect) -> bool {
        self.restore(old, new) == new
    }
}
