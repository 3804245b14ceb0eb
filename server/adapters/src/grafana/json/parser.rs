//! Builds a [`JsonValue`] in one pass. Only the containers that can hold layout are expanded:
//! queries and options, most of a dashboard, are validated and skipped.

use std::cell::Cell;
use std::fmt;

use reglet_layout::MAX_COMPONENTS;
use reglet_source::Span;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::value::JsonValue;

pub fn parse_json(text: &str) -> serde_json::Result<JsonValue<'_>> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let item_count = &Cell::new(0);
    let seed = ValueSeed { text, item_count, start: 0, key: "", is_expanded: true };
    let value = seed.deserialize(&mut deserializer)?;
    deserializer.end().map(|()| value)
}

#[rustfmt::skip]
fn is_layout_key(name: &str) -> bool {
    matches!(name, "dashboard" | "data" | "element" | "elements" | "gridPos" | "items" | "layout"
        | "libraryPanel" | "panels" | "repeat" | "rows" | "spec" | "tabs" | "vizConfig")
}

/// serde_json reports no positions, so each seed derives its own from the end of the previous token.
#[derive(Clone, Copy)]
struct ValueSeed<'a, 'b> {
    text: &'a str,
    item_count: &'b Cell<usize>,
    /// At or before the value's first byte, with only white space and separators between.
    start: usize,
    key: &'a str,
    is_expanded: bool,
}

impl<'a> ValueSeed<'a, '_> {
    fn skip_separators(self, offset: usize) -> usize {
        let is_separator = |byte: &&u8| matches!(byte, b' ' | b'\n' | b'\r' | b'\t' | b',' | b':');
        offset + self.text.as_bytes()[offset..].iter().take_while(is_separator).count()
    }

    fn get_end(self, token: &str) -> usize {
        Span::from_substring(self.text, token).end
    }

    /// serde_json has already seen the closing bracket.
    fn close_container(self, children: Vec<JsonValue<'a>>) -> JsonValue<'a> {
        let content_end = children.last().map_or(self.start + 1, |last| self.get_end(last.raw));
        let raw = &self.text[self.start..=self.skip_separators(content_end)];
        JsonValue { key: self.key, raw, children }
    }
}

impl<'a> DeserializeSeed<'a> for ValueSeed<'a, '_> {
    type Value = JsonValue<'a>;

    fn deserialize<D: Deserializer<'a>>(mut self, input: D) -> Result<Self::Value, D::Error> {
        if self.is_expanded {
            self.start = self.skip_separators(self.start);
            if matches!(self.text.as_bytes().get(self.start), Some(b'{' | b'[')) {
                return input.deserialize_any(self);
            }
        }
        let raw = <&RawValue>::deserialize(input)?.get();
        Ok(JsonValue { key: self.key, raw, children: Vec::new() })
    }
}

impl<'a> Visitor<'a> for ValueSeed<'a, '_> {
    type Value = JsonValue<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(key) = map.next_key::<&RawValue>()?.map(RawValue::get) {
            let is_expanded = self.key == "\"elements\"" || is_layout_key(&key[1..key.len() - 1]);
            let seed = Self { start: self.get_end(key), key, is_expanded, ..self };
            members.push(map.next_value_seed(seed)?);
        }
        Ok(self.close_container(members))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut sequence: A) -> Result<Self::Value, A::Error> {
        let (mut items, mut seed) = (Vec::new(), Self { start: self.start + 1, key: "", ..self });
        while let Some(item) = sequence.next_element_seed(seed)? {
            if self.item_count.replace(self.item_count.get() + 1) >= MAX_COMPONENTS {
                return Err(A::Error::custom(format!("more than {MAX_COMPONENTS} panels")));
            }
            seed.start = self.get_end(item.raw);
            items.push(item);
        }
        Ok(self.close_container(items))
    }
}
