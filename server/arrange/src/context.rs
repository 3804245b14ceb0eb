//! The state that all blocks of one screen share.

use reglet_layout::{Block, Interval, NodeId, Rect, Screen, Size};
use reglet_suggest::{IndexedBlock, IndexedComponent, Suggester};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::style::Style;

const MAX_TEMPLATES: usize = 12;
/// A template's canvas is at most this many times as wide or as narrow as the block's.
const MAX_WIDTH_RATIO: i64 = 4;

pub struct Context<'a> {
    pub options: Options<'a>,
    pub style: Style,
    /// For each container that has no size.
    pub measurements: FxHashMap<NodeId, Measurement>,
}

pub struct Measurement {
    pub preferred_size: Size,
    pub min_size: Size,
    pub size_limits: [Interval; 2],
    /// The boxes of its children at `preferred_size`.
    pub child_rects: Vec<Rect>,
}

impl<'a> Context<'a> {
    pub fn new(options: Options<'a>, screen: &Screen) -> Self {
        let style = Style::from_screen(screen, &options.suggester);
        Self { options, style, measurements: FxHashMap::default() }
    }

    /// The library blocks whose types are most similar to those in `block`.
    pub fn find_templates(&self, block: &Block) -> Vec<&'a IndexedBlock> {
        let solid = block.children().iter().filter(|child| !child.flags.overlay);
        let kinds: Vec<_> = solid.map(|child| child.kind.clone()).collect();
        let mut templates =
            self.options.suggester.find_nearest_blocks(block.screen, &kinds, MAX_TEMPLATES);
        if let Some(canvas) = block.parent.size {
            templates.retain(|template| {
                canvas.w.max(template.canvas.w) <= canvas.w.min(template.canvas.w) * MAX_WIDTH_RATIO
            });
        }
        templates
    }
}

/// Whether the library's only screen is a copy of `screen`, under any path.
pub fn holds_only_screen(suggester: &Suggester, screen: &Screen) -> bool {
    let is_in_screen = |indexed: &IndexedComponent| {
        screen.walk().any(|own| own.kind == indexed.kind && own.rect() == Some(indexed.rect))
    };
    let is_copy = |block: &IndexedBlock| {
        screen.name.as_ref() == Some(&block.screen) && block.components.iter().all(is_in_screen)
    };
    let list_blocks = || {
        let kinds: Vec<_> = screen.walk().map(|component| component.kind.clone()).collect();
        Suggester { file: None, ..*suggester }.find_nearest_blocks(screen, &kinds, 1)
    };
    suggester.library.screen_count() == 1 && list_blocks().into_iter().any(is_copy)
}
