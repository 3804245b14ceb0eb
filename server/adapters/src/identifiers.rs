//! Identifiers for inserted and exported components.

use reglet_layout::Component;
use reglet_layout::naming::split_words;

/// The lower-case ASCII words of the component's name, else of its label, else of its type.
/// There is at least one, and the first starts with a letter.
pub(crate) fn list_identifier_words(component: &Component) -> Vec<String> {
    let name = component.name.as_ref().map(|name| name.as_str());
    let sources = [name, component.label.as_deref(), Some(component.kind.as_str())];
    let mut candidates = sources.into_iter().flatten().map(|text| {
        let words = split_words(text).into_iter().filter(|word| word.is_ascii());
        let words = words.skip_while(|word| !word.starts_with(|c: char| c.is_ascii_alphabetic()));
        words.take(5).collect::<Vec<_>>()
    });
    candidates.find(|words| !words.is_empty()).unwrap_or_else(|| vec!["control".into()])
}

/// `SignIn`, from `sign` and `in`.
pub(crate) fn join_pascal_case(words: &[String]) -> String {
    words.iter().map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}

/// `signIn`, from `sign` and `in`.
pub(crate) fn join_camel_case(words: &[String]) -> String {
    words[0].clone() + &join_pascal_case(&words[1..])
}

/// The first of `base`, `base2`, `base3`… that `try_reserve` accepts. Pass a set's `insert`, so
/// that one call's result is taken for the next.
pub(crate) fn create_unique_identifier(
    base: &str,
    mut try_reserve: impl FnMut(&str) -> bool,
) -> String {
    let numbered = (2..).map(|number| format!("{base}{number}"));
    let mut candidates = std::iter::once(base.to_owned()).chain(numbered);
    candidates.find(|candidate| try_reserve(candidate)).expect("the candidates are endless")
}
