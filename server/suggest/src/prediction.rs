//! Predicts the next component of a block.

use reglet_layout::{Block, Component, NodeId, Screen};

use crate::block_context::BlockContext;
use crate::ranking::PlacementRequest;
use crate::shapes::{self, Shape};
use crate::{ComponentSuggestions, Prediction, Suggester};

/// Shapes that are tried beyond `top`, since some have no valid position.
const EXTRA_SHAPE_COUNT: usize = 3;

impl Suggester<'_> {
    /// The predictions for every block of `screen`, each with its parent. They avoid the first
    /// suggestions of `results`, which come from [`Self::suggest_for_screen`].
    pub fn predict_next_for_screen(
        &self,
        screen: &Screen,
        results: &[ComponentSuggestions],
    ) -> Vec<(NodeId, Prediction)> {
        let mut screen = screen.clone();
        for ComponentSuggestions { node, suggestions } in results {
            if let Some((component, first)) = screen.find_mut(*node).zip(suggestions.first()) {
                component.set_rect(first.rect);
            }
        }
        let predict =
            |block: Block| std::iter::repeat(block.parent.id).zip(self.predict_next(&block));
        Block::iter_all(&screen).flat_map(predict).collect()
    }

    /// The components that may come next in `block`, most probable first.
    pub fn predict_next(&self, block: &Block) -> Vec<Prediction> {
        let context = BlockContext::new(block, &Component::default());
        let ranked = diversify_by_kind(shapes::rank_shapes(self, &context, None));
        let predict = |(shape, probability): (Shape, f32)| {
            let (kind, variant) = (shape.kind.clone(), shape.variant.cloned());
            let component =
                Component { kind, variant, size: Some(shape.size), ..Component::default() };
            let suggestion = PlacementRequest::new(self, &context, &component)
                .suggest_positions(shape.size, 1)
                .pop()?;
            let confidence = probability * suggestion.confidence;
            Some(Prediction {
                kind: component.kind,
                variant: component.variant,
                suggestion,
                confidence,
            })
        };
        let candidates = ranked.into_iter().take(self.top.saturating_add(EXTRA_SHAPE_COUNT));
        let mut predictions: Vec<_> = candidates.filter_map(predict).take(self.top).collect();
        predictions.sort_by(|one, other| other.confidence.total_cmp(&one.confidence));
        predictions
    }
}

/// The best shape, then the best of each other type by that type's total probability, then the
/// rest.
fn diversify_by_kind(ranked: Vec<(Shape, f32)>) -> Vec<(Shape, f32)> {
    let priority = |index: usize| {
        let of_type =
            || ranked.iter().enumerate().filter(|(_, other)| other.0.kind == ranked[index].0.kind);
        match of_type().next() {
            Some((0, _)) if index == 0 => 2.0,
            Some((first, _)) if first == index => of_type().map(|(_, other)| other.1).sum(),
            _ => -1.0f32,
        }
    };
    let mut order: Vec<_> = (0..ranked.len()).map(|index| (priority(index), index)).collect();
    order.sort_by(|one, other| other.0.total_cmp(&one.0));
    order.into_iter().map(|(_, index)| ranked[index]).collect()
}
