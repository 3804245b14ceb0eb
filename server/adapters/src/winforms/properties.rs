//! The properties that affect what a control displays, and where.

use reglet_layout::{Alignment, Length};
use reglet_text::Font;
use smol_str::SmolStr;

use super::value::{Pair, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dock {
    None,
    Edge,
    Fill,
}

/// A property that the file does not set is `None` or `false`.
#[derive(Default)]
pub struct Properties {
    pub location: Pair,
    pub size: Pair,
    pub minimum_size: Option<[Length; 2]>,
    pub maximum_size: Option<[Length; 2]>,
    pub auto_scale_dimensions: Option<[Length; 2]>,
    pub padding: Option<[i64; 4]>,
    pub dock: Option<Dock>,
    pub auto_size: Option<bool>,
    pub tab_index: Option<i32>,
    pub text: Option<SmolStr>,
    pub font: Option<Font>,
    /// Horizontal, then vertical.
    pub text_alignment: Option<[Alignment; 2]>,
    pub splitter_distance: Option<i32>,
    pub splitter_width: Option<i32>,
    pub is_horizontal: bool,
    pub is_panel_collapsed: [bool; 2],
    pub is_invisible: bool,
    pub is_multiline: bool,
    pub is_right_aligned: bool,
    pub has_auto_scroll: bool,
    pub has_auto_ellipsis: bool,
    pub has_image: bool,
    pub has_literal_ampersands: bool,
    pub has_border: bool,
    /// A color or an image fills the box.
    pub has_background: bool,
}

impl Properties {
    /// Returns `false` if the property with this `name` is not modelled.
    pub fn set_property(&mut self, name: &str, value: Value) -> bool {
        match name {
            "Location" => self.location = value.parse_pair(),
            "Size" | "ClientSize" => self.size = value.parse_pair(),
            "Left" | "Top" | "Bounds" => self.location = Pair::Unknown,
            "Width" | "Height" => self.size = Pair::Unknown,
            "MinimumSize" => self.minimum_size = value.parse_pair().get_values(),
            "MaximumSize" => self.maximum_size = value.parse_pair().get_values(),
            "AutoScaleDimensions" => self.auto_scale_dimensions = value.parse_pair().get_values(),
            "Padding" => self.padding = value.parse_padding(),
            "Dock" => self.dock = Some(parse_dock(value.get_member())),
            "AutoSize" => self.auto_size = Some(value.is_true()),
            "TabIndex" => self.tab_index = value.parse_integer(),
            "Text" => self.text = value.parse_text(),
            "Font" => self.font = value.parse_font(),
            "TextAlign" => self.text_alignment = parse_alignment(value.get_member()),
            "SplitterDistance" => self.splitter_distance = value.parse_integer(),
            "SplitterWidth" => self.splitter_width = value.parse_integer(),
            "Orientation" => self.is_horizontal = value.get_member() == "Horizontal",
            "Panel1Collapsed" => self.is_panel_collapsed[0] = value.is_true(),
            "Panel2Collapsed" => self.is_panel_collapsed[1] = value.is_true(),
            "Visible" => self.is_invisible = !value.is_true(),
            "Multiline" => self.is_multiline = value.is_true(),
            "DropDownStyle" => self.is_multiline = value.get_member() == "Simple",
            "CheckAlign" => self.is_right_aligned |= value.get_member().ends_with("Right"),
            "RightToLeft" => self.is_right_aligned |= value.get_member() == "Yes",
            "AutoScroll" => self.has_auto_scroll = value.is_true(),
            "AutoEllipsis" => self.has_auto_ellipsis = value.is_true(),
            "UseMnemonic" => self.has_literal_ampersands = !value.is_true(),
            "BorderStyle" => self.has_border = value.get_member() != "None",
            "Appearance" => self.has_border = value.get_member() == "Button",
            "BackColor" => {
                self.has_background |= !matches!(value.get_member(), "Transparent" | "Control");
            }
            "Image" | "BackgroundImage" => {
                self.has_image |= !value.text.trim().is_empty();
                self.has_background |= self.has_image;
            }
            _ => return false,
        }
        true
    }
}

fn parse_dock(member: &str) -> Dock {
    match member {
        "None" => Dock::None,
        "Fill" => Dock::Fill,
        _ => Dock::Edge,
    }
}

/// A member of `ContentAlignment`, such as `MiddleLeft`.
fn parse_alignment(member: &str) -> Option<[Alignment; 2]> {
    let column = ["Left", "Center", "Right"].iter().position(|name| member.ends_with(name))?;
    let row = ["Top", "Middle", "Bottom"].iter().position(|name| member.starts_with(name))?;
    Some([Alignment::ALL[column], Alignment::ALL[row]])
}
