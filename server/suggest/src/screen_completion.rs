//! Suggestions for all unplaced components of a screen, whose first boxes do not overlap.

use std::sync::atomic::Ordering;

use reglet_layout::{Block, Component, NodeId, Screen, Target};
use rustc_hash::FxHashMap;

use crate::{ComponentSuggestions, Suggester, defaults};

/// The limit for one screen, since each placement depends on all earlier ones. Callers that apply
/// the suggestions must refuse a screen with more.
pub const MAX_UNPLACED_COMPONENTS: usize = 1000;
/// The number of times that a block is retried, starting with the components that did not fit.
const MAX_RETRIES: usize = 2;

impl Suggester<'_> {
    /// One result for each unplaced component in document order, up to [`MAX_UNPLACED_COMPONENTS`].
    pub fn suggest_for_screen(&self, screen: &Screen) -> Vec<ComponentSuggestions> {
        if !screen.walk().any(Component::is_unplaced) {
            return Vec::new();
        }
        let mut completion =
            ScreenCompletion { suggester: self, screen: screen.clone(), results: Vec::new() };
        completion.complete_children(screen, |_| true);
        completion.results.sort_by_key(|result| result.node);
        completion.results
    }
}

/// A working copy of the screen, with each first suggestion applied.
struct ScreenCompletion<'a> {
    suggester: &'a Suggester<'a>,
    screen: Screen,
    results: Vec<ComponentSuggestions>,
}

impl ScreenCompletion<'_> {
    /// Places the selected children of `parent`, a node of the original screen, and their
    /// descendants.
    fn complete_children(&mut self, parent: &Component, is_selected: fn(&Component) -> bool) {
        let selected = || parent.children.iter().filter(|child| is_selected(child));
        let is_sized_by_children = |child: &Component| child.is_unplaced() && child.size.is_none();
        for child in selected().filter(|child| is_sized_by_children(child)) {
            self.complete_unsized_container(child);
        }
        self.place_siblings(sort_topologically(parent, is_selected));
        for child in selected().filter(|child| !child.children.is_empty()) {
            self.complete_children(
                child,
                if is_sized_by_children(child) { depends_on_parent_rect } else { |_| true },
            );
        }
    }

    /// Uses a provisional size, which keeps the children together; unbounded if they do not fit in
    /// it.
    fn complete_unsized_container(&mut self, container: &Component) {
        let result_count = self.results.len();
        let has_unplaced_child = container.children.iter().any(Component::is_unplaced);
        if let Some(size) =
            defaults::estimate_container_size(container).filter(|_| has_unplaced_child)
        {
            self.get_node_mut(container.id).size = Some(size);
            self.complete_children(container, |child| !depends_on_parent_rect(child));
            self.get_node_mut(container.id).size = None;
            if self.results[result_count..].iter().all(|result| !result.suggestions.is_empty()) {
                return;
            }
            self.results.truncate(result_count);
            self.get_node_mut(container.id).clone_from(container);
        }
        self.complete_children(container, |child| !depends_on_parent_rect(child));
    }

    fn get_node_mut(&mut self, node: NodeId) -> &mut Component {
        self.screen.find_mut(node).expect("the working screen has every node of the original")
    }

    /// One component's best box may leave no space for another, so other orders are tried.
    fn place_siblings(&mut self, mut order: Vec<&Component>) {
        let count_failures = |results: &[ComponentSuggestions]| {
            results.iter().filter(|p| p.suggestions.is_empty()).count()
        };
        order.truncate(MAX_UNPLACED_COMPONENTS - self.results.len());
        let mut best = self.try_order(&order);
        let mut latest = best.clone();
        for _ in 0..MAX_RETRIES {
            let (failed, placed): (Vec<_>, Vec<_>) =
                order.iter().zip(&latest).partition(|(_, result)| result.suggestions.is_empty());
            // Reordering cannot help a component that does not fit even when it is placed first.
            if placed.is_empty()
                || failed.iter().all(|(component, _)| {
                    self.suggest_for_component(component).suggestions.is_empty()
                })
            {
                break;
            }
            order = failed.into_iter().chain(placed).map(|(&component, _)| component).collect();
            latest = self.try_order(&order);
            if count_failures(&latest) < count_failures(&best) {
                best.clone_from(&latest);
            }
        }
        best.iter().for_each(|result| self.apply_first_suggestion(result));
        self.results.extend(best);
    }

    /// Places the components in `order`, then restores the working screen.
    fn try_order(&mut self, order: &[&Component]) -> Vec<ComponentSuggestions> {
        let mut results = Vec::with_capacity(order.len());
        for component in order {
            results.push(self.suggest_for_component(component));
            self.apply_first_suggestion(&results[results.len() - 1]);
        }
        for original in order {
            let node = self.get_node_mut(original.id);
            (node.position, node.size) = (original.position, original.size);
        }
        results
    }

    fn suggest_for_component(&self, component: &Component) -> ComponentSuggestions {
        if self.suggester.cancel.load(Ordering::Relaxed) {
            return ComponentSuggestions { node: component.id, suggestions: Vec::new() };
        }
        let (block, index) = Block::find_parent_block(&self.screen, component.id)
            .expect("the working screen has every node of the original");
        ComponentSuggestions {
            node: component.id,
            suggestions: self.suggester.suggest_placements(&block, &block.children()[index]),
        }
    }

    fn apply_first_suggestion(&mut self, result: &ComponentSuggestions) {
        if let Some(first) = result.suggestions.first() {
            self.get_node_mut(result.node).set_rect(first.rect);
        }
    }
}

/// Whether it can be placed only once its parent has a box.
fn depends_on_parent_rect(child: &Component) -> bool {
    let on_canvas = child.relations.iter().any(|relation| relation.target == Target::Canvas);
    let contains_overlay = || child.walk().any(|inner| inner.flags.overlay);
    child.is_unplaced() && (on_canvas || contains_overlay())
}

/// The selected unplaced children in document order, except that those with a position come first,
/// and each comes after the targets of its relations.
fn sort_topologically(parent: &Component, is_selected: fn(&Component) -> bool) -> Vec<&Component> {
    let mut unplaced: Vec<_> =
        parent.children.iter().filter(|c| c.is_unplaced() && is_selected(c)).collect();
    unplaced.sort_by_key(|child| child.position.is_none());
    let index_by_name: FxHashMap<_, _> = unplaced
        .iter()
        .enumerate()
        .rev()
        .filter_map(|(index, c)| Some((c.name.as_ref()?, index)))
        .collect();
    let (mut order, mut is_visited) = (Vec::new(), vec![false; unplaced.len()]);
    let mut stack: Vec<_> = (0..unplaced.len()).rev().map(|index| (index, false)).collect();
    while let Some((index, is_ready)) = stack.pop() {
        if is_ready {
            order.push(unplaced[index]);
        } else if !std::mem::replace(&mut is_visited[index], true) {
            stack.push((index, true));
            stack.extend(unplaced[index].relations.iter().filter_map(|relation| {
                match &relation.target {
                    Target::Sibling(name) => Some((*index_by_name.get(name)?, false)),
                    Target::Canvas => None,
                }
            }));
        }
    }
    order
}
