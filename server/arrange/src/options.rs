use std::sync::atomic::Ordering;

use reglet_layout::{NodeId, Rect, Screen};
use reglet_suggest::{Engine, Suggester};

/// Returns the node and expected box of each `near-miss` and `uneven-spacing` hint on a screen.
pub type HintProvider<'a> = dyn Fn(&Screen) -> Vec<(NodeId, Rect)> + Sync + 'a;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Supplies the library, catalogue, grid, models and cancellation flag. Its engine selects the
    /// sources of candidate layouts.
    pub suggester: Suggester<'a>,
    /// Whether `arrange` also adds components.
    pub more: bool,
    /// 0 selects the best arrangement. Any other seed selects one of the good ones.
    pub seed: u64,
    /// The components that `tidy` must not change.
    pub pinned_nodes: &'a [NodeId],
    /// The hints that `tidy` applies to a screen that is not rough.
    pub find_hints: &'a HintProvider<'a>,
}

impl<'a> Options<'a> {
    pub fn new(suggester: Suggester<'a>) -> Self {
        Self { suggester, more: false, seed: 0, pinned_nodes: &[], find_hints: &|_| Vec::new() }
    }

    /// Whether the sources that belong to `engine` run. None does after cancellation.
    pub(crate) fn is_engine_enabled(&self, engine: Engine) -> bool {
        [Engine::Auto, engine].contains(&self.suggester.engine)
            && !self.suggester.cancel.load(Ordering::Relaxed)
    }
}
