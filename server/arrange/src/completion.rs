//! Finds the components that `arrange --more` adds to a screen.

use reglet_layout::{Axis, Block, Component, Length, PlacementConstraints, Rect, Screen};
use reglet_suggest::{Engine, IndexedBlock};

use crate::Conflict;
use crate::candidates::{template, transformer};
use crate::context::Context;
use crate::geometry::round_position;
use crate::problem::Problem;
use crate::role::Role;

/// A template completes a screen only if it matches the screen's boxes with this mean IoU.
const MIN_SIMILARITY: f64 = 0.4;
const MIN_CONFIDENCE: f32 = 0.25;
const MAX_PREDICTIONS: usize = 6;

/// New children for a fully placed `screen`, valid among its children and each other.
pub fn find_additions(context: &Context, screen: &Screen) -> Result<Vec<Component>, Conflict> {
    let (options, problem) = (&context.options, Problem::new(context, Block::root(screen))?);
    let mut copied = Vec::new();
    if options.is_engine_enabled(Engine::Knn) {
        copied.extend(problem.templates.iter().map(|template| find_unmatched(&problem, template)));
        copied.retain(|(similarity, _)| *similarity >= MIN_SIMILARITY);
        copied.sort_by(|left, right| right.0.total_cmp(&left.0));
    }
    let mut generated = Vec::new();
    if options.is_engine_enabled(Engine::Auto) {
        generated.push(predict_components(context, screen, MIN_CONFIDENCE, MAX_PREDICTIONS));
    }
    if options.is_engine_enabled(Engine::Transformer) {
        generated.extend(transformer::generate_additions(&problem));
    }
    if options.is_engine_enabled(Engine::Auto) {
        generated.push(predict_components(context, screen, 0.0, 1));
    }
    // A matching template has the screen's scale. The other sources can have any.
    let has_plausible_size = |component: &Component| context.style.has_plausible_size(component);
    let copied = copied.into_iter().map(|(_, set)| select_valid(context, screen, set, |_| true));
    let generated =
        generated.into_iter().map(|set| select_valid(context, screen, set, has_plausible_size));
    let mut alternatives: Vec<_> = copied.chain(generated).filter(|set| !set.is_empty()).collect();
    alternatives.dedup();
    let Some(index) = options.seed.checked_rem(alternatives.len() as u64) else {
        return Ok(Vec::new());
    };
    let mut additions = alternatives.swap_remove(index as usize);
    for component in &mut additions {
        let entry = options.suggester.catalogue.get(&component.kind);
        component.size.take_if(|size| Some(*size) == entry.and_then(|entry| entry.size));
    }
    Ok(additions)
}

/// The mean IoU of the screen's children with `template`, and the components that match no child.
fn find_unmatched(problem: &Problem, template: &IndexedBlock) -> (f64, Vec<Component>) {
    let rects = template::fit_to_canvas(problem, template);
    let mut unmatched: Vec<_> = template.components.iter().zip(rects).collect();
    let mut ious = Vec::new();
    for (child, rect) in problem.children().iter().filter_map(|c| Some((c, c.solid_rect()?))) {
        let compute_iou = |index: usize| unmatched[index].1.iou(rect);
        let same_kind = (0..unmatched.len()).filter(|&index| unmatched[index].0.kind == child.kind);
        let nearest = same_kind.rev().max_by(|&a, &b| compute_iou(a).total_cmp(&compute_iou(b)));
        ious.push(nearest.map_or(0.0, |index| unmatched.remove(index).1.iou(rect)));
    }
    unmatched.sort_by_key(|(indexed, _)| indexed.id);
    let components = unmatched.into_iter().map(|(indexed, rect)| Component {
        variant: indexed.variant.as_deref().cloned(),
        ..Component::from_rect(indexed.kind.clone(), rect)
    });
    (ious.iter().sum::<f64>() / ious.len().max(1) as f64, components.collect())
}

fn predict_components(
    context: &Context,
    screen: &Screen,
    min_confidence: f32,
    max_count: usize,
) -> Vec<Component> {
    let mut extended = screen.clone();
    for _ in 0..max_count {
        let predictions = context.options.suggester.predict_next(&Block::root(&extended));
        let Some(best) = predictions.first().filter(|best| best.confidence >= min_confidence)
        else {
            break;
        };
        extended.children.push(best.component());
    }
    extended.children.split_off(screen.children.len())
}

/// The `additions` that are valid, in the catalogue and accepted by `is_accepted`, without the
/// labels of the rejected ones.
fn select_valid(
    context: &Context,
    screen: &Screen,
    additions: Vec<Component>,
    is_accepted: impl Fn(&Component) -> bool,
) -> Vec<Component> {
    let (catalogue, mut extended) = (context.options.suggester.catalogue, screen.clone());
    let mut rejected_rects: Vec<Rect> = Vec::new();
    for mut component in additions {
        let Some(rect) = component.rect() else { continue };
        let (rect, entry) =
            (round_position(rect, context.style.grid), catalogue.get(&component.kind));
        component.variant.take_if(|v| entry.is_some_and(|entry| !entry.variants.contains(v)));
        component.set_rect(rect);
        if (catalogue.is_empty() || entry.is_some())
            && is_accepted(&component)
            && PlacementConstraints::new(&Block::root(&extended), &component).allows(rect)
        {
            extended.children.push(component);
        } else {
            rejected_rects.push(rect);
        }
    }
    let is_adjacent = |label: Rect, field: &Rect| {
        let [x, y] = Axis::BOTH.map(|axis| label.compute_overlap_length(*field, axis));
        x.max(y) > Length::ZERO && -x.min(y) <= label.h && field.bottom() > label.y
    };
    let is_orphan = |component: &Component| {
        let label = component.rect().filter(|_| Role::from_kind(&component.kind) == Role::Label);
        label.is_some_and(|label| rejected_rects.iter().any(|field| is_adjacent(label, field)))
    };
    extended.children.drain(screen.children.len()..).filter(|added| !is_orphan(added)).collect()
}
