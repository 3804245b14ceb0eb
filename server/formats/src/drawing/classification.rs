//! Infers a layer's type from its name, else from its appearance.

use reglet_layout::{Kind, Length, WidgetKind, naming};

use super::layer::{Layer, MAX_CONTROL_SIZE, Paint, Shape};
use super::layer_names::{list_custom_words, parse_symbol_name};
use super::widget::{Role, find_widget};

/// Labels that make a box an input, whatever their alignment.
const INPUT_PLACEHOLDERS: [&str; 5] = ["email", "email address", "name", "password", "username"];

/// The type, the variant and the words of the name.
pub(super) fn classify_layer(layer: &Layer) -> (Kind, Option<Kind>, Vec<String>) {
    let words =
        if is_named_after_text(layer) { Vec::new() } else { list_custom_words(&layer.name) };
    if let Shape::Typed(kind, variant) = &layer.shape {
        let widget = find_widget(&words).filter(|(widget, _)| widget.name() == kind.as_str());
        return (kind.clone(), variant.clone(), widget.map_or(&*words, |(_, rest)| rest).to_vec());
    }
    // A detached instance keeps the name of its symbol.
    if let Some((first_segment, _)) = layer.name.split_once('/')
        && find_widget(&naming::split_words(first_segment))
            .is_some_and(|(widget, _)| is_compatible(widget, layer))
        && let Shape::Typed(kind, variant) = parse_symbol_name(&layer.name)
    {
        return (kind, variant, Vec::new());
    }
    match find_widget(&words).filter(|&(widget, _)| is_compatible(widget, layer)) {
        Some((widget, rest)) => (Kind::new(widget.name()), None, rest.to_vec()),
        None => (Kind::new(classify_by_appearance(layer)), None, words),
    }
}

/// The tools name a text layer after the start of its text.
fn is_named_after_text(layer: &Layer) -> bool {
    let name = naming::create_label(&layer.name).unwrap_or_default().to_lowercase();
    let text = layer.text.as_ref().filter(|_| layer.shape == Shape::Text);
    text.is_some_and(|text| text.to_lowercase().starts_with(name.trim_end_matches('…')))
}

/// A text named `Sign-in button` is not a button, and an icon named `Menu` is not a menu.
fn is_compatible(widget: WidgetKind, layer: &Layer) -> bool {
    match Role::from(widget) {
        Role::Text => layer.shape == Shape::Text,
        Role::Control => layer.shape != Shape::Text && layer.children.is_empty(),
        Role::Container if layer.shape == Shape::Path => !layer.is_icon_sized(),
        _ => layer.shape != Shape::Text,
    }
}

fn classify_by_appearance(layer: &Layer) -> &'static str {
    let is_control = layer.text.is_some() && layer.rect.h <= MAX_CONTROL_SIZE;
    match layer.shape {
        Shape::Text => "text",
        Shape::Line => "divider",
        Shape::Group | Shape::Section | Shape::Definition | Shape::VariantSet => "group",
        Shape::Ellipse if is_control && layer.rect.w > MAX_CONTROL_SIZE => "button",
        Shape::Ellipse => "circle",
        Shape::Image | Shape::Path | Shape::Stroke if layer.is_icon_sized() => "icon",
        Shape::Image => "image",
        Shape::Path | Shape::Stroke if layer.text.is_none() => "image",
        Shape::Path | Shape::Stroke => "shape",
        Shape::Frame | Shape::Rectangle | Shape::Typed(..) => classify_box(layer),
    }
}

fn classify_box(layer: &Layer) -> &'static str {
    let (w, h) = (layer.rect.w, layer.rect.h);
    let is_one_line =
        (Length::from_units(16)..=MAX_CONTROL_SIZE).contains(&h) && w <= MAX_CONTROL_SIZE * 10;
    let is_input_sized = is_one_line && w >= h * 3;
    let is_unfilled_rectangle = layer.paint == Paint::StrokeOnly && layer.shape == Shape::Rectangle;
    let is_placeholder =
        |text: &str| INPUT_PLACEHOLDERS.iter().any(|known| text.eq_ignore_ascii_case(known));
    match &layer.text {
        Some(text) if is_input_sized && (layer.is_text_left_aligned || is_placeholder(text)) => {
            "input"
        }
        Some(_) if is_one_line => "button",
        _ if !layer.children.is_empty() => "panel",
        None if w.min(h) <= Length::from_units(2) => "divider",
        None if is_input_sized && is_unfilled_rectangle => "input",
        _ => "box",
    }
}
