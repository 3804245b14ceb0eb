use std::fmt;

use serde::Serialize;
use smol_str::{SmolStr, StrExt};
use unicode_normalization::UnicodeNormalization;

/// A component's type or variant: lower case, in NFC.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Kind(SmolStr);

impl Kind {
    pub fn new(word: &str) -> Self {
        if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
            return Self(word.into());
        }
        Self(word.to_lowercase_smolstr().nfc().collect())
    }
}

/// A component's or screen's name: case-sensitive, in NFC.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Name(SmolStr);

impl Name {
    /// Words that cannot be names, in any letter case.
    pub const RESERVED: [&str; 7] =
        ["at", "where", "by", "canvas", "overlay", "scroll", "scroll-x"];

    pub fn new(word: &str) -> Self {
        Self(if word.is_ascii() { word.into() } else { word.nfc().collect() })
    }

    pub fn is_reserved(word: &str) -> bool {
        Self::RESERVED.iter().any(|reserved| word.eq_ignore_ascii_case(reserved))
    }
}

pub fn is_identifier_char(c: char) -> bool {
    c == '-' || unicode_ident::is_xid_continue(c)
}

/// Whether `word` can be a type, a variant or (unless it is reserved) a name.
pub fn is_identifier(word: &str) -> bool {
    !word.is_empty() && take_leading_identifier(word) == word
}

/// The identifier that `text` starts with. Empty if there is none.
#[inline]
pub fn take_leading_identifier(text: &str) -> &str {
    if !text.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) {
        return "";
    }
    &text[..text.find(|c| !is_identifier_char(c)).unwrap_or(text.len())]
}

macro_rules! impl_text_traits {
    ($($word:ty),*) => {$(
        impl $word {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $word {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.as_str().fmt(f)
            }
        }

        impl fmt::Debug for $word {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(self.as_str(), f)
            }
        }
    )*};
}

impl_text_traits!(Kind, Name);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_ignore_case_and_names_do_not() {
        assert_eq!(Kind::new("CAFE\u{301}"), Kind::new("café"));
        assert_eq!(Name::new("cafe\u{301}"), Name::new("café"));
        assert_ne!(Name::new("Café"), Name::new("café"));
    }
}
