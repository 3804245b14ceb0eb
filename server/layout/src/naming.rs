//! Turns another tool's text into labels, names and types.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::{Component, Kind, Name, is_identifier, is_identifier_char};

pub const MAX_LABEL_CHARS: usize = 500;
/// A name stops at the last whole word that fits.
const MAX_NAME_CHARS: usize = 40;

/// The text on one line, without control characters, if anything is left of it.
pub fn create_label(text: &str) -> Option<SmolStr> {
    let is_separator =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}' | '\u{feff}');
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    let line =
        words.next()?.chars().chain(words.flat_map(|word| [' '].into_iter().chain(word.chars())));
    // A little past the limit, so that the cut can be noticed and reported later.
    Some(line.take(MAX_LABEL_CHARS + 2).collect())
}

pub fn truncate(text: &str, characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()).into(),
        None => text.into(),
    }
}

/// The words of `Sign-in form`, `sign_in_form` or `SignInForm`, in lower case.
pub fn split_words(text: &str) -> Vec<String> {
    let (mut words, mut word) = (Vec::new(), String::new());
    let mut characters = text.chars().take(MAX_NAME_CHARS * 4).peekable();
    let mut lower_run = 0;
    while let Some(c) = characters.next() {
        let in_word = is_identifier_char(c) && !matches!(c, '-' | '_' | '\u{200d}' | '\u{fe0f}');
        // One small letter before a capital is a brand, as in `iPhone`.
        let is_camel_case_boundary = c.is_uppercase()
            && lower_run > 0
            && word.len() > 1
            && characters.peek().is_some_and(|next| next.is_lowercase());
        if (is_camel_case_boundary || !in_word && !matches!(c, '\'' | '’')) && !word.is_empty() {
            words.push(std::mem::take(&mut word));
        }
        if in_word {
            word.extend(c.to_lowercase());
        }
        lower_run = if c.is_lowercase() { lower_run + 1 } else { 0 };
    }
    words.extend((!word.is_empty()).then_some(word));
    words
}

pub fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words joined with `-`, after `prefix` if they could not be written without it.
pub fn join_identifier(words: &[String], prefix: &str) -> Option<String> {
    let mut joined: String = words.first()?.chars().take(MAX_NAME_CHARS).collect();
    for word in &words[1..] {
        if joined.chars().count() + word.chars().count() >= MAX_NAME_CHARS {
            break;
        }
        joined.extend(["-", word]);
    }
    let joined = Kind::new(&joined);
    match is_identifier(joined.as_str()) && !Name::is_reserved(joined.as_str()) {
        true => Some(joined.as_str().into()),
        false => Some(format!("{prefix}-{joined}")).filter(|prefixed| is_identifier(prefixed)),
    }
}

/// A name for a component of this type.
pub fn create_name(text: &str, kind: &str) -> Option<Name> {
    join_identifier(&split_words(text), kind).map(|name| Name::new(&name))
}

pub fn create_variant(text: &str) -> Option<Kind> {
    join_identifier(&split_words(text), "v").map(|variant| Kind::new(&variant))
}

/// A type, or `fallback` if the text has no words.
pub fn create_kind(text: &str, fallback: &str) -> Kind {
    match join_identifier(&split_words(text), fallback).as_deref() {
        Some("screen") => Kind::new("view"),
        kind => Kind::new(kind.unwrap_or(fallback)),
    }
}

/// The second `card` among siblings becomes `card-2`.
pub fn deduplicate_names(siblings: &mut [Component]) {
    let mut last_number: FxHashMap<Name, usize> =
        siblings.iter().filter_map(|sibling| Some((sibling.name.clone()?, 0))).collect();
    for name in siblings.iter_mut().filter_map(|sibling| sibling.name.as_mut()) {
        let numbered = |number| match number {
            1 => name.clone(),
            _ => Name::new(&format!("{name}-{number}")),
        };
        let mut number = last_number[name] + 1;
        while number > 1 && last_number.contains_key(&numbered(number)) {
            number += 1;
        }
        last_number.insert(name.clone(), number);
        *name = numbered(number);
    }
}
