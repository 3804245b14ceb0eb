//! Interprets the names of layers and symbols.

use super::layer::{Layer, Shape};
use super::widget::{Role, find_widget};
use reglet_layout::naming::{self, is_number};

/// The words of the tools' default layer names.
const DEFAULT_WORDS: [&str; 27] = [
    "artboard",
    "auto",
    "bitmap",
    "combined",
    "component",
    "copy",
    "ellipse",
    "exclude",
    "fill",
    "frame",
    "group",
    "intersect",
    "layer",
    "layout",
    "line",
    "mask",
    "oval",
    "page",
    "path",
    "polygon",
    "rectangle",
    "shape",
    "stroke",
    "subtract",
    "text",
    "union",
    "vector",
];

/// Such as `Rectangle 12 Copy`.
pub(super) fn is_default_name(name: &str) -> bool {
    list_custom_words(name).is_empty()
}

/// The words of a name that is not a default, without the numbers and `Copy` of a duplicate.
pub(super) fn list_custom_words(name: &str) -> Vec<String> {
    let mut words = naming::split_words(name);
    if words.iter().all(|word| is_number(word) || DEFAULT_WORDS.contains(&word.as_str())) {
        return Vec::new();
    }
    while words.pop_if(|word| is_number(word) || word == "copy").is_some() {}
    words
}

/// A symbol called `button/primary` is that type and variant. Path segments before a widget
/// type, as in `Atoms/Button/Primary`, are skipped.
pub(super) fn parse_symbol_name(name: &str) -> Shape {
    let split_without_number =
        |part| naming::split_words(part).into_iter().skip_while(|word| is_number(word));
    let parts: Vec<Vec<_>> =
        name.split('/').take(8).map(|part| split_without_number(part).collect()).collect();
    let start = (parts.iter().position(|part| is_widget_name(part)))
        .or_else(|| parts.iter().position(|part| !part.is_empty()))
        .unwrap_or_default();
    let variant = name.splitn(start + 2, '/').nth(start + 1).and_then(naming::create_variant);
    Shape::Typed(naming::create_kind(&parts[start].join(" "), "component"), variant)
}

/// In the singular or, as in a category name, in the plural.
fn is_widget_name(part: &[String]) -> bool {
    let singular = part.last().and_then(|word| word.strip_suffix('s')).map(String::from);
    find_widget(part).is_some() || find_widget(singular.as_slice()).is_some()
}

/// The role of the widget in the type or name of `layer`.
pub(super) fn find_role(layer: &Layer) -> Option<Role> {
    let words = match &layer.shape {
        Shape::Typed(kind, _) => naming::split_words(kind.as_str()),
        _ => list_custom_words(&layer.name),
    };
    find_widget(&words).map(|(widget, _)| widget.into())
}
