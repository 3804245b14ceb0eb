//! Decides where the statements of new controls go, and their tab indexes.

use reglet_layout::Insertion;
use reglet_source::{Span, TextEdit, UnsupportedChange};

use super::declaration::ControlWriter;
use super::editor::Editor;
use super::identifiers::IdentifierAllocator;
use super::source_map::FormSourceMap;
use super::style::Style;
use crate::winforms::classes::Role;
use crate::winforms::form::{Control, Form, ROOT};

/// What the new statements of one form follow.
struct Anchors {
    construction: Span,
    section: Span,
    field: Span,
}

pub fn insert_controls(
    editor: &mut Editor,
    map: &FormSourceMap,
    mut insertions: Vec<&Insertion>,
) -> Result<(), UnsupportedChange> {
    if insertions.is_empty() {
        return Ok(());
    }
    let mut identifiers = IdentifierAllocator::new(editor.document);
    insertions.sort_by_key(|insertion| (insertion.parent, insertion.index));
    let get_form_index = |insertion: &Insertion| map.nodes[insertion.parent.index()].form;
    for insertions in insertions.chunk_by(|a, b| get_form_index(a) == get_form_index(b)) {
        let form = &map.forms[get_form_index(insertions[0])];
        let (style, anchors) = (Style::new(editor.text, form), Anchors::new(form));
        let mut writer = ControlWriter::new(editor, form, &style, &mut identifiers);
        let groups = insertions.chunk_by(|a, b| (a.parent, a.index) == (b.parent, b.index));
        let groups = groups.map(|group| Ok((group[0], write_group(&mut writer, map, group)?)));
        let groups = groups.collect::<Result<Vec<_>, UnsupportedChange>>()?;
        let ControlWriter { fields, constructions, sections, .. } = writer;
        editor.insert_after(anchors.construction, &constructions);
        editor.insert_after(anchors.section, &sections);
        editor.insert_after(anchors.field, &fields);
        // Of the additions before one statement, those that are tied to its control come last.
        for (insertion, names) in groups.into_iter().rev() {
            let [_, next] = find_neighbours(editor, map, insertion);
            let (_, parent) = map.get_control(insertion.parent);
            add_to_parent(editor, &style, (form, parent), next, names, &anchors);
        }
    }
    Ok(())
}

/// The controls before and after the index of `insertion`.
fn find_neighbours<'a>(
    editor: &Editor,
    map: &'a FormSourceMap,
    insertion: &Insertion,
) -> [Option<&'a Control>; 2] {
    let parent = editor.document.find_node(insertion.parent);
    let get_sibling =
        |index: Option<usize>| Some(map.get_control(parent?.children.get(index?)?.id).1);
    [insertion.index.checked_sub(1), Some(insertion.index)].map(get_sibling)
}

/// `group` has one parent and one index. Returns the names of the new fields.
fn write_group(
    writer: &mut ControlWriter,
    map: &FormSourceMap,
    group: &[&Insertion],
) -> Result<Vec<String>, UnsupportedChange> {
    let (_, parent) = map.get_control(group[0].parent);
    if parent.is_layout_panel()
        || matches!(parent.class.role, Role::TabControl | Role::SplitContainer)
    {
        let name = &parent.name;
        return Err(UnsupportedChange(format!(
            "`{name}` sets the positions of its children, so a control cannot be placed in it"
        )));
    }
    if matches!(
        parent.class.role,
        Role::Button | Role::Label | Role::Toggle | Role::SingleLine | Role::Slider
    ) {
        return Err(UnsupportedChange(format!("`{}` is not a container", parent.name)));
    }
    let [previous, next] = find_neighbours(writer.editor, map, group[0]);
    let first_tab_index = previous.map_or(0, |previous| previous.tab_index.saturating_add(1));
    // Controls with one `TabIndex` are in z-order, so no other control needs a new one.
    let max_tab_index = next.map_or(i32::MAX, |next| next.tab_index);
    let names = (0..).zip(group).map(|(offset, insertion)| {
        let tab_index = first_tab_index.saturating_add(offset).min(max_tab_index);
        let template = insertion.template.map(|template| map.get_control(template).1);
        writer.write_control(&insertion.component, template, tab_index)
    });
    names.collect()
}

/// Adds `names` just in front of `next`. Without it they go to the very front, as in the designer.
fn add_to_parent(
    editor: &mut Editor,
    style: &Style,
    (form, parent): (&Form, &Control),
    next: Option<&Control>,
    mut names: Vec<String>,
    anchors: &Anchors,
) {
    if next.is_none() {
        names.reverse();
    }
    let front = parent.children.first().map(|&child| &form.controls[child]);
    let statements = names.iter().map(|name| style.format_addition(&parent.name, name));
    match next.or(front).and_then(|sibling| sibling.addition) {
        Some(addition) if addition.is_in_array => {
            let elements = names.iter().map(|name| format!("{}{name}, ", style.receiver));
            editor
                .change
                .edits
                .push(TextEdit::insert(addition.argument.start, String::from_iter(elements)));
        }
        Some(addition) => {
            statements.for_each(|line| editor.insert_before(addition.statement, &line))
        }
        None => {
            let section = parent.section.filter(|section| section.end > anchors.construction.end);
            editor.insert_after(section.unwrap_or(anchors.section), &Vec::from_iter(statements));
        }
    }
}

impl Anchors {
    fn new(form: &Form) -> Self {
        let (body, controls) =
            (form.class.body, form.controls.iter().filter(|c| c.parent.is_some()));
        let first_addition = controls.clone().filter_map(|c| Some(c.addition?.statement)).min();
        let constructions = controls.clone().filter_map(|control| control.construction);
        let construction = constructions.filter(|&span| Some(span) < first_addition).max();
        let construction = construction.unwrap_or(Span::new(body.start, body.start + 1));
        // In a form without controls, `SuspendLayout` and the declaration of `resources`.
        let form_start = form.controls[ROOT].section.map_or(0, |section| section.start);
        let statements = form.class.statements.iter().map(|statement| statement.span);
        let preamble = statements.take_while(|span| span.end <= form_start).last();
        let sections = controls.clone().filter_map(|control| control.section).chain(preamble);
        let section =
            sections.filter(|span| span.end > construction.end).max_by_key(|span| span.end);
        let field = controls.filter_map(|control| Some(control.field?.span)).max();
        Self {
            construction,
            section: section.unwrap_or(construction),
            field: field.unwrap_or(Span::new(body.end - 1, body.end)),
        }
    }
}
