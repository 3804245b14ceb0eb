//! LayoutFormer++'s tasks, on whole layouts.

mod arranging;
mod baseline;
mod metrics;

use std::sync::atomic::AtomicBool;

pub use arranging::generate_by_arranging;
pub use baseline::Baseline;
use fastrand::Rng;
use rayon::prelude::*;
use reglet_layout::{Block, Kind, Screen};
use reglet_neural::Example;
use reglet_neural::transformer::{GenerationRequest, Goal, Query, Task, Transformer};
use rustc_hash::FxHashSet;
use serde::Serialize;

pub use self::metrics::LayoutRects;
use self::metrics::{NormalizedLayout, compute_miou};

/// The paper's limit.
pub const MAX_COMPONENTS: usize = 20;

#[derive(Debug, Serialize)]
pub struct Scores {
    pub layouts: usize,
    /// Those that got an answer. The other figures are about these.
    pub answered: usize,
    pub miou: f64,
    /// How many answers had a real layout with the same types to be paired with.
    pub pairs: usize,
    /// Times 100.
    pub alignment: f64,
    pub overlap: f64,
    pub relations: usize,
    pub violated: usize,
    /// Answers with an overlap that was not asked for, or a box off the canvas.
    pub invalid: usize,
    /// `None` if the library has no page to copy.
    pub baseline: Option<Comparison>,
}

/// The baseline and the answers, on the layouts that the baseline has a page for.
#[derive(Debug, Serialize)]
pub struct Comparison {
    pub layouts: usize,
    pub baseline_miou: f64,
    pub miou: f64,
}

/// The blocks of `screens` that are small enough for the tasks.
pub fn list_layouts<'a>(screens: impl IntoIterator<Item = &'a Screen>) -> Vec<Example> {
    let blocks = screens
        .into_iter()
        .flat_map(Block::iter_all)
        .filter_map(|block| Example::from_block(&block));
    blocks.filter(|example| example.components.len() <= MAX_COMPONENTS).collect()
}

/// The Transformer's output, without post-processing.
pub fn generate_by_model(
    transformer: &Transformer,
    request: &GenerationRequest,
    seed: u64,
) -> Option<LayoutRects> {
    let generated = transformer.generate(request, seed, &AtomicBool::new(false))?;
    let kinds = request.block.children().iter().map(|child| child.kind.clone());
    Some(kinds.zip(generated.rects.into_iter().flatten()).chain(generated.added).collect())
}

/// Runs `task` on each layout. `answer` receives a query and a seed.
pub fn measure(
    task: Task,
    layouts: &[Example],
    baseline: &Baseline,
    answer: impl Fn(&Query, u64) -> Option<LayoutRects> + Sync,
) -> Scores {
    let trials = layouts.par_iter().enumerate().map(|(index, layout)| {
        let mut rng = Rng::with_seed(index as u64);
        let query = task.create_query(layout, &mut rng);
        let page = |answer: &LayoutRects| NormalizedLayout::new(layout.canvas, answer);
        let answer = answer(&query, rng.u64(..))
            .map(|answer| (page(&answer), count_violations(&query, &answer)));
        (
            page(&query.ground_truth),
            (answer, baseline.generate(&query, &mut rng).as_ref().map(page)),
        )
    });
    let (real, (answers, copies)): (Vec<NormalizedLayout>, (Vec<_>, Vec<_>)) = trials.unzip();
    let (pages, violations): (Vec<NormalizedLayout>, Vec<ViolationCounts>) =
        answers.into_iter().flatten().unzip();
    let mean = |of: fn(&NormalizedLayout) -> f64| {
        pages.iter().map(of).sum::<f64>() / pages.len().max(1) as f64
    };
    let (miou, pairs) = compute_miou(&real, &pages);
    Scores {
        layouts: layouts.len(),
        answered: pages.len(),
        miou,
        pairs,
        alignment: mean(NormalizedLayout::compute_misalignment) * 100.0,
        overlap: mean(NormalizedLayout::compute_overlap),
        relations: violations.iter().map(|violations| violations.relations).sum(),
        violated: violations.iter().map(|violations| violations.violated).sum(),
        invalid: violations.iter().filter(|violations| violations.invalid).count(),
        baseline: compare(&real, &pages, &copies),
    }
}

