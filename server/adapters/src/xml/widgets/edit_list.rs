//! The edits of one operation.

use std::collections::BTreeMap;
use std::fmt::Display;

use reglet_source::{Span, TextEdit, apply_edits};

use crate::xml::{Editor, Element, ElementExt, Fragment};

pub(crate) const FIELD_NAMES: [&str; 4] = ["x", "y", "width", "height"];

/// In the order of [`FIELD_NAMES`], in the file's coordinates.
pub(crate) type FieldValues = [Option<i64>; 4];

pub(crate) struct EditList<'a> {
    pub editor: Editor<'a>,
    edits: Vec<TextEdit>,
    /// By parent, so that an empty element is opened once.
    appended: BTreeMap<Span, (Element<'a>, Vec<Fragment>)>,
}

impl<'a> EditList<'a> {
    pub fn new(editor: Editor<'a>) -> Self {
        Self { editor, edits: Vec::new(), appended: BTreeMap::new() }
    }

    pub fn push(&mut self, edit: TextEdit) {
        self.edits.push(edit);
    }

    pub fn remove_element(&mut self, element: Element) {
        self.push(self.editor.remove_element(element));
    }

    /// Inserts `fragment` before `next`, or else as the last child of `parent`.
    pub fn insert_child(&mut self, parent: Element<'a>, next: Option<Element>, fragment: Fragment) {
        match next {
            Some(next) => self.push(self.editor.insert_before(next, &fragment)),
            None => {
                self.appended.entry(parent.span()).or_insert((parent, Vec::new())).1.push(fragment);
            }
        }
    }

    /// Sets the text of the child `name` of `parent`. A missing child is inserted after the last
    /// one that is named in `preceding_names`, else first.
    pub fn set_child_text(
        &mut self,
        parent: Element<'a>,
        name: &str,
        value: impl Display,
        preceding_names: &[&str],
    ) {
        if let Some(child) = parent.children_named(name).last() {
            return self.push(self.editor.set_text(child, value));
        }
        let fragment = Fragment::from_text(name, value);
        let is_preceding = |child: &Element| preceding_names.contains(&child.local_name());
        match parent.child_elements().filter(is_preceding).last() {
            Some(previous) => self.push(self.editor.insert_after(previous, &fragment)),
            None => self.insert_child(parent, parent.first_element_child(), fragment),
        }
    }

    /// Sets each of `fields` that has a value, as a child of `parent`.
    pub fn set_fields(&mut self, parent: Element<'a>, fields: FieldValues) {
        const CHILD_ORDER: [&str; 4] = ["name", "x", "y", "width"];
        for (index, value) in fields.into_iter().enumerate() {
            if let Some(value) = value {
                self.set_child_text(parent, FIELD_NAMES[index], value, &CHILD_ORDER[..=index]);
            }
        }
    }

    pub fn into_edits(mut self) -> Vec<TextEdit> {
        let appended = self.appended.values();
        let edits =
            appended.map(|(parent, children)| self.editor.append_children(*parent, children));
        self.edits.extend(edits);
        self.edits
    }

    /// A copy of `element` with these edits, which must all be inside it.
    pub fn into_copy(self, element: Element) -> Fragment {
        let (span, mut edits) = (element.span(), self.into_edits());
        for edit in &mut edits {
            edit.span = Span::new(edit.span.start - span.start, edit.span.end - span.start);
        }
        Fragment::from_markup(apply_edits(span.of(element.document().input_text()), &edits))
    }
}
