//! Runs a query through `arrange` or `tidy`.

use reglet_arrange::{Options, arrange, tidy};
use reglet_layout::Change;
use reglet_neural::transformer::{Goal, Query};

use super::metrics::LayoutRects;

/// The result of `arrange` or `tidy`. `None` if they report a conflict.
pub fn generate_by_arranging(query: &Query, options: Options, seed: u64) -> Option<LayoutRects> {
    let changes = match query.goal {
        Goal::Refine => tidy(&query.screen, &options),
        Goal::Fill => arrange(&query.screen, &options),
        // Many of these queries are the same, so the default seed would give one answer to them all.
        Goal::More | Goal::Finish => {
            arrange(&query.screen, &Options { more: true, seed, ..options })
        }
    };
    let mut screen = query.screen.clone();
    for change in changes.ok()? {
        match change {
            Change::SetRect(node, rect) => screen.find_mut(node)?.set_rect(rect),
            Change::Insert(insertion) => screen.children.push(insertion.component),
            _ => unreachable!("`arrange` and `tidy` only set boxes and insert components"),
        }
    }
    let all = screen.children.into_iter();
    all.map(|component| Some((component.kind.clone(), component.rect()?))).collect()
}
