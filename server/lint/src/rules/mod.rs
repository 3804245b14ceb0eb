//! One file a rule: its manual page, its check and its fixes.

mod broken_relation;
mod definition;
mod duplicate_name;
mod invalid_geometry;
mod near_miss;
mod off_grid;
mod out_of_canvas;
mod overlap;
mod pattern_drift;
mod stale_position;
mod support;
mod syntax;
mod text_overflow;
mod uneven_spacing;
mod unknown_component;
mod unknown_name;
mod unplaced;
mod unused_ignore;

pub(crate) use definition::{Pass, RuleDefinition};

use crate::{Manual, Rule};

impl Rule {
    pub fn manual(self) -> &'static Manual {
        &self.definition().manual
    }

    pub(crate) fn definition(self) -> &'static RuleDefinition {
        match self {
            Self::Syntax => &syntax::RULE,
            Self::Overlap => &overlap::RULE,
            Self::OutOfCanvas => &out_of_canvas::RULE,
            Self::DuplicateName => &duplicate_name::RULE,
            Self::UnknownName => &unknown_name::RULE,
            Self::BrokenRelation => &broken_relation::RULE,
            Self::Unplaced => &unplaced::RULE,
            Self::UnknownComponent => &unknown_component::RULE,
            Self::OffGrid => &off_grid::RULE,
            Self::UnusedIgnore => &unused_ignore::RULE,
            Self::NearMiss => &near_miss::RULE,
            Self::UnevenSpacing => &uneven_spacing::RULE,
            Self::PatternDrift => &pattern_drift::RULE,
            Self::StalePosition => &stale_position::RULE,
            Self::InvalidGeometry => &invalid_geometry::RULE,
            Self::TextOverflow => &text_overflow::RULE,
        }
    }
}
