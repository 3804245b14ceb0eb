//! Transformations of the training data, for conventions that it lacks.

use fastrand::Rng;
use reglet_layout::{
    Alignment, Axis, Block, Component, Condition, Kind, Length, Name, NodeId, Rect, Relation,
    Screen, Side, Target,
};

use super::Corpus;

/// Each transforms one component, given its parent's width.
const AUGMENTATIONS: [fn(&mut Component, Length); 4] = [mirror, double, rename_and_halve, double];

/// A copy of `corpus` under one of the augmentations, which `index` selects cyclically.
pub(super) fn augment_corpus(corpus: &Corpus, index: usize) -> Corpus {
    let mut corpus = corpus.clone();
    for screen in corpus.files.iter_mut().flat_map(|(_, screens)| screens) {
        augment_recursively(screen, Length::ZERO, AUGMENTATIONS[index % AUGMENTATIONS.len()]);
    }
    corpus
}

/// Adds a true `where` relation to the nearest sibling above it or to its left.
pub(super) fn add_relation(
    screen: &mut Screen,
    node: NodeId,
    rect: Rect,
    rng: &mut Rng,
) -> Option<()> {
    let (block, _) = Block::find_parent_block(screen, node)?;
    let side = if rng.f32() < 0.6 { Side::Bottom } else { Side::Right };
    let axis = side.axis();
    let siblings = block.children().iter().filter_map(|child| Some((child.id, child.rect()?)));
    let (target, target_rect) = siblings
        .filter(|(_, r)| {
            r.end(axis) <= rect.start(axis)
                && r.compute_overlap_length(rect, axis.other()) > Length::ZERO
        })
        .max_by_key(|(_, r)| r.end(axis))?;
    let name = Name::new("target");
    let relation =
        |condition, by| Relation { condition, target: Target::Sibling(name.clone()), by };
    let gap = rng.bool().then(|| rect.start(axis) - target_rect.end(axis));
    let mut relations = vec![relation(Condition::Beside(side), gap)];
    if gap.is_none() && rng.bool() {
        let aligned = Alignment::ALL
            .map(|alignment| relation(Condition::Aligned(axis.other(), alignment), None));
        relations
            .extend(aligned.into_iter().find(|relation| relation.is_satisfied(rect, target_rect)));
    }
    screen.find_mut(node)?.relations = relations;
    screen.find_mut(target)?.name = Some(name);
    Some(())
}

fn augment_recursively(
    component: &mut Component,
    parent_width: Length,
    augment: fn(&mut Component, Length),
) {
    let width = component.size.map_or(Length::ZERO, |size| size.on(Axis::X));
    component.children.iter_mut().for_each(|child| augment_recursively(child, width, augment));
    augment(component, parent_width);
}

fn mirror(component: &mut Component, parent_width: Length) {
    if let Some(rect) = component.rect() {
        component.set_rect(Rect { x: parent_width - rect.right(), ..rect });
    }
}

/// Produces unknown types and fractional coordinates.
fn rename_and_halve(component: &mut Component, _: Length) {
    if !component.is_screen() {
        component.kind = Kind::new(&format!("{}2", component.kind));
    }
    component.size.iter_mut().for_each(|size| (size.w, size.h) = (size.w / 2, size.h / 2));
    component.position.iter_mut().for_each(|at| (at.x, at.y) = (at.x / 2, at.y / 2));
}

fn double(component: &mut Component, _: Length) {
    component.size.iter_mut().for_each(|size| (size.w, size.h) = (size.w * 2, size.h * 2));
    component.position.iter_mut().for_each(|at| (at.x, at.y) = (at.x * 2, at.y * 2));
}
