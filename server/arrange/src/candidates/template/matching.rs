//! Matches children to the components of a template.

use reglet_layout::Length;
use reglet_suggest::IndexedComponent;

use crate::problem::Problem;
use crate::reading_order::precedes_in_row;
use crate::role::Role;

pub struct Matching {
    /// The indices of a child and of its template component.
    pub pairs: Vec<(usize, usize)>,
    pub cost: f64,
}

/// A one-to-one matching, if `sources` has enough components, and the best one in document order.
pub fn find_matchings(problem: &Problem, sources: &[IndexedComponent]) -> Vec<Matching> {
    let is_solid = |&index: &usize| {
        let child = &problem.children()[index];
        !child.flags.overlay && !child.has_syntax_error
    };
    let children: Vec<usize> = (0..problem.items.len()).filter(is_solid).collect();
    if children.is_empty() {
        return Vec::new();
    }
    let roles: Vec<Role> = sources.iter().map(|source| Role::from_kind(&source.kind)).collect();
    let compute_row = |&child: &usize| {
        sources
            .iter()
            .zip(&roles)
            .map(|(source, &role)| compute_match_cost(problem, child, source, role))
            .collect()
    };
    let costs: Vec<Vec<f64>> = children.iter().map(compute_row).collect();
    let reading_order = sort_by_rows(sources);
    let mut document_order = reading_order.clone();
    document_order.sort_by_key(|&source| sources[source].id);
    let ordered =
        [&document_order, &reading_order].map(|order| match_in_order(&costs, sources, order));
    let ordered = ordered.into_iter().min_by(|one, other| one.cost.total_cmp(&other.cost));
    let mut matchings: Vec<Matching> =
        match_greedily(&costs, &document_order).into_iter().chain(ordered).collect();
    for (child, _) in matchings.iter_mut().flat_map(|matching| &mut matching.pairs) {
        *child = children[*child];
    }
    matchings
}

/// In reading order, where a label comes before the taller field beside it.
fn sort_by_rows(sources: &[IndexedComponent]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..sources.len()).collect();
    let mut rest = order.as_mut_slice();
    while let Some(&first) = rest.first() {
        let top = sources[first].rect;
        let is_in_row = |&&source: &&usize| {
            (sources[source].rect.y - top.y) * 2 < top.h.min(sources[source].rect.h * 2)
        };
        let count = rest.iter().take_while(is_in_row).count();
        let (row, below) = rest.split_at_mut(count);
        row.sort_by_key(|&source| sources[source].rect.x);
        rest = below;
    }
    order
}

const MID_ROW_JUMP_COST: f64 = 0.3;
const KIND_MISMATCH_COST: f64 = 0.7;
const ROLE_MISMATCH_COST: f64 = 2.0;
const SKIP_COST: f64 = 0.25;
const REPEAT_COST: f64 = 0.6;

fn compute_match_cost(
    problem: &Problem,
    index: usize,
    source: &IndexedComponent,
    role: Role,
) -> f64 {
    let child = &problem.children()[index];
    let kind = match source.kind == child.kind {
        true if source.variant.as_deref() == child.variant.as_ref() => 0.0,
        true => 0.15,
        false if role == problem.items[index].role => KIND_MISMATCH_COST,
        false => ROLE_MISMATCH_COST,
    };
    let compute_log_ratio = |one: Length, other: Length| (one.to_f64() / other.to_f64()).ln().abs();
    let size = child.size.map_or(0.0, |size| {
        compute_log_ratio(size.w, source.rect.w) + compute_log_ratio(size.h, source.rect.h)
    });
    let has_other_position =
        child.position.is_some_and(|position| position != source.rect.position());
    let has_same_name = child.name.is_some() && source.name.as_deref() == child.name.as_ref();
    let name = if has_same_name || child.name.is_none() { 0.0 } else { 0.05 };
    kind + (0.5 * size).min(0.6) + 0.3 * f64::from(has_other_position) + name
}

/// Matches each child to its cheapest unmatched component. The pairs are in reading order.
fn match_greedily(costs: &[Vec<f64>], order: &[usize]) -> Option<Matching> {
    let (mut unmatched, mut pairs, mut cost) = (order.to_vec(), Vec::new(), 0.0);
    for (child, costs) in costs.iter().enumerate() {
        let position = (0..unmatched.len())
            .min_by(|&a, &b| costs[unmatched[a]].total_cmp(&costs[unmatched[b]]))?;
        let source = unmatched.remove(position);
        cost += costs[source];
        pairs.push((child, source));
    }
    pairs.sort_by_key(|&(_, source)| source);
    Some(Matching { pairs, cost: cost + SKIP_COST * unmatched.len() as f64 })
}

/// The cheapest path through `sources` in `order`, with skips and repeats (Viterbi).
fn match_in_order(costs: &[Vec<f64>], sources: &[IndexedComponent], order: &[usize]) -> Matching {
    let compute_skip_cost =
        |count: usize| if count == 0 { 0.0 } else { SKIP_COST * (0.8 + 0.2 * count as f64) };
    let is_mid_row = |position: usize| {
        position > 0
            && precedes_in_row(sources[order[position - 1]].rect, sources[order[position]].rect)
    };
    let jump_costs: Vec<f64> = (0..order.len())
        .map(|position| MID_ROW_JUMP_COST * f64::from(is_mid_row(position)))
        .collect();
    let compute_transition_cost = |from: usize, to: usize| match to.checked_sub(from + 1) {
        Some(0) => 0.0,
        Some(skipped) => compute_skip_cost(skipped) + jump_costs[to],
        // On a tie, repeat the later row: its top gap is the one between similar rows.
        None => REPEAT_COST + 0.02 * (from - to) as f64 + jump_costs[to] - 1e-4 * to as f64,
    };
    let find_minimum = |totals: &[f64], extra: &dyn Fn(usize) -> f64| {
        let all =
            totals.iter().enumerate().map(|(position, total)| (total + extra(position), position));
        all.min_by(|one, other| one.0.total_cmp(&other.0)).expect("a template has components")
    };
    let mut totals: Vec<f64> = (0..order.len())
        .map(|position| compute_skip_cost(position) + costs[0][order[position]])
        .collect();
    let mut backpointers: Vec<Vec<usize>> = Vec::new();
    for costs in &costs[1..] {
        let find_best_predecessor = |to: usize| {
            let (total, from) = find_minimum(&totals, &|from| compute_transition_cost(from, to));
            (total + costs[order[to]], from)
        };
        let (next, from): (Vec<f64>, Vec<usize>) =
            (0..order.len()).map(find_best_predecessor).unzip();
        totals = next;
        backpointers.push(from);
    }
    let (cost, mut position) =
        find_minimum(&totals, &|position| compute_skip_cost(order.len() - 1 - position));
    let mut pairs = vec![(backpointers.len(), order[position])];
    for (child, from) in backpointers.iter().enumerate().rev() {
        position = from[position];
        pairs.push((child, order[position]));
    }
    pairs.reverse();
    Matching { pairs, cost }
}
