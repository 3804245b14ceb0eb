//! Dashboard panels, with placeholder data.

use super::ShapePainter;
use crate::Area;
use crate::shape_kind::ShapeKind;
use crate::svg_writer::Font;

impl ShapePainter<'_> {
    /// Draws a card with a title, and returns its content area.
    pub(super) fn draw_panel(&mut self) -> Area {
        self.writer.draw_outlined("card", self.area, self.radius());
        let inside = self.area.inset(12.0, 8.0);
        let (top, rest) = inside.split_top(22.0);
        let class = if self.label().is_some() { "ink bold" } else { "muted" };
        self.writer.draw_text(
            top,
            self.caption_or_type(),
            Font(self.compute_font_size().min(13.0), class),
        );
        rest.inset(0.0, 4.0)
    }

    /// Draws the content of a panel that is not a chart.
    pub(super) fn draw_panel_content(&mut self, shape_kind: ShapeKind) {
        match shape_kind {
            _ if self.area.h < 12.0 => {}
            ShapeKind::Text => {
                self.draw_placeholder_text(self.area.split_top(180.0).0, 15.0, "words in-soft")
            }
            ShapeKind::Map => {
                self.writer.draw_rect("well", self.area, 4.0);
                self.draw_media_icon(shape_kind, self.area.square(56.0));
            }
            _ => self.draw_placeholder_rows(shape_kind, self.area),
        }
    }

    pub(super) fn draw_chart(&mut self, shape_kind: ShapeKind) {
        let area = self.draw_panel();
        match shape_kind {
            _ if area.h < 8.0 => {}
            ShapeKind::BarChart => self.draw_columns(area),
            ShapeKind::BarGauge => self.draw_horizontal_bars(area),
            ShapeKind::Heatmap => self.draw_heatmap(area),
            ShapeKind::Pie => self.draw_pie(area.square(220.0)),
            ShapeKind::Gauge => self.draw_gauge(area.square(200.0)),
            ShapeKind::Stat => self.draw_stat(area),
            _ => self.draw_curve(area),
        }
    }

    fn draw_grid_lines(&mut self, area: Area) {
        let count = (area.h / 48.0).clamp(1.0, 5.0) as u32;
        let levels = (0..=count).map(|n| f64::from(n) / f64::from(count));
        self.writer.draw_lines("rule", levels.map(|down| [area.at(0.0, down), area.at(1.0, down)]));
    }

    /// A random walk between 0.1 and 0.9.
    fn generate_series(&mut self, count: usize) -> Vec<f64> {
        let (mut level, target) = (self.next_random(0.2, 0.6), self.next_random(0.35, 0.8));
        let step = |_| {
            level =
                (level + (target - level) * 0.12 + self.next_random(-0.13, 0.13)).clamp(0.1, 0.9);
            level
        };
        (0..count).map(step).collect()
    }

    fn draw_curve(&mut self, area: Area) {
        let steps = (area.w / 22.0).clamp(4.0, 48.0).floor();
        let heights = self.generate_series(steps as usize + 1).into_iter().enumerate();
        let points: Vec<_> = heights.map(|(n, up)| area.at(n as f64 / steps, 1.0 - up)).collect();
        let base = [area.at(1.0, 1.0), area.at(0.0, 1.0)];
        self.draw_grid_lines(area);
        self.writer.draw_line("accent haze", points.iter().copied().chain(base));
        self.writer.draw_line("plot", points);
    }

    fn draw_columns(&mut self, area: Area) {
        self.draw_grid_lines(area);
        let count = (area.w / 30.0).clamp(3.0, 32.0) as usize;
        for (column, up) in area.columns(count).zip(self.generate_series(count)) {
            let bar = column.inset(column.w * 0.18, 0.0).split_top(area.h * (1.0 - up)).1;
            self.writer.draw_rect("half", bar, 2.0);
        }
    }

    fn draw_horizontal_bars(&mut self, area: Area) {
        let mut fraction = 1.0;
        for row in area.rows(area.h / (area.h / 28.0).clamp(1.0, 12.0).floor()) {
            fraction *= self.next_random(0.72, 0.96);
            self.writer.draw_rect(
                "half",
                row.inset(0.0, row.h * 0.2).split_left(row.w * fraction).0,
                2.0,
            );
        }
    }

    fn draw_heatmap(&mut self, area: Area) {
        let columns = (area.w / 32.0).clamp(2.0, 16.0) as usize;
        let rows = area.rows(area.h / (area.h / 28.0).clamp(1.0, 6.0).floor());
        for cell in rows.flat_map(|row| row.columns(columns)) {
            let class =
                ["well", "tint", "tint", "half", "accent"][self.next_random(0.0, 4.4) as usize];
            self.writer.draw_rect(class, cell.inset(1.0, 1.0), 2.0);
        }
    }

    fn draw_pie(&mut self, ring: Area) {
        let (first, second) = (self.next_random(0.35, 0.55), self.next_random(0.68, 0.85));
        let slices = [
            ("ring in-accent", (0.0, first)),
            ("ring in-half", (first, second)),
            ("ring in-soft", (second, 1.0)),
        ];
        for (class, (from, to)) in slices {
            self.writer.draw_arc(class, ring, ring.w * 0.2, (from + 0.003, to - 0.003));
        }
    }

    fn draw_gauge(&mut self, ring: Area) {
        let (ring, reading) =
            (Area { y: ring.y + ring.h * 0.08, ..ring }, self.next_random(-0.1, 0.25));
        self.writer.draw_arc("words in-soft", ring, ring.w * 0.11, (-0.35, 0.35));
        self.writer.draw_arc("words in-accent", ring, ring.w * 0.11, (-0.35, reading));
        self.writer.draw_text(ring, "00", Font(ring.w * 0.26, "solid bold centre"));
    }

    /// Zeros, so that the placeholder is not mistaken for data.
    fn draw_stat(&mut self, area: Area) {
        self.writer.draw_text(area, "0,000", Font((area.h * 0.85).min(40.0), "half bold centre"));
    }
}
