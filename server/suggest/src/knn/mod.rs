//! The sequence-aligned nearest neighbours of "Learning GUI Completions with User-defined
//! Constraints" (Brückner, Leiva and Oulasvirta, 2022), section 4.4 and appendix C.

mod alignment;
mod distance;
mod offset_transfer;
mod placement;

use reglet_layout::Point;

use self::alignment::{Alignment, find_insertion_points};
use crate::IndexedBlock;
use crate::query::Query;
use crate::top_k::retain_top_k;

/// Equally good insertion points are tried from the last backwards.
const MAX_INSERTION_POINTS: usize = 4;
/// The number of nearest alignments that are placed. Some yield no valid position.
const MAX_ALIGNMENTS: usize = 12;

/// A library block, and the position that it predicts for the subject.
pub(crate) struct Neighbour<'a> {
    pub block: &'a IndexedBlock,
    /// The index of the component that the subject is aligned with.
    pub index: usize,
    pub position: Point,
    /// The anchor that the position is relative to; `None` for the parent.
    pub anchor: Option<usize>,
}

/// Those of `blocks` that yield a valid position, nearest first.
pub(crate) fn search<'a>(query: &Query, blocks: &[&'a IndexedBlock]) -> Vec<Neighbour<'a>> {
    let kinds: Vec<u32> =
        query.context.anchors.iter().map(|anchor| anchor.descriptor.category).collect();
    let mut aligned = Vec::new();
    for &block in blocks {
        let theirs: Vec<u32> =
            block.components.iter().map(|component| component.descriptor.category).collect();
        let points = find_insertion_points(&kinds, query.descriptor.category, &theirs);
        let costs = alignment::AlignmentCosts::new(query, block);
        for alignment in
            points.into_iter().rev().take(MAX_INSERTION_POINTS).filter_map(|p| costs.align(p))
        {
            aligned.push((
                distance::compute_block_distance(query, block, &alignment),
                block,
                alignment,
            ));
        }
    }
    retain_top_k(&mut aligned, MAX_ALIGNMENTS, |(distance, block, alignment)| {
        (-distance, (block.fingerprint, alignment.insertion, IndexedBlock::get_identity(block)))
    });
    let to_placement = |(_, block, alignment): (f32, &'a IndexedBlock, Alignment)| {
        let (position, anchor) = placement::transfer_position(query, block, &alignment)?;
        Some(Neighbour { block, index: alignment.counterpart, position, anchor })
    };
    aligned.into_iter().filter_map(to_placement).collect()
}
