//! Where a new component goes, for `reglet add` and the duplicate action.

use reglet_layout::{Block, Change, Component, PlacementConstraints, Rect, Size, WidgetKind};
use reglet_project::SuggesterFactory;

use crate::reflow::{
    compute_position_below_row, find_last_content, find_position_in_row, insert_and_shift,
};

#[derive(Clone, Copy)]
pub struct InsertionPoint<'a> {
    pub block: Block<'a>,
    /// The index of the child that it follows in reading order. Without one, it is appended.
    pub after: Option<usize>,
}

/// The changes that add `component`, whose size and position are suggested unless it has them.
/// If there is no free position, the components below make room.
pub fn plan_addition(
    suggesters: &SuggesterFactory,
    point: InsertionPoint,
    mut component: Component,
) -> Result<Vec<Change>, String> {
    let InsertionPoint { block, after } = point;
    let children = block.children();
    if component.name.is_some() && children.iter().any(|child| child.name == component.name) {
        return Err(format!("{} already has a component named {component}", block.parent));
    }
    if let Some(relation) =
        component.relations.iter().find(|own| block.target_rect(&own.target).is_none())
    {
        return Err(format!("`{relation}` names no placed component of {}", block.parent));
    }
    component.id = block.screen.last_id().next();
    let suggester = suggesters.create(block.screen);
    let index = after.map_or(children.len(), |after| after + 1);
    let no_room = format!("no room for {component} in {}", block.parent);
    let suggest = |block: &Block, component: &Component| {
        suggester.suggest_placements(block, component).first().map(|best| best.rect)
    };
    let size = component.size.or_else(|| find_unconstrained_size(point, &component, suggest));
    let size = size.ok_or(&no_room)?;
    let size = component.size.unwrap_or_else(|| limit_button_size(block.screen, &component, size));
    component.size = Some(size);
    let create_placed = |position| Component { position: Some(position), ..component.clone() };
    let insert = |position| vec![Change::insert(block.parent.id, index, create_placed(position))];
    let shift = |position, row_top| {
        Some(
            insert_and_shift(&block, index, create_placed(position), row_top, suggester.grid)?
                .changes,
        )
    };

    if let Some(rect) = component.rect() {
        if PlacementConstraints::new(&block, &component).allows(rect) {
            return Ok(insert(rect.position()));
        }
        let covered = children
            .iter()
            .find(|child| child.solid_rect().is_some_and(|other| other.overlaps(rect)));
        let message =
            covered.map_or(no_room, |covered| format!("{component} would overlap {covered}"));
        return after.and_then(|_| shift(rect.position(), None)).ok_or(message);
    }
    let insert_at_suggestion = || suggest(&block, &component).map(|rect| insert(rect.position()));
    let insert_after = |previous: usize| {
        find_position_in_row(&block, &children[previous], &component, size).map(insert).or_else(
            || {
                let (position, row_top) = compute_position_below_row(
                    &block,
                    &children[previous],
                    &component,
                    size,
                    suggester.grid,
                )?;
                shift(position, Some(row_top))
            },
        )
    };
    // `where` may name the bottom buttons, so the new row then follows its target.
    let target_index = component.relations.iter().find_map(|relation| {
        let target = block.target_rect(&relation.target);
        children.iter().position(|child| child.rect() == target)
    });
    let changes = match after {
        Some(previous) => insert_after(previous).or_else(insert_at_suggestion),
        None => insert_at_suggestion()
            .or_else(|| insert_after(target_index.or_else(|| find_last_content(&block))?)),
    };
    changes.ok_or(no_room)
}

/// The size that `component` would get with free space below, so that it never shrinks into a gap.
fn find_unconstrained_size(
    point: InsertionPoint,
    component: &Component,
    suggest: impl Fn(&Block, &Component) -> Option<Rect>,
) -> Option<Size> {
    let InsertionPoint { block, after } = point;
    let previous =
        after.map(|index| &block.children()[index]).filter(|child| child.kind == component.kind);
    previous.and_then(|previous| previous.size).or_else(|| {
        let mut screen = block.screen.clone();
        if let Some(size) = &mut screen.find_mut(block.parent.id)?.size {
            size.h = size.h * 2;
        }
        suggest(&Block::find_block(&screen, block.parent.id)?, component).map(Rect::size)
    })
}

/// Among siblings of other types, the suggester can give a button their width. One that is over
/// twice as wide as any like it on the screen takes the widest one's size.
fn limit_button_size(screen: &Component, component: &Component, suggested: Size) -> Size {
    let is_button = WidgetKind::from_kind(&component.kind) == Some(WidgetKind::Button);
    let alike = screen.walk().filter(|other| is_button && other.kind == component.kind);
    let widest = alike.filter_map(|other| other.size).max_by_key(|size| size.w);
    widest.filter(|widest| suggested.w > widest.w * 2).unwrap_or(suggested)
}
