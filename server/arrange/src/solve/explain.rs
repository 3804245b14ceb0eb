//! Explains why a block has no layout, with a minimal set of conflicting relations.

use reglet_layout::Rect;

use super::search::search_layout;
use crate::Conflict;
use crate::geometry::replace_parent;
use crate::problem::{Constraint, Problem, resolve_constraints};

/// Bounds the number of searches times the number of children.
const MAX_SEARCH_COST: usize = 2000;
const MAX_LISTED_RELATIONS: usize = 6;

pub fn explain_failure(problem: &Problem, targets: &[Rect], failed_index: usize) -> Conflict {
    if let Some(failed_index) = find_failure(problem, targets, &[])
        .or(problem.constraints.is_empty().then_some(failed_index))
    {
        return create_no_space_conflict(problem, failed_index);
    }
    let mut conflicting = problem.constraints.clone();
    let mut remaining_searches = MAX_SEARCH_COST / problem.items.len();
    let mut chunk_size = conflicting.len();
    while chunk_size > 1 {
        chunk_size = chunk_size.div_ceil(2);
        let mut start = 0;
        while start < conflicting.len() && remaining_searches > 0 {
            remaining_searches -= 1;
            let rest = [
                &conflicting[..start],
                &conflicting[(start + chunk_size).min(conflicting.len())..],
            ]
            .concat();
            match find_failure(problem, targets, &rest) {
                Some(_) => conflicting = rest,
                None => start += chunk_size,
            }
        }
    }
    create_relation_conflict(problem, &conflicting)
}

/// The index of a child that has no valid position under the `enabled` constraints alone.
fn find_failure(problem: &Problem, targets: &[Rect], enabled: &[Constraint]) -> Option<usize> {
    let mut parent = problem.block.parent.clone();
    problem
        .constraints
        .iter()
        .for_each(|constraint| parent.children[constraint.subject].relations.clear());
    enabled.iter().for_each(|constraint| {
        parent.children[constraint.subject].relations.push(constraint.relation.clone())
    });
    let block = replace_parent(problem.block, &parent);
    let constraints = resolve_constraints(&block).expect("these constraints were resolved before");
    search_layout(&Problem { block, constraints, ..problem.clone() }, targets).err()
}

fn create_no_space_conflict(problem: &Problem, index: usize) -> Conflict {
    let (child, parent) = (&problem.children()[index], problem.block.parent);
    let size = child.size.map(|size| format!(" {size}")).unwrap_or_default();
    let position = child.position.map(|at| format!(" at {at}")).unwrap_or_default();
    let message = format!(
        "found no free position for {child}{size}{position} in {parent} {}",
        problem.canvas
    );
    Conflict { node: child.id, message }
}

fn create_relation_conflict(problem: &Problem, conflicting: &[Constraint]) -> Conflict {
    let subject = |constraint: &Constraint| &problem.children()[constraint.subject];
    let format_relation = |constraint: &Constraint| {
        format!("`{} {}`", subject(constraint).title(), constraint.relation)
    };
    let mut names: Vec<String> =
        conflicting.iter().take(MAX_LISTED_RELATIONS).map(format_relation).collect();
    if conflicting.len() > MAX_LISTED_RELATIONS {
        names.push(format!("{} more", conflicting.len() - MAX_LISTED_RELATIONS));
    }
    let last = names.pop().expect("the search succeeded without constraints");
    let parent = problem.block.parent;
    let message = match names.is_empty() {
        true => format!("cannot satisfy {last} in {parent}"),
        false => {
            format!("cannot satisfy {} and {last} together in {parent}", names.join(", "))
        }
    };
    Conflict { node: subject(&conflicting[0]).id, message }
}
