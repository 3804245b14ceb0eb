//! Steps that every adapter's `compute_edits` takes.

use reglet_layout::{Component, Rect};
use reglet_source::{Span, TextEdit, UnsupportedChange};

/// `span` with its indentation and line ending, if nothing else is on its lines. Otherwise `span`.
pub(crate) fn expand_to_lines(text: &str, span: Span) -> Span {
    let before = text[..span.start].trim_end_matches([' ', '\t']);
    let after = text[span.end..].trim_start_matches([' ', '\t']);
    let starts_line = before.is_empty() || before.ends_with(['\n', '\r', '\u{feff}']);
    let next_line = after.strip_prefix("\r\n").or(after.strip_prefix(['\n', '\r']));
    match next_line.or(after.is_empty().then_some(after)) {
        Some(next_line) if starts_line => Span::new(before.len(), text.len() - next_line.len()),
        _ => span,
    }
}

/// Deletes `span`, and its lines if nothing else is on them.
pub(crate) fn delete_with_lines(text: &str, span: Span) -> TextEdit {
    TextEdit::delete(expand_to_lines(text, span))
}

/// Refuses a `new_rect` that changes a computed field of `component`. `cause` completes the message
/// "the width of `ok` is computed from …".
pub(crate) fn check_computed_fields(
    component: &Component,
    new_rect: Rect,
    cause: &str,
) -> Result<(), UnsupportedChange> {
    let Some(size) = component.size else { return Ok(()) };
    let old_rect = Rect::new(component.position.unwrap_or(new_rect.position()), size);
    let allowed = component.computed_fields.restore(old_rect, new_rect);
    let fields = [
        ("x coordinate", allowed.x != new_rect.x),
        ("y coordinate", allowed.y != new_rect.y),
        ("width", allowed.w != new_rect.w),
        ("height", allowed.h != new_rect.h),
    ];
    match fields.into_iter().find(|&(_, is_refused)| is_refused) {
        Some((field, _)) => {
            Err(UnsupportedChange(format!("the {field} of {component} is computed from {cause}")))
        }
        None => Ok(()),
    }
}
