//! Encodes values as inputs of the ranker of types and sizes.

#[derive(Default)]
pub(super) struct FeatureVector(pub Vec<f32>);

impl FeatureVector {
    pub fn push_number(&mut self, value: f32) {
        self.0.push(value);
    }

    pub fn push_flag(&mut self, value: bool) {
        self.0.push(value.into());
    }

    /// A non-negative amount that may span several orders of magnitude.
    pub fn push_amount(&mut self, value: f32) {
        self.0.push(0.15 * (1.0 + 100.0 * value).log2());
    }

    /// `votes`, and its fraction of `total`.
    pub fn push_vote(&mut self, votes: f32, total: f32) {
        self.push_amount(votes);
        self.push_number(votes / total);
    }

    /// The logarithm of the ratio of two positive amounts.
    pub fn push_ratio(&mut self, one: f32, other: f32) {
        self.0.push((0.3 * (one / other).ln()).clamp(-2.0, 2.0));
    }
}
