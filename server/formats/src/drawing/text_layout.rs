use reglet_layout::Alignment;
use reglet_text::{Font, measure_wrapped};

use crate::geometry::Bounds;

/// From the top of a capital to the bottom of a descender, in ems.
const GLYPH_HEIGHT: f64 = 0.9;

/// How a tool lays out text in a box.
pub(crate) struct TextLayout {
    pub font_size: f64,
    pub is_bold: bool,
    pub line_height: f64,
    pub wraps: bool,
    /// Horizontal, then vertical.
    pub alignments: [Alignment; 2],
}

impl TextLayout {
    /// Estimates the part of `frame` that the glyphs of `text` cover.
    pub fn compute_glyph_bounds(&self, text: &str, frame: Bounds) -> Bounds {
        let font = Font { size: self.font_size as f32, is_bold: self.is_bold };
        let max_width = if self.wraps { frame.width as f32 } else { f32::INFINITY };
        let extent = measure_wrapped(text, font, max_width);
        // The measured font is not the drawing's, so it may wrap a line that fits.
        let max_line_count = (frame.height / self.line_height).round().max(1.0);
        let width = f64::from(extent.width);
        let height = (extent.line_count as f64).min(max_line_count) * self.line_height;
        let [x_factor, y_factor] = self.alignments.map(|alignment| match alignment {
            Alignment::Start => 0.0,
            Alignment::Centre => 0.5,
            Alignment::End => 1.0,
        });
        let x = frame.x + (frame.width - width) * x_factor;
        let y = frame.y + (frame.height - height) * y_factor;
        Self::trim_leading(Bounds { x, y, width, height }, self.font_size, self.line_height)
    }

    /// `lines` without the blank space above the first line and below the last.
    pub fn trim_leading(lines: Bounds, font_size: f64, line_height: f64) -> Bounds {
        let leading = (line_height - font_size * GLYPH_HEIGHT).min(lines.height / 2.0).max(0.0);
        Bounds { y: lines.y + leading / 2.0, height: lines.height - leading, ..lines }
    }
}
