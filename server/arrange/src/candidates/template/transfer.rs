//! Positions children like their matched template components, adding and removing rows.

use reglet_layout::{Axis, Length, Rect, Size};
use reglet_suggest::IndexedComponent;

use crate::candidates::layout::position_overlays;
use crate::problem::Problem;
use crate::reading_order::{overlap_on, precedes_in_row};
use crate::role::Role;

/// A child's box, with that of its template component.
#[derive(Clone, Copy)]
struct Transferred {
    source_rect: Rect,
    rect: Rect,
}

/// `pairs` holds indices of a child and of its component in `sources`, in placement order.
pub fn transfer_layout(
    problem: &Problem,
    sources: &[IndexedComponent],
    template_rects: &[Rect],
    pairs: &[(usize, usize)],
) -> Vec<Rect> {
    let mut rects = problem.create_initial_rects();
    let source_rects: Vec<Rect> = pairs.iter().map(|&(_, source)| template_rects[source]).collect();
    let mut transferred: Vec<Transferred> = Vec::new();
    for (order_index, &(index, source)) in pairs.iter().enumerate() {
        let source_rect = source_rects[order_index];
        if problem.children()[index].position.is_none() {
            let Size { w, h } = select_size(problem, index, &sources[source], source_rect);
            let row_predecessor = transferred
                .last()
                .filter(|previous| precedes_in_row(previous.source_rect, source_rect));
            let x = compute_left(source_rect, w, template_rects, row_predecessor);
            let y = match row_predecessor {
                Some(previous) => {
                    previous.rect.y + source_rect.y - previous.source_rect.y
                        + compute_centring_offset(*previous, source_rect, h)
                }
                None => {
                    compute_shifted_top(source_rect, template_rects, &source_rects, &transferred)
                }
            };
            // The next box in the row must fit too, or the row would split.
            let next = source_rects
                .get(order_index + 1)
                .filter(|&&next| precedes_in_row(source_rect, next) && next.h <= source_rect.h * 3);
            let row = next.map_or(source_rect, |&next| source_rect.union(next));
            let min_top = compute_min_top(
                problem,
                row,
                Rect { x, w: row.w - source_rect.w + w, ..row },
                template_rects,
                &transferred,
            );
            rects[index] = Rect { x, y: y.max(min_top + source_rect.y - row.y), w, h };
        }
        transferred.push(Transferred { source_rect, rect: rects[index] });
    }
    position_overlays(problem, &mut rects);
    rects
}

fn select_size(
    problem: &Problem,
    index: usize,
    source: &IndexedComponent,
    source_rect: Rect,
) -> Size {
    let (child, item) = (&problem.children()[index], &problem.items[index]);
    let has_same_role = Role::from_kind(&source.kind) == item.role
        && (item.has_default_size || item.role.is_panel());
    match child.size {
        None if !child.children.is_empty() => Size {
            w: source_rect.w.max(item.preferred_size.w),
            h: if item.role.is_full_width() {
                source_rect.h.max(item.preferred_size.h)
            } else {
                item.preferred_size.h
            },
        },
        None if source.kind == child.kind || has_same_role => source_rect.size(),
        _ => item.preferred_size,
    }
}

fn compute_left(
    source_rect: Rect,
    w: Length,
    template_rects: &[Rect],
    row_predecessor: Option<&Transferred>,
) -> Length {
    let count_aligned = |get_edge: fn(Rect) -> Length| {
        template_rects.iter().filter(|&&r| get_edge(r) == get_edge(source_rect)).count()
    };
    let is_right_aligned = count_aligned(Rect::right) > 1 && count_aligned(|rect| rect.x) == 1;
    let x = if is_right_aligned { source_rect.right() - w } else { source_rect.x };
    match row_predecessor {
        Some(Transferred { source_rect: previous_source, rect })
            if rect.right() > x - (source_rect.x - previous_source.right()) / 4 =>
        {
            x.max(rect.right() + (source_rect.x - previous_source.right()).min(source_rect.h))
        }
        _ => x,
    }
}

/// Keeps two short boxes centred on each other when their heights differ from the template's.
fn compute_centring_offset(previous: Transferred, source_rect: Rect, h: Length) -> Length {
    let is_centred = previous.source_rect.y != source_rect.y
        && previous.source_rect.h.max(source_rect.h)
            <= previous.source_rect.h.min(source_rect.h) * 3;
    if is_centred {
        (previous.rect.h - previous.source_rect.h - h + source_rect.h) / 2
    } else {
        Length::ZERO
    }
}

/// The top of `source_rect`, shifted with the nearest box above it and up by unmatched rows.
fn compute_shifted_top(
    source_rect: Rect,
    template_rects: &[Rect],
    matched_rects: &[Rect],
    transferred: &[Transferred],
) -> Length {
    let above = transferred.iter().filter(|other| other.source_rect.bottom() <= source_rect.y);
    let nearest = above.max_by_key(|other| (other.source_rect.bottom(), other.rect.bottom()));
    let shift =
        nearest.map_or(Length::ZERO, |other| other.rect.bottom() - other.source_rect.bottom());
    source_rect.y + shift
        - (find_max_bottom_above(source_rect, template_rects)
            - find_max_bottom_above(source_rect, matched_rects))
}

/// The minimum top that keeps the template's gap to every transferred box in the column of `rect`.
fn compute_min_top(
    problem: &Problem,
    source_rect: Rect,
    rect: Rect,
    template_rects: &[Rect],
    transferred: &[Transferred],
) -> Length {
    let in_column = |other: &Rect, reference: Rect| overlap_on(*other, reference, Axis::X);
    let column: Vec<Rect> =
        template_rects.iter().copied().filter(|other| in_column(other, source_rect)).collect();
    let gap = match find_max_bottom_above(source_rect, &column) {
        _ if problem.style().is_cell_grid => Length::ZERO,
        max_bottom
            if max_bottom == Length::ZERO
                || source_rect.y - max_bottom > problem.style().control_height =>
        {
            problem.style().gap(Axis::Y)
        }
        max_bottom => source_rect.y - max_bottom,
    };
    let earlier = transferred.iter().filter(|other| in_column(&other.rect, rect));
    earlier.map(|other| other.rect.bottom() + gap).max().unwrap_or_default()
}

fn find_max_bottom_above(source_rect: Rect, rects: &[Rect]) -> Length {
    rects.iter().map(|rect| rect.bottom()).filter(|&y| y <= source_rect.y).max().unwrap_or_default()
}
