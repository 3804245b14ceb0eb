//! A page that is filled from the top, one row at a time.

use fastrand::Rng;
use reglet_layout::{Component, Kind, Name, NodeId, Rect, Screen, Size};

#[derive(Default)]
pub struct PageBuilder {
    children: Vec<Component>,
    /// The top of the current row.
    top: i64,
    /// The lowest edge so far.
    pub bottom: i64,
}

impl PageBuilder {
    /// Starts a row, `gap` below everything so far.
    pub fn start_row(&mut self, gap: i64) -> &mut Self {
        self.top = self.bottom + gap;
        self
    }

    pub fn add(&mut self, kind: &str, x: i64, w: i64, h: i64) -> &mut Self {
        self.add_with_offset(kind, x, 0, w, h)
    }

    /// Adds a component `y_offset` below the top of the row.
    pub fn add_with_offset(
        &mut self,
        kind: &str,
        x: i64,
        y_offset: i64,
        w: i64,
        h: i64,
    ) -> &mut Self {
        let y = self.top + y_offset;
        self.children.push(Component::from_rect(Kind::new(kind), Rect::from_units(x, y, w, h)));
        self.bottom = self.bottom.max(y + h);
        self
    }

    pub fn count(&self) -> usize {
        self.children.len()
    }

    /// The screen, with its components in reading order.
    pub fn finish(mut self, w: i64, h: i64) -> Screen {
        self.children.sort_by_key(|child| child.position.map(|at| (at.y, at.x)));
        let mut screen =
            Component::new_screen(Name::new("page"), Size::from_units(w, h), self.children);
        screen.assign_ids(NodeId::default());
        screen
    }
}

pub fn choose<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub fn sample_percent(rng: &mut Rng, probability: u32) -> bool {
    rng.u32(..100) < probability
}
