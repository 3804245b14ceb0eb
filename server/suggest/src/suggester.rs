//! The inputs and options that all queries share.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use reglet_layout::{Catalogue, Kind, Length, NodeId, Screen};
use reglet_neural::Models;
use reglet_neural::ranker::Rankers;

use crate::{Engine, IndexedBlock, Library};

#[derive(Clone, Copy)]
pub struct Suggester<'a> {
    pub library: &'a Library,
    /// The file being completed. The library's copy of the current screen is excluded from
    /// retrieval.
    pub file: Option<&'a Path>,
    /// The zero-based source line of a node of that file. A reason identifies an unnamed sibling by
    /// its line or, if this is `None`, by its position.
    pub get_line: Option<&'a (dyn Fn(NodeId) -> u32 + Sync)>,
    pub catalogue: &'a Catalogue,
    pub grid: Option<Length>,
    pub engine: Engine,
    /// The maximum number of suggestions.
    pub top: usize,
    /// If `None`, no engine runs the neural models.
    pub fallback: Option<&'a Models>,
    /// Once set, long computations stop early and their results must be discarded.
    pub cancel: &'a AtomicBool,
    /// Overrides the built-in rankers.
    pub rankers: Option<&'a Rankers>,
    /// Scans the whole library instead of its index, as the benchmark's baseline.
    pub exhaustive: bool,
}

impl<'a> Suggester<'a> {
    pub fn new(library: &'a Library, catalogue: &'a Catalogue) -> Self {
        static NEVER_CANCELLED: AtomicBool = AtomicBool::new(false);
        Self {
            library,
            file: None,
            get_line: None,
            catalogue,
            grid: None,
            engine: Engine::Auto,
            top: 3,
            fallback: None,
            cancel: &NEVER_CANCELLED,
            rankers: None,
            exhaustive: false,
        }
    }

    /// The `count` library blocks whose types best match `kinds`, from screens other than `screen`.
    pub fn find_nearest_blocks(
        &self,
        screen: &Screen,
        kinds: &[Kind],
        count: usize,
    ) -> Vec<&'a IndexedBlock> {
        let nearest = self.library.sort_blocks_by_kind_distance(kinds).into_iter();
        nearest.filter(|block| !self.is_from_screen(screen, block)).take(count).collect()
    }

    pub(crate) fn get_rankers(&self) -> &'a Rankers {
        self.rankers.unwrap_or_else(|| Rankers::built_in())
    }

    pub(crate) fn iter_other_blocks(
        &self,
        screen: &Screen,
    ) -> impl Iterator<Item = &'a IndexedBlock> {
        let blocks = self.library.iter_blocks().map(|(_, block)| block);
        blocks.filter(move |block| !self.is_from_screen(screen, block))
    }

    /// Whether `block` is from the library's copy of `screen`.
    #[inline]
    pub(crate) fn is_from_screen(&self, screen: &Screen, block: &IndexedBlock) -> bool {
        screen.name.as_ref() == Some(&block.screen) && self.file == Some(&block.file)
    }
}
