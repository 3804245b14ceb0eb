//! Choosing the fields of one component.

use fastrand::Rng;
use reglet_layout::{Length, Rect};

use super::decoder::Cursor;
use super::quantizer::{Field, PartialRect};
use super::restriction::{FieldValue, Restriction};
use super::state::Pick;
use crate::examples::sample_index;

/// With the paper's k of 10, heights are too small: a tall box's probability spans many bins.
const TOP_K: usize = 40;
/// The number of values that are tried for a field if the later fields have no valid value.
const MAX_ATTEMPTS: usize = 2;

pub struct Sampler<'a> {
    pub cursor: &'a Cursor<'a>,
    pub pick: Pick,
    pub restriction: &'a Restriction<'a>,
    /// `None` takes the best estimate of each field.
    pub temperature: Option<f32>,
    /// Bins below this fraction of the best bin's probability are pruned.
    pub pruning_threshold: f32,
}

/// A box, with the summed log-probability of its fields.
pub type Sample = (Rect, f32);

impl Sampler<'_> {
    pub fn sample(&self, rng: &mut Rng) -> Option<Sample> {
        self.complete(self.cursor.state.get_given_fields(self.pick), rng)
    }

    fn complete(&self, known: PartialRect, rng: &mut Rng) -> Option<Sample> {
        let Some(field) = known.find_next_open() else { return Some((known.rect()?, 0.0)) };
        let (state, bins) = (&self.cursor.state, self.cursor.predict_bins(self.pick, known, field));
        let mut values = self.restriction.list_values(
            state,
            (self.pick, known, field),
            &bins,
            self.pruning_threshold,
        );
        for _ in 0..MAX_ATTEMPTS.min(values.len()) {
            let (length, index) = match self.temperature {
                None => (self.estimate_value(&values, known, field), 0),
                Some(temperature) => {
                    let index = sample_with_temperature(
                        values.iter().take(TOP_K).map(|v| v.probability),
                        temperature,
                        rng,
                    );
                    (values[index].length, index)
                }
            };
            let probability = values.remove(index).probability;
            if let Some((rect, rest)) = self.complete(known.with(field, length), rng) {
                return Some((rect, probability.ln() + rest));
            }
        }
        None
    }

    /// The mode if it aligns with a placed box; else the mean around it, which is finer than a bin.
    fn estimate_value(&self, values: &[FieldValue], known: PartialRect, field: Field) -> Length {
        let (best, quantizer) = (values[0], self.cursor.state.prompt.quantizer);
        let radius = quantizer.to_length(field.axis(), 2.5);
        let near = values.iter().filter(|value| (value.length - best.length).abs() <= radius);
        let total: f32 = near.clone().map(|value| value.probability).sum();
        if best.aligned && best.probability > total / 2.0 {
            return best.length;
        }
        let weighted_offset: f32 =
            near.map(|v| (v.length - best.length).to_f32() * v.probability).sum();
        let mean =
            best.length + Length::from_f64((weighted_offset / total).into()).unwrap_or_default();
        let mean = self.restriction.snap(field, mean);
        if self.restriction.allows(known.with(field, mean)) { mean } else { best.length }
    }
}

/// A random index into `probabilities`, which a low `temperature` sharpens.
pub fn sample_with_temperature(
    probabilities: impl Iterator<Item = f32> + Clone,
    temperature: f32,
    rng: &mut Rng,
) -> usize {
    sample_index(probabilities.map(move |p| f64::from(p).powf(f64::from(temperature).recip())), rng)
}
