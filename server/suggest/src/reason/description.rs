//! Describes a position. The text is derived from the boxes, so it is always true.

use reglet_layout::{Alignment, Axis, Length, Rect, Side, Size};

use crate::IndexedComponent;
use crate::library::compute_distance;
use crate::query::Query;

/// The position of one box relative to another.
#[derive(PartialEq)]
pub(super) struct RelativePosition {
    /// The side of the other box that it is on, and the gap. `None` if they intersect.
    beside: Option<(Side, Length)>,
    alignment: Option<Alignment>,
}

impl RelativePosition {
    pub fn from_rects(rect: Rect, other: Rect) -> Self {
        let gap = |axis| -rect.compute_overlap_length(other, axis);
        let beside = if gap(Axis::Y) >= Length::ZERO {
            Some((if rect.y > other.y { Side::Bottom } else { Side::Top }, gap(Axis::Y)))
        } else if gap(Axis::X) >= Length::ZERO {
            Some((if rect.x > other.x { Side::Right } else { Side::Left }, gap(Axis::X)))
        } else {
            None
        };
        let across = beside.map_or(Axis::X, |(side, _)| side.axis().other());
        Self { beside, alignment: find_alignment(rect, other, across) }
    }
}

/// Such as "16 below `email`, right-aligned with it".
pub(super) fn describe_position(query: &Query, rect: Rect, anchor: Option<usize>) -> String {
    let (anchors, margins) = (&query.context.anchors, compute_margins(rect, query.context.canvas));
    let Some(anchor) = anchor.map(|anchor| &anchors[anchor]) else {
        if let [Some((x, Length::ZERO)), Some((y, Length::ZERO))] = margins {
            return format!("in the {} {} corner", y.name(), x.name());
        }
        return Axis::BOTH.map(|axis| describe_margin(axis, margins[axis as usize])).join(", ");
    };
    let RelativePosition { beside, alignment: flush } =
        RelativePosition::from_rects(rect, anchor.rect);
    let across = beside.map_or(Axis::X, |(side, _)| side.axis().other());
    let with_another = || {
        let aligned =
            anchors.iter().filter_map(|a| Some((a, find_alignment(rect, a.rect, across)?)));
        let (other, line) = aligned.min_by_key(|(other, _)| compute_distance(rect, other.rect))?;
        Some(format!("{} {}", describe_alignment(across, line), describe_component(query, other)))
    };
    let second =
        flush.map(|line| format!("{} it", describe_alignment(across, line))).or_else(with_another);
    let second = second.unwrap_or_else(|| describe_margin(across, margins[across as usize]));
    let first = match beside {
        Some((side, Length::ZERO)) => format!("directly {}", get_preposition(side)),
        Some((side, gap)) => format!("{gap} {}", get_preposition(side)),
        None => "over".into(),
    };
    format!("{first} {}, {second}", describe_component(query, anchor))
}

/// `component` belongs to the current screen.
pub(super) fn describe_component(query: &Query, component: &IndexedComponent) -> String {
    let IndexedComponent { kind, rect, .. } = component;
    match (&component.name, query.get_line) {
        (Some(name), _) => format!("`{name}`"),
        (None, Some(get_line)) => format!("the `{kind}` on line {}", get_line(component.id) + 1),
        (None, None) => format!("the `{kind}` at {},{}", rect.x, rect.y),
    }
}

/// On each axis, the nearer edge of `parent` and the distance to it; `None` if `rect` is centred.
pub(super) fn compute_margins(rect: Rect, parent: Size) -> [Option<(Side, Length)>; 2] {
    [(Side::Left, Side::Right), (Side::Top, Side::Bottom)].map(|(near, far)| {
        let (before, after) =
            (rect.start(near.axis()), parent.on(near.axis()) - rect.end(near.axis()));
        match after >= Length::ZERO && after < before {
            true => Some((far, after)),
            false => (before != after || before == Length::ZERO).then_some((near, before)),
        }
    })
}

fn find_alignment(rect: Rect, other: Rect, axis: Axis) -> Option<Alignment> {
    let lines = [Alignment::Start, Alignment::End, Alignment::Centre];
    lines.into_iter().find(|&line| {
        rect.compute_alignment_coordinate(axis, line)
            == other.compute_alignment_coordinate(axis, line)
    })
}

fn describe_margin(axis: Axis, margin: Option<(Side, Length)>) -> String {
    match (margin, axis) {
        (Some((side, Length::ZERO)), _) => format!("at the {} edge", side.name()),
        (Some((side, margin)), _) => format!("{margin} from the {} edge", side.name()),
        (None, Axis::X) => "centred horizontally".into(),
        (None, Axis::Y) => "centred vertically".into(),
    }
}

fn get_preposition(side: Side) -> &'static str {
    match side {
        Side::Left => "left of",
        Side::Top => "above",
        Side::Right => "right of",
        Side::Bottom => "below",
    }
}

fn describe_alignment(axis: Axis, line: Alignment) -> &'static str {
    match (axis, line) {
        (_, Alignment::Centre) => "centred on",
        (Axis::X, Alignment::Start) => "left-aligned with",
        (Axis::X, Alignment::End) => "right-aligned with",
        (Axis::Y, Alignment::Start) => "top-aligned with",
        (Axis::Y, Alignment::End) => "bottom-aligned with",
    }
}
