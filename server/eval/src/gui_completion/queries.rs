//! Every prefix of a block in reading order gives one query for each of its components.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use reglet_layout::{Block, Component, Name, NodeId, Rect, RectIndex, Screen, Units};
use rustc_hash::FxHashSet;

/// Queries grow with the square of a block's children.
const MAX_CHILDREN: usize = 60;

pub struct Query {
    /// A flat screen named `query`: the given components, then the target, which has only a size.
    pub screen: Screen,
    pub expected: Rect,
    pub(super) canvas: Rect,
}

impl Query {
    pub fn block(&self) -> Block<'_> {
        Block::root(&self.screen)
    }

    pub fn get_target(&self) -> &Component {
        self.screen.children.last().expect("a query's last child is its target")
    }

    pub(super) fn get_given_rects(&self) -> Vec<Rect> {
        self.screen.children.iter().filter_map(Component::rect).collect()
    }
}

/// A seeded sample of the library's own queries.
pub fn sample_retrieval_queries(library: &[Screen], limit: usize) -> Vec<Query> {
    sample_queries(list_layouts(library).iter().flat_map(Layout::list_cases).collect(), limit)
}

/// A seeded sample of the test screens' queries that are not also the library's.
pub fn sample_generalization_queries(
    library: &[Screen],
    test: &[Screen],
    limit: usize,
) -> Vec<Query> {
    let known: FxHashSet<u64> = list_layouts(library)
        .iter()
        .flat_map(Layout::list_cases)
        .map(|case| case.fingerprint)
        .collect();
    let layouts = list_layouts(test);
    let cases = layouts.iter().flat_map(Layout::list_cases);
    sample_queries(cases.filter(|case| !known.contains(&case.fingerprint)).collect(), limit)
}

fn sample_queries(mut cases: Vec<Case>, limit: usize) -> Vec<Query> {
    fastrand::Rng::with_seed(0).shuffle(&mut cases);
    cases.iter().take(limit).map(Case::to_query).collect()
}

/// A block whose children are disjoint and inside it, in reading order.
struct Layout<'a> {
    canvas: Rect,
    units: Units,
    children: Vec<(&'a Component, Rect)>,
}

fn list_layouts(screens: &[Screen]) -> Vec<Layout<'_>> {
    screens.iter().flat_map(Block::iter_all).filter_map(Layout::from_block).collect()
}

impl<'a> Layout<'a> {
    fn from_block(block: Block<'a>) -> Option<Self> {
        let interior = block.parent.interior();
        let solid = block.children().iter().filter_map(|child| Some((child, child.solid_rect()?)));
        let mut children: Vec<_> = solid.collect();
        children.sort_by_key(|(_, rect)| (rect.y, rect.x));
        let rects = || children.iter().map(|&(_, rect)| rect).enumerate();
        let index = RectIndex::new(rects());
        let is_valid = |(n, rect)| {
            interior.overhangs(rect).next().is_none() && !index.any_overlap(rect, n, |_, _| true)
        };
        let usable = (2..=MAX_CHILDREN).contains(&children.len()) && rects().all(is_valid);
        // A scrolling block extends to contain its children.
        let canvas = rects().map(|(_, rect)| rect).fold(block.canvas()?, Rect::union);
        usable.then_some(Self { canvas, units: block.screen.units, children })
    }

    fn list_cases(&self) -> Vec<Case<'_>> {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let hashes: Vec<u64> = self
            .children
            .iter()
            .map(|(child, rect)| hasher.hash_one((&child.kind, rect)))
            .collect();
        let mut cases = Vec::new();
        for count in 1..=hashes.len() {
            let start = hasher.hash_one(&hashes[..count]);
            cases.extend((0..count).map(|target| {
                let fingerprint = start ^ hashes[target].rotate_left(1);
                Case { layout: self, count, target, fingerprint }
            }));
        }
        cases
    }
}

/// The first `count` children of a layout, one of which is the target.
struct Case<'a> {
    layout: &'a Layout<'a>,
    count: usize,
    target: usize,
    /// Equal for cases with the same components, whatever their canvases.
    fingerprint: u64,
}

impl Case<'_> {
    fn to_query(&self) -> Query {
        let Layout { canvas, units, children } = self.layout;
        let copy_shallow = |&(child, rect): &(&Component, Rect)| Component {
            variant: child.variant.clone(),
            ..Component::from_rect(child.kind.clone(), rect)
        };
        let mut children_prefix: Vec<Component> =
            children[..self.count].iter().map(copy_shallow).collect();
        let target = Component { position: None, ..children_prefix.remove(self.target) };
        children_prefix.push(target);
        let mut screen = Component::new_screen(Name::new("query"), canvas.size(), children_prefix);
        screen.units = *units;
        screen.assign_ids(NodeId::default());
        Query { screen, expected: children[self.target].1, canvas: *canvas }
    }
}
