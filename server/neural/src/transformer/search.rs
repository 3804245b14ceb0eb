//! Generates a whole block by sampling with backtracking.

use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use reglet_layout::Block;

use super::consensus::select_most_typical;
use super::decoder::{Cursor, Decoder};
use super::model::Transformer;
use super::prompt::Prompt;
use super::quantizer::Field;
use super::request::{GeneratedLayout, GenerationRequest, Goal};
use super::restriction::Restriction;
use super::sampler::{Sample, Sampler, sample_with_temperature};
use super::state::Pick;
use super::working_block::WorkingBlock;

const TEMPERATURE: f32 = 0.7;
/// Used after backtracking, so that the step takes a different value.
const RETRY_TEMPERATURE: f32 = 1.5;
/// The fraction of the best bin's probability below which a bin is pruned.
const PRUNING_THRESHOLD: f32 = 0.01;
const MAX_BACKTRACKS: usize = 5;
/// Sampling continues up to this many layouts while each has an invalid box.
const MAX_ATTEMPTS: usize = 8;

impl Transformer {
    /// `None` once it is cancelled, or if more than [`super::MAX_COMPONENTS`] are to be placed.
    pub fn generate(
        &self,
        request: &GenerationRequest,
        seed: u64,
        cancel: &AtomicBool,
    ) -> Option<GeneratedLayout> {
        if request.goal.adds_components()
            && request.block.children().iter().any(|child| child.is_unplaced())
        {
            return self.fill_then_add(request, seed, cancel);
        }
        let prompt = Prompt::for_block(request, &self.vocabulary)?;
        let decoder = Decoder::new(&self.network, &prompt);
        let (start, mut rng) = (decoder.start(), Rng::with_seed(seed));
        let sample_count = if request.goal == Goal::Refine { 1 } else { request.sample_count };
        let mut layouts: Vec<GeneratedLayout> = Vec::new();
        while layouts.len() < sample_count
            || (layouts.len() < MAX_ATTEMPTS && layouts.iter().all(|layout| layout.invalid > 0))
        {
            let (working_block, steps) = (WorkingBlock::new(request.block, &prompt), Vec::new());
            // Refinement is greedy, unless that has failed.
            let greedy = request.goal == Goal::Refine && layouts.is_empty();
            let search = Search { request, working_block, steps, rng: &mut rng, greedy };
            layouts.push(search.run(start.clone(), cancel)?);
        }
        select_most_typical(&request.block, layouts)
    }

    fn fill_then_add(
        &self,
        request: &GenerationRequest,
        seed: u64,
        cancel: &AtomicBool,
    ) -> Option<GeneratedLayout> {
        let filled =
            self.generate(&GenerationRequest { goal: Goal::Fill, ..*request }, seed, cancel)?;
        let mut parent = request.block.parent.clone();
        for (child, rect) in parent.children.iter_mut().zip(filled.rects) {
            rect.into_iter().for_each(|rect| child.set_rect(rect));
        }
        let mut block: Block = request.block;
        block.parent = &parent;
        let extended = self.generate(&GenerationRequest { block, ..*request }, seed, cancel)?;
        Some(GeneratedLayout { invalid: filled.invalid, ..extended })
    }
}

struct Search<'a> {
    request: &'a GenerationRequest<'a>,
    working_block: WorkingBlock<'a>,
    steps: Vec<Step<'a>>,
    rng: &'a mut Rng,
    greedy: bool,
}

struct Step<'a> {
    before: Cursor<'a>,
    pick: Pick,
    child: usize,
    log_probability: f32,
    valid: bool,
}

impl<'a> Search<'a> {
    fn run(mut self, mut before: Cursor<'a>, cancel: &AtomicBool) -> Option<GeneratedLayout> {
        let mut backtracks_left = if self.greedy { 0 } else { MAX_BACKTRACKS };
        let mut temperature = TEMPERATURE;
        while !cancel.load(Ordering::Relaxed) {
            let pick = self.sample_pick(&before, temperature);
            if pick == Pick::End {
                return Some(self.finish());
            }
            let (cursor, child) =
                (before.begin_component(pick), self.working_block.resolve_child(pick));
            let prunes = self.request.restricted && !self.working_block.is_pinned(child);
            let pruning_threshold = if prunes { PRUNING_THRESHOLD } else { 0.0 };
            let (sample, valid) =
                match self.sample(&cursor, pick, child, temperature, pruning_threshold) {
                    Some(sample) => (sample, true),
                    None if backtracks_left > 0 && !self.steps.is_empty() => {
                        (backtracks_left, temperature) = (backtracks_left - 1, RETRY_TEMPERATURE);
                        before = self.backtrack(&cursor, pick, child)?;
                        continue;
                    }
                    None => self.sample_without_pruning(&cursor, pick, child)?,
                };
            if !valid && matches!(pick, Pick::New(_)) {
                self.working_block.undo(pick);
                return Some(self.finish());
            }
            let (rect, log_probability) = sample;
            self.working_block.set_rect(child, rect);
            self.steps.push(Step { before, pick, child, log_probability, valid });
            (before, temperature) = (cursor.finish(pick, rect), TEMPERATURE);
        }
        None
    }

