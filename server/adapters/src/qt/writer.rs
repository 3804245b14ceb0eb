//! Edits to a form's widgets.

use reglet_layout::Component;
use reglet_source::{TextEdit, UnsupportedChange};
use rustc_hash::FxHashMap;

use super::geometry::read_limits;
use super::markup::{
    ObjectNames, create_geometry, create_property, create_widget, escape_label, select_class,
};
use super::references::{is_buddy_property, list_object_names, list_tab_stops, remove_references};
use super::widget::{BaseClasses, DEFAULT_FONT, Widget};
use crate::xml::widgets::{
    EditList, FIELD_NAMES, FieldValues, NewWidget, WidgetWriter, convert_fields,
};
use crate::xml::{Element, ElementExt, Fragment};

pub(super) struct Writer<'a> {
    ui: Element<'a>,
    base_classes: BaseClasses<'a>,
    names: ObjectNames,
    tab_stops: FxHashMap<&'a str, Element<'a>>,
}

impl<'a> WidgetWriter<'a> for Writer<'a> {
    fn set_fields(
        &mut self,
        edits: &mut EditList<'a>,
        element: Element<'a>,
        component: &Component,
        fields: FieldValues,
    ) -> Result<(), UnsupportedChange> {
        let widget = Widget::new(element, &self.base_classes, DEFAULT_FONT);
        for ((name, value), [min, max]) in
            FIELD_NAMES.into_iter().zip(fields).zip(read_limits(&widget))
        {
            if let Some(value) = value.filter(|value| !(min..=max).contains(value)) {
                let (property, limit) =
                    if value < min { ("minimumSize", min) } else { ("maximumSize", max) };
                return Err(UnsupportedChange(format!(
                    "`{name}` of {component} would be {value}, and its `{property}` limits it to {limit}"
                )));
            }
        }
        match widget.properties.find("geometry") {
            Some(rect) => edits.set_fields(rect, fields),
            None => {
                edits.insert_child(element, element.first_element_child(), create_geometry(fields))
            }
        }
        Ok(())
    }

    fn insert_widget(
        &mut self,
        edits: &mut EditList<'a>,
        widget: NewWidget<'a, '_>,
    ) -> Result<(), UnsupportedChange> {
        let name = self.names.create_name(widget.component);
        let (fragment, class) = match widget.template {
            Some((element, template)) => {
                let copy = self.copy_widget(
                    EditList::new(edits.editor),
                    element,
                    template,
                    &widget,
                    &name,
                )?;
                (copy, self.base_classes.resolve_class(element))
            }
            None => (
                create_widget(widget.component, &name, &mut self.names),
                select_class(widget.component).1,
            ),
        };
        let mut source_order = widget.siblings.clone();
        source_order.sort_unstable_by_key(|sibling| sibling.range().start);
        let first_raised = widget.container.find_child("zorder");
        let next = source_order.get(widget.index).copied().or(first_raised);
        edits.insert_child(widget.container, next, fragment);
        // Otherwise every raised sibling, such as a background, would be above it.
        if let Some(last_raised) = widget.container.children_named("zorder").last() {
            edits.push(
                edits.editor.insert_after(last_raised, &Fragment::from_text("zorder", &name)),
            );
        }
        if class.accepts_focus() {
            self.insert_tab_stop(edits, &widget, &name);
        }
        Ok(())
    }

    fn remove_references(&mut self, edits: &mut EditList<'a>, removed: &[Element<'a>]) {
        remove_references(edits, self.ui, removed);
    }
}

impl<'a> Writer<'a> {
    pub fn new(ui: Element<'a>) -> Self {
        Self {
            ui,
            base_classes: BaseClasses::new(ui),
            names: ObjectNames::new(list_object_names(ui).map(|name| name.value())),
            tab_stops: list_tab_stops(ui).map(|stop| (stop.trimmed_text(), stop)).collect(),
        }
    }

    /// Next to the tab stop of the nearest sibling that has one.
    fn insert_tab_stop(&self, edits: &mut EditList, widget: &NewWidget, name: &str) {
        let find_stop = |sibling: &Element| self.tab_stops.get(sibling.attribute("name")?).copied();
        let (before, after) = widget.siblings.split_at(widget.index);
        let fragment = Fragment::from_text("tabstop", name);
        if let Some(previous) = before.iter().rev().find_map(find_stop) {
            edits.push(edits.editor.insert_after(previous, &fragment));
        } else if let Some(next) = after.iter().find_map(find_stop) {
            edits.push(edits.editor.insert_before(next, &fragment));
        }
    }

    /// A copy of `element`, which declares `template`, with `name` and the label and box of `new`.
    fn copy_widget(
        &mut self,
        mut edits: EditList<'a>,
        element: Element<'a>,
        template: &Component,
        new: &NewWidget,
        name: &str,
    ) -> Result<Fragment, UnsupportedChange> {
        self.rename_objects(&mut edits, element, name);
        let (widget, component) =
            (Widget::new(element, &self.base_classes, DEFAULT_FONT), new.component);
        if component.rect().is_some() {
            self.set_fields(&mut edits, element, component, convert_fields(component, new.origin))?;
        } else if let Some(property) =
            widget.properties.find("geometry").and_then(|rect| rect.parent())
        {
            edits.remove_element(property);
        }
        // The buddy stays the original's.
        let buddy = element.child_elements().find(is_buddy_property);
        buddy.into_iter().for_each(|property| edits.remove_element(property));
        if let Some((property, label)) =
            widget.class.get_text_property().zip(component.label.as_deref())
            && (component.label != template.label || buddy.is_some())
        {
            let text = escape_label(label, widget.class);
            match widget.properties.find(property).or(widget.properties.find("label")) {
                Some(value) => edits.push(edits.editor.set_text(value, text)),
                None => edits.insert_child(
                    element,
                    element.find_child("widget"),
                    create_property(property, "string", &text),
                ),
            }
        }
        Ok(edits.into_copy(element))
    }

    /// Gives `element` the `name`, and the objects inside it fresh names, which their references follow.
    fn rename_objects(&mut self, edits: &mut EditList, element: Element, name: &str) {
        let mut new_names = FxHashMap::default();
        for attribute in list_object_names(element) {
            let is_root = attribute.range().end <= element.start_tag_span().end;
            let new_name =
                if is_root { name.into() } else { self.names.reserve_name(attribute.value()) };
            edits.push(TextEdit::replace(
                attribute.range_value().into(),
                quick_xml::escape::escape(&new_name),
            ));
            new_names.insert(attribute.value(), new_name);
        }
        let is_reference = |node: &Element| {
            node.local_name() == "zorder" || node.parent().is_some_and(|p| is_buddy_property(&p))
        };
        for reference in element.descendants().filter(is_reference) {
            if let Some(new_name) = new_names.get(reference.trimmed_text()) {
                edits.push(edits.editor.set_text(reference, new_name));
            }
        }
    }
}
