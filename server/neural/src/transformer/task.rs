//! The tasks of both papers. A query masks parts of a finished layout.

use fastrand::Rng;
use reglet_layout::{
    Axis, Block, Comparison, Component, Condition, Kind, Length, Name, NodeId, Point, Rect,
    Relation, Screen, Target,
};

use super::{GenerationRequest, Goal};
use crate::{Example, sample_normal};

/// The probability that a true relation is included in a query.
const RELATION_PROBABILITY: f64 = 0.1;
/// The standard deviation of refinement's noise, as a fraction of the canvas.
const NOISE_DEVIATION: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// From types.
    GenT,
    /// From types and sizes.
    GenTs,
    /// From types and relations.
    GenR,
    Refinement,
    /// From the first component.
    Completion,
    /// From nothing.
    UGen,
    /// From half of the components, and the types of the rest.
    GenTc,
    /// From half of the components, and the types and sizes of the rest.
    GenTsc,
    /// From types, sizes and relations of position.
    GenRs,
    /// From types, positions and relations of size.
    GenRp,
}

pub struct Query {
    pub screen: Screen,
    pub goal: Goal,
    pub ordered: bool,
    /// The ground truth: one entry for each child, then the components to add.
    pub ground_truth: Vec<(Kind, Rect)>,
}

impl Query {
    /// A screen with the first `given` components of `example`, whole.
    pub(super) fn from_prefix(example: &Example, given: usize, goal: Goal) -> Self {
        let ground_truth = example.components.clone();
        let children = ground_truth[..given]
            .iter()
            .map(|(kind, rect)| Component::from_rect(kind.clone(), *rect));
        let mut screen =
            Component::new_screen(Name::new("query"), example.canvas, children.collect());
        screen.units = example.units;
        screen.assign_ids(NodeId::default());
        Self { screen, goal, ordered: true, ground_truth }
    }

    pub fn create_request<'a>(&'a self, kinds: &'a [Kind]) -> GenerationRequest<'a> {
        GenerationRequest {
            kinds,
            ordered: self.ordered,
            ..GenerationRequest::new(Block::root(&self.screen), self.goal)
        }
    }

    /// Adds each true relation whose condition `is_selected`, with this `probability`.
    pub(super) fn add_relations(
        &mut self,
        is_selected: impl Fn(Condition) -> bool,
        probability: f64,
        rng: &mut Rng,
    ) {
        let canvas = Rect::new(Point::ORIGIN, self.screen.size.unwrap_or_default());
        let create_name = |index: usize| Name::new(&format!("c{index}"));
        for subject in 0..self.screen.children.len() {
            for target in 0..=subject {
                let to_canvas = target == subject;
                let other = if to_canvas { canvas } else { self.ground_truth[target].1 };
                // Two boxes may be apart on both axes. Like the paper, state one, the vertical first.
                let mut is_separated = false;
                for (_, condition) in
                    Condition::KEYWORDS.into_iter().filter(|&(_, c)| is_selected(c))
                {
                    let applies = match condition {
                        Condition::In(_) => to_canvas,
                        Condition::Aligned(..) => true,
                        Condition::Beside(_) => !to_canvas && !is_separated,
                        Condition::Over | Condition::Sized(_) => !to_canvas,
                    };
                    let mut relation = Relation { condition, target: Target::Canvas, by: None };
                    if !applies || !relation.is_satisfied(self.ground_truth[subject].1, other) {
                        continue;
                    }
                    is_separated |= matches!(condition, Condition::Beside(_));
                    if rng.f64() < probability {
                        if !to_canvas {
                            relation.target = Target::Sibling(create_name(target));
                            self.screen.children[target].name = Some(create_name(target));
                        }
                        self.screen.children[subject].relations.push(relation);
                    }
                }
            }
        }
    }
}

impl Task {
    pub const NAMES: [(&str, Self); 10] = [
        ("gen-t", Self::GenT),
        ("gen-ts", Self::GenTs),
        ("gen-r", Self::GenR),
        ("refinement", Self::Refinement),
        ("completion", Self::Completion),
        ("ugen", Self::UGen),
        ("gen-tc", Self::GenTc),
        ("gen-tsc", Self::GenTsc),
        ("gen-rs", Self::GenRs),
        ("gen-rp", Self::GenRp),
    ];

    /// The components are shuffled, so that their order does not leak the layout.
    pub fn create_query(self, example: &Example, rng: &mut Rng) -> Query {
        let mut example = example.clone();
        if !matches!(self, Self::Completion | Self::UGen) {
            rng.shuffle(&mut example.components);
        }
        Query { ordered: false, ..self.create_ordered_query(&example, rng) }
    }

    pub(super) fn create_ordered_query(self, example: &Example, rng: &mut Rng) -> Query {
        let count = example.components.len();
        let mut query = match self {
            Self::Completion => Query::from_prefix(example, 1, Goal::Finish),
            Self::UGen => Query::from_prefix(example, 0, Goal::Finish),
            Self::Refinement => Query::from_prefix(example, count, Goal::Refine),
            _ => Query::from_prefix(example, count, Goal::Fill),
        };
        let mut children: Vec<&mut Component> = query.screen.children.iter_mut().collect();
        rng.shuffle(&mut children);
        let complete_count = if matches!(self, Self::GenTc | Self::GenTsc) { count / 2 } else { 0 };
        for child in children.into_iter().skip(complete_count) {
            match self {
                Self::GenT | Self::GenR | Self::GenTc => {
                    (child.position, child.size) = (None, None)
                }
                Self::GenTs | Self::GenTsc | Self::GenRs => child.position = None,
                Self::GenRp => child.size = None,
                Self::Refinement => add_noise(child, example, rng),
                Self::Completion | Self::UGen => {}
            }
        }
        if matches!(self, Self::GenR | Self::GenRs | Self::GenRp) {
            query.add_relations(
                |condition| self.uses_condition(condition),
                RELATION_PROBABILITY,
                rng,
            );
        }
        query
    }

    fn uses_condition(self, condition: Condition) -> bool {
        match condition {
            Condition::Aligned(..) | Condition::Sized(Comparison::Same(_)) => false,
            Condition::Sized(_) => self != Self::GenRs,
            Condition::Beside(_) | Condition::Over | Condition::In(_) => self != Self::GenRp,
        }
    }
}

fn add_noise(child: &mut Component, example: &Example, rng: &mut Rng) {
    let Some(rect) = child.rect() else { return };
    let [x, y, w, h] = [Axis::X, Axis::Y, Axis::X, Axis::Y].map(|axis| {
        let error =
            sample_normal(rng) * NOISE_DEVIATION * example.canvas.on(axis).hundredths() as f64;
        Length::from_hundredths(error as i64)
    });
    let (w, h) = ((rect.w + w).max(Length::TOLERANCE), (rect.h + h).max(Length::TOLERANCE));
    child.set_rect(Rect { x: rect.x + x, y: rect.y + y, w, h });
}
