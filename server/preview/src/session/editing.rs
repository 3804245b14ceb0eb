//! Turns gestures into text edits.

use std::sync::Arc;
use std::time::{Duration, Instant};

use reglet_layout::{Axis, Block, Length, NodeId, Screen};
use reglet_project::Buffer;
use reglet_render::Scale;
use reglet_source::{Document, SourceChange};

use super::Session;
use crate::history::Direction;
use crate::host::is_same_version;
use crate::message::{Drag, Nudge};
use crate::snapping::Snapper;
use crate::trial::{TrialMove, map_node};

/// How long an editor that has applied an edit may take to send the new text.
const EDIT_ECHO_TIMEOUT: Duration = Duration::from_secs(3);
/// How many of the library's commonest gaps a box snaps to, on each axis.
const MAX_SNAP_GAPS: usize = 3;

/// The error is a message for the status line.
type GestureResult<T = ()> = Result<T, String>;

impl Session {
    pub(super) fn handle_drag(
        &mut self,
        revision: u64,
        node: NodeId,
        drag: Drag,
        is_dropped: bool,
    ) -> GestureResult {
        let buffer = self.get_buffer_at(revision)?;
        let rect = self.create_snapper(&buffer, node)?.snap_drag(drag);
        self.view.selected = Some(node);
        let trial = TrialMove::new(buffer.document(), node, rect)?;
        if is_dropped {
            return self.commit_move(&buffer, trial);
        }
        self.gesture.pending_drag = Some(trial);
        Ok(())
    }

    pub(super) fn handle_nudge(
        &mut self,
        revision: u64,
        node: NodeId,
        nudge: Nudge,
    ) -> GestureResult {
        // A repeating key outruns the frames, so an earlier nudge may have renumbered the nodes.
        let is_renumbered = (self.view.external_revision..self.view.revision).contains(&revision);
        let selection = self.view.selected.filter(|_| is_renumbered);
        let (revision, node) =
            selection.map_or((revision, node), |node| (self.view.revision, node));
        let buffer = self.get_buffer_at(revision)?;
        let rect = self.create_snapper(&buffer, node)?.snap_nudge(nudge);
        self.gesture.is_nudge = true;
        self.commit_move(&buffer, TrialMove::new(buffer.document(), node, rect)?)
    }

    pub(super) fn accept_suggestion(
        &mut self,
        revision: u64,
        node: NodeId,
        geometry: &str,
    ) -> GestureResult {
        let buffer = self.get_buffer_at(revision)?;
        let frame = self.page_state.as_ref().and_then(|state| state.frame.as_ref());
        let mut suggestions = frame.into_iter().flat_map(|frame| &frame.suggestions);
        let suggestion = suggestions.find(|shown| shown.node == node && shown.geometry == geometry);
        let rect =
            suggestion.ok_or("Nothing was changed: that position is no longer suggested")?.rect;
        self.view.selected = Some(node);
        self.commit_move(&buffer, TrialMove::new(buffer.document(), node, rect)?)?;
        self.select_node(self.view.selected);
        Ok(())
    }

    pub(super) fn apply_history_step(&mut self, direction: Direction) -> GestureResult {
        let buffer = self.get_buffer_at(self.view.revision)?;
        let (node, change) =
            self.shared.history.lock().peek(direction, &self.view.uri, buffer.document())?;
        self.view.select_node(node);
        self.commit_change(
            &buffer,
            &change,
            &buffer.document().apply(&change),
            node,
            Some(direction),
        )?;
        self.select_node(self.view.selected);
        Ok(())
    }

    /// The current buffer, if the page drew it at `revision`.
    fn get_buffer_at(&self, revision: u64) -> GestureResult<Arc<Buffer>> {
        if let Some(error) = &self.view.load_error {
            return Err(error.clone());
        }
        let buffer = self.view.buffer.clone().filter(|_| revision == self.view.revision);
        buffer.ok_or("Nothing was changed: the text was edited meanwhile".into())
    }

    fn create_snapper<'a>(&self, buffer: &'a Buffer, node: NodeId) -> GestureResult<Snapper<'a>> {
        let line_number = buffer.document().get_node_line(node) + 1;
        let create_error =
            || format!("Nothing was changed: the geometry on line {line_number} is incomplete");
        let screen = buffer.document().find_screen(node).ok_or_else(create_error)?;
        let (block, index) = Block::find_parent_block(screen, node).ok_or_else(create_error)?;
        let subject = &block.children()[index];
        let rect = subject.rect().filter(|_| !subject.has_syntax_error).ok_or_else(create_error)?;
        let gaps = self.find_common_gaps(buffer, screen);
        let scale = Scale::from_screen(self.view.screen.as_ref().unwrap_or(screen));
        Ok(Snapper { block, subject, rect, scale, grid: buffer.settings.grid, gaps })
    }

    /// Empty until the library has loaded, since a drag must not block.
    fn find_common_gaps(&self, buffer: &Buffer, screen: &Screen) -> [Vec<Length>; 2] {
        if !self.shared.workspace.is_loaded(buffer) {
            return Default::default();
        }
        self.shared.workspace.with_suggesters(buffer, |suggesters| {
            let suggester = suggesters.create(screen);
            Axis::BOTH.map(|axis| {
                suggester.library.find_common_gaps(axis).into_iter().take(MAX_SNAP_GAPS).collect()
            })
        })
    }

    fn commit_move(&mut self, buffer: &Buffer, trial: TrialMove) -> GestureResult {
        if !trial.change.is_empty() {
            self.commit_change(buffer, &trial.change, &trial.document, trial.original_node, None)?;
        }
        self.gesture.result = Some(trial.status);
        Ok(())
    }

    /// Applies `change`, which moves `node` and results in `after`. Returns once the host has the
    /// new text, so that at most one edit is in flight.
    fn commit_change(
        &mut self,
        buffer: &Buffer,
        change: &SourceChange,
        after: &Document,
        node: NodeId,
        direction: Option<Direction>,
    ) -> GestureResult {
        let before = buffer.document();
        let map = |node| map_node(before, change, after, node);
        self.host.apply(buffer, change)?;
        let moved_node = map(node).unwrap_or(node);
        self.shared.history.lock().record(
            direction,
            &self.view.uri,
            moved_node,
            change,
            before.text(),
            after.text(),
        );
        let Some(latest) = self.wait_for_version(after)? else {
            self.view.invalidate_gestures();
            return Ok(());
        };
        self.view.set_buffer(latest);
        self.view.select_node(moved_node);
        if before.screens().iter().flat_map(Screen::walk).any(|node| map(node.id) != Some(node.id))
        {
            self.view.revision += 1;
        }
        Ok(())
    }

    /// The host's buffer once it equals `expected`, or `None` after `EDIT_ECHO_TIMEOUT`.
    fn wait_for_version(&mut self, expected: &Document) -> GestureResult<Option<Arc<Buffer>>> {
        let deadline = Instant::now() + EDIT_ECHO_TIMEOUT;
        loop {
            let latest = self.host.open(&self.view.uri)?;
            if is_same_version(latest.document(), expected) {
                return Ok(Some(latest));
            }
            match self.inputs.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(input) => self.backlog.push_back(input),
                Err(_) => return Ok(None),
            }
        }
    }
}
