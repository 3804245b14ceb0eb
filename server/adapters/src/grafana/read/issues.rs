//! The geometry issues of one grid.

use reglet_layout::{NodeId, Rect};
use reglet_source::{GeometryIssue, GeometryIssueKind, Span};

use super::item::ParsedItem;
use crate::grafana::grid::PositionIssue;
use crate::grafana::json::JsonValue;
use crate::grafana::model::Grid;

/// Node ids are relative to the screen's. `locate` gives a member's range in the file.
pub fn list_issues(
    grid: &Grid,
    items: &[ParsedItem],
    locate: impl Fn(&JsonValue) -> Span,
) -> Vec<GeometryIssue> {
    let to_node = |index: usize| NodeId((1 + grid.first_child_index + index) as u32);
    let mut issues = Vec::new();
    for (index, item) in items.iter().enumerate() {
        issues.extend(item.invalid_values.iter().map(|invalid| GeometryIssue {
            node: to_node(index),
            span: locate(invalid.member),
            kind: GeometryIssueKind::InvalidValue {
                field: invalid.field,
                message: invalid.message.clone(),
            },
        }));
    }
    for (index, issue) in &grid.layout.issues {
        let ParsedItem { placement, head, geometry, .. } = items[*index];
        let stated = Rect { y: placement.rect.y - grid.layout.origin + grid.top, ..placement.rect };
        let (member, kind) = match issue {
            PositionIssue::Stale => {
                (geometry.map_or(head, |g| g.get("y")), GeometryIssueKind::StalePosition { stated })
            }
            PositionIssue::Displaced(indices) => {
                let overlapped = indices.iter().copied().map(to_node).collect();
                (head, GeometryIssueKind::Displaced { stated, overlapped })
            }
        };
        issues.push(GeometryIssue { node: to_node(*index), span: locate(member), kind });
    }
    issues
}
