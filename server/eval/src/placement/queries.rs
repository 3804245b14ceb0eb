//! Builds labelled queries from finished blocks.

use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use reglet_layout::{Block, Component, Flags, NodeId, PlacementConstraints, Rect, Screen};
use reglet_suggest::{Suggester, Suggestion};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Corpus;

const MAX_CHILDREN: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// Given a prefix of the children in reading order, place the next one.
    Next,
    /// Given a prefix without one child before its last, place that child.
    Hole,
    /// As `Hole`, but the child keeps its index in the source, as when a line is inserted.
    Insert,
    /// As `Next`. The caller supplies an empty library.
    Cold,
    /// As `Next`, without the size.
    WholeBox,
}

pub struct Query {
    /// With the screen's name, this excludes the query's own screen from retrieval.
    pub file: Arc<Path>,
    /// The block as a screen. The target is its only child without a position.
    pub screen: Screen,
    pub expected: Rect,
    /// Its index among the queries of its task.
    pub query_index: usize,
}

impl Query {
    pub fn block(&self) -> Block<'_> {
        Block::root(&self.screen)
    }

    pub fn get_target(&self) -> &Component {
        let target = self.screen.children.iter().find(|child| child.position.is_none());
        target.expect("a query has one child without a position")
    }

    pub fn suggest(&self, suggester: Suggester) -> Vec<Suggestion> {
        Suggester { file: Some(&self.file), ..suggester }
            .suggest_placements(&self.block(), self.get_target())
    }

    pub(super) fn get_given_rects(&self) -> impl DoubleEndedIterator<Item = Rect> {
        self.screen.children.iter().filter_map(Component::rect)
    }
}

/// A seeded sample from every distinct block of 3 to 60 children that are disjoint and inside it.
pub fn sample_queries(corpus: &Corpus, task: Task, limit: usize) -> Vec<Query> {
    let evaluation_blocks: Vec<_> = list_evaluation_blocks(corpus)
        .into_iter()
        .filter(|s| s.is_clean && s.children.len() >= 3)
        .collect();
    let mut rng = Rng::with_seed(0);
    let mut cases: Vec<_> =
        evaluation_blocks.iter().flat_map(|s| (1..s.children.len()).map(move |i| (s, i))).collect();
    rng.shuffle(&mut cases);
    let query = |(query_index, (evaluation_block, last)): (usize, (&EvaluationBlock, usize))| {
        let is_hole = matches!(task, Task::Hole | Task::Insert);
        let target = if is_hole { rng.usize(..last) } else { last };
        Query { query_index, ..evaluation_block.create_query(last + 1, target, task) }
    };
    cases.into_iter().take(limit).enumerate().map(query).collect()
}

/// A block's valid children, in reading order.
pub(super) struct EvaluationBlock<'a> {
    pub file: &'a Arc<Path>,
    pub block: Block<'a>,
    pub children: Vec<(&'a Component, Rect)>,
    /// Every child is valid.
    pub is_clean: bool,
}

pub(super) fn list_evaluation_blocks(corpus: &Corpus) -> Vec<EvaluationBlock<'_>> {
    let blocks =
        corpus.screens().flat_map(|(file, screen)| Block::iter_all(screen).map(move |b| (file, b)));
    let mut seen = FxHashSet::default();
    let evaluation_block = |(file, block): (_, _)| {
        let evaluation_block = EvaluationBlock::new(file, block)?;
        let boxes: Vec<_> =
            evaluation_block.children.iter().map(|&(child, rect)| (&child.kind, rect)).collect();
        seen.insert((evaluation_block.block.parent.size, boxes)).then_some(evaluation_block)
    };
    blocks.filter_map(evaluation_block).collect()
}

impl<'a> EvaluationBlock<'a> {
    fn new(file: &'a Arc<Path>, block: Block<'a>) -> Option<Self> {
        let solid =
            || block.children().iter().filter_map(|child| Some((child, child.solid_rect()?)));
        if block.parent.size.is_none() || solid().count() > MAX_CHILDREN {
            return None;
        }
        let is_valid = |&(child, rect): &(&Component, Rect)| {
            PlacementConstraints::new(&block, child).allows(rect)
                && solid().filter(|other| other.1.overlaps(rect)).count() == 1
        };
        let mut children: Vec<_> = solid().filter(is_valid).collect();
        children.sort_by_key(|(_, rect)| (rect.y, rect.x));
        let is_clean = children.len() == solid().count();
        (!children.is_empty()).then_some(Self { file, block, children, is_clean })
    }

    /// The first `count` children as a screen, without their descendants and relations.
    pub fn create_prefix_screen(&self, count: usize) -> Screen {
        let copy_shallow = |&(child, rect): &(&Component, Rect)| Component {
            variant: child.variant.clone(),
            name: child.name.clone(),
            label: child.label.clone(),
            ..Component::from_rect(child.kind.clone(), rect)
        };
        let mut screen = Screen {
            kind: self.block.screen.kind.clone(),
            name: self.block.screen.name.clone(),
            size: self.block.parent.size,
            units: self.block.screen.units,
            flags: Flags { overlay: false, ..self.block.parent.flags },
            children: self.children[..count].iter().map(copy_shallow).collect(),
            ..Screen::default()
        };
        screen.assign_ids(NodeId::default());
        screen
    }

    /// The first `count` children, of which the one at `target` is unplaced.
    pub fn create_query(&self, count: usize, target: usize, task: Task) -> Query {
        let mut screen = self.create_prefix_screen(count);
        screen.children[target].position = None;
        screen.children[target].size.take_if(|_| task == Task::WholeBox);
        if task != Task::Insert {
            screen.children[target..].rotate_left(1);
        }
        screen.assign_ids(NodeId::default());
        Query { file: self.file.clone(), screen, expected: self.children[target].1, query_index: 0 }
    }
}
