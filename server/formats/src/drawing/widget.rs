//! Finds widget types in layer names and stencil names.

use reglet_layout::{WidgetCategory, WidgetKind};

/// Words that give the type at the start of a name, as in `icon-search` and `btn_menu`.
const TYPE_PREFIXES: [&str; 6] = ["btn", "button", "ic", "icon", "img", "input"];

/// What the child layers of a widget are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// They are its styling, and their text is its label.
    Control,
    /// They are parts of one graphic.
    Graphic,
    /// They are components.
    Container,
    /// A container that is intended to cover its siblings.
    Floating,
    Text,
}

impl From<WidgetKind> for Role {
    fn from(widget: WidgetKind) -> Self {
        use WidgetCategory as Category;
        match widget.category() {
            _ if matches!(widget, WidgetKind::Breadcrumbs | WidgetKind::Pagination) => {
                Self::Control
            }
            Category::Input | Category::Button | Category::Toggle | Category::Indicator => {
                Self::Control
            }
            Category::Media | Category::Chart | Category::Shape => Self::Graphic,
            Category::Collection | Category::Container | Category::Bar => Self::Container,
            Category::Floating => Self::Floating,
            Category::Text => Self::Text,
        }
    }
}

/// The widget that `words` name, and the remaining words: `sign in button` is a button.
pub(crate) fn find_widget(words: &[String]) -> Option<(WidgetKind, &[String])> {
    let is_prefix = |word: &String| TYPE_PREFIXES.contains(&word.as_str());
    let match_suffix = |word_count| {
        let (rest, suffix) = words.split_at(words.len().checked_sub(word_count)?);
        Some((WidgetKind::from_unambiguous_word(&suffix.concat())?, rest))
    };
    let match_prefix = || {
        let (first, rest) = words.split_first()?;
        let widget = WidgetKind::from_unambiguous_word(first).filter(|_| is_prefix(first))?;
        (!rest.last().is_some_and(is_prefix)).then_some((widget, rest))
    };
    match_suffix(3).or_else(|| match_suffix(2)).or_else(match_prefix).or_else(|| match_suffix(1))
}
