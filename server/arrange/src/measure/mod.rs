//! Measures containers that have no size, innermost first, before any component is placed.

mod limits;

use reglet_layout::{Alignment, Axis, Block, Component, Condition, Flags, Length, Rect, Size};

use self::limits::{clamp_to_limits, compute_extent_limits};
use crate::candidates::{flow, template};
use crate::context::{Context, Measurement};
use crate::geometry::{replace_parent, scale_length};
use crate::problem::Problem;
use crate::role::Role;
use crate::{Conflict, solve};

const MAX_CONTAINERS_PER_ROW: usize = 4;
/// In control heights.
const DEFAULT_CONTAINER_WIDTH: f64 = 13.0;

/// Adds a measurement to `context` for each unsized container in a block up to `max_width` wide.
pub fn measure_containers(
    context: &mut Context,
    block: Block,
    max_width: Length,
) -> Result<(), Conflict> {
    let (gap, min_width) = (context.style.gap(Axis::X), context.style.control_height * 6);
    for run in block.children().chunk_by(|left, right| left.kind == right.kind) {
        let child_width =
            if Role::from_kind(&run[0].kind).is_full_width() || context.style.is_cell_grid {
                max_width
            } else {
                let row_width = (max_width - gap * 4).max(max_width / 2);
                let column_count = run.len().min(MAX_CONTAINERS_PER_ROW) as i64;
                let column_width =
                    ((row_width + gap) / column_count - gap).round_down_to(context.style.step);
                column_width.max(min_width).min(row_width)
            };
        for child in
            run.iter().filter(|child| !child.children.is_empty() && !child.has_syntax_error)
        {
            let inner = block.enter(child);
            measure_containers(context, inner, child.size.map_or(child_width, |size| size.w))?;
            if child.size.is_none() {
                let measurement = measure_container(context, inner, child_width)?;
                context.measurements.insert(child.id, measurement);
            }
        }
    }
    Ok(())
}

fn measure_container(
    context: &Context,
    block: Block,
    max_width: Length,
) -> Result<Measurement, Conflict> {
    let (size, child_rects) = match measure_by_template(context, block, max_width) {
        Some(measured) => measured,
        None => measure_by_flow(context, block, max_width)?,
    };
    let (container, screen_size) = (block.parent, block.screen.size.unwrap_or(size));
    let scrolls = container.flags.scroll;
    let h =
        if scrolls { size.h.min(context.style.round_extent(screen_size.h / 2)) } else { size.h };
    let preferred_size = clamp_to_limits(container, Size { h, ..size });
    let bounds = child_rects.iter().copied().fold(Rect::default(), Rect::union);
    let can_shrink = container.walk().all(|component| component.size.is_none());
    let Size { w, h } = preferred_size;
    let min_size = Size {
        w: if can_shrink { w / 4 } else { bounds.right().min(w) },
        h: if can_shrink || scrolls { h / 4 } else { bounds.bottom().min(h) },
    };
    let size_limits = Axis::BOTH.map(|axis| compute_extent_limits(container, axis));
    Ok(Measurement { preferred_size, min_size, size_limits, child_rects })
}

/// The size of a library block with exactly the same types, if the children fit in it.
fn measure_by_template(
    context: &Context,
    block: Block,
    max_width: Length,
) -> Option<(Size, Vec<Rect>)> {
    let template = context.find_templates(&block).into_iter().find(|template| {
        template.canvas.w <= max_width
            && Some(template.canvas) != block.screen.size
            && template::has_same_kinds(template, block.children())
    })?;
    let sized = Component { size: Some(template.canvas), ..block.parent.clone() };
    let problem = Problem::new(context, replace_parent(block, &sized)).ok()?;
    let candidate = template::generate_candidates(&problem, template).into_iter().next()?;
    Some((template.canvas, solve::solve_at_initial_sizes(&problem, &candidate.rects)?))
}

fn measure_by_flow(
    context: &Context,
    block: Block,
    max_width: Length,
) -> Result<(Size, Vec<Rect>), Conflict> {
    let (style, role) = (&context.style, Role::from_kind(&block.parent.kind));
    let factor =
        if role == Role::Sidebar { role.get_relative_size()[0] } else { DEFAULT_CONTAINER_WIDTH };
    let known_width = style.get_known_size(&block.parent.kind).map(|size| size.w);
    let width = known_width.unwrap_or(scale_length(style.control_height, factor));
    let w =
        if role.is_full_width() || style.is_cell_grid { max_width } else { width.min(max_width) };
    let create_scrolling_parent = |size| Component {
        flags: Flags { scroll: true, scroll_x: true, ..block.parent.flags },
        size: Some(clamp_to_limits(block.parent, size)),
        ..block.parent.clone()
    };

    // Relations to the canvas need its size, so a flow without them gives the initial size.
    let unbounded = create_scrolling_parent(Size { w, h: style.step });
    let problem = Problem::new(context, replace_parent(block, &unbounded))?;
    let initial_rects = flow::lay_out_unbounded(&problem);
    let initial_size = compute_padded_size(&problem, &initial_rects, max_width);
    let solve_at = |height_factor: i64| {
        let parent =
            create_scrolling_parent(Size { h: initial_size.h * height_factor, ..initial_size });
        let problem = Problem::new(context, replace_parent(block, &parent))?;
        let rects = solve::solve_with_shrinking(&problem, &initial_rects)?;
        let [w, h] = Axis::BOTH.map(|axis| match depends_on_canvas_extent(&problem, axis) {
            true => problem.canvas.on(axis).max(compute_content_size(&problem, &rects).on(axis)),
            false => compute_padded_size(&problem, &rects, max_width).on(axis),
        });
        Ok((Size { w, h }, rects))
    };
    solve_at(1).or_else(|_: Conflict| solve_at(2)).or_else(|_| solve_at(4))
}

/// The maximum right and bottom edges of the children that are not overlays.
fn compute_content_size(problem: &Problem, rects: &[Rect]) -> Size {
    let solid = rects.iter().zip(problem.children()).filter(|(_, child)| !child.flags.overlay);
    let bounds = solid.fold(Rect::default(), |bounds, (&rect, _)| bounds.union(rect));
    Size { w: bounds.right(), h: bounds.bottom() }
}

fn compute_padded_size(problem: &Problem, rects: &[Rect], max_width: Length) -> Size {
    let (content, step, margin) =
        (compute_content_size(problem, rects), problem.style().step, problem.margin);
    let pad = |extent: Length, padding| (extent + padding).round_up_to(step).max(step);
    match Role::from_kind(&problem.block.parent.kind).is_full_width() {
        true => Size { w: max_width.max(content.w), h: pad(content.h, margin / 2) },
        false => Size {
            w: pad(content.w, margin).min(max_width.max(content.w + margin)),
            h: pad(content.h, margin),
        },
    }
}

/// Whether a relation would break if the canvas grew along `axis`.
fn depends_on_canvas_extent(problem: &Problem, axis: Axis) -> bool {
    let mut on_canvas = problem.constraints.iter().filter(|constraint| constraint.target.is_none());
    on_canvas.any(|constraint| match constraint.relation.condition {
        Condition::Aligned(own_axis, alignment) => {
            own_axis == axis && alignment != Alignment::Start
        }
        _ => axis == Axis::Y,
    })
}
