//! One placement query, with its retrieved examples.

use reglet_layout::{Axis, Component, Length, NodeId, Rect};

use crate::block_context::BlockContext;
use crate::feasible_region::FeasibleRegion;
use crate::retrieval::{self, Example};
use crate::similarity::ComponentDescriptor;
use crate::{Suggester, defaults};

/// With fewer boxes, a common divisor is likely to be a coincidence.
const MIN_RECTS_FOR_DIVISOR: usize = 6;

pub(crate) struct Query<'a> {
    pub context: &'a BlockContext<'a>,
    pub get_line: Option<&'a (dyn Fn(NodeId) -> u32 + Sync)>,
    pub descriptor: ComponentDescriptor,
    pub region: FeasibleRegion,
    /// Examples from other blocks by descending weight, then those from this block.
    pub examples: Vec<Example<'a>>,
    /// The median component height, which is the unit of distance features.
    pub unit: f32,
    /// The greatest common divisor of this product's coordinates.
    pub quantum: Length,
}

impl<'a> Query<'a> {
    pub fn new(
        suggester: &Suggester<'a>,
        context: &'a BlockContext<'a>,
        subject: &Component,
        region: FeasibleRegion,
    ) -> Self {
        let descriptor = ComponentDescriptor::new(subject, region.size);
        let mut examples =
            retrieval::retrieve_from_library(suggester, context, &descriptor, region.size);
        examples.extend(retrieval::retrieve_from_siblings(context, &descriptor));
        let anchors = context.anchors.iter().map(|anchor| anchor.rect);
        let mut heights: Vec<_> = anchors.clone().map(|r| r.h).chain([region.size.h]).collect();
        heights.sort_unstable();
        let retrieved = examples.iter().filter(|e| !e.is_sibling()).map(|e| e.component().rect);
        let subject_rect = Rect::new(Default::default(), region.size);
        let quantum = compute_common_divisor(
            anchors.chain(retrieved.take(16)).chain([subject_rect]).collect(),
        );
        let unit = heights[(heights.len() - 1) / 2].to_f32();
        Self { context, get_line: suggester.get_line, descriptor, region, examples, unit, quantum }
    }

    #[inline]
    pub fn extent(&self, axis: Axis) -> Length {
        self.region.size.on(axis)
    }

    /// Used when no gap has been observed.
    pub fn compute_default_gap(&self) -> Length {
        defaults::compute_gap(self.unit, self.context.canvas, self.quantum)
    }
}

fn compute_common_divisor(rects: Vec<Rect>) -> Length {
    let start =
        if rects.len() < MIN_RECTS_FOR_DIVISOR { Length::from_units(1) } else { Length::ZERO };
    let numbers = rects.iter().flat_map(|rect| [rect.x, rect.y, rect.w, rect.h]);
    let divisor = numbers.fold(start.hundredths(), |mut one, number| {
        let mut other = number.hundredths().abs();
        while other != 0 {
            (one, other) = (other, one % other);
        }
        one
    });
    Length::from_hundredths(divisor.max(1))
}
