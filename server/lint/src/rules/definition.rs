use reglet_layout::Block;
use reglet_source::Document;

use crate::checker::Checker;
use crate::fix::FixContext;
use crate::{Fix, Manual};

pub(crate) struct RuleDefinition {
    pub manual: Manual,
    pub passes: &'static [Pass],
    pub compute_fixes: fn(&FixContext) -> Vec<Fix>,
}

pub(crate) enum Pass {
    Block(fn(&Block, &mut Checker)),
    File(fn(&Document, &mut Checker)),
}
