use reglet_layout::NodeId;
use reglet_source::Document;
use rustc_hash::FxHashMap;

use crate::Rule;

/// What a file's ignore comments suppress, by node and rule, and whether each was used.
pub(crate) struct SuppressionTable(FxHashMap<(NodeId, Rule), bool>);

impl SuppressionTable {
    pub fn new(document: &Document) -> Self {
        let entries = document.suppressions().iter().flat_map(|suppression| {
            suppression.rules.iter().filter_map(|word| {
                Some(((suppression.target?, Rule::from_name(word.of(document.text()))?), false))
            })
        });
        Self(entries.collect())
    }

    #[inline]
    pub fn contains(&self, node: NodeId, rule: Rule) -> bool {
        !self.0.is_empty() && self.0.contains_key(&(node, rule))
    }

    /// Returns whether `rule` is suppressed on `node`.
    pub fn mark_used(&mut self, node: NodeId, rule: Rule) -> bool {
        self.0.get_mut(&(node, rule)).map(|is_used| *is_used = true).is_some()
    }

    pub fn is_used(&self, node: NodeId, rule: Rule) -> bool {
        self.0.get(&(node, rule)) == Some(&true)
    }
}
