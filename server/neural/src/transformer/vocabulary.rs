use std::collections::HashMap;

use reglet_layout::Kind;

/// The number of type ids. The last few stand for types that the model has not learned.
pub const KIND_COUNT: usize = 128;
const UNKNOWN_KIND_COUNT: usize = 8;
pub const MAX_KNOWN_KINDS: usize = KIND_COUNT - UNKNOWN_KIND_COUNT;

pub struct Vocabulary(HashMap<Kind, usize>);

impl Vocabulary {
    pub fn new(words: &[String]) -> Self {
        Self(words.iter().map(|word| Kind::new(word)).zip(0..MAX_KNOWN_KINDS).collect())
    }

    /// Returns the id lookup for one block. Unknown types are numbered in order of appearance, so
    /// the model still sees which components share a type.
    pub fn create_id_lookup<'a>(&'a self) -> impl FnMut(&'a Kind) -> usize {
        let mut unknown_ids = HashMap::new();
        move |kind| {
            self.0.get(kind).copied().unwrap_or_else(|| {
                let next = MAX_KNOWN_KINDS + unknown_ids.len() % UNKNOWN_KIND_COUNT;
                *unknown_ids.entry(kind).or_insert(next)
            })
        }
    }
}
