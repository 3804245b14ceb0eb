//! The editor's commands that change text.

use std::sync::atomic::AtomicBool;

use reglet_arrange::Options;
use reglet_layout::{Change, Screen};
use reglet_project::{Buffer, Workspace};
use reglet_source::SourceChange;

use crate::cursor::CursorTarget;
use crate::prediction::{append_prediction, predict_next};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// Takes the suggestion at the cursor, else the block's first, else its next component.
    Accept,
    Arrange,
    ArrangeMore,
    Tidy,
}

impl Rewrite {
    pub const ALL: [Self; 4] = [Self::Accept, Self::Arrange, Self::ArrangeMore, Self::Tidy];

    /// The edits for a cursor at `offset`, or a message on why there are none.
    pub fn compute_edits(
        self,
        workspace: &Workspace,
        buffer: &Buffer,
        offset: usize,
        cancel: &AtomicBool,
    ) -> Result<SourceChange, String> {
        let document = buffer.document();
        let target = CursorTarget::find(document, offset);
        let changes = if self == Self::Accept {
            vec![
                find_accepted_change(workspace, buffer, target)
                    .ok_or("There is no suggestion here.")?,
            ]
        } else {
            let only = document.screens().first().filter(|_| document.screens().len() == 1);
            let screen = target
                .block
                .map(|block| block.screen)
                .or(only)
                .ok_or("The cursor is not in a screen.")?;
            self.compute_changes(workspace, buffer, screen, cancel)?
        };
        document.compute_edits(&changes).map_err(|error| error.to_string())
    }

    fn compute_changes(
        self,
        workspace: &Workspace,
        buffer: &Buffer,
        screen: &Screen,
        cancel: &AtomicBool,
    ) -> Result<Vec<Change>, String> {
        let (document, command) =
            (buffer.document(), if self == Self::Tidy { "tidy" } else { "arrange" });
        let range = document.get_node_source(screen.id).range;
        if let Some(error) = document.errors().iter().find(|error| range.touches(error.span.start))
        {
            let line_number = document.line_index().line_of(error.span.start) + 1;
            return Err(format!(
                "cannot run `{command}` on screen {screen}: syntax error on line {line_number}"
            ));
        }
        let models = workspace.get_models(buffer);
        let changes = workspace.with_suggesters(buffer, |suggesters| {
            if self == Self::Tidy {
                return suggesters.tidy(screen);
            }
            let mut suggester = suggesters.create(screen);
            (suggester.fallback, suggester.cancel) = (Some(&*models), cancel);
            reglet_arrange::arrange(
                screen,
                &Options { more: self == Self::ArrangeMore, ..Options::new(suggester) },
            )
        });
        let changes = changes.map_err(|conflict| {
            format!("Line {}: {conflict}", document.get_node_line(conflict.node) + 1)
        })?;
        if changes.is_empty() {
            Err(format!("Nothing to change in {screen}."))
        } else {
            Ok(changes)
        }
    }
}

fn find_accepted_change(
    workspace: &Workspace,
    buffer: &Buffer,
    target: CursorTarget,
) -> Option<Change> {
    let block = target.block?;
    let Some(unplaced) =
        target.node.into_iter().chain(block.children()).find(|node| node.is_unplaced())
    else {
        return Some(append_prediction(
            &block,
            predict_next(workspace, buffer, &block, 1).first()?,
        ));
    };
    let cached = buffer.get_cached_suggestions(block.screen);
    let suggestions = cached.unwrap_or_else(|| workspace.suggest_for_screen(buffer, block.screen));
    let best = suggestions.iter().find(|own| own.node == unplaced.id)?.suggestions.first()?;
    Some(Change::SetRect(unplaced.id, best.rect))
}
