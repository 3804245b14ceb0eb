mod context;
mod item;
mod layout;
mod native;

use reglet_project::{Buffer, Workspace};
use reglet_syntax::LayoutDocument;

pub use self::item::{Completion, CompletionKind};
use crate::markdown::LinkFormatter;

/// What can be typed at `offset`, the best first. If a space triggered the request, it offers only
/// what must come next, so that Enter at the end of a line stays a new line.
pub fn compute_completions(
    workspace: &Workspace,
    buffer: &Buffer,
    offset: usize,
    is_space_triggered: bool,
    link: LinkFormatter,
) -> Vec<Completion> {
    match LayoutDocument::new(buffer.document()) {
        Some(layout) => {
            layout::complete_layout(workspace, buffer, layout, offset, is_space_triggered, link)
        }
        None => native::complete_coordinates(workspace, buffer, offset, is_space_triggered, link),
    }
}
