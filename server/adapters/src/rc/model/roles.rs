//! What a control is to a user, from its class and style.

use crate::rc::classes::WindowClass;
use crate::rc::styles::*;
use crate::rc::syntax::Control;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Button,
    Checkbox,
    Radio,
    Group,
    Label,
    Link,
    Icon,
    Bitmap,
    HorizontalLine,
    VerticalLine,
    /// A static outline.
    Frame,
    /// A static filled rectangle.
    Rectangle,
    Tabs,
    /// A combo box whose stated height includes its closed list.
    DropDown,
    Spinner,
    /// Paints its whole box. Holds the component's type.
    Opaque(&'static str),
}

impl Role {
    pub fn from_control(control: &Control) -> Self {
        let style = control.style;
        match control.class {
            WindowClass::Button => match style & BS_TYPEMASK {
                BS_GROUPBOX => Self::Group,
                BS_CHECKBOX | BS_AUTOCHECKBOX | BS_3STATE | BS_AUTO3STATE => Self::Checkbox,
                BS_RADIOBUTTON | BS_AUTORADIOBUTTON => Self::Radio,
                _ => Self::Button,
            },
            WindowClass::Static => match style & SS_TYPEMASK {
                SS_ICON => Self::Icon,
                SS_BITMAP | SS_ENHMETAFILE => Self::Bitmap,
                SS_ETCHEDHORZ => Self::HorizontalLine,
                SS_ETCHEDVERT => Self::VerticalLine,
                SS_BLACKFRAME..=SS_WHITEFRAME | SS_ETCHEDFRAME => Self::Frame,
                SS_BLACKRECT..=SS_WHITERECT => Self::Rectangle,
                SS_USERITEM | SS_OWNERDRAW => Self::Opaque("custom"),
                _ => Self::Label,
            },
            WindowClass::ComboBox if style & CBS_DROPDOWNLIST == CBS_SIMPLE => {
                Self::Opaque("combobox")
            }
            WindowClass::ComboBox => Self::DropDown,
            WindowClass::Edit | WindowClass::RichEdit if style & ES_MULTILINE != 0 => {
                Self::Opaque("textarea")
            }
            WindowClass::Edit | WindowClass::RichEdit => Self::Opaque("input"),
            WindowClass::Link => Self::Link,
            WindowClass::TabControl => Self::Tabs,
            WindowClass::UpDown => Self::Spinner,
            WindowClass::ListBox | WindowClass::ListView => Self::Opaque("list"),
            WindowClass::TreeView => Self::Opaque("tree"),
            WindowClass::ScrollBar => Self::Opaque("scrollbar"),
            WindowClass::Trackbar => Self::Opaque("slider"),
            WindowClass::Progress => Self::Opaque("progress"),
            WindowClass::DateTimePicker => Self::Opaque("datepicker"),
            WindowClass::MonthCalendar => Self::Opaque("calendar"),
            WindowClass::Toolbar => Self::Opaque("toolbar"),
            WindowClass::StatusBar => Self::Opaque("statusbar"),
            WindowClass::Animation => Self::Opaque("image"),
            WindowClass::Custom => Self::Opaque("custom"),
        }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Self::Button => "button",
            Self::Checkbox => "checkbox",
            Self::Radio => "radio",
            Self::Group => "group",
            Self::Label => "label",
            Self::Link => "link",
            Self::Icon | Self::Bitmap => "image",
            Self::HorizontalLine | Self::VerticalLine => "separator",
            Self::Frame => "frame",
            Self::Rectangle => "rectangle",
            Self::Tabs => "tabs",
            Self::DropDown => "combobox",
            Self::Spinner => "spinner",
            Self::Opaque(kind) => kind,
        }
    }

    pub fn displays_caption(self) -> bool {
        matches!(
            self,
            Self::Button | Self::Checkbox | Self::Radio | Self::Group | Self::Label | Self::Link
        )
    }

    /// Whether the controls inside its box are its contents, whatever their order.
    pub fn is_frame(self) -> bool {
        matches!(self, Self::Group | Self::Frame | Self::Tabs)
    }
}
