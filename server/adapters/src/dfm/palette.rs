//! The class that a new control gets.

use reglet_layout::{Component, WidgetCategory, WidgetKind};

/// A class that both libraries have, for a new control.
#[derive(Clone, Copy)]
pub(super) struct StandardClass {
    pub name: &'static str,
    /// The unit that declares it.
    pub unit: &'static str,
    /// The property that takes the component's label.
    pub label_property: &'static str,
    /// Whether it has a window, and so a `TabOrder`.
    pub is_windowed: bool,
}

pub(super) fn select_class(component: &Component) -> StandardClass {
    use WidgetKind::*;
    let widget = WidgetKind::from_kind(&component.kind);
    let category = widget.map(WidgetKind::category);
    let (name, unit, label_property, is_windowed) = match widget {
        _ if component.flags.scroll || component.flags.scroll_x => {
            ("TScrollBox", "Forms", "Hint", true)
        }
        Some(Group) => ("TGroupBox", "StdCtrls", "Caption", true),
        _ if !component.children.is_empty() => ("TPanel", "ExtCtrls", "Hint", true),
        Some(TextArea) => ("TMemo", "StdCtrls", "Hint", true),
        Some(Select) => ("TComboBox", "StdCtrls", "TextHint", true),
        Some(Slider) => ("TTrackBar", "ComCtrls", "Hint", true),
        Some(Scrollbar) => ("TScrollBar", "StdCtrls", "Hint", true),
        Some(Radio) => ("TRadioButton", "StdCtrls", "Caption", true),
        Some(List | Menu) => ("TListBox", "StdCtrls", "Hint", true),
        Some(Tree) => ("TTreeView", "ComCtrls", "Hint", true),
        Some(Table) => ("TStringGrid", "Grids", "Hint", true),
        Some(Tabs) => ("TTabControl", "ComCtrls", "Hint", true),
        Some(Progress) => ("TProgressBar", "ComCtrls", "Hint", true),
        Some(Divider) => ("TBevel", "ExtCtrls", "Hint", false),
        _ => match category {
            Some(WidgetCategory::Text) => ("TLabel", "StdCtrls", "Caption", false),
            Some(WidgetCategory::Input) => ("TEdit", "StdCtrls", "TextHint", true),
            Some(WidgetCategory::Button) => ("TButton", "StdCtrls", "Caption", true),
            Some(WidgetCategory::Toggle) => ("TCheckBox", "StdCtrls", "Caption", true),
            Some(WidgetCategory::Media) => ("TImage", "ExtCtrls", "Hint", false),
            Some(WidgetCategory::Shape) => ("TShape", "ExtCtrls", "Hint", false),
            _ => ("TPanel", "ExtCtrls", "Caption", true),
        },
    };
    StandardClass { name, unit, label_property, is_windowed }
}
