//! What Reglet knows about component classes.

/// How a class paints, and whether it takes children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Paints only its text.
    Label,
    /// Paints a square or a circle, and its text.
    Toggle,
    Slider,
    /// Has no content: a bevel or a splitter.
    Divider,
    /// A picture or a shape, which is often the background of other controls.
    Graphic,
    Container,
    /// A container that places its children.
    LayoutManager,
    /// A container that shows one page at a time.
    PageControl,
    Page,
    Other,
}

impl Role {
    pub fn is_container(self) -> bool {
        matches!(self, Self::Container | Self::LayoutManager | Self::PageControl | Self::Page)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Class {
    pub kind: &'static str,
    pub role: Role,
}

/// The ending of a class name, so that `TDBEdit` and `TJvEdit` are edits. The first match wins.
const CLASSES: &[(&str, &str, Role)] = &[
    ("LinkLabel", "link", Role::Label),
    ("Label", "label", Role::Label),
    ("SpinEdit", "spinner", Role::Other),
    ("RichEdit", "textarea", Role::Other),
    ("SynEdit", "textarea", Role::Other),
    ("Edit", "input", Role::Other),
    ("RadioButton", "radio", Role::Toggle),
    ("Button", "button", Role::Other),
    ("Btn", "button", Role::Other),
    ("CheckBox", "checkbox", Role::Toggle),
    ("ComboBox", "combobox", Role::Other),
    ("GroupBox", "group", Role::Container),
    ("GridPanel", "panel", Role::LayoutManager),
    ("FlowPanel", "panel", Role::LayoutManager),
    ("StackPanel", "panel", Role::LayoutManager),
    ("RelativePanel", "panel", Role::LayoutManager),
    ("CardPanel", "panel", Role::PageControl),
    ("Panel", "panel", Role::Container),
    ("TabSheet", "panel", Role::Page),
    ("Page", "panel", Role::Page),
    ("Card", "panel", Role::Page),
    ("PageControl", "tabs", Role::PageControl),
    ("Notebook", "panel", Role::PageControl),
    ("PageList", "panel", Role::PageControl),
    ("Wizard", "panel", Role::PageControl),
    ("TabControl", "tabs", Role::Container),
    ("ScrollBox", "panel", Role::Container),
    ("Frame", "panel", Role::Container),
    ("ToolBar", "toolbar", Role::LayoutManager),
    ("CoolBar", "toolbar", Role::LayoutManager),
    ("ControlBar", "toolbar", Role::LayoutManager),
    ("StaticText", "label", Role::Label),
    ("DBText", "label", Role::Label),
    ("Memo", "textarea", Role::Other),
    ("ListBox", "list", Role::Other),
    ("ListView", "list", Role::Other),
    ("TreeView", "tree", Role::Other),
    ("StringTree", "tree", Role::Other),
    ("Grid", "table", Role::Other),
    ("ListEditor", "table", Role::Other),
    ("RadioGroup", "radio-group", Role::Other),
    ("CheckGroup", "check-group", Role::Other),
    ("UpDown", "spinner", Role::Other),
    ("TrackBar", "slider", Role::Slider),
    ("ScrollBar", "scrollbar", Role::Other),
    ("ProgressBar", "progress", Role::Other),
    ("StatusBar", "statusbar", Role::Other),
    ("Picker", "datepicker", Role::Other),
    ("ToggleSwitch", "switch", Role::Other),
    ("SearchBox", "search", Role::Other),
    ("ColorBox", "combobox", Role::Other),
    ("Chart", "chart", Role::Graphic),
    ("PairSplitter", "panel", Role::LayoutManager),
    ("SplitterSide", "panel", Role::Container),
    ("Splitter", "separator", Role::Divider),
    ("Bevel", "separator", Role::Divider),
    ("Image", "image", Role::Graphic),
    ("PaintBox", "image", Role::Graphic),
    ("Shape", "shape", Role::Graphic),
];

pub(super) fn classify(name: &str) -> Class {
    let row = CLASSES.iter().find(|(suffix, ..)| has_suffix(name, suffix));
    let (_, kind, role) = row.copied().unwrap_or(("", "custom", Role::Other));
    Class { kind, role }
}

/// Whether a class is certainly a control. Another library's `TBarButton` may not be one.
pub(super) fn is_standard_control(name: &str) -> bool {
    let mut suffixes =
        CLASSES.iter().map(|row| row.0).chain(["SpeedButton", "BitBtn", "StringGrid"]);
    suffixes.any(|suffix| name.len() == suffix.len() + 1 && has_suffix(name, suffix))
}

/// Whether a class is not a control, although it may have a `Width` and a `Height`.
pub(super) fn is_non_visual(class: &str) -> bool {
    ["ImageList", "Dialog"].into_iter().any(|suffix| has_suffix(class, suffix))
}

/// Ignores case, as Pascal does.
pub(super) fn has_suffix(name: &str, suffix: &str) -> bool {
    let start = name.len().checked_sub(suffix.len());
    start.is_some_and(|start| name.as_bytes()[start..].eq_ignore_ascii_case(suffix.as_bytes()))
}
