//! Writes new control statements.

use encoding_rs::Encoding;
use reglet_layout::{Component, Rect, WidgetCategory, WidgetKind};
use reglet_source::UnsupportedChange;

use super::strings::quote_string;
use crate::units::round_rect;

/// The height that a new combo box adds for its list: about six items.
pub const DROP_DOWN_LIST_HEIGHT: i64 = 48;

/// How a script lays out its statements.
pub struct StatementStyle<'a> {
    /// The keyword is padded with spaces to this width.
    pub keyword_width: usize,
    /// Follows the padded keyword.
    pub keyword_separator: &'a str,
    pub parameter_separator: &'a str,
    /// `None` if only ASCII is safe.
    pub encoding: Option<&'static Encoding>,
}

impl StatementStyle<'_> {
    pub const VISUAL_STUDIO: Self = Self {
        keyword_width: 15,
        keyword_separator: " ",
        parameter_separator: ",",
        encoding: None,
    };
}

/// Styles use only the names of `windows.h`, since a script may not include `commctrl.h`.
enum StatementForm {
    Captioned(&'static str),
    /// A keyword and a style.
    Uncaptioned(&'static str, &'static str),
    /// A class and a style.
    Control(&'static str, &'static str),
}

fn select_form(component: &Component) -> StatementForm {
    use {StatementForm::*, WidgetCategory as Category, WidgetKind::*};
    let widget = WidgetKind::from_kind(&component.kind);
    // The child of an input is its spin control.
    let is_container = !component.children.is_empty() && widget != Some(Input);
    let is_vertical = component.size.is_some_and(|size| size.h > size.w);
    match widget.map(|widget| (widget, widget.category())) {
        Some((Tabs, _)) => Control("SysTabControl32", "WS_TABSTOP"),
        _ if is_container => Captioned("GROUPBOX"),
        // A `SysLink` has no escape for its own markup.
        Some((Link, _)) if !component.label.as_ref().is_some_and(|label| label.contains('<')) => {
            Control("SysLink", "WS_TABSTOP")
        }
        Some((TextArea, _)) => {
            Uncaptioned("EDITTEXT", "ES_MULTILINE | ES_AUTOVSCROLL | ES_WANTRETURN | WS_VSCROLL")
        }
        Some((Select, _)) => Uncaptioned("COMBOBOX", "CBS_DROPDOWNLIST | WS_VSCROLL | WS_TABSTOP"),
        Some((DatePicker, _)) => Control("SysDateTimePick32", "WS_TABSTOP"),
        Some((Spinner, _)) => Control("msctls_updown32", "0x0"),
        Some((Slider | Rating, _)) => Control("msctls_trackbar32", "WS_TABSTOP"),
        Some((Scrollbar, _)) => {
            Uncaptioned("SCROLLBAR", if is_vertical { "SBS_VERT" } else { "SBS_HORZ" })
        }
        Some((Radio, _)) => Control("Button", "BS_AUTORADIOBUTTON"),
        Some((Tree, _)) => Control("SysTreeView32", "WS_BORDER | WS_TABSTOP"),
        Some((Table, _)) => Control("SysListView32", "WS_BORDER | WS_TABSTOP | 0x1"),
        Some((Calendar, _)) => Control("SysMonthCal32", "WS_TABSTOP"),
        Some((Progress, _)) => Control("msctls_progress32", "WS_BORDER"),
        Some((Divider, _)) => {
            Control("Static", if is_vertical { "SS_ETCHEDVERT" } else { "SS_ETCHEDHORZ" })
        }
        Some((_, Category::Input)) => Uncaptioned("EDITTEXT", "ES_AUTOHSCROLL"),
        Some((_, Category::Button)) => Captioned("PUSHBUTTON"),
        Some((_, Category::Toggle)) => Control("Button", "BS_AUTOCHECKBOX | WS_TABSTOP"),
        Some((_, Category::Media)) => Control("Static", "SS_BITMAP | SS_CENTERIMAGE"),
        Some((_, Category::Collection)) => {
            Uncaptioned("LISTBOX", "LBS_NOINTEGRALHEIGHT | WS_VSCROLL | WS_TABSTOP")
        }
        Some((_, Category::Shape)) => Control("Static", "SS_GRAYRECT"),
        Some((_, Category::Container | Category::Bar | Category::Chart)) => Captioned("GROUPBOX"),
        _ => Captioned("LTEXT"),
    }
}

/// A literal that displays `label` as it is, with no access key.
pub fn quote_label(label: &str, style: &StatementStyle) -> String {
    quote_string(&label.replace('&', "&&"), style.encoding)
}

/// One statement, without indentation. `rect` is `[x, y, w, h]` relative to the dialog.
pub fn format_statement(
    component: &Component,
    identifier: &str,
    rect: Option<[i64; 4]>,
    style: &StatementStyle,
) -> String {
    let (form, separator) = (select_form(component), style.parameter_separator);
    let label = component.label.as_deref().unwrap_or_default();
    let list_height = if matches!(form, StatementForm::Uncaptioned("COMBOBOX", _)) {
        DROP_DOWN_LIST_HEIGHT
    } else {
        0
    };
    let coordinates =
        rect.map(|[x, y, w, h]| [x, y, w, h + list_height].map(|n| n.to_string()).join(separator));
    let create_style = |own: Option<&'static str>| {
        let names =
            Vec::from_iter(own.into_iter().chain(component.is_hidden.then_some("NOT WS_VISIBLE")));
        (!names.is_empty()).then(|| names.join(" | "))
    };
    let (keyword, leading, trailing) = match form {
        StatementForm::Captioned(keyword) => {
            (keyword, vec![quote_label(label, style), identifier.into()], create_style(None))
        }
        StatementForm::Uncaptioned(keyword, window_style) => {
            (keyword, vec![identifier.into()], create_style(Some(window_style)))
        }
        StatementForm::Control(class, window_style) => {
            let caption = match class {
                "Button" => quote_label(label, style),
                "SysLink" => quote_label(&format!("<a>{label}</a>"), style),
                _ => quote_label("", style),
            };
            (
                "CONTROL",
                vec![
                    caption,
                    identifier.into(),
                    format!("\"{class}\""),
                    create_style(Some(window_style)).unwrap_or_default(),
                ],
                None,
            )
        }
    };
    let parameters = Vec::from_iter(
        leading.into_iter().chain(coordinates).chain(trailing.filter(|_| rect.is_some())),
    );
    let (width, gap) = (style.keyword_width, style.keyword_separator);
    format!("{keyword:width$}{gap}{}", parameters.join(separator))
}

/// Whether the program never addresses `component`, so that a placeholder can identify it.
pub fn is_anonymous(component: &Component) -> bool {
    component.name.is_none()
        && matches!(
            select_form(component),
            StatementForm::Captioned("LTEXT" | "GROUPBOX") | StatementForm::Control("Static", _)
        )
}

/// `[x, y, w, h]` of `component` at `rect`, if a dialog template can hold them.
pub fn convert_rect(component: &Component, rect: Rect) -> Result<[i64; 4], UnsupportedChange> {
    let values = round_rect(rect);
    match values.into_iter().find(|&value| i16::try_from(value).is_err()) {
        Some(value) => Err(UnsupportedChange(format!(
            "{component} needs the value {value}, but a dialog's coordinates are 16-bit integers"
        ))),
        None => Ok(values),
    }
}
