//! Dialogs and controls as a script states them, after preprocessing.

use reglet_source::Span;
use smol_str::SmolStr;

use super::classes::WindowClass;
use super::styles::UDS_AUTOBUDDY;

pub struct Dialog {
    /// From its name to its `END`.
    pub range: Span,
    /// From `BEGIN` to `END`, both exclusive. `None` if one macro produces both.
    pub body: Option<Span>,
    pub identifier: Identifier,
    /// `[x, y, w, h]`.
    pub coordinates: [Coordinate; 4],
    pub caption: Option<SmolStr>,
    pub style: u32,
    pub font: DialogFont,
    /// An undefined macro hides its size.
    pub is_unresolved: bool,
    /// In text order, which is tab order and z-order.
    pub controls: Vec<Control>,
}

pub struct DialogFont {
    pub point_size: i32,
    pub face: SmolStr,
    pub is_bold: bool,
}

/// Without a `FONT` statement, a dialog has the system font.
impl Default for DialogFont {
    fn default() -> Self {
        Self { point_size: 10, face: SmolStr::new_static("System"), is_bold: true }
    }
}

pub struct Control {
    /// With a trailing comma and a data block, if it has them.
    pub range: Span,
    pub keyword: Span,
    /// Unescaped, with its `&` marker. `None` if it is a resource name or an undefined macro.
    pub caption: Option<SmolStr>,
    pub caption_span: Option<Span>,
    pub identifier: Identifier,
    pub class: WindowClass,
    /// With the statement's default style.
    pub style: u32,
    pub extended_style: u32,
    /// `[x, y, w, h]`, of which an incomplete statement has none or the first two.
    pub coordinates: [Option<Coordinate>; 4],
    /// The end of the last parameter that is not a style after the coordinates.
    pub parameters_end: usize,
    /// An undefined macro hides its geometry.
    pub is_unresolved: bool,
    /// A macro produces the statement, so it cannot be edited.
    pub is_expanded: bool,
    /// It is in an `#if` branch that the default configuration does not compile.
    pub is_inactive: bool,
}

impl Control {
    /// Whether it is a spin control whose buddy is the previous control.
    pub fn has_auto_buddy(&self) -> bool {
        self.class == WindowClass::UpDown && self.style & UDS_AUTOBUDDY != 0
    }
}

pub struct Identifier {
    pub span: Span,
    /// The macro name or number, if it is one token.
    pub spelling: Option<SmolStr>,
    pub value: Option<i32>,
}

impl Identifier {
    /// Whether the program cannot address the control, and so cannot change or hide it.
    pub fn is_placeholder(&self) -> bool {
        matches!(self.value, Some(-1 | 0xffff)) || self.spelling.as_deref() == Some("IDC_STATIC")
    }
}

#[derive(Clone, Copy, Default)]
pub struct Coordinate {
    pub value: i32,
    pub span: Span,
    /// A number with an optional sign, which an edit may replace.
    pub is_literal: bool,
}
