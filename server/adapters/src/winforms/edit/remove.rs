//! Removes controls, with every statement that mentions them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use reglet_layout::NodeId;
use reglet_source::{Span, TextEdit, UnsupportedChange};
use rustc_hash::FxHashSet;

use super::editor::Editor;
use super::source_map::FormSourceMap;
use crate::winforms::companions::read_code_behind;
use crate::winforms::csharp::{Statement, StatementKind, Token, strip_this, tokenize};
use crate::winforms::form::Form;

pub fn remove_controls(
    editor: &mut Editor,
    map: &FormSourceMap,
    nodes: &[NodeId],
) -> Result<(), UnsupportedChange> {
    let (mut controls, mut removed) = (Vec::new(), FxHashSet::default());
    for &node in nodes {
        let component = editor.document.find_node(node).expect("`node` is in the document");
        if component.is_screen() || map.get_control(node).1.addition.is_none() {
            return Err(UnsupportedChange(format!(
                "{component} is not a control that can be removed"
            )));
        }
        controls.push(map.nodes[node.index()]);
        removed.extend(component.walk().map(|descendant| Some(descendant.id)));
    }
    controls.sort_by_key(|data| data.form);
    let mut spans = Vec::new();
    for controls in controls.chunk_by(|a, b| a.form == b.form) {
        let indexes = controls.iter().map(|data| data.control).collect();
        spans.extend(list_deletions(editor, &map.forms[controls[0].form], indexes)?);
    }
    let suppressions =
        editor.document.suppressions().iter().filter(|s| removed.contains(&s.target));
    spans.extend(suppressions.map(|suppression| expand_statement(editor, suppression.comment)));
    // A comment can be part of a statement's deletion.
    spans.sort_unstable_by_key(|span| (span.start, Reverse(span.end)));
    spans.dedup_by(|later, earlier| later.start < earlier.end);
    editor.change.edits.extend(spans.into_iter().map(TextEdit::delete));
    Ok(())
}

/// The spans of code to delete for the controls at the `pending` indexes and their descendants.
/// Deletes their `.resx` entries.
fn list_deletions(
    editor: &mut Editor,
    form: &Form,
    mut pending: Vec<usize>,
) -> Result<Vec<Span>, UnsupportedChange> {
    let (mut names, mut spans) = (FxHashSet::default(), Vec::new());
    while let Some(index) = pending.pop() {
        let control = &form.controls[index];
        if !names.insert(control.name.as_str()) {
            continue;
        }
        pending.extend(&control.children);
        spans.extend(control.field.map(|field| expand_statement(editor, field.span)));
        spans.extend(
            control.section.and_then(|section| find_banner(editor, section, &control.name)),
        );
        for key in [control.name.to_string(), format!("&gt;&gt;{}", control.name)] {
            let resx_text = editor.get_resources().text;
            for entry in editor.get_resources().get_entries(&key).to_vec() {
                let start = resx_text[..entry.element.start].trim_end().len();
                editor.add_resx_edit(TextEdit::delete(Span::new(start, entry.element.end)));
            }
        }
    }
    // Such as a `ContentPanel`, whose controls are on a screen of their own and would be orphaned.
    let mut panels = form.controls.iter().filter(|c| c.parent.is_none() && !c.children.is_empty());
    if let Some(panel) = panels.find(|panel| names.contains(get_first_member(&panel.name))) {
        return Err(UnsupportedChange(format!("remove the controls in `{}` first", panel.name)));
    }
    for statement in &form.class.statements {
        spans.extend(list_statement_deletions(editor, statement, &names)?);
    }
    note_remaining_uses(editor, form, &names);
    Ok(spans)
}

fn note_remaining_uses(editor: &mut Editor, form: &Form, names: &FxHashSet<&str>) {
    let code_behind = read_code_behind(editor.document.format(), editor.document.context());
    let (before, after) =
        (&editor.text[..form.class.body.start], &editor.text[form.class.body.end..]);
    let other_code = code_behind.iter().map(|file| &*file.text).chain([before, after]);
    let used = other_code.flat_map(|code| {
        let paths = tokenize(code)
            .filter(|(token, span)| *token == Token::Path && span.of(code).contains('.'));
        paths.filter_map(|(_, span)| names.get(get_first_member(span.of(code))))
    });
    let used = BTreeSet::from_iter(used);
    editor
        .change
        .notes
        .extend(used.iter().map(|name| format!("remove the code that still uses `{name}`")));
}

fn get_first_member(path: &str) -> &str {
    strip_this(path).split('.').next().unwrap_or_default()
}

/// The whole `statement` if it mentions one of `names`, or only the elements of its array that do.
fn list_statement_deletions(
    editor: &Editor,
    statement: &Statement,
    names: &FxHashSet<&str>,
) -> Result<Vec<Span>, UnsupportedChange> {
    let code = statement.span.of(editor.text);
    let tokens = Vec::from_iter(tokenize(code).filter(|(token, _)| *token != Token::Comment));
    let is_array = statement.target.of(editor.text).ends_with(".AddRange");
    let lambda_index = tokens.iter().position(|(_, span)| span.of(code) == "=>");
    let mut elements = Vec::new();
    for (index, &(token, span)) in tokens.iter().enumerate() {
        let name = get_first_member(span.of(code));
        let is_type = index > 0 && tokens[index - 1].1.of(code) == "new";
        if token != Token::Path || is_type || !names.contains(name) {
            continue;
        }
        if statement.kind == StatementKind::ControlFlow
            || lambda_index.is_some_and(|lambda| lambda < index)
        {
            return Err(UnsupportedChange(format!(
                "hand-written code in `InitializeComponent` uses `{name}`"
            )));
        }
        if !is_array || index == 0 {
            return Ok(vec![expand_statement(editor, statement.span)]);
        }
        // C# allows a trailing comma, so an element goes with the comma after it.
        let comma = tokens.get(index + 1).filter(|(token, _)| *token == Token::Comma);
        let end = comma.map_or(span.end, |(_, comma)| comma.end);
        let element = Span::new(statement.span.start + span.start, statement.span.start + end);
        elements.push(element);
    }
    Ok(elements)
}

/// `span`, with its lines and their trailing comment if it is alone on them.
fn expand_statement(editor: &Editor, span: Span) -> Span {
    let lines = editor.find_line_start(span).zip(editor.find_line_end(span));
    lines.map_or(span, |(start, end)| Span::new(start, end))
}

/// The three comment lines with which the designer starts a control's `section`.
fn find_banner(editor: &Editor, section: Span, name: &str) -> Option<Span> {
    let first_line = editor.document.line_index().line_of(section.start).checked_sub(3)?;
    let get_line = |offset| editor.document.line_span(first_line + offset);
    let get_comment =
        |offset| get_line(offset).of(editor.text).trim().strip_prefix("//").map(str::trim);
    let is_banner = [0, 1, 2].map(get_comment) == [Some(""), Some(name), Some("")];
    is_banner.then(|| Span::new(get_line(0).start, get_line(3).start))
}
