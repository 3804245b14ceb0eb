//! The features of one component, and of the relation between two.

use std::array::from_fn;

use reglet_layout::{Axis, Length, Point, Rect, Size};

use crate::IndexedComponent;
use crate::similarity::ComponentDescriptor;

const CATEGORY_COUNT: usize = 12;

/// A piecewise linear approximation of `ln(value)`, which is exact at powers of two.
#[inline]
pub(super) fn approximate_log(value: f32) -> f32 {
    (value.to_bits() as i32 - 1f32.to_bits() as i32) as f32
        * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

#[inline]
pub(super) fn compute_signed_log(value: f32) -> f32 {
    approximate_log(1.0 + value.abs()).copysign(value)
}

/// A component or a parent, with the values that its features need.
#[derive(Clone, Copy)]
pub(super) struct Element {
    pub rect: Rect,
    pub descriptor: ComponentDescriptor,
    log_size: [f32; 2],
    /// The offset from its predecessor in reading order, and that component's type.
    predecessor: (Point, u32),
    is_parent: bool,
}

impl Element {
    pub fn new(descriptor: ComponentDescriptor, rect: Rect) -> Self {
        let log_size = [rect.w, rect.h].map(|extent| approximate_log(extent.to_f32().max(0.01)));
        Self { rect, descriptor, log_size, predecessor: (rect.position(), 0), is_parent: false }
    }

    pub fn from_sibling(siblings: &[IndexedComponent], index: usize) -> Self {
        let mut element = Self::new(siblings[index].descriptor, siblings[index].rect);
        if let Some(IndexedComponent { rect, descriptor, .. }) = siblings[..index].last() {
            let offset = Point { x: element.rect.x - rect.x, y: element.rect.y - rect.y };
            element.predecessor = (offset, descriptor.kind);
        }
        element
    }

    pub fn from_parent(kind: u32, canvas: Size) -> Self {
        let descriptor = ComponentDescriptor { kind, category: u32::MAX, ..Default::default() };
        Self { is_parent: true, ..Self::new(descriptor, Rect::new(Point::ORIGIN, canvas)) }
    }

    #[inline]
    pub fn encode_similarity(&self, other: &Self) -> [f32; 9] {
        let (ours, theirs) = (&self.descriptor, &other.descriptor);
        let compute_log_ratio =
            |axis: usize| (self.log_size[axis] - other.log_size[axis]).abs().min(3.0);
        [
            f32::from(ours.kind == theirs.kind && ours.variant == theirs.variant),
            f32::from(ours.category == theirs.category),
            f32::from(self.rect.w == other.rect.w),
            f32::from(self.rect.h == other.rect.h),
            compute_log_ratio(0),
            compute_log_ratio(1),
            f32::from(ours.name == theirs.name && ours.name != 0),
            f32::from(ours.text.label_hash == theirs.text.label_hash && ours.text.label_hash != 0),
            ours.text.compute_word_similarity(&theirs.text),
        ]
    }

    /// The similarity of two placed elements, then a constant for the bias.
    #[inline]
    pub fn encode_correspondence(&self, other: &Self) -> [f32; 16] {
        let mut features = [1.0; 16];
        features[..9].copy_from_slice(&self.encode_similarity(other));
        let ((offset, kind), (other_offset, other_kind)) = (self.predecessor, other.predecessor);
        let equalities = [
            self.rect.x == other.rect.x,
            self.rect.y == other.rect.y,
            self.rect == other.rect,
            offset.x == other_offset.x,
            offset.y == other_offset.y,
            kind == other_kind,
        ];
        features[9..15].copy_from_slice(&equalities.map(f32::from));
        features
    }
}

/// The lengths by which a query's distances are divided.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// About the height of a component.
    pub unit: f32,
    /// The resolution of the coordinates.
    pub step: Length,
    pub is_scrollable: bool,
}

impl Scale {
    pub fn encode_element(&self, element: &Element) -> [f32; 22] {
        let [log_unit, log_step] = [self.unit, self.step.to_f32()].map(approximate_log);
        let ([log_w, log_h], text) = (element.log_size, element.descriptor.text);
        let length = f32::from(text.label_length);
        let values = [
            (log_w - log_unit) / 2.0,
            log_h - log_unit,
            (log_w - log_step) / 2.0 - 2.0,
            (log_h - log_step) / 2.0 - 1.5,
            approximate_log(1.0 + length) / 3.0,
            (length * self.unit / element.rect.w.to_f32().max(0.01) / 3.0).min(3.0),
            f32::from(text.ends_with_colon),
            f32::from(length > 0.0),
            f32::from(element.is_parent),
            f32::from(self.is_scrollable),
        ];
        from_fn(|index| match index.checked_sub(CATEGORY_COUNT) {
            Some(index) => values[index],
            None => f32::from(element.descriptor.category == index as u32),
        })
    }

    #[inline]
    pub fn encode_distance(&self, distance: f32) -> f32 {
        0.4 * compute_signed_log(4.0 * distance / self.unit)
    }

    /// The position of `rect` relative to `reference`.
    #[inline]
    pub fn encode_relation(&self, rect: Rect, reference: Rect) -> [f32; 27] {
        let (mut features, mut distance, step) = ([0.0; 27], 0.0, self.step.to_f32());
        for (axis, features) in Axis::BOTH.into_iter().zip(features.as_chunks_mut::<13>().0) {
            let convert = |length: Length| length.hundredths() as f32 * 0.01;
            let start = convert(rect.start(axis) - reference.start(axis));
            let end = convert(rect.end(axis) - reference.end(axis));
            let after = convert(rect.start(axis) - reference.end(axis));
            let gap = after.max(convert(reference.start(axis) - rect.end(axis)));
            let centre = (start + end) / 2.0;
            let compute_proximity =
                |offset: f32, radius: f32| (1.0 + offset.abs() / (radius * step)).powi(-2);
            *features = [
                self.encode_distance(start),
                self.encode_distance(end),
                self.encode_distance(centre),
                self.encode_distance(gap),
                f32::from(start == 0.0),
                f32::from(end == 0.0),
                f32::from(centre.abs() <= 0.51 * step),
                f32::from(gap == 0.0),
                f32::from(gap < 0.0),
                f32::from(after >= 0.0),
                compute_proximity(start, 4.0),
                compute_proximity(centre, 3.0),
                compute_proximity(gap, 8.0),
            ];
            distance += gap.max(0.0) + 0.05 * start.abs();
        }
        features[26] = self.encode_distance(distance);
        features
    }
}
