//! Constraint serialization: a prompt, and each step of decoding, as rows of numbers.
//!
//! The encoder reads `task | component ... | relation ...`. Where LayoutFormer++ spends a token on
//! each attribute, a component or relation is one token here, which makes sequences five times shorter.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use reglet_layout::{Axis, Condition};

use super::prompt::Prompt;
use super::quantizer::{BIN_COUNT, Field, Fields, LAST_BIN, PartialRect};
use super::request::{Goal, MAX_COMPONENTS};
use super::state::{DecodingState, Pick};
use super::vocabulary::KIND_COUNT;
use crate::kernels::KeyMask;

const CONDITION_COUNT: usize = Condition::KEYWORDS.len();
/// Being the subject or the target of each condition.
pub const ROLE_COUNT: usize = 2 * CONDITION_COUNT;
const COUNT_VALUES: usize = MAX_COMPONENTS + 1;
const SINUSOID_COUNT: usize = 17;
const TASK_FLAG_COUNT: usize = 6;

pub const BOX_INPUTS: usize = 6 * SINUSOID_COUNT;
pub const ENCODER_INPUTS: usize =
    TASK_FLAG_COUNT + KIND_COUNT + BOX_INPUTS + ROLE_COUNT + CONDITION_COUNT + 3 * COUNT_VALUES;
pub const DECODER_INPUTS: usize =
    3 * KIND_COUNT + BOX_INPUTS + 2 * COUNT_VALUES + 3 * SINUSOID_COUNT;

/// The sinusoidal encoding of each quarter of a bin: a constant, then eight periods.
static SINUSOID_TABLE: LazyLock<Vec<[f32; SINUSOID_COUNT]>> = LazyLock::new(|| {
    let at = |quarter: usize| {
        std::array::from_fn(|index| {
            let Some(index) = index.checked_sub(1) else { return 0.5 };
            let period = 300.0 / 1.9f32.powi(index as i32 / 2);
            0.4 * (TAU * (quarter as f32 / 4.0 / period + (index % 2) as f32 / 4.0)).sin()
        })
    };
    (0..BIN_COUNT * 6).map(at).collect()
});

/// A row-major matrix of input features.
#[derive(Default)]
pub struct InputRows(pub Vec<f32>);

impl InputRows {
    /// Appends `length` inputs, of which those at `indices` are set. Repeats add sublinearly.
    fn push_multi_hot(
        &mut self,
        length: usize,
        indices: impl IntoIterator<Item = usize>,
    ) -> &mut Self {
        let start = self.0.len();
        self.0.resize(start + length, 0.0);
        indices
            .into_iter()
            .for_each(|index| self.0[start..][index] += 1.0 / (1.0 + self.0[start + index]));
        self
    }

    fn push_sinusoids(&mut self, bins: Option<f32>) -> &mut Self {
        let quarter = bins.map(|bins| ((bins * 4.0) as usize).min(SINUSOID_TABLE.len() - 1));
        self.0.extend(quarter.map_or([0.0; SINUSOID_COUNT], |quarter| SINUSOID_TABLE[quarter]));
        self
    }

    fn push_fields(&mut self, bins: Fields<Option<f32>>) -> &mut Self {
        for axis in Axis::BOTH {
            let (start, extent) = (bins[Field::start(axis)], bins[Field::extent(axis)]);
            self.push_sinusoids(start)
                .push_sinusoids(extent)
                .push_sinusoids(start.zip(extent).map(|(a, b)| a + b));
        }
        self
    }

    /// [`BOX_INPUTS`] inputs.
    pub fn push_partial_rect(&mut self, prompt: &Prompt, known: PartialRect) -> &mut Self {
        self.push_fields(
            prompt.quantizer.quantize_partial(known).map(|bin| Some(bin? as f32 + 0.5)),
        )
    }

