//! Samples the task and the augmentations of each training query.

use fastrand::Rng;
use reglet_layout::{Block, Condition, Kind, Length, Rect};

use super::prompt::Prompt;
use super::quantizer::{Field, Fields};
use super::request::{Goal, MAX_COMPONENTS};
use super::task::{Query, Task};
use super::vocabulary::Vocabulary;
use crate::examples::sample_index;
use crate::{Example, Examples};

/// The first six have the proportions of LayoutFormer++'s mixed model. `None` is single placement.
const TASK_WEIGHTS: [(Option<Task>, f64); 11] = [
    (Some(Task::GenT), 2.0),
    (Some(Task::GenTs), 8.0),
    (Some(Task::GenR), 2.0),
    (Some(Task::Refinement), 8.0),
    (Some(Task::Completion), 2.0),
    (Some(Task::UGen), 2.0),
    (Some(Task::GenTc), 1.0),
    (Some(Task::GenTsc), 1.0),
    (Some(Task::GenRs), 1.0),
    (Some(Task::GenRp), 1.0),
    (None, 10.0),
];

const DISTORTION_PROBABILITY: f32 = 0.5;

pub struct TrainingSample {
    pub query: Query,
    pub distorted: bool,
    kinds: Vec<Kind>,
    single: bool,
}

impl TrainingSample {
    pub fn sample(examples: &Examples, rng: &mut Rng) -> Self {
        let (example, kinds) = examples.sample(rng);
        let (mut example, mut kinds) = (sample_window(example, rng), kinds.to_vec());
        let distorted = examples.is_training && rng.f32() < DISTORTION_PROBABILITY;
        if distorted {
            distort(&mut example, rng);
        }
        if rng.f32() < 0.15 {
            mask_kinds(&mut example, &mut kinds, rng);
        }
        let task =
            TASK_WEIGHTS[sample_index(TASK_WEIGHTS.iter().map(|(_, weight)| *weight), rng)].0;
        let query = match task {
            None => create_placement_query(example, rng),
            Some(Task::Completion) if rng.bool() => create_completion_query(example, rng),
            Some(task @ (Task::Completion | Task::UGen)) => task.create_query(&example, rng),
            Some(task) if rng.f32() < 0.35 => create_row_order_query(task, example, rng),
            Some(task) => task.create_query(&example, rng),
        };
        if query.goal != Goal::Finish && rng.f32() < 0.3 {
            kinds.clear();
        }
        Self { query, distorted, kinds, single: task.is_none() }
    }

    pub fn create_prompt<'a>(&'a self, vocabulary: &'a Vocabulary, rng: &mut Rng) -> Prompt<'a> {
        let Query { screen, ground_truth, .. } = &self.query;
        if let Some(last) = screen.children.last().filter(|_| self.single) {
            let size = ground_truth[ground_truth.len() - 1].1.size();
            return Prompt::for_component(&Block::root(screen), last, size, vocabulary);
        }
        let prompt = Prompt::for_block(&self.query.create_request(&self.kinds), vocabulary);
        let mut prompt = prompt.expect("a window has at most `MAX_COMPONENTS` components");
        // Data on a coarse grid lies at the very start of its bins. Real values lie anywhere in them.
        for slot in &mut prompt.slots {
            let (rect, quantizer) = (ground_truth[slot.child].1, prompt.quantizer);
            let mut shift = |field: Field| {
                let bin = quantizer.quantize(field.axis(), field.get_value(rect)) as f32;
                bin + rng.f32() - quantizer.to_fractional_bins(field.axis(), field.get_value(rect))
            };
            slot.noisy =
                slot.noisy.map(|noisy| Fields::from_fn(|field| noisy[field] + shift(field)));
        }
        prompt
    }
}

/// A random run of at most [`MAX_COMPONENTS`] components.
fn sample_window(example: &Example, rng: &mut Rng) -> Example {
    let length = example.components.len().min(MAX_COMPONENTS);
    let start = rng.usize(..=example.components.len() - length);
    Example { components: example.components[start..][..length].to_vec(), ..*example }
}

/// Widens the margins, which moves every box to other bins, and sometimes mirrors the layout.
fn distort(example: &mut Example, rng: &mut Rng) {
    let canvas = example.canvas;
    let mut margin = |extent: Length| extent * rng.i64(0..100).pow(2) / 80_000;
    let [left, right, top, bottom] = [canvas.w, canvas.w, canvas.h, canvas.h].map(&mut margin);
    let mirrored = rng.f32() < 0.25;
    for (_, rect) in &mut example.components {
        let x = if mirrored { canvas.w - rect.right() } else { rect.x };
        *rect = Rect { x: x + left, y: rect.y + top, ..*rect };
    }
    example.components.sort_by_key(|(_, rect)| (rect.y, rect.x));
    example.canvas.w += left + right;
    example.canvas.h += top + bottom;
}

/// Renames most types to ones that no vocabulary has.
fn mask_kinds(example: &mut Example, kinds: &mut [Kind], rng: &mut Rng) {
    let masked: Vec<Kind> = kinds.iter().filter(|_| rng.f32() < 0.7).cloned().collect();
    let all = example.components.iter_mut().map(|(kind, _)| kind).chain(kinds);
    all.filter(|kind| masked.contains(kind))
        .for_each(|kind| *kind = Kind::new(&format!("?{kind}")));
}

/// The next component after a random point, or one that is missing before it.
fn create_placement_query(mut example: Example, rng: &mut Rng) -> Query {
    let count = example.components.len();
    let count = rng.usize(count.min(2)..=count);
    example.components.truncate(count);
    if rng.bool() {
        example.components[rng.usize(..count)..].rotate_left(1);
    }
    Query::from_prefix(&example, count, Goal::Fill)
}

/// Completion as users ask for it: from the top part of a layout, or from any part.
fn create_completion_query(mut example: Example, rng: &mut Rng) -> Query {
    let given = rng.usize(1..=example.components.len());
    if rng.bool() {
        rng.shuffle(&mut example.components);
        example.components[given..].sort_by_key(|(_, rect)| (rect.y, rect.x));
    }
    Query::from_prefix(&example, given, Goal::Finish)
}

/// A task as users write it: row by row, often with a few alignments or only some of the sizes.
fn create_row_order_query(task: Task, mut example: Example, rng: &mut Rng) -> Query {
    let mut rest = example.components.as_mut_slice();
    while let Some(&(_, first)) = rest.first() {
        let is_in_row = |(_, rect): &&(Kind, Rect)| rect.y - first.y <= rect.h.min(first.h) / 2;
        let (row, after) = rest.split_at_mut(rest.iter().take_while(is_in_row).count());
        row.sort_by_key(|(_, rect)| rect.x);
        rest = after;
    }
    let mut query = task.create_ordered_query(&example, rng);
    if matches!(task, Task::GenR | Task::GenRs) {
        query.add_relations(
            |c| matches!(c, Condition::Aligned(..) | Condition::Sized(_)),
            0.04,
            rng,
        );
    }
    let size_dropout = if rng.f32() < 0.3 { rng.f32() } else { 0.0 };
    for child in &mut query.screen.children {
        child.size = child.size.filter(|_| child.position.is_some() || rng.f32() >= size_dropout);
    }
    query
}
