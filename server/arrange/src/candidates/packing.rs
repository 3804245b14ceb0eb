//! Packs a dashboard as its tool does: each panel at the first free position after the previous.

use reglet_layout::{Axis, Length, Rect};

use super::layout::CandidateLayout;
use crate::problem::Problem;
use crate::reading_order::overlap_on;

pub fn generate_candidate(problem: &Problem) -> Option<CandidateLayout> {
    let children = problem.children();
    let has_all_sizes = problem.iter_unplaced().all(|index| children[index].size.is_some());
    let has_positions = children.iter().any(|child| child.position.is_some());
    if !problem.style().is_cell_grid || !has_all_sizes || has_positions {
        return None;
    }
    let mut rects = problem.create_initial_rects();
    let (mut obstacles, mut top) = (Vec::<Rect>::new(), Length::ZERO);
    for index in problem.iter_unplaced().filter(|&index| !children[index].flags.overlay) {
        obstacles.retain(|obstacle| obstacle.bottom() > top);
        let rect = Rect { y: top, ..rects[index] };
        let lefts = obstacles.iter().map(|obstacle| obstacle.right()).chain([Length::ZERO]);
        let lefts = lefts.filter(|&x| x == Length::ZERO || x + rect.w <= problem.canvas.w);
        let free_rects = lefts.map(|x| move_below_obstacles(Rect { x, ..rect }, &obstacles));
        rects[index] = free_rects.min_by_key(|rect| (rect.y, rect.x))?;
        top = rects[index].y;
        obstacles.push(rects[index]);
    }
    Some(CandidateLayout { rects, prior_cost: 0.3 })
}

fn move_below_obstacles(rect: Rect, obstacles: &[Rect]) -> Rect {
    let in_column = obstacles.iter().filter(|&&obstacle| overlap_on(obstacle, rect, Axis::X));
    Rect { y: in_column.map(|obstacle| obstacle.bottom()).fold(rect.y, Length::max), ..rect }
}
