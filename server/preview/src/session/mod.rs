//! One page's view of the text.

mod editing;
mod rendering;
mod view;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use reglet_layout::NodeId;

use self::view::View;
use crate::frame::{Choices, Frame, Status};
use crate::history::Direction;
use crate::host::Host;
use crate::message::Message;
use crate::shared::{CursorLocation, SharedState};
use crate::trial::TrialMove;

pub(crate) enum Input {
    Page(Message),
    Cursor(CursorLocation),
    /// Some text, setting or library may have changed.
    Changed,
}

pub(crate) struct Session {
    shared: Arc<SharedState>,
    host: Arc<dyn Host>,
    inputs: Receiver<Input>,
    /// Inputs received while an edit was in flight.
    backlog: VecDeque<Input>,
    send: Box<dyn Fn(String) + Send>,
    view: View,
    gesture: GestureState,
    /// `None` until the page is ready.
    page_state: Option<PageState>,
}

/// The effects of the last gesture, until the next message or change to the text.
#[derive(Default)]
struct GestureState {
    /// A drag that has not been dropped.
    pending_drag: Option<TrialMove>,
    result: Option<Status>,
    is_nudge: bool,
}

/// What was last sent to the page.
#[derive(Default)]
struct PageState {
    choices: Option<Choices>,
    frame: Option<Frame>,
}

impl Session {
    pub fn new(
        shared: Arc<SharedState>,
        host: Arc<dyn Host>,
        inputs: Receiver<Input>,
        send: Box<dyn Fn(String) + Send>,
    ) -> Self {
        let backlog = [Input::Cursor(shared.last_cursor.lock().clone())].into();
        let (view, gesture, page_state) = Default::default();
        Self { shared, host, inputs, backlog, send, view, gesture, page_state }
    }

    /// Draws only when nothing is waiting, so that a burst of keystrokes costs one frame.
    pub fn run(mut self) {
        loop {
            let waiting = self.backlog.pop_front().or_else(|| self.inputs.try_recv().ok());
            let input = waiting.or_else(|| {
                self.render();
                self.inputs.recv().ok()
            });
            match input {
                Some(Input::Page(message)) => self.handle_message(message),
                Some(Input::Cursor(cursor)) => self.follow_cursor(cursor),
                Some(Input::Changed) => {}
                None => return,
            }
        }
    }

    /// Synchronizes the view with the host's text.
    fn refresh(&mut self) {
        let (revision, load_error) = (self.view.revision, self.view.load_error.clone());
        self.view.refresh(&*self.host);
        if self.view.revision != revision || self.view.load_error != load_error {
            self.gesture = GestureState::default();
        }
    }

    fn follow_cursor(&mut self, CursorLocation { uri, offset }: CursorLocation) {
        self.view.switch_file(uri);
        self.refresh();
        let selected = self.view.selected;
        self.view.move_cursor(offset);
        if self.view.selected != selected {
            (self.gesture.result, self.gesture.is_nudge) = (None, false);
        }
    }

    fn handle_message(&mut self, message: Message) {
        self.refresh();
        self.gesture = GestureState::default();
        let result = match message {
            Message::Ready => {
                self.page_state = Some(PageState::default());
                Ok(())
            }
            Message::Show { uri, screen } => {
                self.show_screen(uri.into(), screen);
                Ok(())
            }
            Message::Select { revision, node } => {
                if revision == self.view.revision {
                    self.select_node(node);
                }
                Ok(())
            }
            Message::Cancel => Ok(()),
            Message::Drag { revision, node, drag, is_dropped } => {
                self.handle_drag(revision, node, drag, is_dropped)
            }
            Message::Nudge { revision, node, nudge } => self.handle_nudge(revision, node, nudge),
            Message::Accept { revision, node, geometry } => {
                self.accept_suggestion(revision, node, &geometry)
            }
            Message::Undo => self.apply_history_step(Direction::Undo),
            Message::Redo => self.apply_history_step(Direction::Redo),
        };
        if let Err(cause) = result {
            self.gesture.result = Some(Status::create_error(cause));
        }
    }

    fn show_screen(&mut self, uri: Arc<str>, screen: usize) {
        self.view.switch_file(uri.clone());
        self.refresh();
        let Some(buffer) = self.view.buffer.clone() else { return };
        if let Some(node) = buffer.document().screens().get(screen).map(|screen| screen.id) {
            self.select_node(Some(node));
            *self.shared.last_cursor.lock() =
                CursorLocation { uri, offset: buffer.document().get_node_source(node).head.start };
        }
    }

    fn select_node(&mut self, node: Option<NodeId>) {
        match (node, self.view.buffer.clone()) {
            (Some(node), Some(buffer)) if buffer.document().find_node(node).is_some() => {
                self.view.select_node(node);
                self.host.reveal(&buffer, buffer.document().get_node_source(node).head.start);
            }
            _ => self.view.selected = None,
        }
    }
}
