//! Writes new objects, for insertion and for export.

use reglet_layout::{Component, Point};
use reglet_source::UnsupportedChange;
use rustc_hash::FxHashSet;

use super::form::{Declaration, Key};
use super::geometry::is_auto_sized_by_default;
use super::literals::{Library, format_string};
use super::palette::select_class;
use crate::identifiers::{create_unique_identifier, join_pascal_case, list_identifier_words};
use crate::units::round_rect;

pub(super) struct ObjectWriter<'a> {
    pub library: Library,
    pub newline: &'a str,
    /// In lower case.
    pub taken_names: FxHashSet<String>,
    /// The name and class of each object in the form, which new names imitate.
    pub examples: Vec<(&'a str, &'a str)>,
    /// The name and class of each object that was written.
    pub fields: Vec<(String, String)>,
    /// The units that declare those classes.
    pub units: Vec<&'static str>,
}

/// Where and how one object is written.
#[derive(Clone, Copy)]
pub(super) struct ObjectContext<'a> {
    pub indent: &'a str,
    /// Of the parent's client area.
    pub origin: Point,
    pub tab_order: i64,
    pub template: Option<Declaration<'a>>,
}

/// Whether the object that is written for `component` has a `TabOrder`.
pub(super) fn is_tab_stop(component: &Component, template: Option<Declaration>) -> bool {
    let has_tab_order = |template: Declaration| template.find_value(Key::TabOrder).is_some();
    template.map_or_else(|| select_class(component).is_windowed, has_tab_order)
}

impl ObjectWriter<'_> {
    /// The whole lines that declare `component` and its descendants.
    pub fn write_object(
        &mut self,
        component: &Component,
        context: ObjectContext,
    ) -> Result<String, UnsupportedChange> {
        let ObjectContext { indent, origin, tab_order, template } = context;
        let rect = component
            .rect()
            .ok_or_else(|| UnsupportedChange(format!("{component} has no size or position")))?;
        let (standard, newline) = (select_class(component), self.newline);
        let class = template.map_or(standard.name, Declaration::class);
        let name = self.create_name(component, class);
        let [left, top, width, height] = round_rect(rect.translate(Point::ORIGIN - origin));
        let bounds = match self.library {
            Library::Vcl => [("Left", left), ("Top", top), ("Width", width), ("Height", height)],
            Library::Lcl => [("Left", left), ("Height", height), ("Top", top), ("Width", width)],
        };
        let mut properties = Vec::from(bounds.map(|(key, value)| (key, value.to_string())));
        let mut label_property = standard.label_property;
        match template {
            Some(template) => {
                properties.extend(list_copied_properties(template));
                let mut stated = [Key::Caption, Key::TextHint]
                    .into_iter()
                    .filter(|&key| template.find_value(key).is_some());
                label_property = stated.next().map_or(label_property, Key::name);
            }
            None if is_auto_sized_by_default(class, self.library) => {
                properties.push(("AutoSize", "False".into()))
            }
            None => {}
        }
        if template.is_none() && !self.units.contains(&standard.unit) {
            self.units.push(standard.unit);
        }
        if let Some(label) = &component.label {
            let is_literal = template.and_then(|template| template.find_value(Key::ShowAccelChar))
                == Some("False");
            let has_access_key = label_property == "Caption" && !is_literal;
            let text = if has_access_key { label.replace('&', "&&") } else { label.to_string() };
            properties.push((label_property, format_string(&text, self.library)));
        }
        properties
            .extend(is_tab_stop(component, template).then(|| ("TabOrder", tab_order.to_string())));
        properties.extend(
            (component.is_hidden && template.is_none()).then(|| ("Visible", "False".into())),
        );
        let keyword = template.map_or("object", |template| template.get_keyword());
        let mut text = format!("{indent}{keyword} {name}: {class}{newline}");
        text.extend(
            properties.iter().map(|(key, value)| format!("{indent}  {key} = {value}{newline}")),
        );
        self.fields.push((name, class.into()));
        text += &self.write_children(component, &format!("{indent}  "))?;
        Ok(text + indent + "end" + newline)
    }

    pub fn write_children(
        &mut self,
        parent: &Component,
        indent: &str,
    ) -> Result<String, UnsupportedChange> {
        let mut context =
            ObjectContext { indent, origin: Point::ORIGIN, tab_order: 0, template: None };
        let mut text = String::new();
        for child in &parent.children {
            text += &self.write_object(child, context)?;
            context.tab_order += i64::from(is_tab_stop(child, None));
        }
        Ok(text)
    }

    /// Such as `ApplyButton`, or `btnApply` if the form's buttons are named so. With an affix, it is
    /// neither a keyword nor a member of `TForm`.
    fn create_name(&mut self, component: &Component, class: &str) -> String {
        let (words, suffix) = (
            join_pascal_case(&list_identifier_words(component)),
            class.strip_prefix('T').unwrap_or(class),
        );
        let base = match self.find_common_prefix(class) {
            _ if words.eq_ignore_ascii_case(suffix) => format!("{suffix}1"),
            Some(prefix) if !words.to_lowercase().starts_with(&prefix.to_lowercase()) => {
                format!("{prefix}{words}")
            }
            Some(_) if words.chars().filter(char::is_ascii_uppercase).count() > 1 => words,
            _ if words.ends_with(suffix) => words,
            _ => format!("{words}{suffix}"),
        };
        create_unique_identifier(&base, |name| self.taken_names.insert(name.to_lowercase()))
    }

    /// The first word of the names of `class`, if two or more have several words and all agree.
    fn find_common_prefix(&self, class: &str) -> Option<&str> {
        let names =
            self.examples.iter().filter(|example| example.1 == class).map(|example| example.0);
        let mut prefixes = names.filter_map(|name| {
            Some(&name[..1 + name.get(1..)?.find(|c: char| c.is_ascii_uppercase())?])
        });
        let (first, second) = (prefixes.next()?, prefixes.next()?);
        (first == second && first.len() > 1 && prefixes.all(|other| other == first))
            .then_some(first)
    }
}

/// The properties of `template` that neither place it, nor label it, nor call its event handlers.
fn list_copied_properties(template: Declaration<'_>) -> impl Iterator<Item = (&str, String)> {
    use Key::*;
    template.properties().iter().filter_map(move |property| {
        let name = property.name.of(template.text);
        let is_own = matches!(
            property.key,
            Some(Left | Top | Width | Height | ClientWidth | ClientHeight | Align)
        ) || matches!(
            property.key,
            Some(Caption | TextHint | Action | TabOrder | Associate)
        ) || matches!(name, "Default" | "Cancel")
            || ["Explicit", "AnchorSide"].iter().any(|prefix| name.starts_with(prefix))
            || name.strip_prefix("On").is_some_and(|event| event.starts_with(char::is_uppercase));
        (!is_own).then(|| (name, property.value.of(template.text).into()))
    })
}
