//! What is known about the classes of `System.Windows.Forms`, and those named after them.

use reglet_layout::{Component, Size, WidgetCategory, WidgetKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Button,
    Label,
    /// A check box or a radio button.
    Toggle,
    /// Its height follows the font, unless it is multiline.
    SingleLine,
    Picture,
    Slider,
    Panel,
    GroupBox,
    /// It sets the positions of its children.
    LayoutPanel,
    TabControl,
    SplitContainer,
    /// Docked and auto-sized by default. Its items are not controls.
    Strip,
}

impl Role {
    /// Whether a `&` in its text marks an access key.
    pub fn has_access_key(self) -> bool {
        matches!(self, Self::Button | Self::Label | Self::Toggle | Self::GroupBox)
    }
}

#[derive(Clone, Copy)]
pub struct ControlClass {
    pub name: &'static str,
    pub kind: &'static str,
    pub role: Role,
    /// `DefaultSize`, which the designer of .NET 1 does not write.
    pub default_size: Option<Size>,
}

const fn define(
    name: &'static str,
    kind: &'static str,
    role: Role,
    w: i64,
    h: i64,
) -> ControlClass {
    let default_size = if w > 0 { Some(Size::from_units(w, h)) } else { None };
    ControlClass { name, kind, role, default_size }
}

pub const CUSTOM_CLASS: ControlClass = define("", "custom", Role::Plain, 0, 0);

/// A name comes before those that it ends with.
const CLASSES: [ControlClass; 33] = [
    define("LinkLabel", "link", Role::Label, 100, 23),
    define("Label", "label", Role::Label, 100, 23),
    define("RadioButton", "radio", Role::Toggle, 104, 24),
    define("Button", "button", Role::Button, 75, 23),
    define("RichTextBox", "textarea", Role::Plain, 100, 96),
    define("TextBox", "input", Role::SingleLine, 100, 20),
    define("CheckBox", "checkbox", Role::Toggle, 104, 24),
    define("ComboBox", "combobox", Role::SingleLine, 121, 21),
    define("DateTimePicker", "combobox", Role::SingleLine, 200, 20),
    define("UpDown", "spinner", Role::SingleLine, 120, 20),
    define("GroupBox", "group", Role::GroupBox, 200, 100),
    define("TableLayoutPanel", "panel", Role::LayoutPanel, 200, 100),
    define("FlowLayoutPanel", "panel", Role::LayoutPanel, 200, 100),
    define("Panel", "panel", Role::Panel, 200, 100),
    define("TabPage", "panel", Role::Panel, 0, 0),
    define("TabControl", "tabs", Role::TabControl, 200, 100),
    define("SplitContainer", "panel", Role::SplitContainer, 150, 100),
    define("PictureBox", "image", Role::Picture, 100, 50),
    define("ListBox", "list", Role::Plain, 120, 95),
    define("ListView", "list", Role::Plain, 121, 97),
    define("TreeView", "tree", Role::Plain, 121, 97),
    define("GridView", "table", Role::Plain, 0, 0),
    define("Grid", "table", Role::Plain, 0, 0),
    define("ProgressBar", "progress", Role::Plain, 100, 23),
    define("TrackBar", "slider", Role::Slider, 104, 45),
    define("ScrollBar", "scrollbar", Role::Plain, 0, 0),
    define("MonthCalendar", "calendar", Role::Plain, 0, 0),
    define("Splitter", "separator", Role::Plain, 0, 0),
    define("MenuStrip", "toolbar", Role::Strip, 0, 0),
    define("ToolStrip", "toolbar", Role::Strip, 0, 0),
    define("ToolBar", "toolbar", Role::Strip, 0, 0),
    define("StatusStrip", "statusbar", Role::Strip, 0, 0),
    define("StatusBar", "statusbar", Role::Strip, 0, 0),
];

/// By the end of `type_name`: `SmartListView` and `ListViewEx` are list views of unknown size.
pub fn find_class(type_name: &str) -> ControlClass {
    let name = type_name.rsplit('.').next().unwrap_or_default();
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase());
    let stem = stem.strip_suffix("Ex").unwrap_or(stem);
    let class = CLASSES.iter().find(|class| stem.ends_with(class.name)).unwrap_or(&CUSTOM_CLASS);
    ControlClass { default_size: class.default_size.filter(|_| name == class.name), ..*class }
}

/// The class of a new control for `component`.
pub fn select_class(component: &Component) -> &'static str {
    use WidgetKind as Widget;
    let widget = Widget::from_kind(&component.kind);
    match widget {
        Some(Widget::Group) => "GroupBox",
        _ if !component.children.is_empty() => "Panel",
        Some(Widget::Link) => "LinkLabel",
        Some(Widget::Radio) => "RadioButton",
        Some(Widget::Select) => "ComboBox",
        Some(Widget::DatePicker) => "DateTimePicker",
        Some(Widget::Spinner) => "NumericUpDown",
        Some(Widget::Slider | Widget::Rating) => "TrackBar",
        Some(Widget::Scrollbar) => "HScrollBar",
        Some(Widget::Progress) => "ProgressBar",
        Some(Widget::List | Widget::Menu) => "ListBox",
        Some(Widget::Tree) => "TreeView",
        Some(Widget::Table) => "DataGridView",
        Some(Widget::Tabs) => "TabControl",
        Some(Widget::Panel) => "Panel",
        _ => match widget.map(Widget::category) {
            Some(WidgetCategory::Button) => "Button",
            Some(WidgetCategory::Input) => "TextBox",
            Some(WidgetCategory::Toggle) => "CheckBox",
            Some(WidgetCategory::Media | WidgetCategory::Chart) => "PictureBox",
            Some(WidgetCategory::Text) => "Label",
            _ if component.label.is_some() => "Label",
            _ => "Panel",
        },
    }
}
