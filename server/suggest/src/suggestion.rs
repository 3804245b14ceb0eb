//! The results of queries.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use reglet_layout::{Component, Kind, Name, NodeId, Rect};
use serde::Serialize;

/// A valid box for one component.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub rect: Rect,
    /// The probability that this is exactly the box that the designer would choose.
    pub confidence: f32,
    /// The engine that proposed it. Never [`Engine::Auto`].
    pub engine: Engine,
    pub reason: String,
    /// The example in another screen that it was derived from.
    pub source: Option<Source>,
    /// The number of other screens that vote for this position.
    pub support: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub file: Arc<Path>,
    /// Zero-based.
    pub line: u32,
    pub screen: Name,
}

/// The suggestions for one unplaced component, best first. Empty if it fits nowhere.
#[derive(Clone, Debug, PartialEq)]
pub struct ComponentSuggestions {
    pub node: NodeId,
    pub suggestions: Vec<Suggestion>,
}

/// A component that may come next in a block.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    pub kind: Kind,
    pub variant: Option<Kind>,
    pub suggestion: Suggestion,
    /// The probability that a next component exists, with this type, size and position.
    pub confidence: f32,
}

impl Prediction {
    pub fn component(&self) -> Component {
        let placed = Component::from_rect(self.kind.clone(), self.suggestion.rect);
        Component { variant: self.variant.clone(), ..placed }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// All candidate sources, ranked together.
    #[default]
    Auto,
    /// Nearest neighbours in the library and in the screen itself.
    Knn,
    Transformer,
    Gnn,
}

impl Engine {
    pub const ALL: [Self; 4] = [Self::Auto, Self::Knn, Self::Transformer, Self::Gnn];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Knn => "knn",
            Self::Transformer => "transformer",
            Self::Gnn => "gnn",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

impl FromStr for Engine {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|engine| engine.name() == name);
        found.ok_or_else(|| format!("expected one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}
