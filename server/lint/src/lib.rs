//! The lint rules and their fixes. No rule knows which format it is checking.

mod apply_fixes;
mod baseline_key;
mod check;
mod checker;
mod context;
mod diagnostic;
mod fix;
mod manual;
mod misalignment;
mod rule;
mod rules;
mod scorer;
mod suppression_table;
mod text_settings;

pub use apply_fixes::{FixedDocument, apply_fixes};
pub use baseline_key::{BaselineKey, Fault};
pub use check::{check, compute_fixes, find_hint_rects};
pub use context::LintContext;
pub use diagnostic::{Diagnostic, RelatedLocation};
pub use fix::{Applicability, Fix};
pub use manual::Manual;
pub use rule::{Level, Levels, Rule};
pub use scorer::{PlacementScorer, ScoredRect};
pub use text_settings::{LayoutFont, TextSettings};
