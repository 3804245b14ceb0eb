//! The field, the construction and the properties of a new control.

use reglet_layout::{Component, WidgetKind};
use reglet_source::UnsupportedChange;

use super::editor::Editor;
use super::identifiers::IdentifierAllocator;
use super::style::{Setting, Style, append_resource};
use crate::units::round_rect;
use crate::winforms::classes::{Role, find_class, select_class};
use crate::winforms::csharp::{StatementKind, strip_this};
use crate::winforms::form::{Control, Form};

/// A duplicate does not take these from its template.
const OWN_PROPERTIES: [&str; 6] = ["Location", "Size", "Name", "TabIndex", "Text", "Dock"];
/// A text box shrinks to the height of its font, unless `AutoSize` is off.
const MAX_SINGLE_LINE_HEIGHT: i64 = 23;

pub struct ControlWriter<'a, 'b> {
    pub editor: &'b mut Editor<'a>,
    form: &'b Form,
    style: &'b Style,
    identifiers: &'b mut IdentifierAllocator,
    pub fields: Vec<String>,
    pub constructions: Vec<String>,
    pub sections: Vec<String>,
}

impl<'a, 'b> ControlWriter<'a, 'b> {
    pub fn new(
        editor: &'b mut Editor<'a>,
        form: &'b Form,
        style: &'b Style,
        identifiers: &'b mut IdentifierAllocator,
    ) -> Self {
        let [fields, constructions, sections] = Default::default();
        Self { editor, form, style, identifiers, fields, constructions, sections }
    }

    /// Writes `component` and its descendants, and returns its field's name.
    pub fn write_control(
        &mut self,
        component: &Component,
        template: Option<&Control>,
        tab_index: i32,
    ) -> Result<String, UnsupportedChange> {
        let (text, style) = (self.editor.text, self.style);
        let unplaced = || UnsupportedChange(format!("{component} needs a position and a size"));
        let [x, y, w, h] = round_rect(component.rect().ok_or_else(unplaced)?);
        let name = self.identifiers.allocate_identifier(component);
        // The children of a copy are placed by their coordinates, which not every container allows.
        let template = template.filter(|_| component.children.is_empty());
        if let Some(strip) = template.filter(|t| t.class.role == Role::Strip) {
            return Err(UnsupportedChange(format!(
                "the items of `{}` cannot be duplicated",
                strip.name
            )));
        }
        let type_name = match template.and_then(|template| template.type_name) {
            Some(type_name) => type_name.of(text).into(),
            None => style.format_class_name(select_class(component)),
        };
        self.fields.push(format!("private {type_name} {name};"));
        self.constructions.push(format!("{}{name} = new {type_name}();", style.receiver));

        let children = (0..).zip(&component.children).map(|(tab_index, child)| {
            Ok(style.format_addition(&name, &self.write_control(child, None, tab_index)?))
        });
        let mut statements = children.collect::<Result<Vec<_>, UnsupportedChange>>()?;
        statements.reverse();
        statements.extend(template.into_iter().flat_map(|t| self.copy_properties(t, &name)));
        if let Some(method) = self.form.apply_resources {
            statements.push(format!("{}({}{name}, \"{name}\");", method.of(text), style.receiver));
        }

        let role = find_class(&type_name).role;
        let has_access_key =
            role.has_access_key() && !template.is_some_and(|t| t.properties.has_literal_ampersands);
        let label = component
            .label
            .as_deref()
            .map(|label| if has_access_key { label.replace('&', "&&") } else { label.into() });
        let mut settings = vec![
            ("Location", Setting::Point([x, y])),
            ("Name", Setting::Text(&name)),
            ("Size", Setting::Size([w, h])),
            ("TabIndex", Setting::Integer(tab_index)),
        ];
        settings.extend(label.as_deref().map(|label| ("Text", Setting::Text(label))));
        if template.is_none() {
            settings.extend(
                list_switches(component, role, h, style)
                    .map(|(p, value)| (p, Setting::Boolean(value))),
            );
        }
        // The designer's order, in which `AutoSize` and `Multiline` precede the `Size` that they affect.
        settings.sort_by_key(|&(property, _)| property);
        for (property, setting) in settings {
            let is_localizable = !matches!(property, "Name" | "UseVisualStyleBackColor");
            match self.form.apply_resources.is_some() && is_localizable {
                true => append_resource(self.editor, &name, property, &setting),
                false => statements.push(style.format_assignment(&name, property, &setting)),
            }
        }
        self.sections.extend(["// ".into(), format!("// {name}"), "// ".into()]);
        self.sections.extend(statements);
        Ok(name)
    }

    /// Copies the `.resx` entries of `template`, and returns copies of its assignments.
    fn copy_properties(&mut self, template: &Control, name: &str) -> Vec<String> {
        let text = self.editor.text;
        let key = template.resource_key.map_or("", |key| key.of(text));
        for entry in self.editor.get_resources().get_entries(key).to_vec() {
            if !OWN_PROPERTIES.contains(&entry.property) && !entry.is_metadata {
                let name = format!("{name}.{}", entry.property);
                self.editor.append_resx_entry(&name, entry.other_attributes, entry.value);
            }
        }
        let assignments =
            self.form.class.statements.iter().filter(|s| s.kind == StatementKind::Assignment);
        let copies = assignments.filter_map(|statement| {
            let path =
                strip_this(statement.target.of(text)).strip_prefix(template.name.as_str())?;
            let property =
                path.strip_prefix('.').filter(|property| !OWN_PROPERTIES.contains(property))?;
            Some(format!(
                "{} = {};",
                self.style.format_member(name, property),
                statement.operand.of(text)
            ))
        });
        copies.collect()
    }
}

/// The Boolean properties that a new control of this `height` needs, with their values.
fn list_switches(
    component: &Component,
    role: Role,
    height: i64,
    style: &Style,
) -> impl Iterator<Item = (&'static str, bool)> {
    let is_text_box = select_class(component) == "TextBox";
    let is_multiline =
        is_text_box && WidgetKind::from_kind(&component.kind) == Some(WidgetKind::TextArea);
    let is_tall = is_text_box && !is_multiline && height > MAX_SINGLE_LINE_HEIGHT;
    let is_button = matches!(role, Role::Button | Role::Toggle);
    [
        (role == Role::Panel && (component.flags.scroll || component.flags.scroll_x))
            .then_some(("AutoScroll", true)),
        (is_tall || role == Role::Slider).then_some(("AutoSize", false)),
        is_multiline.then_some(("Multiline", true)),
        (is_button && style.uses_visual_styles).then_some(("UseVisualStyleBackColor", true)),
        component.is_hidden.then_some(("Visible", false)),
    ]
    .into_iter()
    .flatten()
}
