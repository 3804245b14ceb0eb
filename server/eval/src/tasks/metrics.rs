//! LayoutFormer++'s measures, on a unit canvas.

use std::collections::BTreeMap;

use pathfinding::prelude::{Matrix, kuhn_munkres};
use rayon::prelude::*;
use reglet_layout::{Alignment, Axis, Kind, Length, Rect, Size};

/// The extent of the normalized canvas. It is large, so that rounding to hundredths is negligible.
const UNIT: Length = Length::from_units(10_000);

/// A box for each of a query's children, then the components that were added.
pub type LayoutRects = Vec<(Kind, Rect)>;

/// A layout on the unit canvas, sorted by type.
#[derive(Clone)]
pub struct NormalizedLayout {
    pub kinds: Vec<Kind>,
    rects: Vec<Rect>,
}

/// `rect`, moved from one canvas to another.
pub fn rescale(rect: Rect, from: Size, to: Size) -> Rect {
    let on = |axis, length: Length| {
        let scaled = length * to.on(axis).hundredths() / from.on(axis).hundredths();
        scaled.clamp(-Length::MAX, Length::MAX)
    };
    let [w, h] = [on(Axis::X, rect.w), on(Axis::Y, rect.h)].map(|e| e.max(Length::TOLERANCE));
    Rect { x: on(Axis::X, rect.x), y: on(Axis::Y, rect.y), w, h }
}

impl NormalizedLayout {
    pub fn new(canvas: Size, components: &[(Kind, Rect)]) -> Self {
        let mut components = components.to_vec();
        components.sort_by(|a, b| a.0.cmp(&b.0));
        let unit = |(kind, rect)| (kind, rescale(rect, canvas, Size { w: UNIT, h: UNIT }));
        let (kinds, rects) = components.into_iter().map(unit).unzip();
        Self { kinds, rects }
    }

    /// The mean IoU under the optimal matching by type, with a layout that has the same types.
    fn compute_mean_iou(&self, other: &Self) -> f64 {
        let (mut start, mut total) = (0, 0.0);
        for run in self.kinds.chunk_by(|a, b| a == b) {
            let [ours, theirs] = [self, other].map(|page| &page.rects[start..][..run.len()]);
            total += compute_max_matching(run.len(), run.len(), |a, b| ours[a].iou(theirs[b]));
            start += run.len();
        }
        total / self.rects.len() as f64
    }

    /// The mean of -ln(1 - d), where d is how nearly a box shares one of its six lines with another.
    pub fn compute_misalignment(&self) -> f64 {
        self.mean_over_boxes(|own, others| {
            let lines = Axis::BOTH.into_iter().flat_map(|axis| Alignment::ALL.map(|at| (axis, at)));
            let misses = lines.flat_map(|(axis, at)| {
                others.iter().map(move |other| {
                    (own.compute_alignment_coordinate(axis, at)
                        - other.compute_alignment_coordinate(axis, at))
                    .abs()
                })
            });
            let min_distance = misses.min().unwrap_or_default().to_f64() / UNIT.to_f64();
            -(-min_distance.min(0.99)).ln_1p()
        })
    }

    /// The mean fraction of a box that others cover, summed over those others.
    pub fn compute_overlap(&self) -> f64 {
        self.mean_over_boxes(|own, others| {
            let shared = others.iter().filter_map(|other| own.intersection(*other));
            shared.map(|part| part.size().area()).sum::<i64>() as f64 / own.size().area() as f64
        })
    }

    fn mean_over_boxes(&self, measure: impl Fn(Rect, &[Rect]) -> f64) -> f64 {
        let each = (0..self.rects.len()).map(|index| {
            let mut others = self.rects.clone();
            measure(others.swap_remove(index), &others)
        });
        each.sum::<f64>() / self.rects.len().max(1) as f64
    }
}

/// Maximum IoU, and the number of pairs behind it. Pages are paired one to one among those with
/// the same types; the rest do not count.
pub fn compute_miou<'a>(
    real: &[NormalizedLayout],
    generated: impl IntoIterator<Item = &'a NormalizedLayout>,
) -> (f64, usize) {
    let mut groups: BTreeMap<&[Kind], [Vec<&NormalizedLayout>; 2]> = BTreeMap::new();
    real.iter().for_each(|page| groups.entry(&page.kinds).or_default()[0].push(page));
    generated.into_iter().for_each(|page| groups.entry(&page.kinds).or_default()[1].push(page));
    let groups = groups.into_par_iter().map(|(_, mut sides)| {
        sides.sort_by_key(Vec::len);
        let [few, many] = sides;
        (
            compute_max_matching(few.len(), many.len(), |a, b| few[a].compute_mean_iou(many[b])),
            few.len(),
        )
    });
    let (totals, counts): (Vec<f64>, Vec<usize>) = groups.unzip();
    let pairs: usize = counts.iter().sum();
    (totals.iter().sum::<f64>() / pairs.max(1) as f64, pairs)
}

/// The total score of the optimal assignment of rows to distinct columns.
fn compute_max_matching(rows: usize, columns: usize, score: impl Fn(usize, usize) -> f64) -> f64 {
    const PRECISION: f64 = 1e6;
    if rows == 0 {
        return 0.0;
    }
    let scores = Matrix::from_fn(rows, columns, |(a, b)| (score(a, b) * PRECISION).round() as i64);
    kuhn_munkres(&scores).0 as f64 / PRECISION
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Boxes 50 wide and 10 high, on a canvas of 100.
    fn page(boxes: &[(&str, i64, i64)]) -> NormalizedLayout {
        let placed =
            |&(kind, x, y): &(&str, i64, i64)| (Kind::new(kind), Rect::from_units(x, y, 50, 10));
        NormalizedLayout::new(
            Size::from_units(100, 100),
            &boxes.iter().map(placed).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn miou_matches_boxes_and_layouts_by_type() {
        let real = [page(&[("a", 0, 0), ("a", 0, 20)]), page(&[("b", 0, 0)]), page(&[("c", 0, 0)])];
        let generated =
            [page(&[("b", 0, 50)]), page(&[("a", 0, 20), ("a", 0, 50)]), page(&[("b", 0, 0)])];
        assert_eq!(compute_miou(&real, &generated), (0.75, 2));
    }

    #[test]
    fn alignment_and_overlap_are_means_over_boxes() {
        let page = page(&[("a", 0, 0), ("a", 0, 5), ("a", 10, 60)]);
        assert!((page.compute_misalignment() - -(0.9f64.ln()) / 3.0).abs() < 1e-9);
        assert!((page.compute_overlap() - 1.0 / 3.0).abs() < 1e-9);
    }
}
