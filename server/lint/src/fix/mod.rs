//! Fixes, computed on demand as changes to the model.

mod relocation;

use reglet_layout::{Block, Change, Component, Screen, find_screen};
use reglet_source::Document;

use crate::{Diagnostic, LintContext};

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    pub change: Change,
    pub applicability: Applicability,
}

/// Who may apply a fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Applicability {
    /// It leaves the design as it is.
    Safe,
    /// It changes the design locally, or guesses what was meant.
    Unsafe,
    /// It declares the fault intended or moves a component far, which only a person can decide.
    Manual,
}

impl Fix {
    pub(crate) fn new(
        applicability: Applicability,
        title: impl Into<String>,
        change: Change,
    ) -> Self {
        Self { title: title.into(), change, applicability }
    }

    /// Replaces a misspelt word by `correction`.
    pub(crate) fn from_correction(correction: &str, change: Change) -> Self {
        Self::new(Applicability::Unsafe, format!("Change to `{correction}`"), change)
    }
}

/// A diagnostic, with the component that it is about.
pub(crate) struct FixContext<'a> {
    pub document: &'a Document,
    pub context: &'a LintContext<'a>,
    pub diagnostic: &'a Diagnostic,
    /// The component's block and the component. Absent for screens and comments.
    pub subject: Option<(Block<'a>, &'a Component)>,
}

impl<'a> FixContext<'a> {
    /// `screens` are those of `document`, with any moves that are already planned.
    pub fn new(
        document: &'a Document,
        context: &'a LintContext<'a>,
        diagnostic: &'a Diagnostic,
        screens: &'a [Screen],
    ) -> Self {
        let parent = diagnostic
            .node
            .and_then(|node| Block::find_parent_block(find_screen(screens, node)?, node));
        let subject = parent.map(|(block, index)| (block, &block.children()[index]));
        Self { document, context, diagnostic, subject }
    }

    /// Replaces the geometry that the file states by the one that its tool displays.
    pub fn write_displayed_rect(&self, applicability: Applicability) -> Option<Fix> {
        let (_, component) = self.subject?;
        let rect = component.rect()?;
        let title = format!("Write the displayed geometry of {component} ({rect})");
        Some(Fix::new(applicability, title, Change::SetRect(component.id, rect)))
    }

    /// Marks the component as an overlay, if it is then within its screen.
    pub fn mark_as_overlay(&self) -> Option<Fix> {
        let (block, component) = self.subject.filter(|(_, c)| !c.flags.overlay)?;
        let mut overlay = Component::from_rect(component.kind.clone(), component.rect()?);
        overlay.flags.overlay = true;
        block.overhangs(&overlay).next().is_none().then(|| {
            let title = format!("Mark {component} as `overlay`");
            Fix::new(Applicability::Manual, title, Change::MarkOverlay(component.id))
        })
    }
}
