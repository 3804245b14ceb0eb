//! Finds a `where` that no position can satisfy, wherever its targets lie.

use reglet_layout::{Axis, Comparison, Component, Condition, Length, Rect, Relation, Size};

/// Each relation is compared with this many before it, which keeps an enormous `where` linear.
const MAX_COMPARED_RELATIONS: usize = 32;
/// The minimum and maximum that an unknown extent is taken to be.
const EXTREMES: [Length; 2] = [Length::from_hundredths(10), Length::MAX];

/// The index of the first relation that cannot hold, and why.
pub fn find_contradiction(
    component: &Component,
    get_target_rect: impl Fn(&Relation) -> Option<Rect>,
) -> Option<(usize, String)> {
    let relations = &component.relations;
    relations.iter().enumerate().find_map(|(index, relation)| {
        if relation.target.is(component) {
            return Some((index, format!("`{relation}` names {component} itself")));
        }
        if matches!(relation.condition, Condition::Beside(_))
            && relation.by.unwrap_or_default() < Length::ZERO
        {
            return Some((index, format!("`{relation}` can never hold: a gap cannot be negative")));
        }
        let conflicts = |earlier: &&Relation| {
            let target = get_target_rect(relation);
            let sizes = [component.size, target.map(Rect::size)];
            match component.rect().zip(target) {
                // With both placed, saying which relation is broken, and by how much, helps more.
                Some((own, target)) => {
                    !(earlier.is_satisfied(own, target) && relation.is_satisfied(own, target))
                        && are_exclusive(earlier, relation, [None, None])
                }
                None => are_exclusive(earlier, relation, sizes),
            }
        };
        let before = relations[index.saturating_sub(MAX_COMPARED_RELATIONS)..index].iter();
        let earlier = before.filter(|earlier| earlier.target == relation.target).find(conflicts)?;
        let qualifier =
            if are_exclusive(earlier, relation, [None, None]) { "" } else { " at these sizes" };
        Some((index, format!("`{relation}` contradicts `{earlier}`{qualifier}")))
    })
}

/// Whether two relations to one target cannot both hold, given the subject's and target's sizes.
fn are_exclusive(a: &Relation, b: &Relation, sizes: [Option<Size>; 2]) -> bool {
    match (a.condition, b.condition) {
        (Condition::Sized(Comparison::Same(_)), _) | (_, Condition::Sized(Comparison::Same(_))) => {
            false
        }
        (Condition::Sized(a), Condition::Sized(b)) => a != b,
        (Condition::In(a), Condition::In(b)) => a != b,
        _ => Axis::BOTH
            .into_iter()
            .any(|axis| is_always_beyond(a, b, axis, sizes) || is_always_beyond(b, a, axis, sizes)),
    }
}

/// Whether all that `a` allows lies beyond all that `b` does. The distance between the two is
/// linear in the sizes, so if it is positive at their extremes, it is positive at any size.
fn is_always_beyond(a: &Relation, b: &Relation, axis: Axis, sizes: [Option<Size>; 2]) -> bool {
    let [subjects, targets] =
        sizes.map(|size| EXTREMES.map(|e| size.unwrap_or(Size { w: e, h: e })));
    subjects.into_iter().all(|subject| {
        targets.into_iter().all(|target| {
            let allowed = |relation: &Relation| relation.offsets(subject, target).on(axis);
            allowed(a).min - allowed(b).max > Length::TOLERANCE * 2
        })
    })
}
