//! The boxes that are placed so far, and the slots that remain.

use reglet_layout::{Axis, Length, Rect};

use super::prompt::{Prompt, Slot};
use super::quantizer::{BIN_COUNT, Field, LAST_BIN, PartialRect, QuantizedRect};

/// Per axis.
const MAX_RECENT_GAPS: usize = 4;
/// In bins. A larger offset of the first box is treated as a gap.
const MAX_MARGIN: i32 = 12;

#[derive(Clone, Copy)]
pub struct PlacedComponent {
    pub kind: usize,
    pub rect: Rect,
    pub bins: QuantizedRect,
}

/// What the decoder places next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Slot(usize),
    /// An index into the prompt's addable types.
    New(usize),
    End,
}

#[derive(Clone)]
pub struct DecodingState<'a> {
    pub prompt: &'a Prompt<'a>,
    pub placed: Vec<PlacedComponent>,
    /// The one that the next component follows.
    pub previous: Option<PlacedComponent>,
    /// One bit per slot that is still open.
    pub open_slots: u64,
    /// How many components have been decoded.
    pub step: usize,
    gaps: [Vec<Length>; 2],
    /// The lowest bottom edge in each column of bins.
    skyline: [u8; BIN_COUNT],
}

impl<'a> DecodingState<'a> {
    pub fn new(prompt: &'a Prompt<'a>) -> Self {
        let (placed, gaps, skyline) = (Vec::new(), Default::default(), [0; BIN_COUNT]);
        let mut state =
            Self { prompt, placed, previous: None, open_slots: 0, step: 0, gaps, skyline };
        for (index, slot) in prompt.slots.iter().enumerate() {
            match slot.given.rect() {
                Some(rect) => state.add(slot.kind, rect),
                None => state.open_slots |= 1 << index,
            }
        }
        state.previous = None;
        state.update_previous_from_order();
        state
    }

    pub fn advance(&mut self, pick: Pick, rect: Rect) {
        self.add(self.get_kind(pick), rect);
        self.step += 1;
        if let Pick::Slot(slot) = pick {
            self.open_slots &= !(1 << slot);
            if self.prompt.ordered {
                self.update_previous_from_order();
            }
        }
    }

    /// If a given box directly precedes the next open slot, it becomes `previous`.
    fn update_previous_from_order(&mut self) {
        let slots = &self.prompt.slots;
        let next = (self.open_slots.trailing_zeros() as usize).min(slots.len());
        let before = next.checked_sub(1).map(|before| &slots[before]);
        let given = before
            .and_then(|slot| Some(self.create_placed_component(slot.kind, slot.given.rect()?)));
        self.previous = given.or(self.previous);
    }

    fn create_placed_component(&self, kind: usize, rect: Rect) -> PlacedComponent {
        PlacedComponent { kind, rect, bins: self.prompt.quantizer.quantize_rect(rect) }
    }

    fn add(&mut self, kind: usize, rect: Rect) {
        for axis in Axis::BOTH {
            let others = self.placed.iter().map(|other| other.rect);
            let facing = others
                .filter(|other| other.compute_overlap_length(rect, axis.other()) > Length::ZERO);
            let gaps = facing.map(|other| -other.compute_overlap_length(rect, axis));
            let Some(gap) = gaps.filter(|&gap| gap >= Length::ZERO).min() else { continue };
            let gaps = &mut self.gaps[axis as usize];
            gaps.insert(0, gap);
            gaps.truncate(MAX_RECENT_GAPS);
        }
        let placed = self.create_placed_component(kind, rect);
        let columns = placed.bins.start(Axis::X) as usize..placed.bins.end(Axis::X) as usize;
        for height in &mut self.skyline[columns.start..columns.end.min(BIN_COUNT)] {
            *height = (*height).max(placed.bins.end(Axis::Y) as u8);
        }
        self.placed.push(placed);
        self.previous = Some(placed);
    }

    /// The boxes that `known` could overlap as `field` varies. Until its top is known, the previous
    /// box's row is used.
    pub fn iter_potential_obstacles(
        &self,
        known: PartialRect,
        field: Field,
    ) -> impl Iterator<Item = &PlacedComponent> {
        let across = field.axis().other();
        let extent = known[Field::extent(across)].unwrap_or(Length::TOLERANCE);
        let own = known[Field::start(across)].map(|start| (start, start + extent));
        let span = own.or(self.previous.map(|p| (p.rect.start(across), p.rect.end(across))));
        self.placed.iter().filter(move |placed| {
            span.is_some_and(|(from, to)| {
                placed.rect.start(across) < to && from < placed.rect.end(across)
            })
        })
    }

    pub fn gaps(&self, axis: Axis) -> &[Length] {
        &self.gaps[axis as usize]
    }

    /// The smallest top, in bins, that is below every box in these columns.
    pub fn compute_free_top(&self, left: i32, width: i32) -> i32 {
        let (left, width) = (left as usize, width.max(1) as usize);
        self.skyline[left..(left + width).min(BIN_COUNT)].iter().fold(0, |a, &b| a.max(b)).into()
    }

    /// The area in bins, within the margins, that is free under the line `top`.
    pub fn compute_free_area(&self, top: i32, left: i32) -> i32 {
        let margin = |axis, own| {
            self.placed.iter().map(|p| p.bins.start(axis)).fold(own, i32::min).min(MAX_MARGIN)
        };
        let (side, bottom) = (margin(Axis::X, left) as usize, LAST_BIN - margin(Axis::Y, top));
        let columns = self.skyline[side..BIN_COUNT - 1 - side].iter();
        columns.map(|&used| (bottom - top.max(used.into())).max(0)).sum()
    }

    pub fn is_slot_open(&self, slot: usize) -> bool {
        self.open_slots & (1 << slot) != 0
    }

    pub fn iter_open_slots(&self) -> impl Iterator<Item = (usize, &'a Slot<'a>)> {
        self.prompt.slots.iter().enumerate().filter(|&(index, _)| self.is_slot_open(index))
    }

    pub fn get_slot(&self, pick: Pick) -> Option<&'a Slot<'a>> {
        if let Pick::Slot(slot) = pick { Some(&self.prompt.slots[slot]) } else { None }
    }

    pub fn get_kind(&self, pick: Pick) -> usize {
        match pick {
            Pick::Slot(slot) => self.prompt.slots[slot].kind,
            Pick::New(index) => self.prompt.addable[index].1,
            Pick::End => unreachable!("the end is not a component"),
        }
    }

    pub fn get_given_fields(&self, pick: Pick) -> PartialRect {
        self.get_slot(pick).map(|slot| slot.given).unwrap_or_default()
    }
}
