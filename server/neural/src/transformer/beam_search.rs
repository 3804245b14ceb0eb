//! Placing one component, by beam search.

use std::sync::atomic::{AtomicBool, Ordering};

use reglet_layout::{Block, Component, Rect, Size};

use super::decoder::Decoder;
use super::model::Transformer;
use super::prompt::Prompt;
use super::restriction::Restriction;
use super::state::Pick;

const MIN_BEAM_WIDTH: usize = 12;

impl Transformer {
    /// Up to `count` valid boxes of `size` with their probabilities, in descending order.
    /// `component` is a child of `block` or a new component. Empty once `cancel` is set.
    pub fn propose_placements(
        &self,
        block: &Block,
        component: &Component,
        size: Size,
        count: usize,
        cancel: &AtomicBool,
    ) -> Vec<(Rect, f32)> {
        let prompt = Prompt::for_component(block, component, size, &self.vocabulary);
        let restriction = Restriction::new(block, component, prompt.quantizer, None);
        let decoder = Decoder::new(&self.network, &prompt);
        let pick = Pick::Slot(prompt.slots.len() - 1);
        let cursor = decoder.start().begin_component(pick);
        let mut beam = vec![(cursor.state.get_given_fields(pick), 1.0)];
        while let Some(field) = beam.first().and_then(|(known, _)| known.find_next_open()) {
            let mut extended = Vec::new();
            for (known, prefix_probability) in beam {
                if cancel.load(Ordering::Relaxed) {
                    return Vec::new();
                }
                let bins = cursor.predict_bins(pick, known, field);
                let values =
                    restriction.list_values(&cursor.state, (pick, known, field), &bins, 0.0);
                extended.extend(
                    values
                        .iter()
                        .map(|v| (known.with(field, v.length), prefix_probability * v.probability)),
                );
            }
            extended.sort_by(|a, b| f32::total_cmp(&b.1, &a.1));
            extended.truncate(count.max(MIN_BEAM_WIDTH));
            beam = extended;
        }
        beam.into_iter().filter_map(|(known, p)| Some((known.rect()?, p))).take(count).collect()
    }
}