    /// Appends the prompt's tokens, and returns their count. `distorted` marks an augmented layout,
    /// so that it does not blur the distribution of real coordinates.
    pub fn push_prompt(&mut self, prompt: &Prompt, distorted: bool) -> usize {
        let Prompt { goal, ordered, single, .. } = *prompt;
        let task_flags = [goal.adds_components(), goal == Goal::Refine, ordered, single, distorted];
        let task_flags = || (0..task_flags.len()).filter(|&index| task_flags[index]);
        self.push_multi_hot(TASK_FLAG_COUNT, task_flags().chain([TASK_FLAG_COUNT - 1]))
            .push_multi_hot(KIND_COUNT, prompt.project_kinds.clone());
        self.push_multi_hot(ENCODER_INPUTS - TASK_FLAG_COUNT - KIND_COUNT, None);
        for (index, slot) in prompt.slots.iter().enumerate() {
            self.push_multi_hot(TASK_FLAG_COUNT, task_flags())
                .push_multi_hot(KIND_COUNT, [slot.kind]);
            match slot.noisy {
                Some(noisy) => self.push_fields(noisy.map(Some)),
                None => self.push_partial_rect(prompt, slot.given),
            };
            self.push_multi_hot(ROLE_COUNT, iter_roles(prompt, index))
                .push_multi_hot(COUNT_VALUES, [index]);
            self.push_multi_hot(CONDITION_COUNT + 2 * COUNT_VALUES, None);
        }
        for link in &prompt.links {
            self.push_multi_hot(
                TASK_FLAG_COUNT + KIND_COUNT + BOX_INPUTS + ROLE_COUNT + COUNT_VALUES,
                None,
            );
            self.push_multi_hot(CONDITION_COUNT, [get_condition_id(link.condition)])
                .push_multi_hot(COUNT_VALUES, [link.subject]);
            self.push_multi_hot(COUNT_VALUES, [link.target.unwrap_or(MAX_COMPONENTS)]);
        }
        1 + prompt.slots.len() + prompt.links.len()
    }
}

/// The decoder's input for a run of steps.
#[derive(Default)]
pub struct Steps {
    pub rows: InputRows,
    /// The encoded token that each step is about.
    pub token_indices: Vec<u32>,
    /// The earlier steps that each sees.
    pub history: Vec<KeyMask>,
    /// The encoded tokens that each sees.
    pub constraints: Vec<KeyMask>,
}

/// Where one layout's rows start, among the encoded tokens and among the steps.
#[derive(Clone, Copy, Default)]
pub struct BatchOffset {
    pub token: usize,
    pub step: usize,
}

impl Steps {
    /// Appends the step that places `pick`, or the opening step, which only leads to the first pick.
    pub fn push(&mut self, state: &DecodingState, pick: Option<Pick>, offset: BatchOffset) {
        let (prompt, previous) = (state.prompt, state.previous);
        self.rows.push_multi_hot(KIND_COUNT, pick.map(|pick| state.get_kind(pick)));
        self.rows.push_multi_hot(KIND_COUNT, previous.map(|placed| placed.kind));
        self.rows.push_partial_rect(
            prompt,
            previous.map(|p| PartialRect::from_rect(p.rect)).unwrap_or_default(),
        );
        self.rows.push_multi_hot(COUNT_VALUES, [state.open_slots.count_ones() as usize]);
        self.rows.push_multi_hot(COUNT_VALUES, [state.placed.len()]);
        self.rows.push_multi_hot(KIND_COUNT, state.iter_open_slots().map(|(_, slot)| slot.kind));
        for left in [LAST_BIN / 8, LAST_BIN * 5 / 8] {
            self.rows.push_sinusoids(Some(state.compute_free_top(left, LAST_BIN / 4) as f32));
        }
        let sizes =
            state.iter_open_slots().map(|(_, slot)| prompt.quantizer.quantize_partial(slot.given));
        let areas = sizes.filter_map(|bins| Some(bins[Field::Width]? * bins[Field::Height]?));
        self.rows
            .push_sinusoids(areas.reduce(|a, b| a + b).map(|area| area as f32 / LAST_BIN as f32));

        let source = if let Some(Pick::Slot(slot)) = pick { 1 + slot } else { 0 };
        self.token_indices.push((offset.token + source) as u32);
        self.history
            .push(KeyMask::from_range(offset.step, state.step + 1 + usize::from(pick.is_some())));
        self.constraints.push(KeyMask { first: offset.token, mask: compute_attention_mask(state) });
    }
}

/// Masks the tokens of decoded slots and links, which shows the decoder what remains to be placed.
fn compute_attention_mask(state: &DecodingState) -> u64 {
    let slots = state.prompt.slots.iter().enumerate();
    let slots = slots.map(|(index, slot)| !slot.is_open() || state.is_slot_open(index));
    let links = state.prompt.links.iter().map(|link| {
        state.is_slot_open(link.subject)
            || link.target.is_some_and(|target| state.is_slot_open(target))
    });
    slots
        .chain(links)
        .zip(1..)
        .fold(1, |mask, (is_visible, bit)| mask | u64::from(is_visible) << bit)
}

pub fn iter_roles<'a>(prompt: &'a Prompt, slot: usize) -> impl Iterator<Item = usize> + 'a {
    let links = prompt.links.iter().filter(move |l| l.subject == slot || l.target == Some(slot));
    links.map(move |link| 2 * get_condition_id(link.condition) + usize::from(link.subject != slot))
}

fn get_condition_id(condition: Condition) -> usize {
    Condition::KEYWORDS.iter().position(|&(_, other)| other == condition).unwrap_or_default()
}
