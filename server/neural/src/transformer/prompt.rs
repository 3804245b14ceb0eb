//! A block as constraints: one slot per component, and one link per relation.

use reglet_layout::{Block, Component, Condition, Kind, Side, Size, Target};

use super::quantizer::{Field, Fields, PartialRect, Quantizer};
use super::request::{GenerationRequest, Goal, MAX_COMPONENTS};
use super::vocabulary::Vocabulary;

/// With the task's token and the slots, these fill the 64 rows that attention can see.
/// Relations past them are still enforced.
const MAX_LINKS: usize = 63 - MAX_COMPONENTS;
/// The number of the project's types in the task token.
const MAX_KINDS: usize = 16;
/// The number of placed components in the prompt when adding components.
const MAX_CONTEXT_COMPONENTS: usize = 24;

pub struct Prompt<'a> {
    pub quantizer: Quantizer,
    pub goal: Goal,
    /// Whether the open slots are decoded in turn. If not, the model picks their order.
    pub ordered: bool,
    /// Single placement: other components may be missing too.
    pub single: bool,
    pub slots: Vec<Slot<'a>>,
    pub links: Vec<Link>,
    /// The ids of the project's most frequent types.
    pub project_kinds: Vec<usize>,
    /// The types that may be added, with their ids.
    pub addable: Vec<(&'a Kind, usize)>,
}

pub struct Slot<'a> {
    pub component: &'a Component,
    /// Its index among the block's children.
    pub child: usize,
    pub kind: usize,
    pub given: PartialRect,
    /// The box to refine, in fractional bins.
    pub noisy: Option<Fields<f32>>,
}

/// A relation between slots. Without a target, it is to the canvas.
#[derive(Clone, Copy)]
pub struct Link {
    pub subject: usize,
    pub condition: Condition,
    pub target: Option<usize>,
}

impl<'a> Slot<'a> {
    fn new(child: usize, component: &'a Component) -> Self {
        let given = PartialRect::new(component.position, component.size);
        Self { component, child, kind: 0, given, noisy: None }
    }

    pub fn is_open(&self) -> bool {
        self.given.find_next_open().is_some()
    }
}

impl Link {
    /// The upper and the lower slot of a vertical relation.
    pub fn get_vertical_order(self) -> Option<(usize, usize)> {
        match self.condition {
            Condition::Beside(Side::Top) => Some((self.subject, self.target?)),
            Condition::Beside(Side::Bottom) => Some((self.target?, self.subject)),
            _ => None,
        }
    }
}

impl<'a> Prompt<'a> {
    /// `None` if too many components are open.
    pub fn for_block(request: &GenerationRequest<'a>, vocabulary: &'a Vocabulary) -> Option<Self> {
        let GenerationRequest { block, goal, .. } = *request;
        let children = block.children().iter().enumerate();
        let slots = children.filter(|(_, c)| c.is_unplaced() || c.solid_rect().is_some());
        let mut slots: Vec<Slot> = slots.map(|(index, child)| Slot::new(index, child)).collect();
        let decoded = |slot: &&Slot| slot.is_open() || goal == Goal::Refine;
        if slots.iter().filter(decoded).count() > MAX_COMPONENTS {
            return None;
        }
        retain_nearest(
            &mut slots,
            if goal.adds_components() { MAX_CONTEXT_COMPONENTS } else { MAX_COMPONENTS },
        );
        let mut open: Vec<PartialRect> =
            slots.iter().filter(|s| s.is_open()).map(|s| s.given).collect();
        open.extend([PartialRect::default(); 4].iter().filter(|_| goal.adds_components()));
        let quantizer = Quantizer::from_block(&block, &open);

        let positioned = slots.iter().all(|slot| slot.component.position.is_some());
        if positioned {
            slots.sort_by_key(|slot| slot.component.position.map(|at| (at.y, at.x)));
        } else if !request.ordered {
            sort_placed_first(&mut slots);
        }
        for slot in slots.iter_mut().filter(|_| goal == Goal::Refine) {
            let Some(rect) = slot.given.rect() else { continue };
            let noisy = Fields::from_fn(|field| {
                quantizer.to_fractional_bins(field.axis(), field.get_value(rect))
            });
            (slot.noisy, slot.given) = (Some(noisy), PartialRect::default());
        }
        let mut prompt = Self::new(quantizer, goal, slots, request.kinds, vocabulary);
        let mut vertical_orders = prompt.links.iter().filter_map(|link| link.get_vertical_order());
        let open = |slot: usize| prompt.slots[slot].is_open();
        let contradicts_order =
            vertical_orders.any(|(over, under)| under < over && open(over) && open(under));
        prompt.ordered = positioned || (request.ordered && !contradicts_order);
        Some(prompt)
    }

