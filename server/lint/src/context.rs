use std::sync::atomic::{AtomicBool, Ordering};

use reglet_layout::{Catalogue, Length};

use crate::{Level, Levels, PlacementScorer, Rule, TextSettings};

/// What a file is checked against.
#[derive(Clone, Copy)]
pub struct LintContext<'a> {
    pub catalogue: &'a Catalogue,
    pub grid: Option<Length>,
    pub levels: Levels,
    pub text: &'a TextSettings,
    /// The percentage by which `text-overflow` widens every label.
    pub text_expansion: u16,
    /// Whether rules at the level `hint` run.
    pub hints: bool,
    /// Only `pattern-drift` and the choice of a position for a quick fix use it.
    pub scorer: Option<&'a dyn PlacementScorer>,
    /// Once it is set, `pattern-drift` stops, and the diagnostics are incomplete.
    pub cancel: Option<&'a AtomicBool>,
}

impl<'a> LintContext<'a> {
    /// The default levels, with no grid, hints or scorer.
    pub fn new(catalogue: &'a Catalogue) -> Self {
        Self {
            catalogue,
            grid: None,
            levels: Levels::default(),
            text: TextSettings::NONE,
            text_expansion: 0,
            hints: false,
            scorer: None,
            cancel: None,
        }
    }

    /// Whether the rule's level asks for it to run.
    pub fn is_enabled(&self, rule: Rule) -> bool {
        self.levels.get(rule) >= if self.hints { Level::Hint } else { Level::Warning }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed))
    }

    /// Whether the rule is enabled and has what it needs.
    pub fn can_run(&self, rule: Rule) -> bool {
        self.is_enabled(rule)
            && match rule {
                Rule::UnknownComponent => !self.catalogue.is_empty(),
                Rule::OffGrid => self.grid.is_some(),
                Rule::PatternDrift => self.scorer.is_some(),
                _ => true,
            }
    }
}
