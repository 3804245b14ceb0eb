//! An inverted index of library components by type, size and context.

use std::collections::BTreeSet;

use rayon::slice::ParallelSliceMut;
use reglet_layout::{Length, Rect, Size};

use super::indexed_block::IndexedBlock;
use crate::similarity::hash;

/// The key of a posting list. Each list is sorted by size.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Key {
    All,
    Category(u32),
    /// Of this type, in a parent of this size.
    Within(u32, Size),
    /// Of this type, directly after one of that type and size in reading order.
    After(u32, u32, Size),
    /// Of this type, with exactly this box.
    At(u32, Rect),
    /// Of this category, in hash order, so that a prefix is a uniform sample.
    Sample(u32),
    /// Of this type, with a label of this hash, in hash order.
    Labelled(u32, u32),
    /// First in its block, in order of its parent's size.
    First,
}

/// A component of the block in `slot`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address {
    pub slot: u32,
    pub component: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Posting {
    key: u32,
    size: [u32; 2],
    fingerprint: u32,
    address: Address,
}

#[derive(Default)]
pub(crate) struct Index(BTreeSet<Posting>);

impl Index {
    pub fn new<'a>(blocks: impl Iterator<Item = (u32, &'a IndexedBlock)>) -> Self {
        let mut postings: Vec<_> = blocks.flat_map(|(slot, p)| list_postings(slot, p)).collect();
        postings.par_sort_unstable();
        Self(postings.into_iter().collect())
    }

    pub fn insert(&mut self, slot: u32, block: &IndexedBlock) {
        self.0.extend(list_postings(slot, block));
    }

    pub fn remove(&mut self, slot: u32, block: &IndexedBlock) {
        for posting in list_postings(slot, block) {
            self.0.remove(&posting);
        }
    }

    pub fn scan_from(&self, key: Key, size: Size) -> [Box<dyn Iterator<Item = Address> + '_>; 2] {
        let pivot = create_posting(key, size, 0, Address { slot: 0, component: 0 });
        let in_group =
            move |posting: &Posting| (posting.key == pivot.key).then_some(posting.address);
        [
            Box::new(self.0.range(pivot..).map_while(in_group)),
            Box::new(self.0.range(..pivot).rev().map_while(in_group)),
        ]
    }
}

fn create_posting(key: Key, size: Size, fingerprint: u32, address: Address) -> Posting {
    let order: [Length; 2] = match key {
        Key::Category(_) | Key::Within(..) => [size.h, size.w],
        Key::All | Key::After(..) | Key::At(..) | Key::First => [size.w, size.h],
        Key::Sample(_) | Key::Labelled(..) => [Length::ZERO; 2],
    };
    let size = order.map(|extent| extent.hundredths() as u32);
    Posting { key: hash(key), size, fingerprint, address }
}

fn list_postings(slot: u32, block: &IndexedBlock) -> impl Iterator<Item = Posting> {
    block.components.iter().enumerate().flat_map(move |(index, component)| {
        let kind = component.descriptor.kind;
        let predecessor = index.checked_sub(1).map(|predecessor| &block.components[predecessor]);
        let size = component.rect.size();
        let order_key = match predecessor {
            Some(predecessor) => {
                (Key::After(kind, predecessor.descriptor.kind, predecessor.rect.size()), size)
            }
            None => (Key::First, block.canvas),
        };
        let keys = [
            (Key::All, size),
            (Key::Category(component.descriptor.category), size),
            (Key::Within(kind, block.canvas), size),
            (Key::At(kind, component.rect), size),
            (Key::Sample(component.descriptor.category), size),
            order_key,
        ];
        let address = Address { slot, component: index as u8 };
        // Hashing the index interleaves the equal components of different blocks.
        let fingerprint = hash((block.fingerprint, index));
        let label_hash = component.descriptor.text.label_hash;
        let label_key = (label_hash != 0).then_some((Key::Labelled(kind, label_hash), size));
        keys.into_iter()
            .chain(label_key)
            .map(move |(key, size)| create_posting(key, size, fingerprint, address))
    })
}
