//! The accepted faults of one file, and which current faults they cover.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use reglet_layout::{Component, Length, NodeId, Screen};
use reglet_lint::{BaselineKey, Diagnostic, Fault, Rule};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

/// How often each fault occurs in one file, with each size and in each container.
pub type BaselineEntries = BTreeMap<BaselineKey, BTreeMap<FaultBounds, usize>>;

/// What limits an accepted fault. An entry of format version 1 has neither field, and no limit.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FaultBounds {
    pub size: Vec<Length>,
    pub container: Option<Container>,
}

/// Distinguishes blocks that share a path, such as two unnamed cards.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Container {
    /// The box of each ancestor that has no name, or shares one, from the screen down.
    boxes: Vec<String>,
    /// Among the file's blocks of this path. It identifies a container that has moved.
    index: usize,
}

/// The containers of one file's blocks. A block whose path has only unique names has none.
pub(super) struct ContainerIndex {
    by_node: FxHashMap<NodeId, Container>,
    existing: FxHashSet<(String, Vec<String>)>,
}

impl ContainerIndex {
    pub fn new(screens: &[Screen]) -> Self {
        let mut index = Self { by_node: FxHashMap::default(), existing: FxHashSet::default() };
        index.add_siblings(screens, "", &[], &mut FxHashMap::default());
        index
    }

    fn add_siblings(
        &mut self,
        siblings: &[Component],
        parent_path: &str,
        parent_boxes: &[String],
        path_counts: &mut FxHashMap<String, usize>,
    ) {
        let mut title_counts = FxHashMap::<&str, usize>::default();
        let parents = || siblings.iter().filter(|sibling| !sibling.children.is_empty());
        parents().for_each(|parent| *title_counts.entry(parent.title()).or_default() += 1);
        for parent in parents() {
            let path = format!("{parent_path}/{}", parent.title()).trim_prefix("/").to_string();
            let mut boxes = parent_boxes.to_vec();
            if parent.name.is_none() || title_counts[parent.title()] > 1 {
                boxes.push(parent.rect().map(|rect| rect.to_string()).unwrap_or_default());
            }
            if !boxes.is_empty() {
                let count = path_counts.entry(path.clone()).or_default();
                self.by_node.insert(parent.id, Container { boxes: boxes.clone(), index: *count });
                *count += 1;
                self.existing.insert((path.clone(), boxes.clone()));
            }
            self.add_siblings(&parent.children, &path, &boxes, path_counts);
        }
    }

    pub fn get_bounds(&self, fault: &Fault) -> FaultBounds {
        let container = fault.parent.and_then(|parent| self.by_node.get(&parent)).cloned();
        FaultBounds { size: fault.size.clone(), container }
    }

    fn accepts(&self, accepted: &FaultBounds, fault: &Fault) -> bool {
        let current = fault.parent.and_then(|parent| self.by_node.get(&parent));
        let is_same_container =
            accepted.container.as_ref().zip(current).is_none_or(|(old, new)| {
                let has_moved =
                    || !self.existing.contains(&(fault.key.parent.clone(), old.boxes.clone()));
                old.boxes == new.boxes || (old.index == new.index && has_moved())
            });
        is_same_container && accepted.size.iter().zip(&fault.size).all(|(old, new)| new <= old)
    }

    /// For each diagnostic, whether it has a fault that `remaining` does not accept. Each entry
    /// that accepts a fault is counted down.
    pub fn find_unaccepted(
        &self,
        remaining: &mut BaselineEntries,
        screens: &[Screen],
        diagnostics: &[Diagnostic],
    ) -> Vec<bool> {
        let mut is_new: Vec<_> = diagnostics.iter().map(|d| d.rule == Rule::Syntax).collect();
        let faults = diagnostics.iter().enumerate().flat_map(|(index, diagnostic)| {
            diagnostic.list_faults(screens).into_iter().map(move |fault| (index, fault))
        });
        let mut faults: Vec<_> = faults.collect();
        // An unchanged fault takes its own entry. Of the rest, the largest choose first.
        faults.retain(|(_, fault)| {
            let count = remaining
                .get_mut(&fault.key)
                .and_then(|entries| entries.get_mut(&self.get_bounds(fault)));
            count.filter(|count| **count > 0).map(|count| *count -= 1).is_none()
        });
        faults.sort_by_key(|(_, fault)| Reverse(fault.size.clone()));
        for (index, fault) in faults {
            let mut entries = remaining.get_mut(&fault.key).into_iter().flatten();
            match entries.find(|(bounds, count)| **count > 0 && self.accepts(bounds, &fault)) {
                Some((_, count)) => *count -= 1,
                None => is_new[index] = true,
            }
        }
        is_new
    }
}
