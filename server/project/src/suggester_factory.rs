//! Connects a document and its library to the suggester, the rules and `arrange`.

use std::sync::atomic::AtomicBool;

use reglet_arrange::{Conflict, Options};
use reglet_layout::{Block, Change, Component, NodeId, Rect, Screen};
use reglet_lint::{PlacementScorer, RelatedLocation, ScoredRect, find_hint_rects};
use reglet_neural::Models;
use reglet_source::Document;
use reglet_suggest::{Suggester, Suggestion};

use crate::config::Settings;
use crate::library::LibrarySet;

/// Creates the suggester for each screen of one document, whose library depends on its units.
pub struct SuggesterFactory<'a> {
    library: &'a LibrarySet,
    settings: &'a Settings,
    document: &'a Document,
    get_line: Box<dyn Fn(NodeId) -> u32 + Sync + 'a>,
    /// Without them, the neural models are never asked.
    pub models: Option<&'a Models>,
    pub cancel: Option<&'a AtomicBool>,
}

impl<'a> SuggesterFactory<'a> {
    pub fn new(library: &'a LibrarySet, settings: &'a Settings, document: &'a Document) -> Self {
        let get_line = Box::new(|node| document.get_node_line(node));
        Self { library, settings, document, get_line, models: None, cancel: None }
    }

    pub fn create(&self, screen: &Screen) -> Suggester<'_> {
        let default = Suggester::new(self.library.get(screen.units), &self.settings.catalogue);
        Suggester {
            file: self.document.context().path(),
            get_line: Some(&*self.get_line),
            grid: self.settings.grid,
            fallback: self.models,
            cancel: self.cancel.unwrap_or(default.cancel),
            ..default
        }
    }

    /// Straightens `screen`. A component with an ignore comment keeps its box.
    pub fn tidy(&self, screen: &Screen) -> Result<Vec<Change>, Conflict> {
        let suppressed = self.document.suppressions().iter().filter_map(|comment| comment.target);
        let pinned_nodes: Vec<_> =
            suppressed.filter(|node| (screen.id..=screen.last_id()).contains(node)).collect();
        let find_hints =
            |screen: &Screen| find_hint_rects(screen, &self.settings.catalogue, self.settings.grid);
        let options = Options {
            pinned_nodes: &pinned_nodes,
            find_hints: &find_hints,
            ..Options::new(self.create(screen))
        };
        reglet_arrange::tidy(screen, &options)
    }
}

impl PlacementScorer for SuggesterFactory<'_> {
    fn suggest_rects(&self, block: &Block, component: &Component) -> Vec<Rect> {
        let suggestions = self.create(block.screen).suggest_placements(block, component);
        suggestions.into_iter().map(|suggestion| suggestion.rect).collect()
    }

    fn score_rects(&self, block: &Block, component: &Component, rects: &[Rect]) -> Vec<ScoredRect> {
        let convert = |Suggestion { rect, confidence, reason, source, support, .. }| {
            let example = source.map(|source| RelatedLocation {
                message: format!("as in `{}`", source.screen),
                file: Some(source.file),
                line: source.line,
                ..RelatedLocation::default()
            });
            ScoredRect { rect, confidence, screen_count: support, reason, example }
        };
        let scored = self.create(block.screen).score_placements(block, component, rects);
        scored.into_iter().map(convert).collect()
    }
}
