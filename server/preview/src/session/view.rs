//! Which screen is shown and what is selected, kept through changes to the text.

use std::sync::Arc;

use reglet_ide::CursorTarget;
use reglet_layout::{Component, NodeId, Screen};
use reglet_project::Buffer;
use reglet_source::Document;
use reglet_suggest::ComponentSuggestions;

use crate::host::{Host, is_same_version};
use crate::recovery::restore_invalid_nodes;

#[derive(Default)]
pub(super) struct View {
    pub uri: Arc<str>,
    /// The last buffer that could be drawn.
    pub buffer: Option<Arc<Buffer>>,
    /// Why `buffer` is not the host's current one.
    pub load_error: Option<String>,
    pub revision: u64,
    /// The revision of the last change that did not come from this page.
    pub external_revision: u64,
    /// Among the file's screens.
    pub screen_index: usize,
    /// That screen, with its invalid nodes restored.
    pub screen: Option<Screen>,
    pub selected: Option<NodeId>,
    /// The displayed suggestions, and the revision that they were computed for.
    pub suggestions: (u64, Arc<[ComponentSuggestions]>),
}

impl View {
    pub fn switch_file(&mut self, uri: Arc<str>) {
        if self.uri != uri {
            *self = Self { uri, revision: self.revision, ..Self::default() };
            self.invalidate_gestures();
        }
    }

    /// Takes the host's current buffer. If it is unusable, the previous one stays.
    pub fn refresh(&mut self, host: &dyn Host) {
        let opened =
            host.open(&self.uri).and_then(|new| self.check_drawable(new.document()).map(|()| new));
        self.load_error = opened.as_ref().err().cloned();
        let Ok(new) = opened else { return };
        match &self.buffer {
            Some(old) if Arc::ptr_eq(old, &new) => return,
            Some(old) if is_same_version(old.document(), new.document()) => {}
            _ => self.invalidate_gestures(),
        }
        self.set_buffer(new);
    }

    /// Unlike the `.layout` parser, a native one may drop any part of a file after a syntax error.
    fn check_drawable(&self, document: &Document) -> Result<(), String> {
        let max_error_count =
            self.buffer.as_ref().map_or(usize::MAX, |old| old.document().errors().len());
        let is_complete =
            !document.screens().is_empty() && document.errors().len() <= max_error_count;
        if is_complete || document.format().name() == "layout" {
            return Ok(());
        }
        Err(document.errors().first().map_or("The file has no screen".into(), |error| {
            let line_number = document.line_index().line_of(error.span.start) + 1;
            format!("Syntax error on line {line_number}: {}", error.message)
        }))
    }

    /// Rejects the gestures that were made on earlier frames.
    pub fn invalidate_gestures(&mut self) {
        self.revision += 1;
        self.external_revision = self.revision;
    }

    /// Takes a newer text of the same file, and finds the screen and the selection in it.
    pub fn set_buffer(&mut self, buffer: Arc<Buffer>) {
        let (screens, old) = (buffer.document().screens(), self.screen.take());
        let has_same_name =
            |screen: &Screen| old.as_ref().is_some_and(|old| old.name == screen.name);
        if !screens.get(self.screen_index).is_some_and(has_same_name) {
            let nearest = self.screen_index.min(screens.len().saturating_sub(1));
            self.screen_index = screens.iter().position(has_same_name).unwrap_or(nearest);
        }
        self.screen = screens.get(self.screen_index).cloned();
        match (&mut self.screen, old) {
            (Some(new), Some(old)) => {
                restore_invalid_nodes(new, &old);
                self.selected = self.selected.and_then(|node| find_matching_node(&old, node, new));
            }
            // The word `screen` itself is being typed.
            (None, old) if !buffer.document().errors().is_empty() => self.screen = old,
            _ => {}
        }
        self.buffer = Some(buffer);
    }

    /// Assigns an older revision's suggestions to the components that are unplaced now, if there are as many.
    /// Returns whether it did.
    pub fn reuse_suggestions(&mut self) -> bool {
        let (revision, old) = &mut self.suggestions;
        let components = self.screen.iter().flat_map(Screen::walk);
        let nodes: Vec<_> = components.filter(|c| c.is_unplaced()).map(|c| c.id).collect();
        let is_reusable = *revision != self.revision && !old.is_empty() && old.len() == nodes.len();
        if is_reusable {
            *old = old
                .iter()
                .zip(nodes)
                .map(|(old, node)| ComponentSuggestions { node, ..old.clone() })
                .collect();
        }
        is_reusable
    }

    /// Selects the node at `offset`, and shows the screen around it.
    pub fn move_cursor(&mut self, offset: usize) {
        let Some(buffer) = self.buffer.clone().filter(|_| self.load_error.is_none()) else {
            return;
        };
        let target = CursorTarget::find(
            buffer.document(),
            buffer.document().text().floor_char_boundary(offset),
        );
        target.block.into_iter().for_each(|block| self.select_node(block.screen.id));
        self.selected = target.node.map(|node| node.id);
    }

    pub fn select_node(&mut self, node: NodeId) {
        self.selected = Some(node);
        let Some(document) = self.buffer.as_ref().map(|buffer| buffer.document()) else { return };
        let Some(screen) = document.find_screen(node) else { return };
        let index = document.screens().partition_point(|other| other.id < screen.id);
        if index != self.screen_index {
            (self.screen_index, self.screen) = (index, Some(screen.clone()));
        }
    }
}

/// The id in `new` of the component that had the id `node` in `old`.
fn find_matching_node(old: &Screen, node: NodeId, new: &Screen) -> Option<NodeId> {
    let Some(ancestry) = old.find_ancestry(node) else { return Some(node) };
    let mut found = new;
    for pair in ancestry.windows(2) {
        let (siblings, own) = (&pair[0].children, pair[1]);
        let has_same_title = |other: &&Component| other.title() == own.title();
        found = match siblings.len() == found.children.len() {
            true => &found.children[siblings.partition_point(|other| other.id < own.id)],
            false => found
                .children
                .iter()
                .filter(has_same_title)
                .min_by_key(|other| other.rect() != own.rect())?,
        };
    }
    Some(found.id)
}
