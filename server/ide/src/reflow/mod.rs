//! Inserts a component and shifts what is below, or removes one and closes the gap.

mod gap;
mod row;

use reglet_layout::{
    Axis, Block, Change, Component, Length, NodeId, Point, Rect, Screen, Size, Units, Violation,
    find_broken_relations, find_violations,
};

use gap::{GapClosing, close_gap, open_gap, round_up};

pub(crate) use row::{compute_position_below_row, find_last_content, find_position_in_row};

pub(crate) struct Reflow {
    pub title: String,
    pub changes: Vec<Change>,
}

/// The reflows that apply to the child of `block` at `index`.
pub(crate) fn list_reflows(block: Block, index: usize, grid: Option<Length>) -> Vec<Reflow> {
    let site = ReflowSite { block, index, subject: &block.children()[index], grid };
    let reflows = match site.subject.rect() {
        Some(rect) => vec![
            site.shift_others(),
            site.insert_copy(rect),
            site.remove(rect),
            site.remove_row(rect),
        ],
        None => vec![site.place_in_order()],
    };
    reflows.into_iter().flatten().collect()
}

/// Below the child of `block` at `index`, for a component of this `size`.
fn compute_position_after(
    block: &Block,
    index: usize,
    size: Size,
    grid: Option<Length>,
) -> Option<Point> {
    let previous = block.children()[index].rect()?;
    let max_x = block.parent.interior().compute_position_range(size).x.max;
    Some(Point {
        x: previous.x.min(max_x),
        y: round_up(previous.bottom() + block.find_common_gap(Axis::Y), grid),
    })
}

/// Inserts the placed `component` at `index`, and shifts down what it overlaps. The title lists the
/// side effects.
pub(crate) fn insert_and_shift(
    block: &Block,
    index: usize,
    component: Component,
    row_top: Option<Length>,
    grid: Option<Length>,
) -> Option<Reflow> {
    // Last among its siblings, so that the others keep their indexes.
    let mut after = block.screen.clone();
    after.find_mut(block.parent.id)?.children.push(component.clone());
    let new_id = block.parent.last_id().next();
    let mut before = after.clone();
    before.find_mut(block.parent.id)?.children.last_mut()?.position = None;
    before.assign_ids(block.screen.id);
    after.assign_ids(block.screen.id);
    open_gap(&mut after, new_id, row_top, grid)?;
    let mut reflow = compare_screens(String::new(), &before, &after, new_id)?;
    reflow.changes.retain_mut(|change| match change {
        Change::SetRect(node, _) if *node > new_id => {
            node.0 -= 1;
            true
        }
        other => other.node() != Some(new_id),
    });
    reflow.changes.push(Change::insert(block.parent.id, index, component));
    Some(reflow)
}

struct ReflowSite<'a> {
    block: Block<'a>,
    index: usize,
    subject: &'a Component,
    grid: Option<Length>,
}

