//! Window classes, and the statements that create controls of them.

use super::styles::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowClass {
    Button,
    Edit,
    Static,
    ListBox,
    ScrollBar,
    ComboBox,
    RichEdit,
    ListView,
    TreeView,
    TabControl,
    UpDown,
    Trackbar,
    Progress,
    Link,
    DateTimePicker,
    MonthCalendar,
    Toolbar,
    StatusBar,
    Animation,
    Custom,
}

/// Class names, and the macros of `commctrl.h` and `richedit.h` that stand for them.
const CLASS_NAMES: &[(WindowClass, &[&str])] = &[
    (WindowClass::Button, &["Button", "WC_BUTTON"]),
    (WindowClass::Static, &["Static", "WC_STATIC"]),
    (WindowClass::Edit, &["Edit", "WC_EDIT", "msctls_hotkey32", "HOTKEY_CLASS"]),
    (WindowClass::Edit, &["SysIPAddress32", "WC_IPADDRESS"]),
    (WindowClass::ListBox, &["ListBox", "WC_LISTBOX"]),
    (WindowClass::ScrollBar, &["ScrollBar", "WC_SCROLLBAR"]),
    (WindowClass::ComboBox, &["ComboBox", "WC_COMBOBOX", "ComboBoxEx32", "WC_COMBOBOXEX"]),
    (WindowClass::RichEdit, &["RichEdit", "RichEdit20A", "RichEdit20W", "RichEdit50W"]),
    (WindowClass::RichEdit, &["RICHEDIT_CLASS", "MSFTEDIT_CLASS"]),
    (WindowClass::ListView, &["SysListView32", "WC_LISTVIEW"]),
    (WindowClass::TreeView, &["SysTreeView32", "WC_TREEVIEW"]),
    (WindowClass::TabControl, &["SysTabControl32", "WC_TABCONTROL"]),
    (WindowClass::UpDown, &["msctls_updown32", "UPDOWN_CLASS"]),
    (WindowClass::Trackbar, &["msctls_trackbar32", "TRACKBAR_CLASS"]),
    (WindowClass::Progress, &["msctls_progress32", "PROGRESS_CLASS"]),
    (WindowClass::Link, &["SysLink", "WC_LINK", "MfcLink"]),
    (WindowClass::DateTimePicker, &["SysDateTimePick32", "DATETIMEPICK_CLASS"]),
    (WindowClass::MonthCalendar, &["SysMonthCal32", "MONTHCAL_CLASS"]),
    (WindowClass::Toolbar, &["ToolbarWindow32", "TOOLBARCLASSNAME"]),
    (WindowClass::StatusBar, &["msctls_statusbar32", "STATUSCLASSNAME"]),
    (WindowClass::Animation, &["SysAnimate32", "ANIMATE_CLASS"]),
];

impl WindowClass {
    pub fn from_name(name: &str) -> Self {
        let has_name = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        CLASS_NAMES.iter().find(|(_, names)| has_name(names)).map_or(Self::Custom, |row| row.0)
    }

    /// The predefined classes have the ordinals from 0x80.
    pub fn from_ordinal(ordinal: i32) -> Self {
        let classes = [
            Self::Button,
            Self::Edit,
            Self::Static,
            Self::ListBox,
            Self::ScrollBar,
            Self::ComboBox,
        ];
        classes.get(ordinal.wrapping_sub(0x80) as usize).copied().unwrap_or(Self::Custom)
    }
}

/// A keyword that starts a control statement.
pub struct StatementType {
    pub keyword: &'static str,
    /// `None` for `CONTROL`, which names its class and its style before the coordinates.
    pub class: Option<WindowClass>,
    pub has_caption: bool,
    pub default_style: u32,
}

pub const STATEMENT_TYPES: &[StatementType] = {
    const fn define(keyword: &'static str, class: WindowClass, style: u32) -> StatementType {
        let has_caption = matches!(class, WindowClass::Button | WindowClass::Static);
        StatementType {
            keyword,
            class: Some(class),
            has_caption,
            default_style: style | WS_VISIBLE,
        }
    }
    use WindowClass::*;
    &[
        StatementType { class: None, ..define("CONTROL", Static, 0) },
        define("LTEXT", Static, SS_LEFT),
        define("CTEXT", Static, SS_CENTER),
        define("RTEXT", Static, SS_RIGHT),
        define("ICON", Static, SS_ICON),
        define("PUSHBUTTON", Button, 0),
        define("DEFPUSHBUTTON", Button, BS_DEFPUSHBUTTON),
        define("PUSHBOX", Button, BS_PUSHBOX),
        define("USERBUTTON", Button, BS_USERBUTTON),
        define("GROUPBOX", Button, BS_GROUPBOX),
        define("CHECKBOX", Button, BS_CHECKBOX),
        define("AUTOCHECKBOX", Button, BS_AUTOCHECKBOX),
        define("STATE3", Button, BS_3STATE),
        define("AUTO3STATE", Button, BS_AUTO3STATE),
        define("RADIOBUTTON", Button, BS_RADIOBUTTON),
        define("AUTORADIOBUTTON", Button, BS_AUTORADIOBUTTON),
        define("EDITTEXT", Edit, WS_BORDER),
        define("BEDIT", Edit, WS_BORDER),
        define("HEDIT", Edit, WS_BORDER),
        define("IEDIT", Edit, WS_BORDER),
        define("COMBOBOX", ComboBox, 0),
        define("LISTBOX", ListBox, WS_BORDER),
        define("SCROLLBAR", ScrollBar, 0),
    ]
};
