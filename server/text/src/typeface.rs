//! The source of advance widths: the bundled metrics, or a font file.

use harfrust::{Buffer, ShapeOptions, ShaperFont};

use crate::Font;
use crate::measure::sum_advances;

/// The fraction by which a glyph without metrics may be narrower than its estimate.
const ESTIMATE_TOLERANCE: f32 = 0.3;
/// Families with the widths of the bundled metrics.
const METRIC_COMPATIBLE_FAMILIES: [&str; 4] = ["Arial", "Helvetica", "Liberation Sans", "Arimo"];

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Typeface {
    #[default]
    Bundled,
    File(FontFile),
}

#[derive(Clone)]
pub struct FontFile {
    font: harfrust::Font,
    bytes: std::sync::Arc<Vec<u8>>,
}

impl PartialEq for FontFile {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl std::fmt::Debug for FontFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FontFile").finish_non_exhaustive()
    }
}

impl FontFile {
    /// The shaped width of `text` in ems. `None` if the font lacks one of its glyphs.
    fn shape_text(&self, text: &str) -> Option<f32> {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, ShapeOptions::new()).ok()?;
        let is_complete = buffer.glyph_infos().iter().all(|info| info.glyph_id != 0);
        let width: f32 = buffer.glyph_positions().iter().map(|glyph| glyph.x_advance as f32).sum();
        is_complete.then_some(width / f32::from(self.font.units_per_em()))
    }
}

impl Typeface {
    /// The first font of a TrueType or OpenType file. `None` if `bytes` hold none.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        let bytes = std::sync::Arc::new(bytes);
        let source: std::sync::Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
        let font = harfrust::Font::new(source, 0).filter(|font| font.units_per_em() > 0)?;
        Some(Self::File(FontFile { font, bytes }))
    }

    /// The width of one line of `text`, in pixels.
    pub(crate) fn measure_line(&self, text: &str, font: Font) -> f32 {
        match self {
            Self::File(file) if let Some(ems) = file.shape_text(text) => ems * font.size,
            _ => sum_advances(text, font),
        }
    }

    /// The fraction by which `text` may be narrower than measured, for its glyphs without metrics.
    pub(crate) fn compute_tolerance(&self, text: &str, font: Font) -> f32 {
        if text.is_ascii() || matches!(self, Self::File(file) if file.shape_text(text).is_some()) {
            return 0.0;
        }
        let estimated = text.chars().filter(|&character| !font.has_metrics(character));
        let width: f32 = estimated.map(|character| font.measure_advance(character)).sum();
        ESTIMATE_TOLERANCE * width / sum_advances(text, font).max(f32::EPSILON)
    }
}

/// Whether the bundled metrics are those of `family`.
pub fn is_metric_compatible(family: &str) -> bool {
    METRIC_COMPATIBLE_FAMILIES.iter().any(|known| known.eq_ignore_ascii_case(family.trim()))
}
