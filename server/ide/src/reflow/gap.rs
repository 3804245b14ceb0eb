//! The geometry of opening and closing a gap. Everything here changes a copy of the screen.

use reglet_layout::{Axis, Component, Length, NodeId, Rect, Screen, find_common_gap};

/// Moves down what the placed component `id` overlaps, and all that is below that. Containers
/// that become too short grow, and push on in their turn. Returns whether anything changed.
/// With `row_top`, the component has a row to itself, so siblings that start there or lower move too.
pub(super) fn open_gap(
    screen: &mut Screen,
    id: NodeId,
    mut row_top: Option<Length>,
    grid: Option<Length>,
) -> Option<bool> {
    let chain: Vec<NodeId> = screen.find_ancestry(id)?.iter().map(|step| step.id).collect();
    let mut changed = false;
    for pair in chain.windows(2).rev() {
        let parent = screen.find_mut(pair[0])?;
        let margin = parent.size.map(|size| size.h - compute_content_bottom(parent, Some(pair[1])));
        changed |= push_down(&mut parent.children, pair[1], row_top.take(), grid)?;
        let bottom = compute_content_bottom(parent, None);
        match &mut parent.size {
            Some(size) if bottom > size.h && !parent.flags.scroll => {
                let usual = find_common_gap(&parent.children, Axis::Y);
                size.h = round_up(bottom + margin?.clamp(Length::ZERO, usual * 2), grid);
                changed = true;
            }
            _ => break,
        }
    }
    Some(changed)
}

fn push_down(
    children: &mut [Component],
    id: NodeId,
    row_top: Option<Length>,
    grid: Option<Length>,
) -> Option<bool> {
    let subject = children.iter().find(|child| child.id == id)?;
    let rect = subject.rect()?;
    let others = children.iter().filter(|child| child.id != id && !child.may_overlap(subject));
    let Some(first) = others
        .filter_map(Component::rect)
        .filter(|other| {
            other.overlaps(rect)
                || row_top.is_some_and(|top| (top..rect.bottom()).contains(&other.y))
        })
        .min_by_key(|other| other.y)
    else {
        return Some(false);
    };
    let distance = round_up(rect.bottom() + find_common_gap(children, Axis::Y) - first.y, grid);
    // A label that starts a little above its input is still in that input's row.
    let follows = |other: Rect| {
        other.y >= first.y || (other.y + other.h / 2 > first.y && other.h <= first.h * 2)
    };
    for child in children.iter_mut().filter(|child| child.id != id) {
        if let Some(other) = child.rect().filter(|&other| follows(other)) {
            child.set_rect(Rect { y: other.y + distance, ..other });
        }
    }
    Some(true)
}

/// Which of the components after a gap move into it.
#[derive(Clone, Copy)]
pub(super) enum GapClosing {
    AllBelow,
    /// Those below it, and those below them.
    Column,
    /// Those to its right, in its row.
    Row,
}

/// Moves components back over `gap`. `None` if there are none after it.
pub(super) fn close_gap(children: &mut [Component], gap: Rect, closing: GapClosing) -> Option<()> {
    let axis = if matches!(closing, GapClosing::Row) { Axis::X } else { Axis::Y };
    let after = children.iter_mut().filter_map(|child| Some((child.rect()?, child)));
    let mut after: Vec<_> = after.filter(|(rect, _)| rect.start(axis) >= gap.end(axis)).collect();
    after.sort_by_key(|(rect, _)| rect.start(axis));
    let mut lane = gap;
    after.retain(|&(rect, _)| {
        let moves = matches!(closing, GapClosing::AllBelow)
            || rect.compute_overlap_length(lane, axis.other()) > Length::ZERO;
        if moves && matches!(closing, GapClosing::Column) {
            lane = lane.union(rect);
        }
        moves
    });
    let distance =
        after.iter().find(|(_, child)| !child.flags.overlay)?.0.start(axis) - gap.start(axis);
    for (rect, child) in after {
        child.position = Some(rect.position().with(axis, rect.start(axis) - distance));
    }
    Some(())
}

fn compute_content_bottom(parent: &Component, except: Option<NodeId>) -> Length {
    let others = parent.children.iter().filter(|child| Some(child.id) != except);
    others.filter_map(Component::solid_rect).map(Rect::bottom).max().unwrap_or_default()
}

pub(super) fn round_up(length: Length, grid: Option<Length>) -> Length {
    grid.map_or(length, |grid| length.round_up_to(grid))
}
