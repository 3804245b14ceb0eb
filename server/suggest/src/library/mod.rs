//! The screens that suggestions learn from.

mod distance;
mod index;
mod indexed_block;
mod neighbours;
mod statistics;

use std::path::Path;
use std::sync::Arc;

use reglet_layout::{Axis, Block, Kind, Length, NodeId, Screen, Size};
use rustc_hash::FxHashMap;

pub(crate) use self::distance::{compute_distance, get_reading_order};
use self::index::Index;
pub(crate) use self::index::{Address, Key};
pub use self::indexed_block::{IndexedBlock, IndexedComponent};
pub(crate) use self::neighbours::find_neighbours;
pub use self::statistics::KindUsage;
use self::statistics::LibraryStatistics;
use crate::similarity::hash;

/// The blocks of one file. It is built without a library, so files can be indexed in parallel.
#[derive(Clone, Debug)]
pub struct IndexedFile {
    path: Arc<Path>,
    screen_count: usize,
    blocks: Vec<Arc<IndexedBlock>>,
}

impl IndexedFile {
    /// `get_line` returns a node's zero-based source line, or 0 if the file has no lines to link to.
    pub fn new(path: Arc<Path>, screens: &[Screen], get_line: impl Fn(NodeId) -> u32) -> Self {
        let blocks = screens
            .iter()
            .flat_map(Block::iter_all)
            .flat_map(|block| IndexedBlock::from_block(&path, &block, &get_line))
            .map(Arc::new);
        Self { blocks: blocks.collect(), screen_count: screens.len(), path }
    }

    pub fn path(&self) -> &Arc<Path> {
        &self.path
    }
}

#[derive(Default)]
pub struct Library {
    files: FxHashMap<Arc<Path>, FileEntry>,
    /// The index refers to a block by its slot in this list.
    slots: Vec<Option<Arc<IndexedBlock>>>,
    free_slots: Vec<u32>,
    index: Index,
    statistics: LibraryStatistics,
}

struct FileEntry {
    screen_count: usize,
    slots: Vec<u32>,
}

impl Library {
    /// Adds or replaces a file. Only blocks whose geometry changed are reindexed.
    pub fn insert(&mut self, IndexedFile { path, screen_count, blocks }: IndexedFile) {
        let mut old_slots: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
        for slot in self.files.remove(&path).into_iter().flat_map(|file| file.slots) {
            old_slots.entry(self.get_block(slot).fingerprint).or_default().push(slot);
        }
        let mut slots = Vec::with_capacity(blocks.len());
        for block in blocks {
            let is_unchanged = |slot: &mut u32| self.get_block(*slot).has_geometry_of(&block);
            let reused_slot = old_slots
                .get_mut(&block.fingerprint)
                .and_then(|old_slots| old_slots.pop_if(is_unchanged));
            let slot = reused_slot.unwrap_or_else(|| {
                let slot = self.allocate_slot(block.clone());
                self.index.insert(slot, &block);
                slot
            });
            // Lines and names may have changed even if the geometry has not.
            self.slots[slot as usize] = Some(block);
            slots.push(slot);
        }
        old_slots.into_values().flatten().for_each(|slot| self.free_slot(slot));
        self.files.insert(path, FileEntry { screen_count, slots });
    }

    pub fn remove(&mut self, path: &Path) {
        let slots = self.files.remove(path).into_iter().flat_map(|file| file.slots);
        slots.for_each(|slot| self.free_slot(slot));
    }

    pub fn screen_count(&self) -> usize {
        self.files.values().map(|file| file.screen_count).sum()
    }

    /// Every type in use, most frequent first.
    pub fn list_kind_usage(&self) -> Vec<KindUsage> {
        self.statistics.list_kind_usage()
    }

    /// The gaps between neighbours along `axis`, most frequent first.
    pub fn find_common_gaps(&self, axis: Axis) -> Vec<Length> {
        self.statistics.find_common_gaps(axis)
    }

    /// The caller adds the block to the index.
    fn allocate_slot(&mut self, block: Arc<IndexedBlock>) -> u32 {
        self.statistics.count_block(&block, 1);
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Some(block);
        slot
    }

    fn free_slot(&mut self, slot: u32) {
        let block =
            self.slots[slot as usize].take().expect("every slot of a `FileEntry` is occupied");
        self.index.remove(slot, &block);
        self.statistics.count_block(&block, -1);
        self.free_slots.push(slot);
    }

    #[inline]
    pub(crate) fn get_block(&self, slot: u32) -> &IndexedBlock {
        self.slots[slot as usize].as_ref().expect("the index refers only to occupied slots")
    }

    /// The entries of `key` from `size` upwards, and from below `size` downwards.
    pub(crate) fn scan_from(&self, key: Key, size: Size) -> [impl Iterator<Item = Address>; 2] {
        self.index.scan_from(key, size)
    }

    pub(crate) fn iter_blocks(&self) -> impl Iterator<Item = (u32, &IndexedBlock)> {
        (0..).zip(&self.slots).filter_map(|(slot, block)| Some((slot, block.as_deref()?)))
    }

    /// The blocks that share a type with `kinds`, best match first.
    pub(crate) fn sort_blocks_by_kind_distance(&self, kinds: &[Kind]) -> Vec<&IndexedBlock> {
        let mut kind_counts: FxHashMap<u32, usize> = FxHashMap::default();
        kinds.iter().for_each(|kind| *kind_counts.entry(hash(kind)).or_default() += 1);
        let kind_distance = |block: &IndexedBlock| {
            let count = |kind| {
                block.components.iter().filter(|block| block.descriptor.kind == kind).count()
            };
            let shared: usize = kind_counts.iter().map(|(&kind, &n)| n.min(count(kind))).sum();
            (shared > 0).then(|| 2 * (kinds.len() - shared) + block.components.len() - shared)
        };
        let mut found: Vec<_> = self
            .iter_blocks()
            .filter_map(|(_, block)| Some((kind_distance(block)?, block)))
            .collect();
        found.sort_by_key(|&(kind_distance, block)| {
            (kind_distance, block.fingerprint, &block.file, &block.screen)
        });
        found.into_iter().map(|(_, block)| block).collect()
    }
}

impl FromIterator<IndexedFile> for Library {
    fn from_iter<I: IntoIterator<Item = IndexedFile>>(files: I) -> Self {
        let mut library = Self::default();
        for IndexedFile { path, screen_count, blocks } in files {
            library.remove(&path);
            let slots = blocks.into_iter().map(|block| library.allocate_slot(block)).collect();
            library.files.insert(path, FileEntry { screen_count, slots });
        }
        library.index = Index::new(library.iter_blocks());
        library
    }
}
