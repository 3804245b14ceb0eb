//! Groups consecutive children into the runs that should share a row.

use reglet_layout::{Axis, Condition, Side, Target};

use crate::problem::Problem;
use crate::role::Role;

/// The indices of a child and of its label.
#[derive(Clone, Copy)]
pub struct Cell {
    pub label: Option<usize>,
    pub index: usize,
}

/// Runs of cells, before wrapping. With `is_dense`, cells of unrelated roles share a run too.
pub fn group_into_runs(problem: &Problem, is_dense: bool) -> Vec<Vec<Cell>> {
    let is_in_flow = |&index: &usize| {
        let child = &problem.children()[index];
        !child.has_syntax_error && !child.flags.overlay && !is_anchored_to_sibling(problem, index)
    };
    let indices: Vec<usize> = (0..problem.items.len()).filter(is_in_flow).collect();
    let lacks_position = |index: usize| problem.children()[index].position.is_none();
    let count_leading = |indices: &[usize], predicate: fn(Role) -> bool| {
        indices
            .iter()
            .take_while(|&&index| lacks_position(index) && predicate(problem.items[index].role))
            .count()
    };
    let (mut runs, mut rest): (Vec<Vec<Cell>>, _) = (Vec::new(), indices.as_slice());
    while let Some(&first) = rest.first() {
        // N labels followed by N fields form one row of labelled fields.
        let label_count = count_leading(&rest[..rest.len().min(5)], |role| role == Role::Label);
        let field_count =
            count_leading(&rest[label_count..rest.len().min(2 * label_count)], Role::has_label);
        let cells: Vec<Cell> = match label_count > 0 && field_count == label_count {
            true => (0..label_count)
                .map(|n| Cell { label: Some(rest[n]), index: rest[label_count + n] })
                .collect(),
            false => vec![Cell { label: None, index: first }],
        };
        rest = &rest[cells.len() + cells.iter().filter(|cell| cell.label.is_some()).count()..];
        let can_extend = |run: &&mut Vec<Cell>| {
            let (last, next) = (run[run.len() - 1].index, cells[0].index);
            lacks_position(last)
                && lacks_position(next)
                && can_share_row(problem.items[last].role, problem.items[next].role, is_dense)
        };
        match runs.last_mut().filter(can_extend) {
            Some(run) => run.extend(cells),
            None => runs.push(cells),
        }
    }
    runs
}

fn can_share_row(last: Role, next: Role, is_dense: bool) -> bool {
    let needs_own_row = |role: Role| role.is_full_width() || role == Role::Sidebar;
    match (last, next) {
        _ if needs_own_row(last) || needs_own_row(next) => false,
        (Role::Heading, _) | (_, Role::Heading) if last != Role::Icon => false,
        (Role::Button | Role::Link, Role::Button | Role::Link) => true,
        (_, Role::Button) if last != Role::Icon => false,
        (Role::Icon, _) => !next.is_panel() && !next.has_label(),
        _ => is_dense || (last == next && last.is_panel()),
    }
}

/// Whether a relation puts the child in a sibling's row or over a sibling, so that it needs no row.
fn is_anchored_to_sibling(problem: &Problem, index: usize) -> bool {
    let child = &problem.children()[index];
    let mut on_siblings = child.relations.iter().filter(|r| r.target != Target::Canvas);
    let is_button =
        |index: usize| problem.items.get(index).is_some_and(|item| item.role == Role::Button);
    let is_in_button_row =
        is_button(index) && (is_button(index + 1) || is_button(index.wrapping_sub(1)));
    child.position.is_none()
        && !is_in_button_row
        && on_siblings.any(|relation| {
            matches!(
                relation.condition,
                Condition::Beside(Side::Left | Side::Right)
                    | Condition::Aligned(Axis::Y, _)
                    | Condition::Over
            )
        })
}
