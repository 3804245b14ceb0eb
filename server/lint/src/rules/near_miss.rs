use std::cell::LazyCell;

use reglet_layout::{Axis, Block, Component, Length, Rect, Side};
use reglet_source::NodePart;

use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::misalignment::{self, Edge, MAX_CANDIDATES, Neighborhood, SolidBox};
use crate::{Diagnostic, Manual, Rule};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "An edge just misses a line that several siblings share, and lines up with nothing.",
        details: "
\"Just\" grows with the screen's width: up to 4 units in a small dialog, and 7 on a page 1280 wide.
A grid of cells, such as a dashboard, gets no hints. The rule stays quiet if the present
position has a reason of its own, such as an even gap or an offset that like components repeat.

The unsafe fix moves the component onto the line.",
        settings: "",
        language: "layout",
        bad: "
screen login 400x300 {
  input email 320x40 at 40,40
  input password 320x40 at 40,96
  checkbox remember 160x24 at 42,152
}",
        good: "
screen login 400x300 {
  input email 320x40 at 40,40
  input password 320x40 at 40,96
  checkbox remember 160x24 at 40,152
}",
    },
    passes: &[Pass::Block(check)],
    compute_fixes: |fix_context| misalignment::create_move_fix(fix_context, "into line"),
};

/// The least score that is reported. It keeps all the hints within 1% of untouched components.
const THRESHOLD: f32 = 6.0;

/// A lone edge near a shared line. Components are indices among the solid siblings.
struct Miss {
    component: usize,
    side: Side,
    shift: Length,
    sibling_count: usize,
    first_sibling: usize,
}

fn check(block: &Block, checker: &mut Checker) {
    let Some(max_shift) =
        misalignment::compute_max_shift(block.screen).filter(|_| block.children().len() > 2)
    else {
        return;
    };
    let solids = misalignment::collect_solid_boxes(block);
    let mut misses = find_isolated_misses(&solids, [Side::Left, Side::Right], max_shift);
    misses.append(&mut find_isolated_misses(&solids, [Side::Top, Side::Bottom], max_shift));
    misses.sort_by_key(|miss| miss.component);

    for misses in misses.chunk_by(|a, b| a.component == b.component).take(MAX_CANDIDATES) {
        let (component, rect) = solids[misses[0].component];
        let neighborhood = LazyCell::new(|| Neighborhood::new(block, component, rect, max_shift));
        let unaligned = misses
            .iter()
            .filter(|miss| !misalignment::is_aligned(block, component, rect, miss.side.axis()));
        let score = |miss: &Miss| {
            neighborhood.score_shift(miss.side.axis(), miss.shift)
                + misalignment::score_dominance(miss.sibling_count, solids.len() - 1)
        };
        let scored = unaligned.map(|miss| (score(miss), miss));
        let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
        let Some((_, miss)) = best.filter(|&(score, _)| score >= THRESHOLD) else { continue };
        let expected = misalignment::translate_on_axis(rect, miss.side.axis(), miss.shift);
        if misalignment::is_acceptable(block, component, expected, checker.context) {
            let diagnostic = create_diagnostic(component, miss, solids[miss.first_sibling].0);
            checker.report(block.screen, Diagnostic { expected: Some(expected), ..diagnostic });
        }
    }
}

/// The misses of the boxes that share neither of the two `sides` of one axis with any other.
fn find_isolated_misses(solids: &[SolidBox], sides: [Side; 2], max_shift: Length) -> Vec<Miss> {
    let axis: Axis = sides[0].axis();
    let (mut misses, mut shares) = (Vec::new(), vec![false; solids.len()]);
    let mut edges = Vec::with_capacity(solids.len());
    for side in sides {
        let edge = |rect: Rect| if side == sides[0] { rect.start(axis) } else { rect.end(axis) };
        Edge::sort_into(&mut edges, solids, edge);
        let mut previous: &[Edge] = &[];
        for line in edges.chunk_by(|a, b| b.at() - a.at() <= Length::TOLERANCE) {
            if line.len() > 1 {
                line.iter().for_each(|edge| shares[edge.index()] = true);
            }
            if let ([lone], shared @ [first, _, ..]) | (shared @ [first, _, ..], [lone]) =
                (previous, line)
            {
                let (component, shift) = (lone.index(), first.at() - lone.at());
                let miss = Miss {
                    component,
                    side,
                    shift,
                    sibling_count: shared.len(),
                    first_sibling: first.index(),
                };
                misses.extend((shift.abs() <= max_shift).then_some(miss));
            }
            previous = line;
        }
        if !shares.contains(&false) {
            break;
        }
    }
    misses.retain(|miss| !shares[miss.component]);
    misses
}

fn create_diagnostic(component: &Component, miss: &Miss, sibling: &Component) -> Diagnostic {
    let (side, sibling_count) = (miss.side.name(), miss.sibling_count);
    let offset = misalignment::describe_offset(miss.side.axis(), miss.shift);
    let message =
        format!("{component} is {offset} the {side} edge that {sibling_count} siblings share");
    Diagnostic::new(Rule::NearMiss, component.id, Anchor::Part(NodePart::Position), message)
        .with_sized_cause(side, [miss.shift])
        .with_related(sibling, format!("has that {side} edge"))
}
