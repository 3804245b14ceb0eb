//! The macro names of new dialogs and controls.

use std::ops::Range;

use reglet_layout::{Component, WidgetKind, is_identifier};

use crate::identifiers::{create_unique_identifier, list_identifier_words};

/// The values of new controls' identifiers. 0xffff is the placeholder.
pub const CONTROL_VALUES: Range<u32> = 1000..0xffff;
/// `winuser.h` and `winres.h` define these names, with the prefix `IDC_`.
const RESERVED_NAMES: [&str; 19] = [
    "APPSTARTING",
    "ARROW",
    "CROSS",
    "HAND",
    "HELP",
    "IBEAM",
    "ICON",
    "NO",
    "PERSON",
    "PIN",
    "SIZE",
    "SIZEALL",
    "SIZENESW",
    "SIZENS",
    "SIZENWSE",
    "SIZEWE",
    "STATIC",
    "UPARROW",
    "WAIT",
];
const STANDARD_IDENTIFIERS: [&str; 10] = [
    "IDOK",
    "IDCANCEL",
    "IDABORT",
    "IDRETRY",
    "IDIGNORE",
    "IDYES",
    "IDNO",
    "IDCLOSE",
    "IDHELP",
    "IDCONTINUE",
];

pub fn is_standard_identifier(identifier: &str) -> bool {
    STANDARD_IDENTIFIERS.contains(&identifier)
}

/// The component's name, if it is already spelled as a macro such as `IDC_APPLY`.
pub fn find_macro_name(component: &Component) -> Option<&str> {
    let is_macro_char = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    let name = component.name.as_ref()?.as_str();
    let has_prefix = name.starts_with("ID") && name.contains('_') || is_standard_identifier(name);
    (has_prefix && is_identifier(name) && name.chars().all(is_macro_char)).then_some(name)
}

/// The first identifier for `component` that `try_reserve` accepts. `prefix` is such as `IDC`.
pub fn create_identifier(
    component: &Component,
    prefix: &str,
    mut try_reserve: impl FnMut(&str) -> bool,
) -> String {
    let words = list_identifier_words(component);
    let has_prefix = words.len() > 1 && words[0].eq_ignore_ascii_case(prefix);
    let stem = words[usize::from(has_prefix)..].join("_").to_ascii_uppercase();
    let standard = if is_standard_identifier(&stem) { stem.clone() } else { format!("ID{stem}") };
    let is_button = WidgetKind::from_kind(&component.kind) == Some(WidgetKind::Button);
    if is_button && is_standard_identifier(&standard) && try_reserve(&standard) {
        return standard;
    }
    let base = find_macro_name(component).map_or_else(|| format!("{prefix}_{stem}"), String::from);
    create_unique_identifier(&base, |candidate| {
        !candidate.strip_prefix("IDC_").is_some_and(|name| RESERVED_NAMES.contains(&name))
            && try_reserve(candidate)
    })
}
