//! Completions in the layout language.

use std::collections::HashSet;

use reglet_layout::{Component, Condition, Kind};
use reglet_project::{Buffer, Workspace};
use reglet_source::{Span, TextEdit};
use reglet_suggest::{KindUsage, Suggestion};
use reglet_syntax::{LayoutDocument, print_line};

use super::context::{Expected, find_expected};
use super::item::{Completion, CompletionKind};
use crate::inlay_hints::describe_placement;
use crate::markdown::{LinkFormatter, escape_markdown};
use crate::prediction::{create_trial_buffer, predict_at_blank_line};

/// Enough for any list that a person would scroll.
const MAX_COMPLETIONS: usize = 500;

pub fn complete_layout(
    workspace: &Workspace,
    buffer: &Buffer,
    layout: LayoutDocument,
    offset: usize,
    is_space_triggered: bool,
    link: LinkFormatter,
) -> Vec<Completion> {
    let Some((expected, typed)) = find_expected(layout, offset) else { return Vec::new() };
    let line = buffer.document().line_index().line_of(offset);
    let mut list =
        CompletionList { workspace, buffer, layout, link, line, typed, items: Vec::new() };
    match expected {
        Expected::Type | Expected::Detail | Expected::By if is_space_triggered => {}
        Expected::Type => list.add_types(),
        Expected::Variant(kind) => list.add_variants(&kind),
        Expected::Detail => list.add_details(),
        Expected::Position(at) => list.add_positions(at),
        Expected::Relation => list.add_keywords(Condition::KEYWORDS.map(|(keyword, _)| keyword)),
        Expected::Third => list.add_keywords(["top", "middle", "bottom"]),
        Expected::Target(condition) => list.add_targets(condition),
        Expected::By => list.add_keywords(["by"]),
    }
    let mut seen = HashSet::new();
    list.items
        .into_iter()
        .filter(|item| seen.insert(item.edit.text.clone()))
        .take(MAX_COMPLETIONS)
        .collect()
}

struct CompletionList<'a> {
    workspace: &'a Workspace,
    buffer: &'a Buffer,
    layout: LayoutDocument<'a>,
    link: LinkFormatter<'a>,
    line: u32,
    typed: Span,
    items: Vec<Completion>,
}

