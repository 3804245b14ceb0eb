//! An object's effective properties: its own, then those of the objects that it inherits from.

use rustc_hash::FxHashMap;

use super::form::{Declaration, Key, Keyword};
use super::literals::parse_integer;

pub(super) struct Control<'a> {
    /// The most derived declaration.
    pub declaration: Declaration<'a>,
    /// Whether `declaration` is in the file that is being parsed.
    pub is_local: bool,
    /// The declarations that it overrides, nearest first.
    pub bases: Vec<Declaration<'a>>,
}

impl<'a> Control<'a> {
    pub fn name(&self) -> &'a str {
        self.declaration.name()
    }

    pub fn is_class(&self, class: &str) -> bool {
        self.declaration.class().eq_ignore_ascii_case(class)
    }

    /// Whether its first declaration was found, so that a missing property has its default value.
    pub fn is_resolved(&self) -> bool {
        self.bases.last().unwrap_or(&self.declaration).object().keyword != Keyword::Inherited
    }

    pub fn find_value(&self, key: Key) -> Option<&'a str> {
        let own = self.declaration.find_value(key);
        own.or_else(|| self.bases.iter().find_map(|base| base.find_value(key)))
    }

    pub fn has_value(&self, key: Key, expected: &str) -> bool {
        self.find_value(key).is_some_and(|value| value.eq_ignore_ascii_case(expected))
    }

    pub fn find_boolean(&self, key: Key) -> Option<bool> {
        Some(self.find_value(key)?.eq_ignore_ascii_case("True"))
    }

    pub fn find_integer(&self, key: Key) -> Option<i64> {
        parse_integer(self.find_value(key)?)
    }

    /// Whether the set `key` contains `member`. `None` if the property is missing.
    pub fn find_membership(&self, key: Key, member: &str) -> Option<bool> {
        let mut members = self.find_value(key)?.split(['[', ',', ']']);
        Some(members.any(|other| other.trim().eq_ignore_ascii_case(member)))
    }

    pub fn may_have_children(&self) -> bool {
        !self.bases.is_empty() || self.declaration.iter_children().next().is_some()
    }

    /// In z-order: inherited children, then new ones.
    pub fn list_children(&self) -> Vec<Self> {
        let (mut children, mut indices) = (Vec::<Self>::new(), FxHashMap::default());
        let bases = self.bases.iter().rev().map(|&base| (base, false));
        for (parent, is_local) in bases.chain([(self.declaration, self.is_local)]) {
            for declaration in parent.iter_children() {
                let mut index = children.len();
                if !self.bases.is_empty() && !declaration.name().is_empty() {
                    index = *indices.entry(declaration.name().to_lowercase()).or_insert(index);
                }
                match children.get_mut(index) {
                    Some(child) if declaration.object().keyword != Keyword::Object => {
                        child.bases.insert(0, child.declaration);
                        (child.declaration, child.is_local) = (declaration, is_local);
                    }
                    _ => children.push(Self { declaration, is_local, bases: Vec::new() }),
                }
            }
        }
        children
    }
}
