//! The features of nodes and edges. None depends on the units.

use reglet_layout::{Alignment, Axis, Length, Rect, Side, Size};

use super::graph_query::{EdgeLabel, GAP_CHOICE_COUNT, GraphQuery, LABEL_COUNT, SNAP_TARGET_COUNT};

pub const NODE_FEATURES: usize = 14;
pub const EDGE_FEATURES: usize = 37;
pub const LABEL_FEATURES: usize = LABEL_COUNT + 2 * GAP_CHOICE_COUNT;
pub const REFINEMENT_FEATURES: usize = 2 * (2 * (SNAP_TARGET_COUNT - 1) + 1);

fn encode_flag(is_set: bool) -> f32 {
    f32::from(is_set)
}

/// Appends exactly `width` values, the last of which are zeros.
fn push_row(rows: &mut Vec<f32>, width: usize, values: impl IntoIterator<Item = f32>) {
    let end = rows.len() + width;
    rows.extend(values);
    debug_assert!(rows.len() <= end);
    rows.resize(end, 0.0);
}

fn encode_size(query: &GraphQuery, size: Size) -> [f32; 4] {
    let fraction =
        |axis| (size.on(axis).to_f32() / query.canvas().size().on(axis).to_f32()).min(2.0);
    [query.encode_length(size.w), query.encode_length(size.h), fraction(Axis::X), fraction(Axis::Y)]
}

pub fn push_anchor(rows: &mut Vec<f32>, query: &GraphQuery, anchor: usize) {
    let (rect, canvas) = (query.anchors[anchor].1, query.canvas());
    let lowest = query.anchors[1..].iter().map(|(_, rect)| rect.bottom()).max().unwrap_or_default();
    let from_last = query.anchors.len() - 1 - anchor;
    let position_features = [
        encode_flag(anchor == 0),
        encode_flag(from_last == 0),
        (1.0 + from_last as f32).recip(),
        encode_flag(rect.bottom() == lowest),
        (rect.x.to_f32() / canvas.w.to_f32()).clamp(-1.0, 2.0),
        query.encode_length(rect.x),
        query.encode_length(rect.y),
        query.encode_length(canvas.w - rect.right()),
        query.encode_length(canvas.h - rect.bottom()),
    ];
    push_row(
        rows,
        NODE_FEATURES,
        [0.0].into_iter().chain(encode_size(query, rect.size())).chain(position_features),
    );
}

pub fn push_subject(rows: &mut Vec<f32>, query: &GraphQuery) {
    push_row(rows, NODE_FEATURES, [1.0].into_iter().chain(encode_size(query, query.size)));
}

fn compare_sizes(one: Size, other: Size) -> [f32; 4] {
    let ratio =
        |axis| (one.on(axis).to_f32() / other.on(axis).to_f32()).ln().clamp(-4.0, 4.0) / 2.0;
    [encode_flag(one.w == other.w), encode_flag(one.h == other.h), ratio(Axis::X), ratio(Axis::Y)]
}

/// From an anchor to its neighbour off `side`: a known position and alignment.
pub fn push_known_edge(rows: &mut Vec<f32>, query: &GraphQuery, anchor: usize, side: Side) {
    let (other, gap) = query.neighbours[anchor][side as usize].expect("an edge has two ends");
    let ((kind, own_rect), (their_kind, other_rect)) =
        (query.anchors[anchor], query.anchors[other]);
    let across = side.axis().other();
    let lines = Alignment::ALL.map(|line| {
        encode_flag(
            own_rect.compute_alignment_coordinate(across, line)
                == other_rect.compute_alignment_coordinate(across, line),
        )
    });
    let fits = encode_flag(gap >= query.size.on(side.axis()));
    let similarity = [encode_flag(kind == their_kind)]
        .into_iter()
        .chain(compare_sizes(own_rect.size(), other_rect.size()));
    let known = [
        encode_flag(side == Side::Left),
        encode_flag(side == Side::Top),
        query.encode_length(gap),
        fits,
    ];
    push_row(rows, EDGE_FEATURES, similarity.chain(known).chain(lines));
}

/// From the new component to an anchor: unknown, but for what would fit where.
pub fn push_unknown_edge(rows: &mut Vec<f32>, query: &GraphQuery, anchor: usize) {
    let (kind, other_rect) = query.anchors[anchor];
    let similarity = [encode_flag(kind == Some(query.kind))]
        .into_iter()
        .chain(compare_sizes(query.size, other_rect.size()));
    let aligned =
        (0..LABEL_COUNT).map(EdgeLabel::from_index).filter(|label| label.alignment.is_some());
    let fits = aligned.map(|label| {
        encode_flag(is_valid_rect(
            query,
            query.decode_rect(anchor, label, Length::ZERO, Length::ZERO),
        ))
    });
    let free_space = Side::ALL.into_iter().flat_map(|side| {
        let gap = query.neighbours[anchor][side as usize]
            .map(|(_, gap)| gap - query.size.on(side.axis()));
        let usual = query.list_gap_choices(anchor, EdgeLabel { side, alignment: None })[2];
        [
            encode_flag(gap.is_none()),
            gap.map_or(0.0, |gap| query.encode_length(gap)),
            encode_flag(gap == Some(usual * 2)),
        ]
    });
    push_row(
        rows,
        EDGE_FEATURES,
        similarity.chain([0.0; 7]).chain([1.0]).chain(fits).chain(free_space),
    );
}

fn is_valid_rect(query: &GraphQuery, rect: Rect) -> bool {
    query.canvas().union(rect) == query.canvas()
        && !query.anchors[1..].iter().any(|(_, a)| a.overlaps(rect))
}

/// A label for the layout module, with the gaps that it can copy and whether each would fit.
pub fn push_edge_label(rows: &mut Vec<f32>, query: &GraphQuery, anchor: usize, label: EdgeLabel) {
    let one_hot = (0..LABEL_COUNT).map(|index| encode_flag(index == label.to_index()));
    let gaps = query.list_gap_choices(anchor, label).into_iter().flat_map(|gap| {
        [
            query.encode_length(gap),
            encode_flag(is_valid_rect(query, query.decode_rect(anchor, label, gap, Length::ZERO))),
        ]
    });
    push_row(rows, LABEL_FEATURES, one_hot.chain(gaps));
}

/// The distances from `initial_rect` to an anchor and to each of its alignment lines.
pub fn push_refinement(rows: &mut Vec<f32>, query: &GraphQuery, anchor: usize, initial_rect: Rect) {
    let on = |axis| {
        let [start, centre, end, own_rect] = query.list_snap_targets(anchor, axis, initial_rect);
        let lines = [start, centre, end].into_iter().flat_map(move |line| {
            [query.encode_length((line - own_rect).abs()), encode_flag(line == own_rect)]
        });
        lines
            .chain([query
                .encode_length(initial_rect.compute_overlap_length(query.anchors[anchor].1, axis))])
    };
    push_row(rows, REFINEMENT_FEATURES, Axis::BOTH.into_iter().flat_map(on));
}
