//! A `<display>` element to a screen.

use std::path::Path;

use reglet_layout::naming::create_label;
use reglet_layout::{Component, ComputedFields, Kind, Length, Name, Point, Rect, Size, Units};
use reglet_source::SyntaxError;

use super::appearance::{GroupStyle, compute_appearance, read_font};
use super::behavior::{ReadScript, is_conditional};
use super::geometry::read_geometry;
use super::widget_type::{Paint, WidgetType};
use crate::xml::widgets::{
    Properties, WidgetNode, check_depth, convert_name, create_node, resolve_presentation,
};
use crate::xml::{Element, ElementExt};

const DEFAULT_DISPLAY_SIZE: [i64; 2] = [800, 600];
const DEFAULT_TAB_HEIGHT: u16 = 30;

/// The screen is named after the file at `path`, as other displays refer to it.
pub(super) fn read_display(
    display: Element,
    path: Option<&Path>,
    read_script: ReadScript,
) -> Result<WidgetNode, SyntaxError> {
    let properties = Properties::from_children(display);
    let stem = path.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
    let component = Component {
        kind: Kind::new("screen"),
        name: Some(convert_name(&stem, "display").unwrap_or_else(|| Name::new("display"))),
        label: properties.find_text("name").and_then(create_label),
        units: Units::Pixels,
        ..Component::default()
    };
    let mut screen = create_node(display, component);
    let is_sized =
        read_geometry(&mut screen, &properties, Some(DEFAULT_DISPLAY_SIZE), Point::ORIGIN);
    read_children(&mut screen, display, read_script, 1)?;
    if is_sized.is_none() {
        screen.fit_to_children("a macro");
    }
    screen.data.appearance.has_scroll_bars = true;
    resolve_presentation(&mut screen);
    Ok(screen)
}

fn read_children(
    parent: &mut WidgetNode,
    container: Element,
    read_script: ReadScript,
    depth: usize,
) -> Result<(), SyntaxError> {
    parent.data.source.container_id = Some(container.id());
    for widget in container.children_named("widget") {
        check_depth(widget, depth)?;
        let properties = Properties::from_children(widget);
        let origin = parent.data.source.origin;
        let Some(mut node) = read_widget(widget, &properties, origin) else { continue };
        // A widget of one pixel only holds a process variable or a script.
        let is_one_pixel = node.component.size == Some(Size::from_units(1, 1));
        node.component.is_hidden = is_one_pixel && node.component.kind.as_str() != "group"
            || is_conditional(&properties, read_script);
        match node.component.kind.as_str() {
            "group" => read_children(&mut node, widget, read_script, depth + 1)?,
            "tabs" => read_tabs(&mut node, &properties, read_script, depth + 1)?,
            _ => {}
        }
        parent.children.push(node);
    }
    Ok(())
}

/// Without its children. `None` if its box is unknown.
fn read_widget(widget: Element, properties: &Properties, origin: Point) -> Option<WidgetNode> {
    let widget_type = widget.attribute("type").and_then(WidgetType::find);
    let kind = widget_type.map_or_else(|| Kind::new("custom"), WidgetType::to_kind);
    let name = properties.find("name");
    let component = Component {
        name: name.and_then(|name| convert_name(name.trimmed_text(), kind.as_str())),
        kind,
        ..Component::default()
    };
    let mut node = create_node(widget, component);
    node.data.source.name_span = name.and_then(Element::content_span);
    if let Some(cause) = find_size_cause(node.component.kind.as_str(), properties) {
        node.component.computed_fields = ComputedFields::SIZE;
        node.data.source.computed_cause = cause;
    }
    read_geometry(&mut node, properties, widget_type.map(|known| known.default_size), origin)?;

    let paint = widget_type.map_or(Paint::External, |known| known.paint);
    let text_property = widget_type.and_then(WidgetType::get_text_property);
    let mut text =
        text_property.map_or("", |(name, default)| properties.find_text(name).unwrap_or(default));
    if paint == Paint::Group {
        let style = GroupStyle::from_properties(properties);
        node.data.source.origin = style.compute_origin(read_font(properties));
        node.component.content_origin = node.data.source.origin;
        text = if style.has_title() { text } else { "" };
    }
    node.component.label = create_label(text);
    node.data.appearance = compute_appearance(paint, properties, text, node.component.size?);
    Some(node)
}

/// What Phoebus computes the widget's size from, if it does.
fn find_size_cause(kind: &str, properties: &Properties) -> Option<&'static str> {
    const SIZE_TO_CONTENT: u16 = 2;
    match kind {
        "line" | "polygon" => Some("its points"),
        "template" => Some("its instances"),
        "embedded" if properties.find_number("resize") == Some(SIZE_TO_CONTENT) => {
            Some("the display that it embeds")
        }
        _ => (properties.find_bool("auto_size") == Some(true)).then_some("`auto_size`"),
    }
}

/// Adds a page for each `<tab>`.
fn read_tabs(
    tabs: &mut WidgetNode,
    properties: &Properties,
    read_script: ReadScript,
    depth: usize,
) -> Result<(), SyntaxError> {
    let bar = properties.find_number("tab_height").unwrap_or(DEFAULT_TAB_HEIGHT);
    let bar = Length::from_units(bar.into());
    let size = tabs.component.size.unwrap_or_default();
    let page_rect = match properties.find_number("direction") {
        Some(1) => Rect { x: bar, y: Length::ZERO, w: (size.w - bar).max(Length::ZERO), h: size.h },
        _ => Rect { x: Length::ZERO, y: bar, w: size.w, h: (size.h - bar).max(Length::ZERO) },
    };
    let active_index = usize::from(properties.find_number("active_tab").unwrap_or(0));
    let elements = properties.find("tabs").into_iter().flat_map(Element::child_elements);
    for (index, tab) in elements.enumerate() {
        let title = tab.find_child_text("name").unwrap_or_default();
        let component = Component {
            name: convert_name(title, "tab"),
            label: create_label(title),
            is_hidden: index != active_index,
            computed_fields: ComputedFields::ALL,
            ..Component::from_rect(Kind::new("panel"), page_rect)
        };
        let mut page = create_node(tab, component);
        if let Some(container) = tab.find_child("children") {
            read_children(&mut page, container, read_script, depth + 1)?;
        }
        tabs.children.push(page);
    }
    Ok(())
}
