//! Fixes that move a component. Each new box is valid, so none adds an error.

use reglet_layout::{Axis, Change, Length, PlacementConstraints, Point, Rect, Units};

use super::{Applicability, Fix, FixContext};

impl FixContext<'_> {
    /// Moves the component to the box that `choose` returns for its constraints and current box.
    /// The title is `verb`, the component, `purpose`, and the new position.
    pub fn relocate(
        &self,
        title: [&str; 2],
        choose: impl FnOnce(&PlacementConstraints, Rect) -> Option<Rect>,
    ) -> Option<Fix> {
        self.relocate_from(self.subject?.1.rect()?, title, choose)
    }

    /// Like [`Self::relocate`], but the length of the move is measured from `origin`.
    pub fn relocate_from(
        &self,
        origin: Rect,
        [verb, purpose]: [&str; 2],
        choose: impl FnOnce(&PlacementConstraints, Rect) -> Option<Rect>,
    ) -> Option<Fix> {
        let (block, component) = self.subject?;
        let (constraints, old) = (PlacementConstraints::new(&block, component), component.rect()?);
        let new = choose(&constraints, old).filter(|&new| new != old && constraints.allows(new))?;
        let geometry = match new.size() == old.size() {
            true => format!("at {}", new.position()),
            false => new.to_string(),
        };
        let is_near = compute_distance(origin, new) <= compute_max_move(old, block.screen.units);
        Some(Fix::new(
            if is_near { Applicability::Unsafe } else { Applicability::Manual },
            format!("{verb} {component} {purpose} ({geometry})"),
            Change::SetRect(component.id, new),
        ))
    }

    /// The valid box nearest to `rect`, on the grid if that is close by.
    pub fn find_nearest_valid(
        &self,
        constraints: &PlacementConstraints,
        rect: Rect,
    ) -> Option<Rect> {
        let nearest = constraints.find_nearest_valid_rect(rect.size(), rect.position())?;
        self.find_nearest_on_grid(constraints, nearest)
            .filter(|_| nearest != rect)
            .or(Some(nearest))
    }

    /// A free position near `rect`: the scorer's, if it has one about as near as any, and else the
    /// nearest that is clear of what `rect` ran into by the block's most common gap.
    pub fn find_nearest_spaced(
        &self,
        constraints: &PlacementConstraints,
        rect: Rect,
    ) -> Option<Rect> {
        let (block, component) = self.subject?;
        let flush = constraints
            .find_nearest_valid_rect(rect.size(), rect.position())
            .filter(|&flush| flush != rect)?;
        let suggested = self.context.scorer.map(|scorer| scorer.suggest_rects(&block, component));
        let max_move = compute_max_move(rect, block.screen.units);
        let flush_distance = compute_distance(flush, rect);
        // A position that only a person may choose must not displace one that `--unsafe-fixes` takes.
        let max_distance = if flush_distance <= max_move { max_move } else { Length::UNBOUNDED };
        let is_near = |other: &Rect| compute_distance(*other, rect) <= max_distance;
        let is_about_as_near =
            |other: &Rect| compute_distance(*other, rect) <= flush_distance + rect.w.min(rect.h);
        if let Some(suggested) =
            suggested.into_iter().flatten().filter(is_near).find(is_about_as_near)
        {
            return Some(suggested);
        }
        let gap_offset = |axis| {
            let direction = (flush.start(axis) - rect.start(axis)).hundredths().signum();
            block.find_common_gap(axis) * direction
        };
        let spaced = flush.translate(Point { x: gap_offset(Axis::X), y: gap_offset(Axis::Y) });
        let best = if constraints.allows(spaced) && is_near(&spaced) { spaced } else { flush };
        self.find_nearest_on_grid(constraints, best).filter(is_near).or(Some(best))
    }

    /// The nearest valid grid point around the position of `rect`.
    pub fn find_nearest_on_grid(
        &self,
        constraints: &PlacementConstraints,
        rect: Rect,
    ) -> Option<Rect> {
        let grid = self.context.grid?;
        let list_multiples = |value: Length| {
            let nearest = value.round_to(grid);
            [nearest, nearest + grid * (value - nearest).hundredths().signum()]
        };
        let candidates = list_multiples(rect.x)
            .into_iter()
            .flat_map(|x| list_multiples(rect.y).map(|y| Rect { x, y, ..rect }));
        candidates
            .filter(|&candidate| constraints.allows(candidate))
            .min_by_key(|&candidate| compute_distance(candidate, rect))
    }
}

fn compute_distance(a: Rect, b: Rect) -> Length {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

/// How far an unsafe fix may move `rect`: enough to clear a neighbor of its own size.
fn compute_max_move(rect: Rect, units: Units) -> Length {
    let [min, max] = match units {
        Units::Pixels => [32, 96],
        Units::DialogUnits => [16, 48],
        Units::GridCells => [2, 24],
    };
    (rect.w.min(rect.h) * 3 / 2).clamp(Length::from_units(min), Length::from_units(max))
}
