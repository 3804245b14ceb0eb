//! The hashed words of a component's name and label.

use reglet_layout::{Component, WidgetKind};
use reglet_neural::placement::TOKEN_COUNT;

/// Tokens below this are types, and the rest are words. Token 0 means none.
const KIND_TOKEN_COUNT: u32 = 256;
/// Words in a name that repeat the component's type, and English stop words.
const IGNORED_WORDS: [&str; 24] = [
    "btn", "button", "lbl", "label", "txt", "text", "edt", "edit", "chk", "cb", "check", "box",
    "cmb", "combo", "rb", "radio", "idc", "static", "group", "panel", "the", "a", "to", "of",
];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TextDescriptor {
    /// A Bloom filter of the words.
    words: [u32; 2],
    /// 0 without a label.
    pub label_hash: u32,
    /// The type and the first two words.
    tokens: [u16; 3],
    pub label_length: u8,
    pub ends_with_colon: bool,
}

impl TextDescriptor {
    pub fn new(component: &Component) -> Self {
        let label = component.label.as_deref().unwrap_or_default().trim();
        let name = component.name.as_ref().map_or("", |name| name.as_str());
        let kind = WidgetKind::from_kind(&component.kind).map(|kind| hash_text(kind.name()));
        let mut descriptor = Self {
            words: [0; 2],
            label_hash: if label.is_empty() { 0 } else { hash_text(label) },
            tokens: [kind.map_or(0, |hash| 1 + hash % (KIND_TOKEN_COUNT - 1)) as u16, 0, 0],
            label_length: label.chars().take(255).count() as u8,
            ends_with_colon: label.ends_with([':', '：']),
        };
        let is_separator = |character: char| !character.is_alphanumeric() && character != '&';
        let words = label.split(is_separator).chain(name.split(is_separator));
        let words = words.map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()));
        let is_ignored =
            |word: &str| IGNORED_WORDS.iter().any(|other| other.eq_ignore_ascii_case(word));
        for (index, word) in
            words.filter(|word| !word.is_empty() && !is_ignored(word)).take(6).enumerate()
        {
            let hash = hash_text(word);
            descriptor.words[0] |= 1 << (hash >> 27);
            descriptor.words[1] |= 1 << (hash >> 22 & 31);
            if let Some(token) = descriptor.tokens.get_mut(index + 1) {
                *token = (KIND_TOKEN_COUNT + hash % (TOKEN_COUNT - KIND_TOKEN_COUNT)) as u16;
            }
        }
        descriptor
    }

    pub fn get_tokens(&self) -> [u32; 3] {
        self.tokens.map(u32::from)
    }

    /// An estimate of the Jaccard index of the words.
    #[inline]
    pub fn compute_word_similarity(&self, other: &Self) -> f32 {
        let [one, other] =
            [self.words, other.words].map(|[a, b]| u64::from(a) << 32 | u64::from(b));
        match one & other {
            0 => 0.0,
            shared => shared.count_ones() as f32 / (one | other).count_ones() as f32,
        }
    }
}

/// FNV-1a, ignoring ASCII case and access key markers. The weights depend on its values.
fn hash_text(text: &str) -> u32 {
    let bytes = text.bytes().filter(|&byte| byte != b'&').map(|byte| byte.to_ascii_lowercase());
    bytes
        .chain([0])
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