    /// For placing one component, which is a child of the block or a new one.
    pub fn for_component(
        block: &Block<'a>,
        component: &'a Component,
        size: Size,
        vocabulary: &'a Vocabulary,
    ) -> Self {
        let is_subject = |child: &Component| std::ptr::eq(child, component);
        let children = block.children().iter().enumerate();
        let placed = children.filter(|(_, c)| !is_subject(c) && c.solid_rect().is_some());
        let mut slots: Vec<Slot> = placed.map(|(index, child)| Slot::new(index, child)).collect();
        let child = block.children().iter().position(is_subject).unwrap_or(block.children().len());
        let given = PartialRect::new(None, Some(size));
        slots.push(Slot { given, ..Slot::new(child, component) });
        retain_nearest(&mut slots, MAX_COMPONENTS);
        sort_placed_first(&mut slots);
        let quantizer = Quantizer::from_block(block, &[given]);
        Self { single: true, ..Self::new(quantizer, Goal::Fill, slots, &[], vocabulary) }
    }

    fn new(
        quantizer: Quantizer,
        goal: Goal,
        mut slots: Vec<Slot<'a>>,
        kinds: &'a [Kind],
        vocabulary: &'a Vocabulary,
    ) -> Self {
        let mut id = vocabulary.create_id_lookup();
        slots.iter_mut().for_each(|slot| slot.kind = id(&slot.component.kind));
        let kinds = &kinds[..kinds.len().min(MAX_KINDS)];
        let project_kinds = kinds.iter().map(&mut id).collect();
        let mut addable = Vec::new();
        let own_kinds = slots.iter().map(|slot| &slot.component.kind);
        for kind in own_kinds.chain(kinds).filter(|_| goal.adds_components()) {
            let id = id(kind);
            if addable.iter().all(|&(_, other)| other != id) {
                addable.push((kind, id));
            }
        }
        let links = collect_links(&slots);
        Self { quantizer, goal, ordered: true, single: false, slots, links, project_kinds, addable }
    }
}

/// Drops the placed slots that are furthest in document order from the first open slot, or the end.
fn retain_nearest(slots: &mut Vec<Slot>, max_count: usize) {
    if slots.len() > max_count {
        let focus = slots.iter().find(|slot| slot.is_open()).map_or(usize::MAX, |slot| slot.child);
        slots.sort_by_key(|slot| (!slot.is_open(), slot.child.abs_diff(focus)));
        slots.truncate(max_count);
        slots.sort_by_key(|slot| slot.child);
    }
}

/// The placed slots in reading order, then the open ones as they were.
fn sort_placed_first(slots: &mut [Slot]) {
    slots.sort_by_key(|slot| match slot.is_open() {
        true => (true, None, None),
        false => (false, slot.given[Field::Top], slot.given[Field::Left]),
    });
}

fn collect_links(slots: &[Slot]) -> Vec<Link> {
    let links = slots.iter().enumerate().flat_map(|(subject, slot)| {
        slot.component.relations.iter().filter_map(move |relation| {
            let target = match &relation.target {
                Target::Canvas => None,
                sibling => Some(slots.iter().position(|slot| sibling.is(slot.component))?),
            };
            let is_relevant =
                slot.is_open() || target.is_some_and(|target| slots[target].is_open());
            let link = Link { subject, condition: relation.condition, target };
            (is_relevant && target != Some(subject)).then_some(link)
        })
    });
    links.take(MAX_LINKS).collect()
}
