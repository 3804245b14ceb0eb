//! Fills in every size and position that a screen omits.

use fastrand::Rng;
use reglet_layout::{Block, Change, Component, ComputedFields, Rect, Screen};
use reglet_suggest::Library;

use crate::candidates::{CandidateLayout, generate_candidates};
use crate::context::{Context, holds_only_screen};
use crate::geometry::{diff_rects, replace_parent};
use crate::measure::measure_containers;
use crate::problem::Problem;
use crate::{Conflict, Options, completion, cost, solve};

/// A nonzero seed selects among the layouts whose cost is within this of the lowest.
const MAX_EXTRA_COST: f64 = 0.5;

/// Returns a box for every unplaced component. It keeps given numbers and adds no violation.
pub fn arrange(screen: &Screen, options: &Options) -> Result<Vec<Change>, Conflict> {
    let Some(canvas) = screen.size.filter(|_| !screen.has_syntax_error) else {
        return Ok(Vec::new());
    };
    if !options.more && !screen.walk().any(Component::is_unplaced) {
        return Ok(Vec::new());
    }
    // Otherwise the result would depend on whether the screen is saved in the library's directory.
    let (empty_library, mut options) = (Library::default(), *options);
    if holds_only_screen(&options.suggester, screen) {
        options.suggester.library = &empty_library;
    }
    let mut screen = screen.clone();
    exclude_uneditable(&mut screen);

    let mut context = Context::new(options, &screen);
    measure_containers(&mut context, Block::root(&screen), canvas.w)?;
    let arranged = arrange_block(&context, Block::root(&screen))?;
    let mut changes = diff_rects(&screen, &arranged);
    if options.more {
        let additions = completion::find_additions(&context, &arranged)?;
        changes.extend(additions.into_iter().map(|addition| Change::append(&screen, addition)));
    }
    Ok(changes)
}

/// Restates hidden components and computed fields in the solver's terms: an overlay takes no
/// space, and a component with a syntax error is never placed.
fn exclude_uneditable(parent: &mut Component) {
    for child in &mut parent.children {
        let ComputedFields { x, y, w, h } = child.computed_fields;
        let lacks_computed_field =
            child.position.is_none() && (x || y) || child.size.is_none() && (w || h);
        child.has_syntax_error |= child.is_unplaced() && (child.is_hidden || lacks_computed_field);
        child.flags.overlay |= child.is_hidden;
        exclude_uneditable(child);
    }
}

/// Returns the block's parent with all its descendants placed.
fn arrange_block(context: &Context, block: Block) -> Result<Component, Conflict> {
    let mut parent = block.parent.clone();
    if parent.children.iter().any(Component::is_unplaced) {
        let problem = Problem::new(context, block)?;
        let rects = select_layout(&problem)?;
        problem.iter_unplaced().for_each(|index| parent.children[index].set_rect(rects[index]));
    }
    for index in 0..parent.children.len() {
        let child = &parent.children[index];
        if !child.has_syntax_error && child.walk().any(Component::is_unplaced) {
            parent.children[index] =
                arrange_block(context, replace_parent(block, &parent).enter(child))?;
        }
    }
    Ok(parent)
}

fn select_layout(problem: &Problem) -> Result<Vec<Rect>, Conflict> {
    let candidates = generate_candidates(problem);
    let solve_candidate = |candidate: &CandidateLayout| {
        let rects = solve::solve_at_initial_sizes(problem, &candidate.rects)?;
        Some((cost::compute_cost(problem, candidate, &rects), rects))
    };
    let mut solutions: Vec<_> = candidates.iter().filter_map(solve_candidate).collect();
    solutions.sort_by(|left, right| left.0.total_cmp(&right.0));
    let Some(&(min_cost, _)) = solutions.first() else {
        let most_compact = candidates.last().expect("the flow always generates a candidate");
        return solve::solve_with_shrinking(problem, &most_compact.rects);
    };
    let mut layouts: Vec<Vec<Rect>> = Vec::new();
    for (cost, rects) in solutions {
        if cost <= min_cost + MAX_EXTRA_COST && !layouts.contains(&rects) {
            layouts.push(rects);
        }
    }
    let index = match problem.context.options.seed {
        0 => 0,
        seed if problem.block.parent.is_screen() => (seed % layouts.len() as u64) as usize,
        seed => Rng::with_seed(seed).usize(..layouts.len()),
    };
    Ok(layouts.swap_remove(index))
}
