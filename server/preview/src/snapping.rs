//! Snaps a dragged or nudged box to alignments, gaps and the grid.

use reglet_layout::{Alignment, Axis, Block, Component, Length, PlacementConstraints, Rect};
use reglet_render::Scale;

use crate::message::{Drag, DragHandle, Nudge};

pub(crate) struct Snapper<'a> {
    pub block: Block<'a>,
    pub subject: &'a Component,
    /// Where the subject is now.
    pub rect: Rect,
    pub scale: Scale,
    pub grid: Option<Length>,
    /// The library's common gaps on the x and y axes.
    pub gaps: [Vec<Length>; 2],
}

impl Snapper<'_> {
    pub fn snap_drag(&self, drag: Drag) -> Rect {
        let per_unit = [self.scale.x, self.scale.y];
        let to_units = |pixels: f64, axis: Axis| {
            Length::from_f64(pixels / per_unit[axis as usize]).unwrap_or_default()
        };
        let get_handle = |axis: Axis| drag.handles[axis as usize];
        let get_raw_delta = |axis: Axis| to_units(drag.delta[axis as usize], axis);
        let unsnapped = Axis::BOTH.iter().fold(self.rect, |rect, &axis| {
            self.apply_delta(rect, axis, get_handle(axis), get_raw_delta(axis))
        });
        Axis::BOTH.into_iter().fold(self.rect, |rect, axis| {
            let compute_error = |delta: &Length| (*delta - get_raw_delta(axis)).abs();
            // Zero is a target too, so that a drag along one axis keeps the other coordinate.
            let deltas = [Length::ZERO].into_iter().chain(self.list_snap_deltas(
                axis,
                get_handle(axis),
                unsnapped,
            ));
            let snapped = deltas
                .min_by_key(compute_error)
                .filter(|delta| compute_error(delta) <= to_units(drag.snap_distance, axis));
            let edge = self.get_dragged_edge(axis, get_handle(axis));
            let round_to_step = || (edge + get_raw_delta(axis)).round_to(self.get_step()) - edge;
            self.apply_delta(rect, axis, get_handle(axis), snapped.unwrap_or_else(round_to_step))
        })
    }

    /// One step, or with `far` as many as it takes, but never past a snap target.
    pub fn snap_nudge(&self, nudge: Nudge) -> Rect {
        let (axis, sign) = (nudge.axis(), if nudge.forward { 1 } else { -1 });
        let handle = if nudge.resize { DragHandle::End } else { DragHandle::Whole };
        let ahead =
            self.list_snap_deltas(axis, handle, self.rect).into_iter().map(|delta| delta * sign);
        let next_target = ahead.filter(|&distance| distance > Length::ZERO).min();
        let step = self.get_step().hundredths();
        let one_step =
            step - (self.get_dragged_edge(axis, handle) * sign).hundredths().rem_euclid(step);
        let one_step = Length::from_hundredths(one_step);
        let distance = match next_target {
            Some(distance) if nudge.far || distance < one_step => distance,
            _ => one_step,
        };
        self.apply_delta(self.rect, axis, handle, distance * sign)
    }

    /// The grid, else one unit, unless the whole screen is only a few of those.
    fn get_step(&self) -> Length {
        let unit = if self.scale.x > 300.0 { Length::TOLERANCE } else { Length::from_units(1) };
        self.grid.unwrap_or(unit)
    }

    fn get_dragged_edge(&self, axis: Axis, handle: DragHandle) -> Length {
        if handle == DragHandle::End { self.rect.end(axis) } else { self.rect.start(axis) }
    }

    /// Keeps the box off its parent's caption and frame, unless it is there already.
    fn compute_min_start(&self, axis: Axis) -> Length {
        let origin = self.block.parent.content_origin.on(axis);
        if origin > Length::ZERO && self.rect.start(axis) >= origin { origin } else { -Length::MAX }
    }

    /// A box never shrinks below one step, and never leaves the range that a file can hold.
    fn apply_delta(&self, rect: Rect, axis: Axis, handle: DragHandle, delta: Length) -> Rect {
        let (start, extent) = (rect.start(axis), rect.size().on(axis));
        let max_shrink = (extent - self.get_step()).max(Length::ZERO);
        let (start, extent) = match handle {
            DragHandle::Whole => (start + delta, extent),
            DragHandle::Start => (start + delta.min(max_shrink), extent - delta.min(max_shrink)),
            DragHandle::End => (start, extent + delta.max(-max_shrink)),
            DragHandle::None => (start, extent),
        };
        let min_start = self.compute_min_start(axis);
        let overshoot = if handle == DragHandle::Start {
            (min_start - start).max(Length::ZERO)
        } else {
            Length::ZERO
        };
        let (start, extent) =
            (start.clamp(min_start, Length::MAX), (extent - overshoot).min(Length::MAX));
        match axis {
            Axis::X => Rect { x: start, w: extent, ..rect },
            Axis::Y => Rect { y: start, h: extent, ..rect },
        }
    }

    /// The deltas that align the box, give it a common gap, or satisfy its `where`. Gaps count
    /// only to the siblings that it faces at `near`.
    fn list_snap_deltas(&self, axis: Axis, handle: DragHandle, near: Rect) -> Vec<Length> {
        let mut deltas = Vec::new();
        let mut add_target = |line: Alignment, coordinate: Length| {
            let delta = coordinate - self.rect.compute_alignment_coordinate(axis, line);
            let is_on_step =
                (self.get_dragged_edge(axis, handle) + delta).is_multiple_of(self.get_step());
            let may_leave_steps = self.grid.is_none() && line != Alignment::Centre;
            if handle.get_moved_alignments().contains(&line) && (is_on_step || may_leave_steps) {
                deltas.push(delta);
            }
        };
        let gaps = &self.gaps[axis as usize];
        let siblings = self.block.children().iter().filter(|child| child.id != self.subject.id);
        for sibling in siblings.filter_map(Component::solid_rect) {
            Alignment::ALL.into_iter().for_each(|line| {
                add_target(line, sibling.compute_alignment_coordinate(axis, line))
            });
            for &gap in gaps
                .iter()
                .filter(|_| sibling.compute_overlap_length(near, axis.other()) > Length::ZERO)
            {
                add_target(Alignment::Start, sibling.end(axis) + gap);
                add_target(Alignment::End, sibling.start(axis) - gap);
            }
        }
        if let Some(canvas) = self.block.canvas() {
            add_target(
                Alignment::Centre,
                canvas.compute_alignment_coordinate(axis, Alignment::Centre),
            );
            for &margin in gaps.iter().chain([&Length::ZERO]) {
                add_target(Alignment::Start, margin);
                add_target(Alignment::End, canvas.end(axis) - margin);
            }
        }
        if handle == DragHandle::Whole && !self.subject.relations.is_empty() {
            let allowed = PlacementConstraints::new(&self.block, self.subject)
                .compute_position_range(self.rect.size())
                .on(axis);
            let ends = [allowed.min, allowed.max]
                .into_iter()
                .filter(|coordinate| coordinate.abs() <= Length::MAX);
            ends.for_each(|coordinate| add_target(Alignment::Start, coordinate));
        }
        deltas
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHOLE: [DragHandle; 2] = [DragHandle::Whole; 2];

    /// Moves `button`, with a common gap of 16.
    fn check(grid: Option<i64>, gesture: impl Fn(&Snapper) -> Rect, expected: &str) {
        let text = "screen s 800x600 {\n input 320x40 at 33,100\n button 120x40 at 500,403\n}";
        let document = reglet_syntax::parse(text);
        let block = Block::root(&document.screens()[0]);
        let (subject, gaps) =
            (&block.children()[1], [(); 2].map(|()| vec![Length::from_units(16)]));
        let (rect, scale) = (subject.rect().unwrap(), Scale::from_screen(block.screen));
        let snapper =
            Snapper { block, subject, rect, scale, grid: grid.map(Length::from_units), gaps };
        assert_eq!(gesture(&snapper).to_string(), expected);
    }

    fn drag_by(
        handles: [DragHandle; 2],
        delta: [f64; 2],
        snap_distance: f64,
    ) -> impl Fn(&Snapper) -> Rect {
        move |snapper| snapper.snap_drag(Drag { handles, delta, snap_distance })
    }

    fn nudge_left(far: bool, resize: bool) -> impl Fn(&Snapper) -> Rect {
        move |snapper| snapper.snap_nudge(Nudge { vertical: false, forward: false, resize, far })
    }

    #[test]
    fn a_drag_snaps_to_lines_and_gaps() {
        check(None, drag_by(WHOLE, [-264.0, -244.0], 6.0), "120x40 at 233,156");
        check(None, drag_by(WHOLE, [-264.3, -244.0], 0.0), "120x40 at 236,159");
        check(None, drag_by(WHOLE, [50.0, 4.0], 6.0), "120x40 at 550,403");
    }

    #[test]
    fn a_grid_wins_over_lines_that_are_off_it() {
        check(Some(8), drag_by(WHOLE, [-266.0, -244.0], 6.0), "120x40 at 232,160");
    }

    #[test]
    fn a_resize_moves_one_edge_and_keeps_a_size() {
        check(
            None,
            drag_by([DragHandle::Start, DragHandle::None], [-465.0, 50.0], 6.0),
            "587x40 at 33,403",
        );
        check(
            None,
            drag_by([DragHandle::End, DragHandle::Start], [-900.0, 900.0], 6.0),
            "1x1 at 500,442",
        );
    }

    #[test]
    fn arrows_go_one_step_or_to_the_next_target() {
        check(None, nudge_left(false, false), "120x40 at 499,403");
        check(Some(8), nudge_left(false, false), "120x40 at 496,403");
        check(None, nudge_left(true, false), "120x40 at 340,403");
        check(None, nudge_left(false, true), "119x40 at 500,403");
    }
}
