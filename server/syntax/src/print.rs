//! Writes layouts that were built in code, in the form that the formatter gives.

use std::fmt::{Display, Write};

use reglet_layout::{Component, Flags, Point, Relation, Screen, Size};

use crate::label::Quoted;

pub(crate) const INDENT: &str = "  ";

/// A whole file. Types and names must be identifiers: see [`crate::is_identifier`].
pub fn print_screens(screens: &[Screen]) -> String {
    let mut text = String::new();
    for screen in screens {
        if !text.is_empty() {
            text.push('\n');
        }
        print_component(&mut text, screen, 0);
    }
    text
}

/// A component's own line, without its block.
pub fn print_line(component: &Component) -> String {
    let mut line = String::new();
    StatementParts::from_component(component).write(&mut line);
    line
}

pub(crate) fn print_component(text: &mut String, component: &Component, depth: usize) {
    text.extend(std::iter::repeat_n(INDENT, depth));
    StatementParts::from_component(component).write(text);
    if !component.children.is_empty() {
        text.push_str(" {\n");
        component.children.iter().for_each(|child| print_component(text, child, depth + 1));
        text.extend(std::iter::repeat_n(INDENT, depth));
        text.push('}');
    } else if component.is_screen() {
        text.push_str(" {}");
    }
    text.push('\n');
}

/// What one line holds, whether it comes from a component or from the user's own words.
pub(crate) struct StatementParts<'a, Label> {
    pub kind: &'a str,
    pub variant: Option<&'a str>,
    pub name: Option<&'a str>,
    pub label: Option<Label>,
    pub size: Option<Size>,
    pub position: Option<Point>,
    pub flags: Flags,
    pub relations: Vec<&'a Relation>,
}

impl<'a> StatementParts<'a, Quoted<'a>> {
    fn from_component(component: &'a Component) -> Self {
        Self {
            kind: component.kind.as_str(),
            variant: component.variant.as_ref().map(|variant| variant.as_str()),
            name: component.name.as_ref().map(|name| name.as_str()),
            label: component.label.as_deref().map(Quoted),
            size: component.size,
            position: component.position,
            flags: component.flags,
            relations: component.relations.iter().collect(),
        }
    }
}

impl<Label: Display> StatementParts<'_, Label> {
    pub fn write(&self, text: &mut String) {
        fn write_each(
            text: &mut String,
            before: &str,
            parts: impl IntoIterator<Item = impl Display>,
        ) {
            for part in parts {
                write!(text, "{before}{part}").expect("a string accepts any text");
            }
        }
        text.push_str(self.kind);
        write_each(text, "/", self.variant);
        write_each(text, " ", self.name);
        write_each(text, " ", &self.label);
        write_each(text, " ", self.size);
        write_each(text, " at ", self.position);
        write_each(text, " ", self.flags.keywords());
        write_each(text, " where ", self.relations.first());
        write_each(text, ", ", self.relations.iter().skip(1));
    }
}