impl ReflowSite<'_> {
    /// An unplaced component takes the position that its order in the text implies.
    fn place_in_order(&self) -> Option<Reflow> {
        let (subject, children) = (self.subject, self.block.children());
        let same_kind = children.iter().filter(|child| child.kind == subject.kind);
        let size = subject.size.or(same_kind.filter_map(|child| child.size).next_back())?;
        let previous =
            children[..self.index].iter().rposition(|child| child.solid_rect().is_some());
        let next = children[self.index..].iter().find_map(Component::solid_rect);
        let target = match (previous, next) {
            (Some(previous), Some(next)) if next.y >= children[previous].rect()?.bottom() => {
                next.position()
            }
            (Some(previous), _) => compute_position_after(&self.block, previous, size, self.grid)?,
            (None, next) => next.unwrap_or_default().position(),
        };
        let max_x = self.block.parent.interior().compute_position_range(size).x.max;
        let rect =
            Rect::new(subject.position.unwrap_or(Point { x: target.x.min(max_x), ..target }), size);
        let mut after = self.block.screen.clone();
        after.find_mut(subject.id)?.set_rect(rect);
        open_gap(&mut after, subject.id, None, self.grid)?.then_some(())?;
        let title =
            format!("Make room: put {subject} at {} and shift what is below", rect.position());
        compare_screens(title, self.block.screen, &after, subject.id)
    }

    /// A component that was typed on top of others stays, and they move.
    fn shift_others(&self) -> Option<Reflow> {
        let mut after = self.block.screen.clone();
        open_gap(&mut after, self.subject.id, None, self.grid)?.then_some(())?;
        let title = format!("Make room for {} here and shift what is below", self.subject);
        compare_screens(title, self.block.screen, &after, self.subject.id)
    }

    fn insert_copy(&self, rect: Rect) -> Option<Reflow> {
        let Component { kind, variant, flags, .. } = self.subject;
        let position = compute_position_after(&self.block, self.index, rect.size(), self.grid)?;
        let copy = Component {
            variant: variant.clone(),
            flags: *flags,
            ..Component::from_rect(kind.clone(), Rect::new(position, rect.size()))
        };
        let reflow = insert_and_shift(&self.block, self.index + 1, copy, None, self.grid)
            .filter(|reflow| reflow.changes.len() > 1)?;
        let title = format!(
            "Insert another {kind} below {} and shift what is below{}",
            self.subject, reflow.title
        );
        Some(Reflow { title, ..reflow })
    }

    fn remove(&self, rect: Rect) -> Option<Reflow> {
        let title = || format!("Remove {} and close the gap", self.subject);
        let closings = [GapClosing::AllBelow, GapClosing::Column, GapClosing::Row];
        closings
            .into_iter()
            .find_map(|closing| self.remove_all(title(), &[self.subject], rect, closing))
    }

    fn remove_row(&self, rect: Rect) -> Option<Reflow> {
        let is_in_row =
            |other: Rect| other.compute_overlap_length(rect, Axis::Y) * 2 > other.h.max(rect.h);
        let row: Vec<_> = self
            .block
            .children()
            .iter()
            .filter(|c| c.solid_rect().is_some_and(is_in_row))
            .collect();
        let gap = row.iter().filter_map(|c| c.rect()).fold(rect, Rect::union);
        let title = format!(
            "Remove the row of {} ({} components) and close the gap",
            self.subject,
            row.len()
        );
        (row.len() > 1).then(|| self.remove_all(title, &row, gap, GapClosing::AllBelow))?
    }

    fn remove_all(
        &self,
        title: String,
        removed: &[&Component],
        gap: Rect,
        closing: GapClosing,
    ) -> Option<Reflow> {
        let mut after = self.block.screen.clone();
        let children = &mut after.find_mut(self.block.parent.id)?.children;
        children.retain(|child| removed.binary_search_by_key(&child.id, |own| own.id).is_err());
        close_gap(children, gap, closing)?;
        let mut reflow = compare_screens(title, self.block.screen, &after, self.subject.id)?;
        reflow.changes.extend(removed.iter().map(|own| Change::Remove(own.id)));
        Some(reflow)
    }
}

/// The moves that give `after`, unless that has a new overlap or overhang. The title also names
/// what grows, other than `subject`, and the relations that break.
fn compare_screens(
    mut title: String,
    before: &Screen,
    after: &Screen,
    subject: NodeId,
) -> Option<Reflow> {
    let known = find_violations(before);
    let is_allowed = |violation: &Violation| {
        matches!(violation, Violation::Relation(..)) || known.contains(violation)
    };
    find_violations(after).iter().all(is_allowed).then_some(())?;
    let mut changes = Vec::new();
    for new in after.walk() {
        let old = before.find(new.id)?;
        if (old.size, old.position) != (new.size, new.position) {
            let rect = Rect::new(new.position.unwrap_or_default(), new.size?);
            (rect.bottom() <= Length::MAX && (new.is_screen() || new.position.is_some()))
                .then_some(())?;
            let allowed =
                old.rect().map_or(rect, |old_rect| old.computed_fields.restore(old_rect, rect));
            // A dashboard's computed rows follow their panels. Elsewhere, the tool would undo the edit.
            (allowed == rect || before.units == Units::GridCells).then_some(())?;
            changes
                .extend((old.rect() != Some(allowed)).then_some(Change::SetRect(new.id, allowed)));
        }
        if old.size != new.size && new.id != subject {
            title += &format!(", growing {new} to {}", new.size?);
        }
    }
    let broken = find_broken_relations(before, after);
    let named: Vec<_> =
        broken.iter().take(2).map(|(owner, relation)| format!("`{relation}` on {owner}")).collect();
    if !named.is_empty() {
        let more = if broken.len() > 2 {
            format!(" and {} more", broken.len() - 2)
        } else {
            String::new()
        };
        title += &format!(" (breaks {}{more})", named.join(", "));
    }
    Some(Reflow { title, changes })
}
