//! A `<ui>` element to screens: the form, and each container in a layout whose own children have
//! coordinates.

use reglet_layout::naming::create_label;
use reglet_layout::{Component, ComputedFields, Kind, Length, Name, Point, Size};
use reglet_source::SyntaxError;
use reglet_text::Font;

use super::appearance::{compute_appearance, is_conditional};
use super::geometry::{read_geometry, read_limits};
use super::pages::set_page_properties;
use super::references::{index_names, list_tab_stops, sort_in_paint_order, sort_in_tab_order};
use super::widget::{BaseClasses, DEFAULT_FONT, Widget};
use super::widget_class::Role;
use crate::xml::widgets::{
    WidgetNode, check_depth, convert_name, create_node, resolve_presentation,
};
use crate::xml::{Element, ElementExt};

struct Reader<'a> {
    base_classes: BaseClasses<'a>,
    screens: Vec<WidgetNode>,
}

pub(super) fn read_form(ui: Element) -> Result<Vec<WidgetNode>, SyntaxError> {
    let Some(root) = ui.find_child("widget").filter(|_| ui.local_name() == "ui") else {
        return Ok(Vec::new());
    };
    let mut reader = Reader { base_classes: BaseClasses::new(ui), screens: Vec::new() };
    let root = Widget::new(root, &reader.base_classes, DEFAULT_FONT);
    let mut form = create_screen(&root);
    read_geometry(&mut form, &root);
    reader.read_children(&mut form, &root, 1)?;
    if !form.children.is_empty() || form.data.source.container_id.is_some() {
        reader.screens.push(form);
    }
    let tab_indices = index_names(list_tab_stops(ui));
    reader.screens.sort_by_key(|screen| screen.source.range.start);
    for screen in &mut reader.screens {
        if screen.component.size.is_none() {
            screen.fit_to_children("its layout");
        }
        resolve_presentation(screen);
        sort_in_tab_order(screen, &tab_indices);
    }
    Ok(reader.screens)
}

fn create_widget_node(widget: &Widget, kind: &str) -> WidgetNode {
    let name = convert_name(widget.name(), kind);
    let component = Component { kind: Kind::new(kind), name, ..Component::default() };
    let mut node = create_node(widget.element, component);
    let name_attribute = widget.element.attribute_node("name");
    node.data.source.name_span = name_attribute.map(|name| name.range_value().into());
    node
}

fn create_screen(widget: &Widget) -> WidgetNode {
    let mut screen = create_widget_node(widget, "screen");
    screen.component.name.get_or_insert_with(|| Name::new("form"));
    let title =
        ["windowTitle", "title"].into_iter().find_map(|name| widget.properties.find_text(name));
    screen.component.label = title.and_then(create_label);
    screen
}

impl<'a> Reader<'a> {
    /// Adds the children of `widget` that have a known box to `node`, in paint order.
    fn read_children(
        &mut self,
        node: &mut WidgetNode,
        widget: &Widget<'a>,
        depth: usize,
    ) -> Result<(), SyntaxError> {
        check_depth(widget.element, depth - 1)?;
        let role = widget.class.role;
        let is_container = matches!(role, Role::Container | Role::GroupBox) && !widget.has_layout;
        if is_container {
            node.data.source.container_id = Some(widget.element.id());
        }
        if role == Role::ScrollArea {
            (node.component.flags.scroll, node.component.flags.scroll_x) = (true, true);
        }
        if widget.has_layout {
            self.search_layouts(widget.element, widget.font, depth)?;
        }
        let mut has_central_widget = false;
        for (index, element) in widget.element.children_named("widget").enumerate() {
            let child = Widget::new(element, &self.base_classes, widget.font);
            let has_geometry = child.properties.find("geometry").is_some();
            let mut child_node = create_widget_node(&child, child.class.kind);
            match (role, node.component.size) {
                // The central widget fills the window.
                (Role::MainWindow, _)
                    if child.class.role == Role::Container && !has_central_widget =>
                {
                    has_central_widget = true;
                    self.read_children(node, &child, depth + 1)?;
                    continue;
                }
                (Role::Tabs | Role::Stack | Role::ScrollArea, Some(size)) => {
                    set_page_properties(&mut child_node.component, &child, index, widget, size);
                }
                (
                    Role::MainWindow | Role::Managed | Role::Tabs | Role::Stack | Role::ScrollArea,
                    _,
                ) => {
                    self.search_widget(&child, depth)?;
                    continue;
                }
                _ if child.class.kind == "toolbar" && !has_geometry
                    || !(has_geometry || is_container) =>
                {
                    self.search_widget(&child, depth)?;
                    continue;
                }
                _ => read_placement(&mut child_node, &child),
            }
            self.read_children(&mut child_node, &child, depth + 1)?;
            node.children.push(child_node);
        }
        sort_in_paint_order(node, widget.element);
        Ok(())
    }

    /// Searches the items of the layouts in `parent`, which is a widget or a layout's item.
    fn search_layouts(
        &mut self,
        parent: Element<'a>,
        font: Font,
        depth: usize,
    ) -> Result<(), SyntaxError> {
        check_depth(parent, depth)?;
        for item in parent.children_named("layout").flat_map(|layout| layout.children_named("item"))
        {
            match item.find_child("widget") {
                Some(widget) => {
                    self.search_widget(&Widget::new(widget, &self.base_classes, font), depth)?
                }
                None => self.search_layouts(item, font, depth + 1)?,
            }
        }
        Ok(())
    }

    /// Adds a screen for `widget`, whose box is unknown, if it has children with coordinates.
    fn search_widget(&mut self, widget: &Widget<'a>, depth: usize) -> Result<(), SyntaxError> {
        let mut screen = create_screen(widget);
        let [.., [min_w, max_w], [min_h, max_h]] = read_limits(widget);
        if (min_w, min_h) == (max_w, max_h) {
            screen.component.size = Some(Size::from_units(min_w, min_h));
            screen.component.computed_fields = ComputedFields::SIZE;
            screen.data.source.computed_cause = "`minimumSize` and `maximumSize`";
        }
        self.read_children(&mut screen, widget, depth + 1)?;
        self.screens.extend((!screen.children.is_empty()).then_some(screen));
        Ok(())
    }
}

/// For a widget outside any layout. Without a `geometry`, it is unplaced.
fn read_placement(node: &mut WidgetNode, widget: &Widget) {
    read_geometry(node, widget);
    let text = widget.read_text();
    node.component.label = create_label(&text);
    node.component.is_hidden = is_conditional(widget);
    if widget.class.role == Role::GroupBox && node.component.label.is_some() {
        const FRAME_WIDTH: i64 = 2;
        let title_height = widget.font.line_height().ceil() as i64 + FRAME_WIDTH;
        let [x, y] = [FRAME_WIDTH, title_height].map(Length::from_units);
        node.component.content_origin = Point { x, y };
    }
    if let Some(size) = node.component.size {
        node.data.appearance = compute_appearance(widget, &text, size);
    }
}
