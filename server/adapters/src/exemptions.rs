//! Exempts an overlap or an overhang that an adapter knows to be intended.

use reglet_layout::{Component, Condition, Insets, Name, Point, Rect, Relation, Target};

/// Lets `component` overlap the sibling `sibling_name`, or every sibling if that one has no name.
pub(crate) fn allow_overlap(component: &mut Component, sibling_name: Option<Name>) {
    match sibling_name.map(Target::Sibling) {
        Some(target) => {
            component.relations.push(Relation { condition: Condition::Over, target, by: None });
        }
        None => component.flags.overlay = true,
    }
}

/// Extends the insets of `child` over the part of it that is outside `parent`.
pub(crate) fn clip_to_parent(child: &mut Component, parent: &Component) {
    let (Some(rect), Some(size)) = (child.rect(), parent.size) else { return };
    let (canvas, old) =
        (Rect::new(Point::ORIGIN, size), child.insets.as_deref().copied().unwrap_or_default());
    child.insets = Some(Box::new(Insets {
        left: old.left.max(-rect.x),
        top: old.top.max(-rect.y),
        right: old.right.max(rect.right() - canvas.right()),
        bottom: old.bottom.max(rect.bottom() - canvas.bottom()),
    }));
}
