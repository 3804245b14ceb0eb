//! Text measurement with bundled font metrics, so that results are the same on every machine.

mod access_key;
mod font;
mod measure;
mod metrics;
mod overflow;
mod typeface;

pub use access_key::strip_access_key;
pub use font::Font;
pub use measure::{TextExtent, measure_width, measure_wrapped};
pub use overflow::find_overflow;
pub use typeface::{Typeface, is_metric_compatible};
