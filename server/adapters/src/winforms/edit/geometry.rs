//! Moves and resizes a control.

use reglet_layout::{Length, NodeId, Rect};
use reglet_source::{TextEdit, UnsupportedChange};

use super::editor::Editor;
use super::source_map::FormSourceMap;
use super::style::{Setting, Style, append_resource};
use crate::editing::check_computed_fields;
use crate::units::round_length;
use crate::winforms::form::Control;
use crate::winforms::value::{Origin, Pair};

pub fn set_rect(
    editor: &mut Editor,
    map: &FormSourceMap,
    node: NodeId,
    rect: Rect,
) -> Result<(), UnsupportedChange> {
    let component = editor.document.find_node(node).expect("`node` is in the document");
    let (form, control) = map.get_control(node);
    let [x, y, w, h] = [rect.x, rect.y, rect.w, rect.h].map(round_length);
    let rect = Rect::from_units(x, y, w.max(1), h.max(1));
    check_computed_fields(component, rect, map.nodes[node.index()].cause)?;
    let moves = !component.is_screen() && component.position != Some(rect.position());
    let resizes = component.size != Some(rect.size());
    if resizes && let Some(limit) = find_exceeded_limit(control, rect) {
        let message = format!("the size {} is past the `{limit}` of {component}", rect.size());
        return Err(UnsupportedChange(message));
    }
    let (properties, size) = (&control.properties, [w.max(1), h.max(1)]);
    let updates = [
        moves.then_some(("Location", properties.location, [x, y], Setting::Point([x, y]))),
        resizes.then_some(("Size", properties.size, size, Setting::Size(size))),
    ];
    let mut statements = Vec::new();
    for (property, written, numbers, setting) in updates.into_iter().flatten() {
        match (written, control.resource_key) {
            (Pair::Literal { values, spans, origin }, _) => {
                let changed = (0..2).filter(|&i| values[i] != Length::from_units(numbers[i]));
                for edit in changed.map(|i| TextEdit::replace(spans[i], numbers[i].to_string())) {
                    match origin {
                        Origin::Code => editor.change.edits.push(edit),
                        Origin::Resx => editor.add_resx_edit(edit),
                    }
                }
            }
            (Pair::Blank(span), _) => {
                let arguments = format!("{}, {}", numbers[0], numbers[1]);
                editor.change.edits.push(TextEdit::replace(span, arguments));
            }
            (_, Some(key)) => append_resource(editor, key.of(editor.text), property, &setting),
            (_, None) => {
                let style = Style::new(editor.text, form);
                statements.push(style.format_assignment(&control.name, property, &setting));
            }
        }
    }
    if !statements.is_empty() {
        let addition = control.addition.map(|addition| addition.statement);
        let anchor = control.section.or(control.construction).or(addition);
        editor.insert_after(anchor.expect("a statement adds each editable control"), &statements);
    }
    Ok(())
}

/// Windows Forms clamps a size to these properties. In `MaximumSize`, 0 is no limit. A form's
/// limits include its frame, so its client area may be smaller than `MinimumSize`.
fn find_exceeded_limit(control: &Control, rect: Rect) -> Option<&'static str> {
    let [min_w, min_h] = control.properties.minimum_size.unwrap_or_default();
    let [max_w, max_h] = control.properties.maximum_size.unwrap_or_default();
    let [old_w, old_h] = control.properties.size.get_values().unwrap_or([min_w, min_h]);
    let exceeds = |extent, maximum| maximum > Length::ZERO && extent > maximum;
    if rect.w < min_w.min(old_w) || rect.h < min_h.min(old_h) {
        return Some("MinimumSize");
    }
    (exceeds(rect.w, max_w) || exceeds(rect.h, max_h)).then_some("MaximumSize")
}
