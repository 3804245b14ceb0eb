//! The siblings and the other blocks around the subject: the component being placed.

use std::path::Path;
use std::sync::Arc;

use reglet_layout::{Axis, Block, Component, Length, Point, Rect, Relation, Size};

use crate::library::{compute_distance, get_reading_order};
use crate::{IndexedBlock, IndexedComponent};

/// With the subject, the anchors fill the 64 bits of the bit-parallel edit distance.
const MAX_ANCHORS: usize = 63;
const MAX_OTHER_BLOCKS: usize = 8;
/// Used for a screen whose size has a syntax error.
const DEFAULT_CANVAS: Size = Size::from_units(1280, 800);

pub(crate) struct BlockContext<'a> {
    pub block: Block<'a>,
    /// The parent's size, or the screen's while the parent has none.
    pub canvas: Size,
    /// The visible placed siblings in reading order; in a long block, those nearest to the subject.
    pub anchors: Box<[IndexedComponent]>,
    /// The anchors that precede the subject in the source, follow it, and are named by its `where`.
    pub references: [Option<usize>; 3],
    /// By anchor: its signed distance from the subject in source order, counted in anchors.
    pub source_offsets: Vec<i32>,
    /// The screen's other blocks.
    pub other_blocks: Vec<IndexedBlock>,
}

impl<'a> BlockContext<'a> {
    /// For `subject`, which is one of the block's children or a new component.
    pub fn new(block: &Block<'a>, subject: &Component) -> Self {
        let children = block.children();
        let subject_index = children.element_offset(subject);
        let (earlier, later) = match subject_index {
            Some(subject_index) => (&children[..subject_index], &children[subject_index + 1..]),
            None => (children, &[][..]),
        };
        let with_visible_rect =
            |child: &'a Component| Some((child, child.rect().filter(|_| !child.is_hidden)?));
        let mut siblings: Vec<_> =
            earlier.iter().chain(later).filter_map(with_visible_rect).collect();
        let find_target = |relation: &Relation| {
            siblings.iter().find(|(sibling, _)| relation.target.is(sibling)).copied()
        };
        let references = [
            earlier.iter().rev().find_map(with_visible_rect),
            later.iter().find_map(with_visible_rect),
            subject.relations.iter().find_map(find_target),
        ];
        if siblings.len() > MAX_ANCHORS {
            let distance_to_references = |rect| {
                references
                    .iter()
                    .flatten()
                    .map(|reference_index| compute_distance(reference_index.1, rect))
                    .min()
            };
            siblings.select_nth_unstable_by_key(MAX_ANCHORS, |&(c, r)| {
                (distance_to_references(r), c.id)
            });
            siblings.truncate(MAX_ANCHORS);
        }
        siblings.sort_by_key(|&(sibling, rect)| (get_reading_order(rect), sibling.id));
        let find_anchor_index = |reference_index| {
            siblings.iter().position(|&(sibling, _)| std::ptr::eq(sibling, reference_index))
        };
        let get_source_index = |sibling| children.element_offset(sibling);
        let mut source_indices: Vec<_> = siblings.iter().map(|s| get_source_index(s.0)).collect();
        source_indices.sort_unstable();
        let earlier_count = source_indices.partition_point(|&index| index < Some(earlier.len()));
        let compute_source_offset = |&(sibling, _): &(&'a Component, Rect)| {
            let rank = source_indices.partition_point(|&index| index < get_source_index(sibling));
            rank as i32 - earlier_count as i32 + i32::from(rank >= earlier_count)
        };
        Self {
            source_offsets: siblings.iter().map(compute_source_offset).collect(),
            block: *block,
            canvas: block.parent.size.or(block.screen.size).unwrap_or(DEFAULT_CANVAS),
            references: references.map(|reference_index| find_anchor_index(reference_index?.0)),
            anchors: IndexedComponent::from_siblings(&siblings, |_| 0),
            other_blocks: index_other_blocks(block),
        }
    }

    /// The number of anchors that precede `position` in reading order.
    #[inline]
    pub fn compute_reading_rank(&self, position: Point) -> usize {
        self.anchors
            .partition_point(|anchor| get_reading_order(anchor.rect) < (position.y, position.x))
    }

    /// The bounding box of the anchors.
    pub fn compute_content_bounds(&self) -> Option<Rect> {
        self.anchors.iter().map(|anchor| anchor.rect).reduce(Rect::union)
    }

    /// The space between the parent's left or top edge and the anchors.
    pub fn compute_margin(&self, axis: Axis) -> Option<Length> {
        self.compute_content_bounds().map(|content| content.start(axis).max(Length::ZERO))
    }
}

/// The blocks nearest to `block` in document order.
fn index_other_blocks(block: &Block) -> Vec<IndexedBlock> {
    let is_other = |other: &Block| !std::ptr::eq(other.parent, block.parent);
    let is_short = |other: &Block| other.children().len() <= MAX_ANCHORS;
    let mut others: Vec<_> =
        Block::iter_all(block.screen).filter(is_other).filter(is_short).collect();
    others.sort_by_key(|other| other.parent.id.0.abs_diff(block.parent.id.0));
    let empty_path: Arc<Path> = Path::new("").into();
    others
        .iter()
        .take(MAX_OTHER_BLOCKS)
        .flat_map(|other| IndexedBlock::from_block(&empty_path, other, |_| 0))
        .collect()
}
