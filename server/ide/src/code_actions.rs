use reglet_layout::{Block, Change, Component, NodeId, Units};
use reglet_lint::{Applicability, Diagnostic, Rule};
use reglet_project::{Buffer, Workspace};
use reglet_source::{SourceChange, Span};
use reglet_syntax::{LayoutDocument, print_line};

use crate::addition::{InsertionPoint, plan_addition};
use crate::cursor::CursorTarget;
use crate::inlay_hints::describe_placement;
use crate::prediction::{LISTED_PREDICTIONS, append_prediction, predict_next};
use crate::reflow::list_reflows;
use crate::rewrite::Rewrite;

/// A long selection gets the fixes of its first diagnostics, since each costs a search.
const MAX_DIAGNOSTICS: usize = 8;

pub struct CodeAction {
    pub title: String,
    pub kind: ActionKind,
    pub effect: ActionEffect,
    /// The one that an editor's "auto fix" takes.
    pub is_preferred: bool,
    /// The diagnostic that it resolves.
    pub diagnostic: Option<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    QuickFix,
    Refactor,
}

pub enum ActionEffect {
    Edit(SourceChange),
    /// Too slow to compute before it is chosen.
    Run(Rewrite),
    Explain(Rule),
}

/// The actions for the lines that `selection` touches, the most relevant first.
pub fn compute_code_actions(
    workspace: &Workspace,
    buffer: &Buffer,
    selection: Span,
) -> Vec<CodeAction> {
    let document = buffer.document();
    if !buffer.is_previewable() {
        return Vec::new();
    }
    let get_line = |offset| document.line_index().line_of(offset);
    let lines = get_line(selection.start)..=get_line(selection.end);
    let target = CursorTarget::find(document, selection.start);
    let is_selected = |node: Option<NodeId>, offset| {
        lines.contains(&get_line(offset))
            || node.is_some() && node == target.node.map(|node| node.id)
    };
    let mut diagnostics = buffer.diagnostics();
    diagnostics.retain(|diagnostic| is_selected(diagnostic.node, diagnostic.span.start));
    diagnostics.truncate(MAX_DIAGNOSTICS);

    let mut list = ActionList { workspace, buffer, diagnostics: &diagnostics, actions: Vec::new() };
    let unplaced =
        document.screens().iter().flat_map(Component::walk).filter(|node| node.is_unplaced());
    let unplaced = unplaced
        .filter(|node| is_selected(Some(node.id), document.get_node_source(node.id).head.start));
    unplaced.take(MAX_DIAGNOSTICS).for_each(|node| list.add_placements(node.id));
    list.add_fixes();
    if let Some((block, index)) = target.node.and_then(|node| document.find_parent_block(node.id)) {
        if LayoutDocument::new(document).is_none() {
            list.add_suggested_move(&block, &block.children()[index]);
            list.add_duplicate(block, index);
        }
        for reflow in list_reflows(block, index, buffer.settings.grid) {
            list.add_edit(ActionKind::Refactor, reflow.title, &reflow.changes);
        }
    }
    if let Some(block) = target.block {
        list.add_predictions(&block);
        list.add_rewrites(block.screen, target.node);
    }
    list.add_explanations();
    list.actions
}

struct ActionList<'a> {
    workspace: &'a Workspace,
    buffer: &'a Buffer,
    diagnostics: &'a [Diagnostic],
    actions: Vec<CodeAction>,
}

