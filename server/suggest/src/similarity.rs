//! The similarity of two components, from 0 to 1 and independent of units.

use std::hash::{BuildHasher, Hash};

use reglet_layout::{Component, Kind, Size, WidgetCategory, WidgetKind};
use rustc_hash::FxBuildHasher;

use crate::text_descriptor::TextDescriptor;

/// A common size in pixels, indexed by [`WidgetCategory`]. A bar's width is later clamped to its
/// parent.
const COMMON_SIZES: [[f32; 2]; WidgetCategory::Chart as usize + 1] = [
    [240.0, 24.0],
    [320.0, 40.0],
    [120.0, 40.0],
    [160.0, 24.0],
    [120.0, 120.0],
    [480.0, 240.0],
    [320.0, 200.0],
    [4000.0, 56.0],
    [480.0, 320.0],
];
const SAME_CATEGORY_SIMILARITY: f32 = 0.3;
const UNRELATED_SIMILARITY: f32 = 0.06;

pub(crate) fn hash(value: impl Hash) -> u32 {
    let hash = FxBuildHasher.hash_one(value);
    (hash ^ (hash >> 32)) as u32
}

/// The position-independent attributes of a component. Identifiers are hashed, and 0 means none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ComponentDescriptor {
    pub kind: u32,
    pub category: u32,
    pub variant: u32,
    pub name: u32,
    pub extent: [f32; 2],
    pub text: TextDescriptor,
}

impl ComponentDescriptor {
    pub fn new(component: &Component, size: Size) -> Self {
        Self {
            kind: hash(&component.kind),
            category: compute_category(&component.kind),
            variant: component.variant.as_ref().map_or(0, hash),
            name: component.name.as_ref().map_or(0, hash),
            extent: [size.w.to_f32(), size.h.to_f32()],
            text: TextDescriptor::new(component),
        }
    }

    /// A one-hot encoding of the categories whose conventions are similar in all products.
    #[inline]
    pub fn encode_category(&self) -> [bool; 4] {
        use WidgetCategory::{Button, Input, Text, Toggle};
        [Text, Input, Button, Toggle].map(|category| self.category == category as u32)
    }

    pub fn get_common_size(&self) -> Option<[f32; 2]> {
        COMMON_SIZES.get(self.category as usize).copied()
    }

    #[inline]
    pub fn compute_kind_similarity(&self, other: &Self) -> f32 {
        if self.kind == other.kind {
            if self.variant == other.variant { 1.0 } else { 0.6 }
        } else if self.category == other.category {
            SAME_CATEGORY_SIMILARITY
        } else {
            UNRELATED_SIMILARITY
        }
    }

    /// Ignores widths, which often depend on the label.
    #[inline]
    pub fn compute_loose_similarity(&self, other: &Self) -> f32 {
        let height = compute_ratio(self.extent[1], other.extent[1]);
        self.compute_kind_similarity(other)
            * if height == 1.0 { 1.0 } else { 0.03 + 0.35 * height.powi(3) }
    }

    #[inline]
    pub fn compute_similarity(&self, other: &Self) -> f32 {
        let width = compute_ratio(self.extent[0], other.extent[0]);
        let width = if width == 1.0 { 1.0 } else { 0.1 + 0.35 * width * width };
        let similarity = self.compute_loose_similarity(other) * width;
        if self.name != 0 && self.name == other.name { similarity.sqrt() } else { similarity }
    }
}

/// The smaller value divided by the larger.
#[inline]
pub(crate) fn compute_ratio(one: f32, other: f32) -> f32 {
    if one < other { one / other } else { other / one }
}

/// The discriminant of its [`WidgetCategory`]. Unknown types are grouped by their last word.
fn compute_category(kind: &Kind) -> u32 {
    let hash_last_word = || hash(kind.as_str().rsplit(['-', '_']).next().unwrap_or_default());
    WidgetKind::from_kind(kind).map_or_else(hash_last_word, |widget| widget.category() as u32)
}
