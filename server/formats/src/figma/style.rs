//! The nested properties of a node.

use reglet_layout::Alignment;
use serde::Deserialize;

use crate::drawing::TextLayout;
use crate::lazy_value::LazyValue;

/// A fill, a stroke or an effect.
#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
pub(super) struct PaintStyle<'a> {
    r#type: LazyValue<'a>,
    visible: Option<bool>,
    opacity: Option<f64>,
    color: Option<Color>,
}

#[derive(Deserialize)]
struct Color {
    a: Option<f64>,
}

impl PaintStyle<'_> {
    pub fn is_image(&self) -> bool {
        self.r#type.to_text() == "IMAGE"
    }

    pub fn compute_opacity(&self) -> f64 {
        // Gradients usually fade out.
        let default_alpha = if self.r#type.to_text().starts_with("GRADIENT") { 0.5 } else { 1.0 };
        let alpha = self.color.as_ref().and_then(|color| color.a).unwrap_or(default_alpha);
        self.opacity.unwrap_or(1.0) * alpha
    }
}

pub(super) fn list_visible_paints(paints: LazyValue) -> Vec<PaintStyle> {
    let mut paints: Vec<PaintStyle> = paints.parse().unwrap_or_default();
    paints.retain(|paint| paint.visible != Some(false) && paint.compute_opacity() > 0.0);
    paints
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
pub(super) struct TypeStyle<'a> {
    text_align_horizontal: LazyValue<'a>,
    text_align_vertical: LazyValue<'a>,
    font_size: LazyValue<'a>,
    font_weight: LazyValue<'a>,
    line_height_px: LazyValue<'a>,
}

impl TypeStyle<'_> {
    /// Horizontal, then vertical.
    pub fn get_alignments(&self) -> [Option<Alignment>; 2] {
        [self.text_align_horizontal, self.text_align_vertical].map(|value| {
            match &*value.to_text() {
                "LEFT" | "TOP" => Some(Alignment::Start),
                "CENTER" => Some(Alignment::Centre),
                "RIGHT" | "BOTTOM" => Some(Alignment::End),
                _ => None,
            }
        })
    }

    pub fn to_text_layout(&self) -> Option<TextLayout> {
        let font_size = self.font_size.to_number()?;
        Some(TextLayout {
            font_size,
            is_bold: self.font_weight.to_number() >= Some(600.0),
            line_height: self.line_height_px.to_number().unwrap_or(font_size * 1.2),
            wraps: true,
            alignments: self.get_alignments().map(|own| own.unwrap_or(Alignment::Start)),
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
pub(super) struct Constraints<'a> {
    horizontal: LazyValue<'a>,
    vertical: LazyValue<'a>,
}

impl Constraints<'_> {
    pub fn is_default(&self) -> bool {
        [self.horizontal, self.vertical]
            .iter()
            .all(|own| matches!(&*own.to_text(), "" | "LEFT" | "TOP"))
    }
}

#[derive(Deserialize)]
pub(super) struct Size {
    pub x: f64,
    pub y: f64,
}