fn compare(
    real: &[NormalizedLayout],
    pages: &[NormalizedLayout],
    copies: &[Option<NormalizedLayout>],
) -> Option<Comparison> {
    let uncovered = real.iter().zip(copies).filter(|(_, copy)| copy.is_none());
    let uncovered: FxHashSet<&[Kind]> = uncovered.map(|(page, _)| &page.kinds[..]).collect();
    let covered = pages.iter().filter(|page| !uncovered.contains(&page.kinds[..]));
    let layouts = copies.iter().flatten().count();
    (layouts > 0).then(|| Comparison {
        layouts,
        baseline_miou: compute_miou(real, copies.iter().flatten()).0,
        miou: compute_miou(real, covered).0,
    })
}

struct ViolationCounts {
    relations: usize,
    violated: usize,
    invalid: bool,
}

/// Violations among boxes that were given in full are not counted.
fn count_violations(query: &Query, answer: &LayoutRects) -> ViolationCounts {
    let mut screen = query.screen.clone();
    screen.children.resize_with(answer.len(), Default::default);
    let is_generated: Vec<bool> =
        screen.children.iter().map(|c| query.goal == Goal::Refine || c.is_unplaced()).collect();
    screen.children.iter_mut().zip(answer).for_each(|(child, (_, rect))| child.set_rect(*rect));
    let block = Block::root(&screen);
    let mut violations = ViolationCounts { relations: 0, violated: 0, invalid: false };
    for (index, (child, &(_, rect))) in screen.children.iter().zip(answer).enumerate() {
        for relation in &child.relations {
            let target = block.target_rect(&relation.target);
            violations.relations += 1;
            violations.violated +=
                usize::from(!target.is_some_and(|target| relation.is_satisfied(rect, target)));
        }
        let overlaps = |other: usize| {
            other != index
                && rect.overlaps(answer[other].1)
                && !child.may_overlap(&screen.children[other])
        };
        let outside = block.overhangs(child).next().is_some();
        violations.invalid |= is_generated[index] && (outside || (0..answer.len()).any(overlaps));
    }
    violations
}

#[cfg(test)]
mod tests {
    use reglet_layout::{Rect, Size, Units};

    use super::*;

    /// Twelve rows, whose heights and types differ.
    fn measure_rows(task: Task, answer: impl Fn(&Query) -> LayoutRects + Sync) -> Scores {
        let row = |n: i64| {
            (Kind::new(["a", "b"][n as usize % 2]), Rect::from_units(0, n * 80, 900, 20 + n * 4))
        };
        let layouts = [Example {
            canvas: Size::from_units(1000, 1000),
            units: Units::Pixels,
            components: (0..12).map(row).collect(),
        }];
        measure(task, &layouts, &Baseline::new(&layouts), |query, _| Some(answer(query)))
    }

    #[test]
    fn the_ground_truth_and_its_copy_score_one() {
        for (name, task) in Task::NAMES {
            let scores = measure_rows(task, |query| query.ground_truth.clone());
            assert_eq!((scores.miou, scores.violated, scores.invalid), (1.0, 0, 0), "{name}");
            let copied = scores.baseline.unwrap().baseline_miou;
            assert_eq!(copied == 1.0, task != Task::Refinement, "{name}: {copied}");
        }
    }

    #[test]
    fn coincident_boxes_are_invalid_and_violate_relations() {
        let to_coincident =
            |(kind, _): &(Kind, Rect)| (kind.clone(), Rect::from_units(0, 0, 900, 20));
        let scores = measure_rows(Task::GenRs, |query| {
            query.ground_truth.iter().map(to_coincident).collect()
        });
        assert!(scores.violated > 0 && scores.miou < 0.2, "{scores:?}");
        assert_eq!((scores.invalid, scores.overlap), (1, 11.0));
    }
}
