use reglet_layout::Length;
use reglet_text::{Typeface, is_metric_compatible};

/// The bundled metrics have no kerning, which narrows text by up to this fraction.
const KERNING_TOLERANCE: f32 = 0.02;
/// Another sans-serif family may be narrower by this fraction.
const FAMILY_TOLERANCE: f32 = 0.08;

/// The `[text]` table: the font of the labels in `.layout` files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextSettings {
    pub font: LayoutFont,
    pub size: Option<Length>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LayoutFont {
    pub(crate) typeface: Typeface,
    /// Whether `typeface` has the font's own advance widths.
    has_own_metrics: bool,
}

impl TextSettings {
    pub(crate) const NONE: &Self = &Self {
        font: LayoutFont { typeface: Typeface::Bundled, has_own_metrics: false },
        size: None,
    };
}

impl LayoutFont {
    pub fn from_family(family: &str) -> Self {
        Self { typeface: Typeface::Bundled, has_own_metrics: is_metric_compatible(family) }
    }

    /// `None` if `bytes` are not a TrueType or OpenType font.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        Some(Self { typeface: Typeface::from_bytes(bytes)?, has_own_metrics: true })
    }

    pub(crate) fn get_tolerance(&self) -> f32 {
        match self.typeface {
            Typeface::File(_) => 0.0,
            Typeface::Bundled if self.has_own_metrics => KERNING_TOLERANCE,
            Typeface::Bundled => FAMILY_TOLERANCE,
        }
    }
}
