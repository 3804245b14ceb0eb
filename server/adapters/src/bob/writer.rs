//! Edits to a display's widgets.

use reglet_layout::Component;
use reglet_source::UnsupportedChange;

use super::markup::{check_fields, create_widget};
use super::widget_type::WidgetType;
use crate::xml::widgets::{EditList, FieldValues, NewWidget, WidgetWriter, convert_fields};
use crate::xml::{Editor, Element, Fragment};

pub(super) struct Writer;

impl<'a> WidgetWriter<'a> for Writer {
    fn set_fields(
        &mut self,
        edits: &mut EditList<'a>,
        widget: Element<'a>,
        component: &Component,
        fields: FieldValues,
    ) -> Result<(), UnsupportedChange> {
        check_fields(component, fields)?;
        edits.set_fields(widget, fields);
        Ok(())
    }

    fn insert_widget(
        &mut self,
        edits: &mut EditList<'a>,
        widget: NewWidget<'a, '_>,
    ) -> Result<(), UnsupportedChange> {
        let fragment = match widget.template {
            Some((element, template)) => copy_widget(edits.editor, &widget, element, template)?,
            None => create_widget(widget.component, widget.origin)?,
        };
        edits.insert_child(widget.container, widget.siblings.get(widget.index).copied(), fragment);
        Ok(())
    }
}

/// A copy of `element`, which declares `template`, with the name, label and box of `widget`.
fn copy_widget<'a>(
    editor: Editor<'a>,
    widget: &NewWidget,
    element: Element<'a>,
    template: &Component,
) -> Result<Fragment, UnsupportedChange> {
    let (component, mut edits) = (widget.component, EditList::new(editor));
    let widget_type = element.attribute("type").and_then(WidgetType::find);
    let text_property = widget_type.and_then(WidgetType::get_text_property).map(|(name, _)| name);
    let is_titled_by_name = text_property == Some("name") && template.label.is_some();
    if let Some(name) = component.name.as_ref().filter(|_| !is_titled_by_name) {
        edits.set_child_text(element, "name", name, &[]);
    }
    if let (Some(property), Some(label)) = (text_property, &component.label)
        && component.label != template.label
        && (property != "name" || is_titled_by_name)
    {
        edits.set_child_text(element, property, label, &["name"]);
    }
    let mut fields = convert_fields(component, widget.origin);
    if component.size == template.size {
        fields[2..].fill(None);
    }
    check_fields(component, fields)?;
    edits.set_fields(element, fields);
    if component.position.is_none() {
        edits.set_child_text(element, "x", "", &["name"]);
    }
    Ok(edits.into_copy(element))
}
