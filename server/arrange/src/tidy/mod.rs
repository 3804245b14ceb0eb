//! Straightens a screen with the smallest moves.
//!
//! On a rough screen, all nearly equal values become equal. On any other, a small difference is
//! probably intentional, so only the components that the linter reports move.

mod collisions;
mod editor;
mod noise;
mod relations;
mod targets;

use reglet_layout::{Block, Change, Component, NodeId, Screen};
use rustc_hash::FxHashSet;

use self::editor::BlockEditor;
use self::noise::NoiseEstimate;
use self::targets::TargetSource;
use crate::geometry::diff_rects;
use crate::{Conflict, Options};

const MAX_PASSES: usize = 32;

/// Returns new boxes for slightly misplaced components. It adds no violation, ignores unplaced
/// components, and returns no change for its own result.
///
/// Fails on a relation that it cannot satisfy, or if nothing changes but a slight overlap remains.
pub fn tidy(screen: &Screen, options: &Options) -> Result<Vec<Change>, Conflict> {
    let pinned_nodes = options.pinned_nodes.iter().copied().collect();
    let changes = diff_rects(screen, &find_fixed_point(screen, options, &pinned_nodes)?);
    let find_collision =
        |block| collisions::find_slight_collision(&BlockEditor::new(block, None, &pinned_nodes));
    if changes.is_empty()
        && let Some(conflict) = Block::iter_all(screen).find_map(find_collision)
    {
        return Err(conflict);
    }
    Ok(changes)
}

/// Repeats a pass that depends on the screen alone until a state recurs. Of a cycle of states, it
/// returns the one with the smallest coordinates, so that the result does not depend on the start.
fn find_fixed_point(
    screen: &Screen,
    options: &Options,
    pinned_nodes: &FxHashSet<NodeId>,
) -> Result<Screen, Conflict> {
    let list_coordinates = |state: &Screen| -> Vec<_> {
        state.walk().filter_map(Component::rect).map(|r| [r.x, r.y, r.w, r.h]).collect()
    };
    let mut states = vec![screen.clone()];
    while let Some(state) = states.last().filter(|_| states.len() <= MAX_PASSES) {
        let source = TargetSource::from_screen(state, options);
        let next = tidy_block(Block::root(state), &source, options, pinned_nodes)?;
        // A few moves must not expose a finished screen to snapping, unless a relation needs them.
        if matches!(source, TargetSource::Hints(_))
            && NoiseEstimate::from_screen(&next).is_some()
            && state.walk().all(|component| component.relations.is_empty())
        {
            return Ok(state.clone());
        }
        if let Some(cycle_start) = states.iter().rposition(|earlier| *earlier == next) {
            return Ok(states.drain(cycle_start..).min_by_key(list_coordinates).unwrap_or(next));
        }
        states.push(next);
    }
    let message = format!("tidying {screen} did not converge in {MAX_PASSES} passes");
    Err(Conflict { node: screen.id, message })
}

/// Returns the block's parent after one pass over all its descendants.
fn tidy_block(
    block: Block,
    source: &TargetSource,
    options: &Options,
    pinned_nodes: &FxHashSet<NodeId>,
) -> Result<Component, Conflict> {
    let mut editor = BlockEditor::new(block, options.suggester.grid, pinned_nodes);
    let targets = source.list_targets(&editor, options.suggester.catalogue);
    editor.apply_valid_moves(targets, &block.find_violations().into_iter().collect());
    relations::fix_relations(&mut editor)?;
    collisions::fix_collisions(&mut editor);
    for index in 0..editor.parent.children.len() {
        let child = &editor.parent.children[index];
        if !child.children.is_empty() {
            editor.parent.children[index] =
                tidy_block(editor.block().enter(child), source, options, pinned_nodes)?;
        }
    }
    Ok(editor.parent)
}
