use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use reglet_layout::MAX_COMPONENTS;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

pub(crate) const TOO_MANY_ITEMS: &str = "too many items";

thread_local! {
    /// The items in all the lists of the current file. Serde's derive cannot pass state.
    static ITEM_COUNT: Cell<usize> = const { Cell::new(0) };
}

pub(crate) fn reset_item_count() {
    ITEM_COUNT.set(0);
}

/// A JSON array whose null items are skipped. A file's lists share one limit,
/// since three bytes of `{},` take a hundred times that in memory.
pub(crate) struct BoundedList<T>(Vec<T>);

impl<T> Default for BoundedList<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for BoundedList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for BoundedList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BoundedListVisitor(PhantomData))
    }
}

struct BoundedListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for BoundedListVisitor<T> {
    type Value = BoundedList<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_unit<E>(self) -> Result<BoundedList<T>, E> {
        Ok(BoundedList::default())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<BoundedList<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element::<Option<T>>()? {
            if ITEM_COUNT.replace(ITEM_COUNT.get() + 1) >= MAX_COMPONENTS {
                return Err(A::Error::custom(TOO_MANY_ITEMS));
            }
            items.extend(item);
        }
        items.shrink_to_fit();
        Ok(BoundedList(items))
    }
}