    /// Returns a box of any probability, and whether it is valid.
    fn sample_without_pruning(
        &mut self,
        cursor: &Cursor,
        pick: Pick,
        child: usize,
    ) -> Option<(Sample, bool)> {
        if let Some(sample) = self.sample(cursor, pick, child, TEMPERATURE, 0.0) {
            return Some((sample, true));
        }
        let (target, log_probability) = self.predict_unrestricted(cursor, pick)?;
        let nearest_valid = self.working_block.find_nearest_valid_rect(child, target);
        let rect = nearest_valid
            .or_else(|| self.working_block.find_nearest_rect_ignoring_relations(child, target))
            .unwrap_or(target);
        Some(((rect, log_probability + PRUNING_THRESHOLD.ln()), nearest_valid.is_some()))
    }

    fn sample_pick(&mut self, cursor: &Cursor, temperature: f32) -> Pick {
        let mut picks = cursor.predict_picks();
        let ready = |&(pick, _): &(Pick, f32)| !cursor.state.has_open_predecessor(pick);
        if self.request.restricted && picks.iter().any(ready) {
            picks.retain(ready);
        }
        picks[sample_with_temperature(picks.iter().map(|&(_, p)| p), temperature, self.rng)].0
    }

    fn sample(
        &mut self,
        cursor: &Cursor,
        pick: Pick,
        child: usize,
        temperature: f32,
        pruning_threshold: f32,
    ) -> Option<Sample> {
        let (quantizer, grid) = (cursor.state.prompt.quantizer, self.request.grid);
        let restriction = &match self.request.restricted {
            true => Restriction::new(
                &self.working_block.block(),
                self.working_block.child(child),
                quantizer,
                grid,
            ),
            false => Restriction::unrestricted(quantizer, grid),
        };
        let temperature = (!self.greedy).then_some(temperature);
        Sampler { cursor, pick, restriction, temperature, pruning_threshold }.sample(self.rng)
    }

    /// The model's greedy choice, without constraints.
    fn predict_unrestricted(&mut self, cursor: &Cursor, pick: Pick) -> Option<Sample> {
        let restriction =
            &Restriction::unrestricted(cursor.state.prompt.quantizer, self.request.grid);
        Sampler { cursor, pick, restriction, temperature: None, pruning_threshold: 0.0 }
            .sample(self.rng)
    }

    /// Undoes the latest step that conflicts with the unrestricted prediction, or else the last
    /// step.
    fn backtrack(&mut self, cursor: &Cursor, pick: Pick, child: usize) -> Option<Cursor<'a>> {
        let (target, _) = self.predict_unrestricted(cursor, pick)?;
        let conflict_index = self
            .steps
            .iter()
            .rposition(|step| self.working_block.conflicts_with(step.child, child, target));
        let mut undone = self.steps.split_off(conflict_index.unwrap_or(self.steps.len() - 1));
        self.working_block.undo(pick);
        undone.iter().rev().for_each(|step| self.working_block.undo(step.pick));
        Some(undone.swap_remove(0).before)
    }

    fn finish(self) -> GeneratedLayout {
        let count_open_fields = |step: &Step| {
            let given = step.before.state.get_given_fields(step.pick);
            Field::ALL.into_iter().filter(|&field| given[field].is_none()).count()
        };
        let choices = self.steps.iter().map(count_open_fields).sum::<usize>().max(1);
        let total: f32 = self.steps.iter().map(|step| step.log_probability).sum();
        let invalid = self.steps.iter().filter(|step| !step.valid).count();
        let (rects, added) = self.working_block.finish();
        GeneratedLayout { rects, added, invalid, log_probability: total / choices as f32 }
    }
}
