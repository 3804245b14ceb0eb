//! The library's representation of a block.

use std::path::Path;
use std::sync::Arc;

use reglet_layout::{Block, Component, Kind, Name, NodeId, Rect, Size, for_each_overlap};

use super::distance::{compute_distance, get_reading_order};
use crate::Source;
use crate::similarity::{ComponentDescriptor, hash};

/// A longer block is split into chunks, which bounds the quadratic work.
const MAX_BLOCK_COMPONENTS: usize = 128;
const MAX_LINKS: usize = 7;

/// The valid, visible children of one block.
#[derive(Debug)]
pub struct IndexedBlock {
    pub file: Arc<Path>,
    pub screen: Name,
    pub canvas: Size,
    /// In reading order.
    pub components: Box<[IndexedComponent]>,
    pub(crate) parent_kind: u32,
    /// A hash of its geometry, which breaks ties independently of the load order.
    pub(crate) fingerprint: u32,
}

/// One placed component of a block.
#[derive(Clone, Debug)]
pub struct IndexedComponent {
    pub kind: Kind,
    pub variant: Option<Box<Kind>>,
    pub name: Option<Box<Name>>,
    pub rect: Rect,
    pub id: NodeId,
    /// Zero-based. Set only in the library's blocks.
    line: u32,
    pub(crate) descriptor: ComponentDescriptor,
    links: [u8; MAX_LINKS],
    link_count: u8,
}

impl IndexedBlock {
    /// Omits the children that are hidden, overlap a sibling or leave their parent.
    pub(crate) fn from_block(
        file: &Arc<Path>,
        block: &Block,
        get_line: impl Fn(NodeId) -> u32,
    ) -> Vec<Self> {
        let (Some(canvas), Some(screen)) = (block.parent.size, &block.screen.name) else {
            return Vec::new();
        };
        let mut children = list_valid_children(block);
        children.sort_by_key(|&(_, rect)| get_reading_order(rect));
        let index_chunk = |children: &[(&Component, Rect)]| {
            let components = IndexedComponent::from_siblings(children, &get_line);
            let geometry: Vec<_> = components.iter().map(|p| (p.descriptor.kind, p.rect)).collect();
            Self {
                file: file.clone(),
                screen: screen.clone(),
                canvas,
                parent_kind: hash(&block.parent.kind),
                fingerprint: hash((canvas, geometry)),
                components,
            }
        };
        children.chunks(MAX_BLOCK_COMPONENTS).map(index_chunk).collect()
    }

    /// Whether both have the same index entries and statistics.
    pub(super) fn has_geometry_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|block| {
            block
                .components
                .iter()
                .map(|c| (&c.kind, &c.variant, c.rect, c.descriptor.text.label_hash))
        });
        self.canvas == other.canvas && ours.eq(theirs)
    }

    /// Distinguishes library blocks that have the same geometry.
    pub(crate) fn get_identity(&self) -> (&Path, NodeId) {
        (&self.file, self.components[0].id)
    }

    pub(crate) fn create_source(&self, component: &IndexedComponent) -> Source {
        Source { file: self.file.clone(), line: component.line, screen: self.screen.clone() }
    }
}

impl IndexedComponent {
    /// From at most 256 siblings in reading order.
    pub(crate) fn from_siblings(
        siblings: &[(&Component, Rect)],
        get_line: impl Fn(NodeId) -> u32,
    ) -> Box<[Self]> {
        let mut by_distance = Vec::with_capacity(siblings.len());
        let index_component = |(index, &(component, rect)): (usize, &(&Component, Rect))| {
            by_distance.clear();
            let others = siblings.iter().enumerate().filter(|&(other, _)| other != index);
            // The predecessor in reading order is always linked, at any distance.
            by_distance.extend(others.map(|(other, &(_, theirs))| {
                (if other + 1 == index { -1 } else { compute_distance(rect, theirs) }) << 8
                    | other as i64
            }));
            if by_distance.len() > MAX_LINKS {
                by_distance.select_nth_unstable(MAX_LINKS);
                by_distance.truncate(MAX_LINKS);
            }
            by_distance.sort_unstable();
            Self {
                kind: component.kind.clone(),
                variant: component.variant.clone().map(Box::new),
                name: component.name.clone().map(Box::new),
                rect,
                id: component.id,
                line: get_line(component.id),
                descriptor: ComponentDescriptor::new(component, rect.size()),
                links: std::array::from_fn(|n| by_distance.get(n).map_or(0, |&key| key as u8)),
                link_count: by_distance.len() as u8,
            }
        };
        siblings.iter().enumerate().map(index_component).collect()
    }

    /// The indices of its predecessor in reading order, and then of its nearest siblings.
    pub(crate) fn links(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.links[..self.link_count.into()].iter().map(|&link| link.into())
    }

    /// Its name, else its type.
    pub(crate) fn title(&self) -> &str {
        self.name.as_deref().map_or(self.kind.as_str(), Name::as_str)
    }
}

/// The visible placed children that neither overhang nor overlap a sibling.
fn list_valid_children<'a>(block: &Block<'a>) -> Vec<(&'a Component, Rect)> {
    let children = block.children();
    let mut is_valid = vec![true; children.len()];
    let mut invalidate = |child: &'a Component, _: &[&'a Component]| {
        is_valid[children.element_offset(child).expect("`child` is one of `children`")] = false;
    };
    // Each pass reports the later component of a pair. The list of earlier ones may be incomplete.
    for_each_overlap(children, &mut invalidate);
    for_each_overlap(children.iter().rev(), &mut invalidate);
    let valid = children.iter().zip(is_valid).filter(|&(child, is_valid)| {
        is_valid && !child.is_hidden && block.overhangs(child).next().is_none()
    });
    valid.filter_map(|(child, _)| Some((child, child.rect()?))).collect()
}
