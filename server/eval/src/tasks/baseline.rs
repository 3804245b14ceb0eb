//! The retrieval baseline, which uses no model.

use fastrand::Rng;
use reglet_layout::{Component, Kind, Length, Rect};
use reglet_neural::Example;
use reglet_neural::transformer::{Goal, Query};
use rustc_hash::FxHashMap;

use super::metrics::LayoutRects;
use super::metrics::rescale;

/// Copies a random library layout that matches the query; in refinement, returns the noisy boxes.
pub struct Baseline<'a> {
    pages: &'a [Example],
    by_kinds: FxHashMap<Vec<&'a Kind>, Vec<&'a Example>>,
    by_first_kind: FxHashMap<&'a Kind, Vec<&'a Example>>,
}

impl<'a> Baseline<'a> {
    pub fn new(pages: &'a [Example]) -> Self {
        let mut baseline =
            Self { pages, by_kinds: FxHashMap::default(), by_first_kind: FxHashMap::default() };
        for page in pages {
            let kinds = sort_kinds(page.components.iter().map(|(kind, _)| kind));
            baseline.by_kinds.entry(kinds).or_default().push(page);
            baseline.by_first_kind.entry(&page.components[0].0).or_default().push(page);
        }
        baseline
    }

    /// `None` if the library has no page with the query's types.
    pub fn generate(&self, query: &Query, rng: &mut Rng) -> Option<LayoutRects> {
        let children = &query.screen.children;
        let page = match (query.goal, children.first()) {
            (Goal::Refine, _) => {
                return children.iter().map(|c| Some((c.kind.clone(), c.rect()?))).collect();
            }
            (Goal::Fill, _) => {
                *rng.choice(self.by_kinds.get(&sort_kinds(children.iter().map(|c| &c.kind)))?)?
            }
            (_, Some(first)) => *rng.choice(self.by_first_kind.get(&first.kind)?)?,
            (_, None) => rng.choice(self.pages)?,
        };
        let canvas = query.screen.size?;
        let fitted =
            |(kind, rect): &(Kind, Rect)| (kind.clone(), rescale(*rect, page.canvas, canvas));
        adapt_to_children(children, page.components.iter().map(fitted).collect())
    }
}

fn sort_kinds<'a>(kinds: impl Iterator<Item = &'a Kind>) -> Vec<&'a Kind> {
    let mut kinds: Vec<_> = kinds.collect();
    kinds.sort();
    kinds
}

/// Each child takes the copied box of its type that is nearest to its given numbers, and keeps those.
fn adapt_to_children(children: &[Component], mut copied: LayoutRects) -> Option<LayoutRects> {
    let with_given = |child: &Component, rect: Rect| {
        Rect::new(child.position.unwrap_or(rect.position()), child.size.unwrap_or(rect.size()))
    };
    let mut placed_first: Vec<usize> = (0..children.len()).collect();
    placed_first.sort_by_key(|&index| children[index].is_unplaced());
    let mut rects = vec![Rect::default(); children.len()];
    for index in placed_first {
        let child = &children[index];
        let same_kind = (0..copied.len()).filter(|&other| copied[other].0 == child.kind);
        let nearest = same_kind
            .min_by_key(|&o| compute_distance(copied[o].1, with_given(child, copied[o].1)))?;
        rects[index] = with_given(child, copied.remove(nearest).1);
    }
    Some(children.iter().map(|child| child.kind.clone()).zip(rects).chain(copied).collect())
}

fn compute_distance(a: Rect, b: Rect) -> Length {
    [a.x - b.x, a.y - b.y, a.w - b.w, a.h - b.h].into_iter().map(Length::abs).sum()
}