impl CompletionList<'_> {
    fn add(
        &mut self,
        kind: CompletionKind,
        text: impl ToString,
        detail: Option<String>,
    ) -> &mut Completion {
        let edit = TextEdit::replace(self.typed, text.to_string());
        self.items.push_mut(Completion::new(kind, edit, detail))
    }

    fn add_suggestion(&mut self, text: impl ToString, suggestion: &Suggestion, confidence: f32) {
        let edit = TextEdit::replace(self.typed, text.to_string());
        self.items.push(Completion::from_suggestion(edit, suggestion, confidence, self.link));
    }

    fn add_keywords<'k>(&mut self, keywords: impl IntoIterator<Item = &'k str>) {
        for keyword in keywords {
            self.add(CompletionKind::Keyword, keyword, None);
        }
    }

    fn list_kind_usage(&self) -> Vec<KindUsage> {
        let Some(screen) = self.layout.find_screen_at_line(self.line) else { return Vec::new() };
        self.workspace.with_suggesters(self.buffer, |suggesters| {
            suggesters.create(screen).library.list_kind_usage()
        })
    }

    /// The other components of this screen, which the library may not have indexed yet.
    fn list_neighbors(&self) -> Vec<Component> {
        let screen = self.layout.find_screen_at_line(self.line);
        let others = screen
            .into_iter()
            .flat_map(|s| s.walk().skip(1))
            .filter(|c| self.layout.get_first_line(c.id) != self.line);
        let outline = |c: &Component| Component {
            kind: c.kind.clone(),
            variant: c.variant.clone(),
            size: c.size,
            ..Component::default()
        };
        others.take(MAX_COMPLETIONS).map(outline).collect()
    }

    fn add_types(&mut self) {
        let buffer = self.buffer;
        if self
            .layout
            .find_screen_at_line(self.line)
            .is_none_or(|screen| self.layout.get_first_line(screen.id) == self.line)
        {
            return self.add_keywords(["screen"]);
        }
        for next in predict_at_blank_line(self.workspace, buffer, self.typed) {
            self.add_suggestion(print_line(&next.component()), &next.suggestion, next.confidence);
        }
        for (kind, entry) in buffer.settings.catalogue.iter() {
            let item =
                self.add(CompletionKind::Type, kind, entry.size.map(|size| size.to_string()));
            item.documentation = entry.description.as_deref().map(escape_markdown);
        }
        for usage in self.list_kind_usage() {
            self.add(
                CompletionKind::Type,
                usage.kind,
                Some(format!("{} in the library", usage.count)),
            );
        }
        for neighbor in self.list_neighbors() {
            self.add(CompletionKind::Type, neighbor.kind, None);
        }
    }

    fn add_variants(&mut self, kind: &Kind) {
        let declared = self.buffer.settings.catalogue.get(kind).map(|entry| entry.variants.clone());
        let used = self
            .list_kind_usage()
            .into_iter()
            .filter(|usage| usage.kind == *kind)
            .flat_map(|u| u.variants);
        let near =
            self.list_neighbors().into_iter().filter(|c| c.kind == *kind).filter_map(|c| c.variant);
        for variant in declared.into_iter().flatten().chain(used).chain(near) {
            self.add(CompletionKind::Variant, variant, None);
        }
    }

    fn add_details(&mut self) {
        let document = self.buffer.document();
        let trial = (!self.typed.is_empty()).then(|| {
            create_trial_buffer(self.workspace, self.buffer, TextEdit::delete(self.typed))
        });
        let rest = trial.as_ref().unwrap_or(self.buffer);
        let Some(layout) = LayoutDocument::new(rest.document()) else { return };
        let Some(component) = layout.find_node_on_line(self.line) else { return };
        let statement = layout.parse_line(self.line);
        if !statement.is_screen && self.typed.start > statement.position_offset() {
            for suggestion in self.workspace.suggest_for_node(rest, component.id) {
                let text = describe_placement(&layout, component.id, suggestion.rect);
                self.add_suggestion(text, &suggestion, suggestion.confidence);
            }
        }
        if statement.size.is_none() && statement.is_screen {
            for size in document.screens().iter().filter_map(|screen| screen.size) {
                self.add(CompletionKind::Size, size, None);
            }
        } else if statement.size.is_none() {
            self.add_sizes(component);
        }
        let placing = ["at", "overlay", "where"].into_iter().filter(|_| !statement.is_screen);
        let written = |keyword: &&str| match *keyword {
            "at" => statement.position.is_some(),
            "where" => !statement.relations.is_empty(),
            flag => statement.flags.keywords().any(|set| set == flag),
        };
        self.add_keywords(
            placing.chain(["scroll", "scroll-x"]).filter(|keyword| !written(keyword)),
        );
    }

    fn add_sizes(&mut self, component: &Component) {
        if let Some(size) = component.size {
            self.add(CompletionKind::Size, size, Some("the catalogue's size".into()));
        }
        let usual = self
            .list_kind_usage()
            .into_iter()
            .filter(|u| u.kind == component.kind)
            .flat_map(|u| u.sizes);
        let near = self
            .list_neighbors()
            .into_iter()
            .filter(|c| c.kind == component.kind)
            .filter_map(|c| c.size);
        for size in usual.take(5).chain(near.rev().take(5)) {
            self.add(
                CompletionKind::Size,
                size,
                Some(format!("a usual size of {}", component.kind)),
            );
        }
    }

    fn add_positions(&mut self, at: usize) {
        let rest = create_trial_buffer(
            self.workspace,
            self.buffer,
            TextEdit::delete(Span::new(at, self.typed.end)),
        );
        let node = LayoutDocument::new(rest.document())
            .and_then(|layout| layout.find_node_on_line(self.line));
        for suggestion in
            node.into_iter().flat_map(|node| self.workspace.suggest_for_node(&rest, node.id))
        {
            self.add_suggestion(suggestion.rect.position(), &suggestion, suggestion.confidence);
        }
    }

    fn add_targets(&mut self, condition: Condition) {
        let node = self.layout.find_node_on_line(self.line);
        let block = node.and_then(|node| self.layout.document().find_parent_block(node.id));
        let (earlier, later) = block.map_or((&[][..], &[][..]), |(b, index)| {
            (&b.children()[..index], &b.children()[index + 1..])
        });
        if matches!(condition, Condition::Aligned(..)) {
            self.add_keywords(["canvas"]);
        }
        for sibling in earlier
            .iter()
            .rev()
            .chain(later)
            .filter(|sibling| sibling.name.is_some())
            .take(MAX_COMPLETIONS)
        {
            let detail = sibling
                .rect()
                .map_or(sibling.kind.to_string(), |rect| format!("{} {rect}", sibling.kind));
            self.add(CompletionKind::Sibling, sibling.title(), Some(detail));
        }
    }
}
