//! The state of a flow layout, which appends one run of cells at a time.

use reglet_layout::{Axis, Length, Rect};

use crate::problem::Problem;
use crate::role::Role;
use crate::rows::Cell;

pub struct FlowBuilder<'a> {
    pub problem: &'a Problem<'a>,
    pub rects: Vec<Rect>,
    /// The width of the label column. `None` puts labels above their fields.
    pub label_width: Option<Length>,
    pub allows_side_column: bool,
    pub left: Length,
    pub right: Length,
    /// The top of a new column.
    pub top: Length,
    /// The top of the next row.
    pub y: Length,
    /// The right edge of the column's content, to which buttons align.
    pub content_right: Length,
    /// `None` if the block scrolls or has no height yet.
    pub max_bottom: Option<Length>,
}

impl FlowBuilder<'_> {
    pub fn add_run(&mut self, run: &[Cell]) {
        let index = run[0].index;
        match self.problem.items[index].role {
            _ if self.problem.children()[index].position.is_some() => {
                self.skip_positioned(self.rects[index])
            }
            role @ (Role::Header | Role::Footer) => self.add_header_or_footer(index, role),
            Role::Sidebar => self.add_sidebar(index),
            _ if self.starts_with_column(run) => {
                self.add_sidebar(index);
                self.add_run(&run[1..]);
            }
            _ => self.wrap_run(run).into_iter().for_each(|row| self.add_row(row)),
        }
    }

    /// Whether the first of several panels is narrow, and tall enough for rows of the rest.
    fn starts_with_column(&self, run: &[Cell]) -> bool {
        let [first, second, _, ..] = run else { return false };
        let (first, second) = (self.rects[first.index], self.rects[second.index]);
        self.content_right <= self.left
            && self.problem.items[run[0].index].role.is_panel()
            && first.h * 2 >= second.h * 3
            && first.w * 3 <= self.right - self.left
    }

    pub fn gap(&self, axis: Axis) -> Length {
        self.round_up_to_grid(self.problem.style().gap(axis))
    }

    pub fn round_up_to_grid(&self, length: Length) -> Length {
        self.problem.style().grid.map_or(length, |grid| length.round_up_to(grid))
    }

    pub fn lacks_size(&self, index: usize) -> bool {
        self.problem.children()[index].size.is_none()
    }

    /// Moves the cursor or the bounds past a child with a given position.
    fn skip_positioned(&mut self, rect: Rect) {
        let canvas = self.problem.canvas;
        let is_column = rect.h * 2 > canvas.h && rect.w * 5 < canvas.w * 2;
        if is_column && rect.x * 2 < canvas.w {
            self.left = self.left.max(self.round_up_to_grid(rect.right() + self.problem.margin));
        } else if is_column
            || (rect.x * 2 > canvas.w && rect.h > self.problem.style().control_height * 3)
        {
            self.right = self.right.min(rect.x - self.problem.margin);
        } else if self.max_bottom.is_some_and(|max_bottom| rect.bottom() >= max_bottom) {
            self.max_bottom = Some(rect.y - self.gap(Axis::Y));
        } else {
            self.y = self.y.max(self.round_up_to_grid(rect.bottom() + self.gap(Axis::Y)));
            if rect.w < canvas.w {
                self.content_right = self.content_right.max(rect.right());
            } else {
                self.top = self.y;
            }
        }
    }

    fn add_header_or_footer(&mut self, index: usize, role: Role) {
        let (canvas, margin) = (self.problem.canvas, self.problem.margin);
        let mut rect = self.rects[index];
        if self.lacks_size(index) {
            rect.w = canvas.w;
        }
        rect.x = if rect.w + margin > canvas.w { Length::ZERO } else { self.left };
        if role == Role::Footer {
            let at_bottom = canvas.h - rect.h;
            rect.y = if self.max_bottom.is_some() { at_bottom } else { at_bottom.max(self.y) };
            self.max_bottom = self.max_bottom.map(|_| rect.y - margin);
        } else {
            rect.y = if self.y == margin && rect.x == Length::ZERO { Length::ZERO } else { self.y };
            self.top = self.round_up_to_grid(rect.bottom() + margin);
        }
        self.y = if self.max_bottom.is_some() && role == Role::Footer {
            self.y
        } else {
            self.round_up_to_grid(rect.bottom() + margin)
        };
        self.rects[index] = rect;
    }

    /// On the left, or on the right if the column already has content.
    fn add_sidebar(&mut self, index: usize) {
        let (problem, mut rect) = (self.problem, self.rects[index]);
        let is_first = self.content_right <= self.left;
        let is_footer = |other: &usize| problem.items[*other].role == Role::Footer;
        let footer_height: Length =
            (0..self.rects.len()).filter(is_footer).map(|f| self.rects[f].h).sum();
        rect.x = if is_first { self.left } else { self.right - rect.w };
        rect.y = if is_first { self.y } else { self.top };
        if self.lacks_size(index) && problem.items[index].role == Role::Sidebar {
            let available = problem.canvas.h - problem.margin - footer_height - rect.y;
            rect.h = if self.max_bottom.is_some() && available > Length::ZERO {
                available
            } else {
                available.max(rect.h)
            };
        }
        if is_first {
            self.left = self.round_up_to_grid(rect.right() + problem.margin);
        } else {
            self.right = rect.x - problem.margin;
        }
        self.rects[index] = rect;
    }
}
