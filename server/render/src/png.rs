use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, fontdb};

/// 400 MB of pixels.
const MAX_PIXELS: f32 = 100e6;

#[derive(Debug, thiserror::Error)]
pub enum PngError {
    #[error("{0:.0}x{1:.0} pixels is over the limit of 100 million; use a smaller --scale, or SVG")]
    TooLarge(f32, f32),
    #[error("cannot be drawn as PNG: {0}")]
    Failed(String),
}

/// Turns drawings into PNG files, with the system's fonts.
pub struct Rasteriser {
    fonts: usvg::FontdbResolver,
    pub has_fonts: bool,
}

impl Rasteriser {
    pub fn with_system_fonts() -> Self {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        let sans_serif =
            fontdb::Query { families: &[fontdb::Family::SansSerif], ..Default::default() };
        if fonts.query(&sans_serif).is_none() {
            // Without this, text is dropped on a system that has only fonts with other names.
            let families = fonts.faces().filter_map(|face| Some(face.families.first()?.0.clone()));
            let family = families.min_by_key(|name| (!name.contains("Sans"), name.len()));
            fonts.set_sans_serif_family(family.unwrap_or_default());
        }
        Self { has_fonts: !fonts.is_empty(), fonts: usvg::FontdbResolver::new(|| fonts) }
    }

    pub fn render_png(&self, svg: &str, scale: f32) -> Result<Vec<u8>, PngError> {
        let failed = |error: &dyn std::error::Error| PngError::Failed(error.to_string());
        let resolvers = usvg::Resolvers { font: &self.fonts, ..Default::default() };
        let tree = usvg::Tree::from_str(svg, &Default::default(), &resolvers);
        let tree = tree.map_err(|error| failed(&error))?;
        let size = [tree.size().width(), tree.size().height()];
        let [w, h] = size.map(|extent| (extent * scale).round().max(1.0));
        let pixels = (w * h <= MAX_PIXELS).then(|| Pixmap::new(w as u32, h as u32));
        let mut pixels = pixels.flatten().ok_or(PngError::TooLarge(w, h))?;
        resvg::render(&tree, Transform::from_scale(w / size[0], h / size[1]), &mut pixels.as_mut());
        pixels.encode_png().map_err(|error| failed(&error))
    }
}
