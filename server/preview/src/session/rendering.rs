//! Renders frames from the state of a session.

use std::sync::Arc;

use reglet_ide::create_annotations;
use reglet_layout::{Block, Screen};
use reglet_lint::{Diagnostic, Rule};
use reglet_project::Buffer;
use reglet_render::{Focus, Scale, Scene};
use reglet_source::Document;
use reglet_suggest::ComponentSuggestions;

use super::{PageState, Session};
use crate::frame::{Choices, Frame, Status, Update};
use crate::history::Direction;

impl Session {
    /// After an edit, the first frame reuses the previous suggestions, so that the drawing never
    /// waits for the suggester.
    pub(super) fn render(&mut self) {
        self.refresh();
        if self.view.reuse_suggestions() {
            self.publish_updates();
        }
        self.view.suggestions =
            (self.view.revision, self.compute_suggestions().unwrap_or_default());
        self.publish_updates();
    }

    /// `None` during a drag, or before the library has loaded.
    fn compute_suggestions(&self) -> Option<Arc<[ComponentSuggestions]>> {
        let (workspace, buffer) = (&self.shared.workspace, self.view.buffer.as_ref()?);
        let screen = buffer.document().screens().get(self.view.screen_index)?;
        (self.gesture.pending_drag.is_none() && workspace.is_loaded(buffer))
            .then(|| workspace.suggest_for_screen(buffer, screen))
    }

    /// Sends what differs from the page's state.
    fn publish_updates(&mut self) {
        let Some(previous) = self.page_state.take() else { return };
        let (choices, frame) =
            (self.create_choices(previous.choices.as_ref()), self.create_frame());
        let send = |update| {
            (self.send)(serde_json::to_string(&update).expect("an `Update` is serializable"))
        };
        if previous.choices.as_ref() != Some(&choices) {
            send(Update::Choices(&choices));
        }
        if previous.frame.as_ref() != Some(&frame) {
            send(Update::Frame(&frame));
        }
        self.page_state = Some(PageState { choices: Some(choices), frame: Some(frame) });
    }

    /// The displayed file stays in the list while it is missing or cannot be parsed.
    fn create_choices(&self, previous: Option<&Choices>) -> Choices {
        let (mut files, uri) = (self.host.files(), self.view.uri.clone());
        if !files.iter().any(|file| file.uri == uri) {
            let displayed =
                previous.and_then(|choices| choices.files.iter().find(|file| file.uri == uri));
            files = files.iter().chain(displayed).cloned().collect();
        }
        let screens = self.view.buffer.iter().flat_map(|buffer| buffer.document().screens());
        Choices {
            files,
            uri,
            screens: screens.map(|screen| screen.title().into()).collect(),
            screen: self.view.screen_index,
        }
    }

    fn create_frame(&self) -> Frame {
        let view = &self.view;
        let mut frame =
            Frame { revision: view.revision, status: self.create_status(), ..Frame::default() };
        let (Some(buffer), Some(saved_screen)) = (&view.buffer, &view.screen) else { return frame };
        let has_step = |direction| {
            self.shared.history.lock().peek(direction, &view.uri, buffer.document()).is_ok()
        };
        (frame.can_undo, frame.can_redo) = (has_step(Direction::Undo), has_step(Direction::Redo));

        let drag = self.gesture.pending_drag.as_ref();
        let document = drag.map_or(buffer.document(), |drag| &drag.document);
        let screen = drag.and_then(|drag| document.find_screen(drag.node)).unwrap_or(saved_screen);
        frame.selected = drag.map(|drag| drag.node).or(view.selected);
        let diagnostics = self.list_diagnostics(buffer, document, screen);
        let annotations =
            create_annotations(document, screen, &diagnostics, &view.suggestions.1, frame.selected);

        let selected =
            frame.selected.filter(|&node| node != screen.id && screen.find(node).is_some());
        let focus =
            selected.or(annotations.suggestions.first().map(|suggestion| suggestion.parent));
        let focus = focus.map(|id| Focus { id, is_dragged: drag.is_some() });
        let scene = Scene::new(screen, Scale::from_screen(saved_screen), focus);
        frame.draw_scene(&scene, &annotations);
        let guided = selected.filter(|_| drag.is_some() || self.gesture.is_nudge);
        if let Some((block, index)) = guided.and_then(|node| Block::find_parent_block(screen, node))
            && let Some(rect) = block.children()[index].rect()
        {
            frame.guides = scene.render_guides(block.parent.id, guided, rect);
            // Grafana displays a panel away from the pointer, so the pointer's box is outlined.
            let displaced =
                drag.filter(|drag| drag.requested_rect != rect && drag.node == drag.original_node);
            frame.guides.extend(
                displaced.map(|drag| scene.render_outline(block.parent.id, drag.requested_rect)),
            );
        }
        frame
    }

    /// The diagnostics of `screen`, and every syntax error in `document`.
    fn list_diagnostics(
        &self,
        buffer: &Buffer,
        document: &Document,
        screen: &Screen,
    ) -> Vec<Diagnostic> {
        let mut diagnostics = match self.gesture.pending_drag {
            Some(_) => reglet_lint::check(document, &buffer.create_lint_context(None)),
            None => buffer.diagnostics(),
        };
        let range = document.get_node_source(screen.id).range;
        diagnostics.retain(|diagnostic| match diagnostic.node {
            Some(node) => (screen.id..=screen.last_id()).contains(&node),
            None => diagnostic.rule == Rule::Syntax || range.touches(diagnostic.span.start),
        });
        diagnostics
    }

    fn create_status(&self) -> Status {
        let (view, gesture) = (&self.view, &self.gesture);
        if let Some(error) = &view.load_error {
            return Status::create_error(error);
        }
        if let Some(status) =
            gesture.pending_drag.as_ref().map(|drag| &drag.status).or(gesture.result.as_ref())
        {
            return status.clone();
        }
        let Some(screen) = &view.screen else {
            return Status::create_info("No screens yet. One starts with `screen home 1280x800 {`");
        };
        if view.buffer.as_ref().is_some_and(|buffer| !buffer.project.problems.is_empty()) {
            return Status::create_error("`reglet.toml` has errors, which `reglet check` lists");
        }
        let subject = view.selected.and_then(|node| screen.find(node)).unwrap_or(screen);
        Status::create_info(match (subject.rect(), subject.size) {
            (Some(rect), _) => format!("{subject} {rect}"),
            (None, Some(size)) if subject.is_screen() => format!("{subject} {size}"),
            _ => format!("{subject} is unplaced"),
        })
    }
}
