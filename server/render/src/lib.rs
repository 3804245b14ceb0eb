//! Draws screens as SVG, PNG and HTML.
//!
//! A [`Scene`] lays a screen out in pixels. The preview sends its parts one by one, and [`render_svg`]
//! joins the same parts into a file.

mod annotations;
mod area;
mod guides;
mod html;
mod png;
mod scale;
mod scene;
mod shape_kind;
mod shapes;
mod svg;
mod svg_writer;
mod text;
mod theme;

pub use annotations::{Annotations, DiagnosticOverlay, Highlight, Severity, SuggestionOverlay};
pub use area::Area;
pub use html::render_html;
pub use png::{PngError, Rasteriser};
pub use scale::{Scale, infer_units};
pub use scene::{Focus, Scene, SceneNode};
pub use svg::render_svg;
pub use theme::{Theme, WIREFRAME_CSS};
