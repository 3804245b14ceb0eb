//! Wraps runs of cells into rows, then sizes and aligns the cells of each row.

use reglet_layout::{Axis, Length, Point, Rect};

use super::builder::FlowBuilder;
use crate::role::Role;
use crate::rows::Cell;

impl FlowBuilder<'_> {
    /// The offset of the cell's child from the cell's origin.
    fn compute_label_offset(&self, cell: Cell) -> Point {
        let half_gap = self.round_up_to_grid(self.problem.style().gap(Axis::Y) / 2);
        match (cell.label, self.label_width) {
            (None, _) => Point::ORIGIN,
            (Some(_), Some(width)) => {
                Point { x: self.round_up_to_grid(width + self.gap(Axis::X)), y: Length::ZERO }
            }
            (Some(label), None) => {
                Point { x: Length::ZERO, y: self.round_up_to_grid(self.rects[label].h + half_gap) }
            }
        }
    }

    fn compute_cell_width(&self, cell: Cell) -> Length {
        let label = cell.label.map_or(Length::ZERO, |label| self.rects[label].w);
        self.round_up_to_grid(
            (self.compute_label_offset(cell).x + self.rects[cell.index].w).max(label),
        )
    }

    /// Whether the cell's width stretches to fill its row.
    fn is_flexible(&self, cell: Cell) -> bool {
        let item = &self.problem.items[cell.index];
        let is_container = !self.problem.children()[cell.index].children.is_empty();
        self.lacks_size(cell.index)
            && match item.role {
                Role::Bar | Role::Divider => true,
                role if role.is_panel() => {
                    self.problem.style().is_cell_grid || (!is_container && item.has_default_size)
                }
                role => role.has_label() || matches!(role, Role::Text | Role::Heading),
            }
    }

    /// Splits a run into rows that fit. Equal panels are distributed evenly over them.
    pub fn wrap_run<'r>(&self, run: &'r [Cell]) -> Vec<&'r [Cell]> {
        let (gap, available) = (self.gap(Axis::X), self.right - self.left);
        let compute_min_width = |&cell: &Cell| match self.problem.items[cell.index].role {
            role if role.has_label() && self.is_flexible(cell) => self
                .compute_cell_width(cell)
                .min(self.compute_label_offset(cell).x + self.problem.style().control_height * 4),
            _ => self.compute_cell_width(cell),
        };
        let is_even = run.iter().all(|cell| {
            self.is_flexible(*cell) && compute_min_width(cell) == compute_min_width(&run[0])
        });
        let (mut rows, mut rest) = (Vec::new(), run);
        while !rest.is_empty() {
            let ends = rest.iter().scan(-gap, |end, cell| {
                Some(*end + gap + compute_min_width(cell)).inspect(|&e| *end = e)
            });
            let fitting_count = ends.take_while(|&end| end <= available).count().max(1);
            let count = if is_even {
                rest.len().div_ceil(rest.len().div_ceil(fitting_count))
            } else {
                fitting_count
            };
            rows.push(&rest[..count]);
            rest = &rest[count..];
        }
        rows
    }

    pub fn add_row(&mut self, row: &[Cell]) {
        let role = self.problem.items[row[row.len() - 1].index].role;
        let height = row
            .iter()
            .map(|&cell| self.compute_label_offset(cell).y + self.rects[cell.index].h)
            .max();
        let height = height.unwrap_or_default();
        self.start_column_if_needed(row, height);
        self.distribute_width(row, role);
        let get_kind = |cell: &Cell| &self.problem.children()[cell.index].kind;
        let has_one_kind =
            role.is_panel() && row.iter().all(|cell| get_kind(cell) == get_kind(&row[0]));
        let has_equal_heights =
            has_one_kind || (role.is_panel() && self.problem.style().is_cell_grid);
        for cell in row {
            if has_equal_heights && self.lacks_size(cell.index) {
                self.rects[cell.index].h = height;
            }
        }

        let gap = self.gap(Axis::X);
        let total =
            row.iter().map(|&cell| self.compute_cell_width(cell) + gap).sum::<Length>() - gap;
        let is_right_aligned = role == Role::Button && self.content_right - self.left >= total;
        let mut x = if is_right_aligned { self.content_right - total } else { self.left };
        let is_short = height <= self.problem.style().control_height * 2;
        for &cell in row {
            let (label_offset, rect) = (self.compute_label_offset(cell), self.rects[cell.index]);
            let y_offset = if is_short && cell.label.is_none() {
                (height - rect.h) / 2
            } else {
                label_offset.y
            };
            self.rects[cell.index] = Rect { x: x + label_offset.x, y: self.y + y_offset, ..rect };
            if let Some(label) = cell.label {
                let first_line = rect.h.min(self.problem.style().control_height);
                let y_offset = if label_offset.y == Length::ZERO {
                    (first_line - self.rects[label].h) / 2
                } else {
                    Length::ZERO
                };
                self.rects[label] =
                    Rect { x, y: self.y + y_offset.max(Length::ZERO), ..self.rects[label] };
            }
            x += self.compute_cell_width(cell) + gap;
        }
        let is_title = role == Role::Heading && self.content_right <= self.left;
        self.y = self.round_up_to_grid(self.y + height + self.gap(Axis::Y));
        if is_title {
            self.top = self.y;
        } else if role.is_panel()
            || role.has_label()
            || row.len() > 1
            || self.content_right > self.left
        {
            self.content_right =
                self.content_right.max(self.rects[row[row.len() - 1].index].right());
        }
    }

    /// Starts a column on the right, if the row fits there and is a container or does not fit below.
    fn start_column_if_needed(&mut self, row: &[Cell], height: Length) {
        let left = self.round_up_to_grid(self.content_right + self.gap(Axis::X) * 2);
        let width: Length = row.iter().map(|&cell| self.compute_cell_width(cell)).sum();
        let is_full = self.max_bottom.is_some_and(|max_bottom| self.y + height > max_bottom);
        let is_container = |cell: &Cell| !self.problem.children()[cell.index].children.is_empty();
        let is_side_column =
            self.allows_side_column && row.len() == 1 && row.iter().all(is_container);
        if (is_full || is_side_column)
            && self.y > self.top
            && self.content_right > self.left
            && left + width <= self.right
        {
            (self.left, self.content_right, self.y) = (left, left, self.top);
        }
    }

    /// Panels fill the column. Fields and text share the width of one field, up to the column's.
    fn distribute_width(&mut self, row: &[Cell], role: Role) {
        let (style, gap) = (self.problem.style(), self.gap(Axis::X));
        let flexible: Vec<usize> =
            row.iter().filter(|&&c| self.is_flexible(c)).map(|c| c.index).collect();
        let used_width =
            row.iter().map(|&cell| self.compute_cell_width(cell) + gap).sum::<Length>() - gap;
        let max_width =
            row.iter().map(|&cell| self.compute_cell_width(cell)).max().unwrap_or_default();
        let available = self.right - self.left;
        let total = match role.is_panel() || role.is_full_width() {
            true => available,
            false if row.iter().all(|cell| cell.label.is_some()) => {
                max_width.max(style.control_height * 5 * row.len() as i64).min(available)
            }
            false => used_width.min(available),
        };
        let mut remaining = total - used_width
            + flexible.iter().map(|&index| self.round_up_to_grid(self.rects[index].w)).sum();
        if remaining <= Length::ZERO {
            return;
        }
        for (order_index, &index) in flexible.iter().enumerate() {
            let width = remaining / (flexible.len() - order_index) as i64;
            let width = if order_index + 1 == flexible.len() {
                width
            } else {
                width.round_down_to(style.step)
            };
            self.rects[index].w = width.max(style.step);
            remaining -= width;
        }
    }
}
