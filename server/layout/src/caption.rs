//! How a native format's tool draws a component's text.

use smol_str::SmolStr;

/// Text that its tool clips to the component's box. Lengths are in the screen's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// As displayed: with its line breaks, and without access key markers.
    pub text: SmolStr,
    /// The width of an em.
    pub font_size: f32,
    pub line_height: f32,
    pub is_bold: bool,
    /// The width and height that the text cannot use, such as a check box's square.
    pub padding: [f32; 2],
    pub wrapping: Wrapping,
    /// The fraction by which the real font may be narrower than the measured one.
    pub tolerance: f32,
    /// Whether the font is known, and the program shows this text at this size.
    pub is_certain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapping {
    /// Lines break only at a newline.
    None,
    /// A word that is wider than the box is clipped.
    Words,
    /// A word that is wider than the box is split.
    Characters,
}
