//! Classifies free-form component types by the one table of type synonyms.

mod table;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
pub use table::{WidgetCategory, WidgetKind};

use crate::Kind;

struct Synonym {
    widget: WidgetKind,
    is_unambiguous: bool,
}

static SYNONYMS: LazyLock<FxHashMap<&str, Synonym>> = LazyLock::new(|| {
    let lists = table::ROWS.iter().flat_map(|row| {
        [(row.widget, row.unambiguous_words, true), (row.widget, row.type_words, false)]
    });
    let synonyms = lists.flat_map(|(widget, words, is_unambiguous)| {
        words.split_whitespace().map(move |word| (word, Synonym { widget, is_unambiguous }))
    });
    synonyms.collect()
});

impl WidgetKind {
    /// Matches the longest known run of up to three words that ends last, ignoring `-` and `_`:
    /// `submit-button` is a button, `radio-button` a radio and `table-old` a table.
    pub fn from_kind(kind: &Kind) -> Option<Self> {
        const MAX_WORDS: usize = 3;
        let words: Vec<_> = kind.as_str().split(['-', '_']).collect();
        if let [word] = words[..] {
            return Self::from_word(word);
        }
        (1..=words.len()).rev().find_map(|end| {
            let mut starts = end.saturating_sub(MAX_WORDS)..end;
            starts.find_map(|start| Self::from_word(&words[start..end].concat()))
        })
    }

    /// Looks up one lowercase type word without separators, such as `textbox`.
    pub fn from_word(word: &str) -> Option<Self> {
        SYNONYMS.get(word).map(|synonym| synonym.widget)
    }

    /// [`Self::from_word`] for free text such as a layer name, where `date` or `body` is no type.
    pub fn from_unambiguous_word(word: &str) -> Option<Self> {
        SYNONYMS.get(word).filter(|synonym| synonym.is_unambiguous).map(|synonym| synonym.widget)
    }

    /// The canonical type word.
    pub fn name(self) -> &'static str {
        let row = &table::ROWS[self as usize];
        let mut words = [row.unambiguous_words, row.type_words].into_iter();
        words.find_map(|list| list.split_whitespace().next()).unwrap_or_default()
    }

    pub fn category(self) -> WidgetCategory {
        table::ROWS[self as usize].category
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classifies_compound_types_by_their_last_known_words() {
        for (kind, expected) in [
            ("btn", Some(WidgetKind::Button)),
            ("submit-button", Some(WidgetKind::Button)),
            ("big_radio_button", Some(WidgetKind::Radio)),
            ("text-update", Some(WidgetKind::Readout)),
            ("table-old", Some(WidgetKind::Table)),
            ("clustered-bar-chart", Some(WidgetKind::BarChart)),
            ("grafana-piechart-panel", Some(WidgetKind::PieChart)),
            ("custom", None),
        ] {
            assert_eq!(WidgetKind::from_kind(&Kind::new(kind)), expected, "{kind}");
        }
    }

    #[test]
    fn assigns_each_word_to_one_widget() {
        let lists = table::ROWS.iter().flat_map(|row| [row.unambiguous_words, row.type_words]);
        assert_eq!(lists.flat_map(str::split_whitespace).count(), SYNONYMS.len());
        for row in table::ROWS {
            assert_eq!(WidgetKind::from_word(row.widget.name()), Some(row.widget));
        }
    }

    #[test]
    fn ignores_ambiguous_words_in_free_text() {
        assert_eq!(WidgetKind::from_word("email"), Some(WidgetKind::Input));
        assert_eq!(WidgetKind::from_unambiguous_word("email"), None);
        assert_eq!(WidgetKind::from_unambiguous_word("textbox"), Some(WidgetKind::Input));
    }
}
