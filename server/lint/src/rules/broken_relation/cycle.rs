//! Finds relations of several siblings that cannot hold together, such as `a` below `b` below `a`.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use reglet_layout::{
    Alignment, Axis, Block, Comparison, Condition, Length, Relation, Side, Target,
};
use rustc_hash::FxHashSet;

/// A relation that closes a cycle. Components are indexes among the block's children.
pub struct Cycle {
    pub owner: usize,
    pub relation_index: usize,
    /// In order, with the owner.
    pub members: Vec<usize>,
}

/// A value by which relations order components.
#[derive(Clone, Copy)]
enum Quantity {
    Coordinate(Axis, Alignment),
    Area,
}

/// What a relation says of its owner's quantity, compared with its target's.
fn compare(relation: &Relation, quantity: Quantity) -> Option<std::cmp::Ordering> {
    use std::cmp::Ordering::{Greater, Less};
    match (relation.condition, quantity) {
        (Condition::Beside(side), Quantity::Coordinate(axis, _)) if side.axis() == axis => {
            Some(if matches!(side, Side::Left | Side::Top) { Less } else { Greater })
        }
        (Condition::Aligned(own_axis, own), Quantity::Coordinate(axis, alignment))
            if (own_axis, own) == (axis, alignment) =>
        {
            let inset = relation.by.unwrap_or_default().cmp(&Length::ZERO);
            Some(if alignment == Alignment::End { inset.reverse() } else { inset })
        }
        (Condition::Sized(Comparison::Larger), Quantity::Area) => Some(Greater),
        (Condition::Sized(Comparison::Smaller), Quantity::Area) => Some(Less),
        _ => None,
    }
}

/// One cycle for each group of siblings that their relations order before themselves.
pub fn find_cycles(block: &Block) -> Vec<Cycle> {
    let coordinates = Axis::BOTH
        .into_iter()
        .flat_map(|axis| Alignment::ALL.map(|line| Quantity::Coordinate(axis, line)));
    let mut cycles: Vec<_> = coordinates
        .chain([Quantity::Area])
        .flat_map(|quantity| find_cycles_of(block, quantity))
        .collect();
    let mut reported = FxHashSet::default();
    cycles.retain(|cycle| reported.insert((cycle.owner, cycle.relation_index)));
    cycles
}

fn find_cycles_of(block: &Block, quantity: Quantity) -> Vec<Cycle> {
    // An edge goes from the lesser to the greater. A strict one carries its owner and relation index.
    let mut edges = Vec::new();
    let names = block.index_names();
    for (owner, child) in block.children().iter().enumerate() {
        for (relation_index, relation) in child.relations.iter().enumerate() {
            let Target::Sibling(name) = &relation.target else { continue };
            let Some((&target, order)) = names.get(name).zip(compare(relation, quantity)) else {
                continue;
            };
            let label = order.is_ne().then_some((owner, relation_index));
            edges.extend(order.is_le().then_some((owner as u32, target as u32, label)));
            edges.extend(order.is_ge().then_some((target as u32, owner as u32, label)));
        }
    }
    let graph = DiGraph::<(), _>::from_edges(edges);
    let to_cycle = |mut members: Vec<NodeIndex>| {
        members.sort_unstable();
        let outgoing = members.iter().flat_map(|&member| graph.edges(member));
        let inner = outgoing.filter(|edge| members.binary_search(&edge.target()).is_ok());
        let (owner, relation_index) = inner.filter_map(|edge| *edge.weight()).max()?;
        Some(Cycle {
            owner,
            relation_index,
            members: members.iter().map(|member| member.index()).collect(),
        })
    };
    kosaraju_scc(&graph)
        .into_iter()
        .filter(|members| members.len() > 1)
        .filter_map(to_cycle)
        .collect()
}
