//! Vertical compaction, with the results of react-grid-layout's.

use reglet_layout::{Length, Rect};
use reglet_source::UnsupportedChange;

const CELL: Length = Length::from_units(1);
/// Collision tests. Compaction is quadratic or worse only if thousands of panels overlap.
const MAX_STEPS_PER_PANEL: usize = 20_000;
const MAX_STEPS: usize = 200_000_000;

#[derive(Debug)]
pub struct CompactionLimitError;

impl CompactionLimitError {
    pub const MESSAGE: &str = "too many panels overlap to compute where Grafana displays them";
}

impl From<CompactionLimitError> for UnsupportedChange {
    fn from(_: CompactionLimitError) -> Self {
        Self(CompactionLimitError::MESSAGE.into())
    }
}

/// Moves each of `rects`, which are sorted by `y` and then `x`, up until it collides with an
/// earlier one, and then down until it does not.
pub fn compact(rects: &mut [Rect]) -> Result<(), CompactionLimitError> {
    let remaining_steps = rects.len().saturating_mul(MAX_STEPS_PER_PANEL).min(MAX_STEPS);
    let mut compactor = Compactor { rects, max_bottoms: Vec::new(), remaining_steps };
    (0..compactor.rects.len()).try_for_each(|index| compactor.settle_rect(index))
}

struct Compactor<'a> {
    rects: &'a mut [Rect],
    /// For each settled box, the maximum bottom edge of it and those before it.
    max_bottoms: Vec<Length>,
    remaining_steps: usize,
}

impl Compactor<'_> {
    fn settle_rect(&mut self, index: usize) -> Result<(), CompactionLimitError> {
        let max_bottom = self.max_bottoms.last().copied().unwrap_or_default();
        self.rects[index].y = self.rects[index].y.clamp(Length::ZERO, max_bottom);
        if self.find_first_collision(index)?.is_none() {
            // It stops one cell inside the box above. Resolving that collision pushes later boxes.
            self.rects[index].y = (self.find_nearest_bottom(index)? - CELL).max(Length::ZERO);
        }
        while let Some(collision) = self.find_first_collision(index)? {
            self.push_down(index, collision.bottom())?;
        }
        self.max_bottoms.push(max_bottom.max(self.rects[index].bottom()));
        Ok(())
    }

    fn find_first_collision(&mut self, index: usize) -> Result<Option<Rect>, CompactionLimitError> {
        let rect = self.rects[index];
        let start = self.max_bottoms.partition_point(|&bottom| bottom <= rect.y);
        let offset = self.rects[start..index].iter().position(|other| other.overlaps(rect));
        self.consume_steps(offset.unwrap_or(index - start))?;
        Ok(offset.map(|offset| self.rects[start + offset]))
    }

    /// The lowest bottom edge of the settled boxes directly above the one at `index`, or 0.
    fn find_nearest_bottom(&mut self, index: usize) -> Result<Length, CompactionLimitError> {
        let (rect, mut bottom) = (self.rects[index], Length::ZERO);
        let space_above = Rect { y: Length::ZERO, h: rect.y, ..rect };
        for other_index in (0..index).rev() {
            if self.max_bottoms[other_index] <= bottom {
                break;
            }
            self.consume_steps(1)?;
            if self.rects[other_index].overlaps(space_above) {
                bottom = bottom.max(self.rects[other_index].bottom());
            }
        }
        Ok(bottom)
    }

    /// Moves the box at `index` to `y`. Each later box that it would hit one cell further down is
    /// pushed below it, transitively.
    fn push_down(&mut self, index: usize, y: Length) -> Result<(), CompactionLimitError> {
        self.rects[index].y += CELL;
        let mut stack = vec![(index, y, index + 1)];
        while let Some((current, target_y, start)) = stack.pop() {
            let rect = self.rects[current];
            let mut later = self.rects[start..].iter();
            let offset = later.position(|other| other.y > rect.bottom() || other.overlaps(rect));
            let next = offset.map_or(self.rects.len(), |offset| start + offset);
            self.consume_steps(next - start)?;
            match self.rects.get_mut(next).filter(|other| other.overlaps(rect)) {
                Some(other) => {
                    other.y += CELL;
                    stack.extend([
                        (current, target_y, next + 1),
                        (next, target_y + rect.h, next + 1),
                    ]);
                }
                None => self.rects[current].y = target_y,
            }
        }
        Ok(())
    }

    fn consume_steps(&mut self, count: usize) -> Result<(), CompactionLimitError> {
        self.remaining_steps =
            self.remaining_steps.checked_sub(count + 1).ok_or(CompactionLimitError)?;
        Ok(())
    }
}
