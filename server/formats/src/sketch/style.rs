use serde::Deserialize;

use crate::drawing::Paint;
use crate::lazy_value::LazyValue;

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
pub(super) struct Style<'a> {
    context_settings: Option<ContextSettings>,
    fills: LazyValue<'a>,
    borders: LazyValue<'a>,
    shadows: LazyValue<'a>,
    inner_shadows: LazyValue<'a>,
}

#[derive(Deserialize)]
struct ContextSettings {
    opacity: Option<f64>,
}

/// A fill, a border or a shadow.
#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct PaintStyle<'a> {
    is_enabled: LazyValue<'a>,
    /// 0 is a colour, 1 a gradient and 4 an image.
    fill_type: LazyValue<'a>,
    color: Option<Color>,
}

#[derive(Deserialize)]
struct Color {
    alpha: Option<f64>,
}

impl Style<'_> {
    pub fn get_opacity(&self) -> f64 {
        self.context_settings.as_ref().and_then(|settings| settings.opacity).unwrap_or(1.0)
    }

    pub fn compute_paint(&self) -> Paint {
        let strokes = [self.borders, self.shadows, self.inner_shadows];
        let has_stroke = strokes.into_iter().any(|paints| compute_max_opacity(paints) > 0.0);
        Paint::from_style(compute_max_opacity(self.fills) * self.get_opacity(), has_stroke)
    }
}

fn compute_max_opacity(paints: LazyValue) -> f64 {
    let paints: Vec<PaintStyle> = paints.parse().unwrap_or_default();
    let opacities = paints.into_iter().map(|paint| match paint.fill_type.as_raw() {
        _ if matches!(paint.is_enabled.as_raw(), "false" | "0") => 0.0,
        "" | "0" => paint.color.and_then(|color| color.alpha).unwrap_or(1.0),
        // Gradients usually fade out.
        "1" => 0.5,
        _ => 1.0,
    });
    opacities.fold(0.0, f64::max)
}
