//! Field names for new controls.

use reglet_layout::Component;
use reglet_source::Document;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::identifiers::{join_camel_case, list_identifier_words};
use crate::winforms::companions::read_code_behind;
use crate::winforms::csharp::{Token, tokenize};

/// The reserved words of C#.
const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const \
    continue decimal default delegate do double else enum event explicit extern false finally \
    fixed float for foreach goto if implicit in int interface internal is lock long namespace new \
    null object operator out override params private protected public readonly ref return sbyte \
    sealed short sizeof stackalloc static string struct switch this throw true try typeof uint \
    ulong unchecked unsafe ushort using virtual void volatile while";

pub struct IdentifierAllocator {
    taken: FxHashSet<String>,
    /// The last number tried for each base, so that many controls of one name take linear time.
    last_numbers: FxHashMap<String, usize>,
}

impl IdentifierAllocator {
    /// Reserves every identifier in the form's files.
    pub fn new(document: &Document) -> Self {
        let code_behind = read_code_behind(document.format(), document.context());
        let texts = code_behind.iter().map(|file| &*file.text).chain([document.text()]);
        let paths = texts.flat_map(|text| {
            let paths = tokenize(text).filter(|(token, _)| *token == Token::Path);
            paths.flat_map(|(_, span)| span.of(text).split(['.', '@']))
        });
        let words: FxHashSet<_> = paths.chain(KEYWORDS.split(' ')).collect();
        Self {
            taken: words.into_iter().map(String::from).collect(),
            last_numbers: FxHashMap::default(),
        }
    }

    /// In camel case, which no member of `Form` has.
    pub fn allocate_identifier(&mut self, component: &Component) -> String {
        let base = match component.name.as_ref().map(|name| name.as_str()) {
            Some(name) if is_field_name(name) => name.into(),
            _ => join_camel_case(&list_identifier_words(component)),
        };
        let (number, mut candidate) =
            (self.last_numbers.entry(base.clone()).or_insert(1), base.clone());
        while !self.taken.insert(candidate.clone()) {
            *number += 1;
            candidate = format!("{base}{number}");
        }
        candidate
    }
}

fn is_field_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