impl ActionList<'_> {
    fn add(&mut self, kind: ActionKind, title: String, effect: ActionEffect) -> &mut CodeAction {
        self.actions.push_mut(CodeAction {
            title,
            kind,
            effect,
            is_preferred: false,
            diagnostic: None,
        })
    }

    /// Adds nothing if the format cannot express `changes`.
    fn add_edit(
        &mut self,
        kind: ActionKind,
        mut title: String,
        changes: &[Change],
    ) -> Option<&mut CodeAction> {
        let change = self
            .buffer
            .document()
            .compute_edits(changes)
            .ok()
            .filter(|change| !change.is_empty())?;
        title.extend(change.notes.iter().map(|note| format!(" ({note})")));
        Some(self.add(kind, title, ActionEffect::Edit(change)))
    }

    fn add_quick_fix(
        &mut self,
        title: String,
        change: Change,
        diagnostic: Option<&Diagnostic>,
        is_preferred: bool,
    ) {
        if let Some(action) = self.add_edit(ActionKind::QuickFix, title, &[change]) {
            (action.diagnostic, action.is_preferred) = (diagnostic.cloned(), is_preferred);
        }
    }

    fn add_placements(&mut self, node: NodeId) {
        let diagnostic = self
            .diagnostics
            .iter()
            .find(|own| own.rule == Rule::Unplaced && own.node == Some(node));
        for (rank, suggestion) in
            self.workspace.suggest_for_node(self.buffer, node).into_iter().enumerate()
        {
            let geometry = describe_placement(self.buffer.document(), node, suggestion.rect);
            let title = format!("Place {geometry}: {}", suggestion.reason);
            self.add_quick_fix(
                title,
                Change::SetRect(node, suggestion.rect),
                diagnostic,
                rank == 0,
            );
        }
    }

    fn add_fixes(&mut self) {
        let buffer = self.buffer;
        for diagnostic in self.diagnostics {
            let fixes = self.workspace.with_suggesters(buffer, |suggesters| {
                reglet_lint::compute_fixes(
                    buffer.document(),
                    &buffer.create_lint_context(Some(&suggesters)),
                    diagnostic,
                )
            });
            for (rank, fix) in fixes.into_iter().enumerate() {
                let is_preferred = rank == 0 && fix.applicability != Applicability::Manual;
                self.add_quick_fix(fix.title, fix.change, Some(diagnostic), is_preferred);
            }
        }
    }

    /// In a native file, a new control starts as a copy that covers its original.
    fn add_suggested_move(&mut self, block: &Block, component: &Component) {
        let is_own_overlap =
            |own: &&Diagnostic| own.rule == Rule::Overlap && own.node == Some(component.id);
        let Some(diagnostic) = self.diagnostics.iter().find(is_own_overlap) else { return };
        let suggestions = self.workspace.with_suggesters(self.buffer, |suggesters| {
            suggesters.create(block.screen).suggest_placements(block, component)
        });
        if let Some(best) = suggestions.first() {
            let title = format!(
                "Move to the suggested position (at {}): {}",
                best.rect.position(),
                best.reason
            );
            self.add_quick_fix(
                title,
                Change::SetRect(component.id, best.rect),
                Some(diagnostic),
                false,
            );
        }
    }

    fn add_duplicate(&mut self, block: Block, index: usize) {
        let original = &block.children()[index];
        if original.rect().is_none() || !original.children.is_empty() {
            return;
        }
        let (kind, variant, label) =
            (original.kind.clone(), original.variant.clone(), original.label.clone());
        let copy = Component { kind, variant, label, size: original.size, ..Component::default() };
        let point = InsertionPoint { block, after: None };
        let planned = self
            .workspace
            .with_suggesters(self.buffer, |suggesters| plan_addition(&suggesters, point, copy));
        let Ok(mut changes) = planned else { return };
        for change in &mut changes {
            if let Change::Insert(insertion) = change {
                insertion.template = Some(original.id);
                // Source order is tab order in a form, but a dashboard's panels are in display order.
                if block.screen.units != Units::GridCells {
                    insertion.index = index + 1;
                }
            }
        }
        self.add_edit(ActionKind::Refactor, "Duplicate as the next component".into(), &changes);
    }

    fn add_predictions(&mut self, block: &Block) {
        for prediction in predict_next(self.workspace, self.buffer, block, LISTED_PREDICTIONS) {
            let title = format!("Insert {}", print_line(&prediction.component()));
            self.add_edit(ActionKind::Refactor, title, &[append_prediction(block, &prediction)]);
        }
    }

    fn add_rewrites(&mut self, screen: &Component, node: Option<&Component>) {
        let is_on_screen = node.is_some_and(|node| node.id == screen.id);
        let unplaced_count = screen.walk().filter(|component| component.is_unplaced()).count();
        let is_on_one_of_several = unplaced_count > 1 && node.is_some_and(Component::is_unplaced);
        for (is_offered, title, rewrite) in [
            (
                is_on_screen && unplaced_count > 0 || is_on_one_of_several,
                "Arrange this screen",
                Rewrite::Arrange,
            ),
            (is_on_screen, "Arrange this screen and add components", Rewrite::ArrangeMore),
            (is_on_screen && !screen.children.is_empty(), "Tidy this screen", Rewrite::Tidy),
        ] {
            if is_offered {
                self.add(ActionKind::Refactor, title.into(), ActionEffect::Run(rewrite));
            }
        }
    }

    fn add_explanations(&mut self) {
        let rules: std::collections::BTreeSet<_> =
            self.diagnostics.iter().map(|own| own.rule).collect();
        for rule in rules {
            self.add(
                ActionKind::QuickFix,
                format!("Explain the rule `{}`", rule.name()),
                ActionEffect::Explain(rule),
            );
        }
    }
}
