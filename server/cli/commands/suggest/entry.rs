//! One component and its suggestions, as the JSON output has them.

use std::collections::HashMap;

use reglet_layout::{Change, Component, Kind, Name, NodeId, Rect, Screen};
use reglet_lint::{Rule, check};
use reglet_project::SourceFile;
use reglet_suggest::{ComponentSuggestions, Engine, Prediction, Suggestion};
use serde::Serialize;

use crate::console;

#[derive(Serialize)]
pub struct Entry {
    pub file: String,
    /// From 1. For a component that would come next, this and the path are its parent's.
    pub line: u32,
    pub path: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<Kind>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub next: bool,
    pub suggestions: Vec<SuggestionEntry>,
    /// The change that accepts the first suggestion, unless that is below `--min-confidence`.
    #[serde(skip)]
    pub change: Option<Change>,
    #[serde(skip)]
    node: NodeId,
    /// Why its `where` can never hold, if that is the reason for having no suggestions.
    #[serde(skip)]
    pub contradiction: Option<String>,
}

#[derive(Serialize)]
pub struct SuggestionEntry {
    #[serde(flatten)]
    pub rect: Rect,
    pub confidence: f64,
    engine: Engine,
    pub reason: String,
    pub source: Option<Source>,
}

#[derive(Serialize)]
pub struct Source {
    pub file: String,
    pub line: u32,
    screen: Name,
}

impl Entry {
    pub fn from_unplaced(file: &SourceFile, screen: &Screen, own: &ComponentSuggestions) -> Self {
        let component = screen.find(own.node).expect("the suggestions are for a node of `screen`");
        Self {
            file: file.name.display().to_string(),
            line: file.document.get_node_line(own.node) + 1,
            path: screen.format_path(own.node).unwrap_or_default(),
            kind: component.kind.clone(),
            variant: component.variant.clone(),
            next: false,
            suggestions: own.suggestions.iter().cloned().map(SuggestionEntry::new).collect(),
            change: own.suggestions.first().map(|first| Change::SetRect(own.node, first.rect)),
            node: own.node,
            contradiction: None,
        }
    }

    pub fn from_prediction(
        file: &SourceFile,
        screen: &Screen,
        parent: NodeId,
        prediction: Prediction,
    ) -> Self {
        let change =
            screen.find(parent).map(|parent| Change::append(parent, prediction.component()));
        let Prediction { kind, variant, suggestion, confidence } = prediction;
        let own = ComponentSuggestions {
            node: parent,
            suggestions: vec![Suggestion { confidence, ..suggestion }],
        };
        Self { kind, variant, next: true, change, ..Self::from_unplaced(file, screen, &own) }
    }

    pub fn confidence(&self) -> f64 {
        self.suggestions.first().map_or(0.0, |first| first.confidence)
    }

    pub fn create_component(&self, suggestion: &SuggestionEntry) -> Component {
        Component {
            variant: self.variant.clone(),
            ..Component::from_rect(self.kind.clone(), suggestion.rect)
        }
    }
}

/// Replaces the suggestions for a component whose relations can never hold with the cause.
pub fn explain_contradictions(entries: &mut [Entry], file: &SourceFile) {
    if entries.iter().all(|entry| !entry.suggestions.is_empty()) {
        return;
    }
    let diagnostics = check(&file.document, &file.settings.create_lint_context(false, None));
    let mut causes = HashMap::new();
    for diagnostic in diagnostics.iter().filter(|own| own.rule == Rule::BrokenRelation) {
        let nodes = diagnostic.related.iter().map(|other| other.node).chain([diagnostic.node]);
        causes.extend(nodes.flatten().map(|node| (node, &diagnostic.message)));
    }
    for entry in entries.iter_mut().filter(|entry| !entry.next) {
        if let Some(&cause) = causes.get(&entry.node) {
            entry.suggestions.clear();
            (entry.change, entry.contradiction) = (None, Some(cause.clone()));
        }
    }
}

impl SuggestionEntry {
    fn new(Suggestion { rect, confidence, engine, reason, source, .. }: Suggestion) -> Self {
        let source = source.map(|source| Source {
            file: console::make_relative(&source.file).display().to_string(),
            line: source.line + 1,
            screen: source.screen,
        });
        Self {
            rect,
            confidence: (f64::from(confidence) * 1e4).round() / 1e4,
            engine,
            reason,
            source,
        }
    }
}
