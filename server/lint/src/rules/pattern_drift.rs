use reglet_layout::{Axis, Block, Component, Length, Rect};
use reglet_source::NodePart;

use super::{Pass, RuleDefinition};
use crate::checker::Checker;
use crate::diagnostic::Anchor;
use crate::misalignment::{self, Neighborhood};
use crate::{Diagnostic, Manual, PlacementScorer, Rule, ScoredRect};

pub const RULE: RuleDefinition = RuleDefinition {
    manual: Manual {
        summary: "The project's other screens clearly put this component somewhere close by.",
        details: "
The suggester weighs the component's position against those a few units to each side, as far as
`near-miss` looks. It learns from the project's `library`, less the screen itself. The diagnostic says
how many screens have that very position, and links to an example.

This is the only rule that reads other files. In the editor it runs when typing pauses. It passes
over blocks of more than 1,000 components.

The unsafe fix moves the component to where the others have it.",
        settings: "",
        language: "layout",
        bad: "
screen profile 400x200 {
  input name 320x40 at 40,40
  button save 120x40 at 240,96
}

screen address 400x200 {
  input street 320x40 at 40,40
  button save 120x40 at 240,96
}

screen payment 400x200 {
  input card 320x40 at 40,40
  button save 120x40 at 237,96
}",
        good: "
screen payment 400x200 {
  input card 320x40 at 40,40
  button save 120x40 at 240,96
}",
    },
    passes: &[Pass::Block(check)],
    compute_fixes: |fix_context| misalignment::create_move_fix(fix_context, "to where other screens put it"),
};

/// The least score that is reported. It keeps all the hints within 1% of untouched components.
const THRESHOLD: f32 = 8.0;
/// A component whose local score is below this for every shift is not queried.
const MIN_LOCAL_GAIN: f32 = -3.0;
/// Each query takes in the whole block.
const MAX_SIBLINGS: usize = 1000;

/// A move by a few units, with its score from the component's own screen.
struct Shift {
    axis: Axis,
    shift: Length,
    local_gain: f32,
}

fn check(block: &Block, checker: &mut Checker) {
    let context = checker.context;
    let Some((scorer, max_shift)) =
        context.scorer.zip(misalignment::compute_max_shift(block.screen))
    else {
        return;
    };
    if block.children().len() > MAX_SIBLINGS {
        return;
    }
    for (component, rect) in
        misalignment::collect_solid_boxes(block).into_iter().take_while(|_| !context.is_cancelled())
    {
        let candidates =
            list_shifts(&Neighborhood::new(block, component, rect, max_shift), max_shift);
        if let Some((candidate, scored)) =
            find_best_shift(scorer, block, (component, rect), &candidates)
            && misalignment::is_acceptable(block, component, scored.rect, context)
        {
            checker.report(block.screen, create_diagnostic(component, candidate, scored));
        }
    }
}

fn list_shifts(neighborhood: &Neighborhood, max_shift: Length) -> Vec<Shift> {
    let amounts = (1..).map(Length::from_units).take_while(|&amount| amount <= max_shift);
    let moves = amounts
        .flat_map(|amount| [amount, -amount])
        .flat_map(|shift| Axis::BOTH.map(|axis| (axis, shift)));
    let candidates = moves.map(|(axis, shift)| Shift {
        axis,
        shift,
        local_gain: neighborhood.score_shift(axis, shift),
    });
    candidates.filter(|candidate| candidate.local_gain >= MIN_LOCAL_GAIN).collect()
}

fn find_best_shift<'n>(
    scorer: &dyn PlacementScorer,
    block: &Block,
    (component, rect): (&Component, Rect),
    candidates: &'n [Shift],
) -> Option<(&'n Shift, ScoredRect)> {
    candidates.first()?;
    let rects = candidates
        .iter()
        .map(|candidate| misalignment::translate_on_axis(rect, candidate.axis, candidate.shift));
    let mut results =
        scorer.score_rects(block, component, &rects.chain([rect]).collect::<Vec<_>>());
    let current = results.pop()?;
    let is_learned = |scored: &ScoredRect| {
        scored.example.is_some() && scored.screen_count >= current.screen_count
    };
    let learned = candidates.iter().zip(results).filter(|(_, scored)| is_learned(scored));
    let ranked = learned.map(|(candidate, scored)| {
        (compute_score(candidate, &scored, &current), candidate, scored)
    });
    let (best, candidate, scored) = ranked.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (best >= THRESHOLD).then_some((candidate, scored))
}

/// The scorer's log-odds, adjusted by the local score and by the support for the current position.
fn compute_score(candidate: &Shift, scored: &ScoredRect, current: &ScoredRect) -> f32 {
    let screens = |scored: &ScoredRect| (scored.screen_count as f32).ln_1p();
    (scored.confidence / current.confidence).ln() + 0.5 * (candidate.local_gain + screens(scored))
        - 2.0 * screens(current)
        - f32::from(candidate.shift.abs() == Length::from_units(1))
}

fn create_diagnostic(component: &Component, candidate: &Shift, scored: ScoredRect) -> Diagnostic {
    let others = match scored.screen_count {
        0 => "the project's patterns put".into(),
        1 => "another screen puts".into(),
        count => format!("{count} other screens put"),
    };
    let offset = misalignment::describe_offset(candidate.axis, candidate.shift);
    let message = format!("{component} is {offset} where {others} it, {}", scored.reason);
    let mut diagnostic = Diagnostic::new(
        Rule::PatternDrift,
        component.id,
        Anchor::Part(NodePart::Position),
        message,
    );
    diagnostic.expected = Some(scored.rect);
    diagnostic.related.extend(scored.example);
    diagnostic
        .with_sized_cause(if candidate.axis == Axis::X { "x" } else { "y" }, [candidate.shift])
}
